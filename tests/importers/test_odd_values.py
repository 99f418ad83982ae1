"""Values that are allowed, but odd."""

import json

import pytest
from pictures import exported, noise, save


@pytest.mark.parametrize("far", [2 ** 32 + 1, 1e64, -1e64])
def test_a_frame_far_outside_its_strip_is_left_out(mipwright, folder, far):
    save(folder / "tiles/water.png", noise(8, 24, opaque=True))
    (folder / "tiles/water.png.mcmeta").write_text(json.dumps({"animation": {"frames": [0, far, 2]}}))
    assert len(exported(mipwright, "--tiles", "tiles").frames("water")) == 2


@pytest.mark.parametrize("name", ["export", "layout", "mips"])
def test_a_group_or_a_foreign_key_may_be_named_like_a_part_of_the_settings(mipwright, folder, name):
    save(folder / "tiles/stone.png", noise(8, 8, opaque=True))
    mipwright("atlas", "new", "-o", "world.mipwright", "--tiles", "tiles")
    project = json.loads((folder / "world.mipwright").read_text())
    (folder / "world.mipwright").write_text(json.dumps({**project, name: 1, "notes": [name, name]}))
    mipwright("atlas", "group", "world.mipwright", name, "stone", "--ids", "1-9")
    mipwright("export", "world.mipwright", "-o", "out")
    assert json.loads((folder / "out/blocks.json").read_text())["blocks"][0]["group"] == name

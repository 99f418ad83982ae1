"""What a file stores is what is scored. Only `mips` makes levels anew."""

import json

import numpy as np
import pytest
from containers import Dds, save_dds
from pictures import bumps, flat, moire_patterns, noise, save


def painted_chain(path):
    levels = b"".join(flat((40 * level, 9, 9, 255), 16 >> level, 16 >> level).tobytes() for level in range(4))
    return save_dds(path, 16, 16, levels, dxgi=29, levels=4)


def test_a_dds_of_one_level_is_scored_with_one(mipwright, folder):
    checker = moire_patterns()["checker"]
    save_dds(folder / "a.dds", 256, 256, checker.tobytes(), dxgi=29)
    report = mipwright.json("check", "a.dds")
    assert report["stored_mips"] and len(report["per_level"]) == 1
    assert "has no mips" in report["findings"][0]["fault"]
    assert report["error"] == mipwright.json("check", save(folder / "a.png", checker), "--no-mips")["error"]
    assert mipwright.json("check", "a.dds", "--remake-mips")["error"] == mipwright.json("check", "a.png")["error"]


def test_mips_makes_a_painted_chain_anew_unless_told_to_keep_it(mipwright, folder):
    stored = Dds(painted_chain(folder / "a.dds")).data
    mipwright("mips", "a.dds", "-o", "kept.dds", "--keep-mips")
    assert Dds(folder / "kept.dds").data == stored
    mipwright("mips", "a.dds", "-o", "new.dds")
    assert Dds(folder / "new.dds").data == bytes([0, 9, 9, 255]) * 341


def test_kept_levels_can_change_their_format_and_their_file(mipwright, folder):
    mipwright("mips", painted_chain(folder / "a.dds"), "-o", "b.ktx2", "--keep-mips", "--format", "bc7")
    mipwright("mips", "b.ktx2", "-o", "c.png", "--keep-mips")
    reds = [mipwright.json("info", file)["mean"][0] * 255 for file in sorted(folder.glob("c_mip*.png"))]
    assert reds == pytest.approx([0, 40, 80, 120])


@pytest.mark.parametrize("format", ["bc1", "bc3", "bc5", "bc7"])
def test_kept_blocks_are_not_compressed_again(mipwright, folder, format):
    for name, texels in {"leaves": noise(32, 32), "wall_normal": bumps(32, 0.4)}.items():
        mipwright("mips", save(folder / f"{name}.png", texels), "-o", f"{name}.dds", "--format", format)
        mipwright("mips", f"{name}.dds", "-o", "kept.dds", "--keep-mips")
        assert (folder / "kept.dds").read_bytes() == (folder / f"{name}.dds").read_bytes(), name


def test_a_shorter_chain_leaves_no_old_levels(mipwright, folder):
    def written():
        return sorted(file.name for file in (folder / "out").iterdir())

    for name, side in (("long", 16), ("short", 2)):
        save(folder / f"{name}.png", noise(side, side))
    mipwright("mips", "long.png", "-o", "out/x.png")
    (folder / "out/x_mip3_notes.txt").touch()
    mipwright("mips", "short.png", "-o", "out/x.png")
    assert written() == ["x_mip0.png", "x_mip1.png", "x_mip3_notes.txt"]
    mipwright("mips", "short.png", "short.png", "--array", "-o", "pair.dds")
    mipwright("mips", "pair.dds", "--levels", 1, "-o", "out/x.png")
    assert written() == ["x_layer0_mip0.png", "x_layer1_mip0.png", "x_mip3_notes.txt"]


@pytest.fixture
def textures_only(folder):
    patterns = moire_patterns()
    save(folder / "art/checker.png", patterns["checker"])
    save(folder / "art/calm.png", np.full_like(patterns["checker"], 255))
    textures = [{"path": "calm.png"}, {"path": "checker.png", "sampler": {"lod_bias": -2}}]
    (folder / "art/set.mipwright").write_text(
        json.dumps({"format": "mipwright-project", "version": 1, "textures": textures}))


def test_a_project_of_textures_is_checked_with_each_ones_settings(mipwright, textures_only):
    report = mipwright.json("check", "art/set.mipwright")
    alone = mipwright.json("check", "art/checker.png", "--lod-bias", -2)
    assert report["error"] == alone["error"] and len(report["textures"]) == 2
    assert mipwright.run("check", "art/set.mipwright", "--max-error", alone["error"] / 2).returncode == 1
    whole = mipwright.json("check", "art")
    assert len(whole["files"]) == 3 and whole["failures"] == []


def test_a_project_of_textures_is_tuned(mipwright, textures_only):
    checker = mipwright.json("tune", "art/set.mipwright", "-o", "tuned.mipwright")["textures"][1]
    assert checker["after"]["error"] < checker["before"]["error"]
    assert mipwright.json("check", "tuned.mipwright")["error"] == pytest.approx(checker["after"]["error"])

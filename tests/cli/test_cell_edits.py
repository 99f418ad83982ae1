"""Replacing, cutting, layering and removing cells, sources and groups."""

import json
import shutil

import numpy as np
import pytest
from pictures import Export, contents, exported, flat, load, noise, save

WORLD = "world.mipwright"
TILES = {name: noise(16, 16, seed, True) for seed, name in enumerate(["dirt", "log_side", "log_top", "stone"])}


@pytest.fixture(autouse=True)
def world(mipwright, folder):
    for name, texels in TILES.items():
        save(folder / f"tiles/{name}.png", texels)
    exported(mipwright, "--tiles", "tiles")


def add(mipwright, folder, **tiles):
    for name, texels in tiles.items():
        save(folder / f"more/{name}.png", texels)
    mipwright("atlas", "add", WORLD, "--tiles", "more")


def test_a_replaced_picture_outlasts_syncs_and_leaves_the_tile(mipwright, folder):
    picture = noise(32, 32, 9, True)
    save(folder / "new/stone.png", picture)
    mipwright("atlas", "replace", WORLD, "stone", "new/stone.png")
    export = mipwright.synced()
    assert np.array_equal(export.texels("stone"), picture) and export.ids() == {"dirt": 1, "log": 2, "stone": 3}
    assert np.array_equal(load(folder / "tiles/stone.png"), TILES["stone"])
    assert '"own_file": "new/stone.png"' in (folder / WORLD).read_text().replace('":"', '": "')
    mipwright("atlas", "replace", WORLD, "stone")
    assert np.array_equal(mipwright.synced().texels("stone"), TILES["stone"])


def test_a_replaced_animation_follows_its_tile_and_comes_back_with_its_stacks(mipwright, folder):
    add(mipwright, folder, lava_animated=noise(16, 48, 1, True), crust=flat((0, 0, 0, 9)))
    mipwright("atlas", "layer", WORLD, "crust", "lava_animated", "crust")
    mipwright.refuses("atlas", "cut", WORLD, "lava_animated", "--frames", saying=["an animation already"])

    def frames():
        export = mipwright.synced()
        return [len(export.cells[export.faces(name)["top"]].get("frames", [])) for name in ("lava_animated", "crust")]

    for height, count in ((16, 0), (48, 3), (32, 2), (48, 3)):
        image = [] if count == 3 else [save(folder / "own.png", noise(16, height, 2, True))]
        mipwright("atlas", "replace", WORLD, "lava_animated", *image)
        assert frames() == [count, count]
        shutil.move(next(folder.glob("more/*animated.png")), folder / f"more/{height}_animated.png")
        ids = mipwright.synced().ids()
        shutil.move(next(folder.glob("more/*animated.png")), folder / "more/lava_animated.png")
        assert mipwright.synced().ids() == ids and len(ids) == 5


def test_the_other_pieces_of_a_cut_outlast_the_first(mipwright, folder):
    mipwright("atlas", "cut", WORLD, "stone", "--grid", "2x2")
    mipwright("atlas", "layer", WORLD, "dirt", "stone#3")
    for cell in ("stone", "stone#3"):
        mipwright("atlas", "replace", WORLD, cell, "tiles/log_top.png")
        assert np.array_equal(mipwright.synced().texels("stone#2"), TILES["stone"][8:, :8])
        mipwright("atlas", "replace", WORLD, cell)
    mipwright("atlas", "remove", WORLD, "--cell", "stone")
    shutil.move(folder / "tiles/stone.png", folder / "tiles/rock.png")
    export = mipwright.synced()
    assert np.array_equal(export.texels(export.faces("dirt")["top"]), TILES["stone"][8:, 8:])
    assert export.ids() == {"dirt": 1, "log": 2}


def test_a_merge_stacks_one_sides_layers_on_the_others_picture(mipwright, folder):
    add(mipwright, folder, ore=flat((0, 0, 0, 0)), moss=flat((1, 1, 1, 0)))
    for name in ("base", "theirs"):
        shutil.copy(folder / WORLD, folder / f"{name}.mipwright")
    mipwright("atlas", "layer", WORLD, "ore", "stone", "ore", "moss")
    mipwright("atlas", "remove", WORLD, "--cell", "moss")
    mipwright("atlas", "replace", "theirs.mipwright", "stone", "tiles/dirt.png")
    mipwright("atlas", "merge", "base.mipwright", WORLD, "theirs.mipwright")
    mipwright("export", WORLD, "-o", "out")
    assert np.array_equal(Export(folder / "out").texels("stone+ore"), TILES["dirt"])


def test_cut_pieces_follow_their_tile(mipwright, folder):
    add(mipwright, folder, lava=noise(16, 48, 1, True), signs=noise(32, 32, 2, True))
    mipwright("atlas", "cut", WORLD, "lava", "--frames")
    mipwright("atlas", "cut", WORLD, "signs", "--grid", "2x2")
    lava = load(save(folder / "more/lava.png", noise(16, 48, 3, True)))
    export = mipwright.synced()
    assert len(export.cells["lava"]["frames"]) == 3 and np.array_equal(export.texels("lava#2"), lava[32:])
    assert np.array_equal(export.texels("signs#1"), noise(32, 32, 2, True)[:16, 16:])
    mipwright.refuses("atlas", "cut", WORLD, "signs", "--grid", "3x1", saying=[WORLD, "32x32", "3 by 1"])
    mipwright("atlas", "cut", WORLD, "signs", "--grid", "1x1")
    export = mipwright.synced()
    assert "signs#1" not in export.cells and export.texels("signs").shape[:2] == (32, 32)


def test_layers_are_tinted_and_blended_in_linear_light_across_sources(mipwright, folder):
    add(mipwright, folder, ore=flat((255, 255, 255, 128)))
    mipwright("atlas", "layer", WORLD, "ore", "stone=ffff00", "ore=ff0000")
    save(folder / "tiles/stone.png", flat((0, 255, 255, 255)))
    export = mipwright.synced()
    assert set(export.faces("ore").values()) == {"stone+ore"}
    assert np.abs(export.texels("stone+ore").astype(int) - (188, 187, 0, 255)).max() <= 1
    mipwright("atlas", "remove", WORLD, "tiles")
    assert mipwright.synced().faces("ore")["top"] == "ore"


def test_removed_cells_stay_away_and_their_ids_are_retired(mipwright, folder):
    said = mipwright("atlas", "remove", WORLD, "--cell", "stone", "log_top").stdout
    assert "2 cells" in said and '"stone"' in said and '"log"' in said
    before = (folder / WORLD).read_bytes()
    export = mipwright.synced()
    assert (folder / WORLD).read_bytes() == before
    assert set(export.cells) == {"dirt", "log_side"} and export.faces("log")["top"] == "log_side"
    add(mipwright, folder, sand=flat((9, 9, 9, 255)))
    assert mipwright.synced().ids() == {"dirt": 1, "log": 2, "sand": 4}


def test_only_a_source_in_use_stops_an_export_by_going_missing(mipwright, folder):
    add(mipwright, folder, sand=flat((9, 9, 9, 255)))
    shutil.move(folder / "more", folder / "moved")
    mipwright.refuses("export", WORLD, "-o", "out", saying=["more", "does not exist"])
    mipwright("atlas", "layer", WORLD, "sand", "stone")
    assert "no block uses it" in mipwright("export", WORLD, "-o", "out").stderr
    mipwright.refuses("atlas", "repoint", WORLD, "more", "nowhere", saying=["nowhere"])
    mipwright("atlas", "repoint", WORLD, "more", "moved")
    assert tuple(mipwright.synced().texels("sand")[0, 0]) == (9, 9, 9, 255)
    mipwright("atlas", "remove", WORLD, "--unused")
    assert set(mipwright.synced().cells) == set(TILES)
    mipwright.refuses("atlas", "remove", WORLD, "more", saying=["not one of its sources", "moved"])


def test_a_tables_further_columns_are_groups_and_properties(mipwright, folder):
    (folder / "ids.csv").write_text("id,name,Group,Hardness,drops\n7,stone,rock,1.5,cobble\n1,dirt,,,\n")
    before = contents(folder)
    assert mipwright("atlas", "ids", WORLD, "ids.csv", "--dry-run").stdout == (
        "stone: ID 3 → 7, group rock, Hardness = 1.5, drops = cobble\n")
    assert contents(folder) == before
    mipwright("atlas", "ids", WORLD, "ids.csv")
    mipwright("atlas", "group", WORLD, "wood", "log", "--ids", "8-9")
    mipwright("atlas", "repack", WORLD, "--by", "group")
    add(mipwright, folder, sand=flat((9, 9, 9, 255)))
    export = mipwright.synced()
    blocks = {block["name"]: block for block in export.table["blocks"]}
    assert (blocks["stone"]["group"], blocks["stone"]["properties"]) == ("rock", {"Hardness": 1.5, "drops": "cobble"})
    assert "group" not in blocks["dirt"] and blocks["sand"]["id"] == 10
    assert sorted(TILES, key=lambda name: export.cells[name]["rect"][1::-1]) == ["stone", "log_side", "log_top", "dirt"]


def icon_of(folder, name):
    x, y, width, height = next(one["icon"] for one in Export(folder / "out").table["blocks"] if one["name"] == name)
    return load(folder / "out/icons.png")[y:y + height, x:x + width]


def test_an_icon_is_an_isometric_cube_of_whole_texels(mipwright, folder):
    mipwright("export", WORLD, "-o", "out", "--icons", 64)
    icon = icon_of(folder, "log").astype(int)
    assert set(np.unique(icon[..., 3])) == {0, 255} and (icon[..., 3] > 0).sum() == 64 * 64 * 3 // 4
    # The north face is on the left, sheared by one pixel down for two across, at 66% of its light.
    for row in range(16):
        for column in range(16):
            light = ((TILES["log_side"][row, column, :3] / 255 + 0.055) / 1.055) ** 2.4 * 0.66
            wanted = 255 * (1.055 * light ** (1 / 2.4) - 0.055)
            assert np.abs(icon[17 + 2 * row + column, 2 * column, :3] - wanted)[light > 0.01].max(initial=0) <= 1
    top = {tuple(texel) for texel in icon[:16].reshape(-1, 4) if texel[3]}
    assert len(top) > 100 and top <= {tuple(texel) for texel in TILES["log_top"].reshape(-1, 4)}

    first = (folder / "out/icons.png").read_bytes()
    mipwright("export", WORLD, "-o", "again", "--icons", 64, "--threads", 1, "--format", "bc1", "--array")
    assert (folder / "again/icons.png").read_bytes() == first
    mipwright("export", WORLD, "-o", "out")
    assert not (folder / "out/icons.png").exists()


def test_a_flat_thing_has_its_tile_for_an_icon(mipwright, folder):
    plant = noise(16, 16, 5, True)
    plant[:, :5] = 0
    add(mipwright, folder, plant=plant)
    project = json.loads((folder / WORLD).read_text())
    cell = project["blocks"][-1]["faces"]["top"]
    project["blocks"][-1] = {"id": 4, "name": "plant", "shape": "cross", "faces": {"side": cell}}
    (folder / WORLD).write_text(json.dumps(project))
    mipwright("export", WORLD, "-o", "out", "--icons", 48)
    assert np.array_equal(icon_of(folder, "plant"), plant.repeat(3, 0).repeat(3, 1))

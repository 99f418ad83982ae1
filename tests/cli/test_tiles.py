"""A folder of tiles as an artist keeps it: edges that do not tile, strips, odd images and names from a Mac."""

import json
import unicodedata

import numpy as np
import pytest
from containers import save_dds
from pictures import exported, flat, noise, save, scenery

GREEN, EARTH = (40, 160, 40, 255), (110, 70, 40, 255)


def slot(export, name, level=0):
    """The cell and one texel of its gutter."""
    x, y, width, height = (edge >> level for edge in export.cells[name]["rect"])
    return export.levels[level][y - 1:y + height + 1, x - 1:x + width + 1]


def grainy(colour, seed=0, width=16, height=16):
    return flat(colour, width, height) + noise(width, height, seed)[..., :1] // 12 * np.array([1, 1, 1, 0], np.uint8)


@pytest.fixture
def edges(folder):
    tiles = {name: grainy(EARTH) for name in ("bush", "turf", "earth")}
    tiles["bush"][:8] = 0
    tiles["turf"][:4] = grainy(GREEN)[:4]
    for name, texels in tiles.items():
        save(folder / f"edges/{name}.png", texels)


def test_a_gutter_repeats_only_along_an_axis_that_is_seamless(mipwright, edges):
    export = exported(mipwright, "--tiles", "edges", "--sampling", "linear")
    for name, down in (("bush", "edge"), ("turf", "edge"), ("earth", "wrap")):
        for level in range(4):
            across = np.pad(export.texels(name, level), ((0, 0), (1, 1), (0, 0)), "wrap")
            assert np.array_equal(slot(export, name, level), np.pad(across, ((1, 1), (0, 0), (0, 0)), down)), name


def test_a_wide_filter_does_not_reach_round_a_seam(mipwright, edges):
    top = exported(mipwright, "--tiles", "edges", "--filter", "triangle").texels("turf", 1)[0]
    assert top[:, 1].min() >= GREEN[1]


@pytest.mark.parametrize("wrap, mode", [("repeat", "wrap"), ("clamp", "edge")])
def test_a_wrap_that_is_given_overrules(mipwright, edges, wrap, mode):
    export = exported(mipwright, "--tiles", "edges", "--wrap", wrap)
    for name in export.cells:
        assert np.array_equal(slot(export, name), np.pad(export.texels(name), ((1, 1), (1, 1), (0, 0)), mode))


def test_the_usual_cell_decides_how_all_are_sampled(mipwright, folder):
    for name, side in {"a": 16, "b": 16, "menu": 256}.items():
        save(folder / f"tiles/{name}.png", scenery(side, side))
    assert exported(mipwright, "--tiles", "tiles").table["sampler"]["sampling"] == "nearest"
    save(folder / "tiles/b.png", scenery(256, 256))
    assert exported(mipwright, "--tiles", "tiles").table["sampler"]["sampling"] == "linear"


def stacked(*frames):
    return np.concatenate(frames)


WAVES = stacked(*(grainy((30, 60, 200, 255), seed) for seed in range(4)))
SIGNAL = stacked(*(flat(colour) for colour in (GREEN, EARTH, (255, 0, 0, 255), (0, 0, 255, 255))))


@pytest.mark.parametrize("name, texels, frames", [
    ("water_animated", SIGNAL, 4), ("torch-anim", SIGNAL[:32], 2), ("fire_animated", SIGNAL.swapaxes(0, 1), 4),
    ("water", WAVES, 4), ("figure", WAVES[:32], 1), ("animal", WAVES[:32], 1), ("totem", SIGNAL, 1),
    ("pillar", scenery(64, 256, True), 1), ("odd_animated", WAVES[:40], 1)])
def test_a_strip_is_known_by_its_name_or_by_frames_that_are_alike(mipwright, folder, name, texels, frames):
    save(folder / f"tiles/{name}.png", texels)
    export = exported(mipwright, "--tiles", "tiles")
    assert list(export.blocks) == [name] and len(export.cells) == frames
    shown = [cell for cell, _ in export.frames(name)] if frames > 1 else [name]
    axis = int(texels.shape[1] > texels.shape[0])
    assert np.array_equal(np.concatenate([export.texels(cell) for cell in shown], axis), texels)


def test_a_sync_cuts_no_cell_and_makes_no_block_a_map(mipwright, folder):
    save(folder / "tiles/water.png", SIGNAL)
    save(folder / "tiles/wall_orm.png", noise(16, 16))
    before = exported(mipwright, "--tiles", "tiles")
    save(folder / "tiles/water.png", WAVES)
    save(folder / "tiles/wall.png", flat(EARTH))
    save(folder / "tiles/lava.png", WAVES[::-1])
    after = mipwright.synced()
    assert after.ids() == {**before.ids(), "lava": 3, "wall": 4}
    assert np.array_equal(after.texels("water"), WAVES) and len(after.frames("lava")) == 4
    assert not any(cell.get("missing") for cell in after.cells.values())


def test_a_strip_stays_cut_when_its_frames_are_repainted(mipwright, folder):
    save(folder / "tiles/water.png", WAVES)
    exported(mipwright, "--tiles", "tiles")
    save(folder / "tiles/water.png", SIGNAL)
    assert len(mipwright.synced().frames("water")) == 4


@pytest.mark.parametrize("on_disk, in_text", [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_is_the_same_however_its_accents_are_coded(mipwright, folder, on_disk, in_text):
    def spelt(form):
        return unicodedata.normalize(form, "café")

    texels = noise(16, 16, opaque=True)
    tile = save(folder / f"tiles/{spelt(on_disk)}.png", texels)
    exported(mipwright, "--tiles", "tiles")
    (folder / "ids.csv").write_text(f"id,name,all\n7,{spelt(in_text)},\n8,bar,{spelt(in_text)}\n", encoding="utf-8")
    mipwright("atlas", "ids", "world.mipwright", "ids.csv")
    # The project goes to a machine that spells its files the other way.
    tile.rename(tile.with_stem(spelt(in_text)))
    assert mipwright("export", "world.mipwright", "-o", "moved").stderr == ""
    assert mipwright.json("atlas", "sync", "world.mipwright")["renamed"] == []
    table = json.loads((folder / "moved/blocks.json").read_text(encoding="utf-8"))
    assert {block["name"]: block["id"] for block in table["blocks"]} == {spelt("NFC"): 7, "bar": 8}


def test_a_tileset_in_an_old_encoding_is_refused_by_its_own_name(mipwright, folder):
    save_dds(folder / "a.dds", 16, 16, flat(GREEN).tobytes())
    (folder / "old.tsx").write_text(
        '<?xml version="1.0" encoding="Windows-1252"?><tileset name="a" tilewidth="16" tileheight="16">'
        '<tile id="0" class="café"><image source="a.dds"/></tile></tileset>', encoding="cp1252")
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--tileset", "old.tsx", saying=["old.tsx: ", "not UTF-8"])

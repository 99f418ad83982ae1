"""Real files that other programs wrote. They lie beside the checkout, and these tests skip without them."""

import csv
import json
import re
import shutil
import struct

import numpy as np
import pytest
from containers import ktx2_levels
from pictures import exported, load, noise, save

NOT_OFFERED = re.compile("3D textures|PSD files (in|with) (grey|indexed|32)")


def test_images_read_to_their_known_means_or_are_refused_by_name(mipwright, samples):
    with open(samples / "expected.tsv", encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) > 300
    for row in rows:
        result = mipwright.run("info", samples / row["path"], "--json")
        if result.returncode != 0:
            assert result.returncode == 2 and row["path"] in result.stderr and "not supported" in result.stderr
            assert not row["r"] or NOT_OFFERED.search(result.stderr), result.stderr
            continue
        info = json.loads(result.stdout)
        assert all(info[key] == int(row[key]) for key in ("width", "height", "levels", "layers")), row["path"]
        if row["r"]:
            mean = [float(row[channel]) for channel in "rgba"]
            assert info["mean"] == pytest.approx(mean, abs=0.003, rel=0.003), row["path"]


@pytest.mark.parametrize("name, twin", [
    ("tga/200x32_rgba_bl_rle.tga", "tga/200x32_rgba_tl_raw.tga"), ("bmp/pal8topdown.bmp", "bmp/pal8.bmp"),
    ("bmp/pal8rle.bmp", "bmp/pal8.bmp"), ("bmp/pal4rle.bmp", "bmp/pal4.bmp"), ("bmp/pal8os2.bmp", "bmp/pal8.bmp"),
])
def test_rows_come_upright_however_they_are_stored(mipwright, folder, samples, name, twin):
    mipwright("mips", samples / name, "-o", "a.ktx2")
    assert np.array_equal(ktx2_levels(folder / "a.ktx2")[0], load(samples / twin))


def test_our_ktx2_header_and_descriptor_equal_those_of_the_khronos_tool(mipwright, folder, samples):
    def header_and_descriptor(path):
        data = path.read_bytes()
        offset, length = struct.unpack_from("<2I", data, 48)
        return data[:60], data[offset:offset + length]

    mipwright("mips", save(folder / "a.png", noise(40, 40)), "-o", "a.ktx2")
    assert header_and_descriptor(folder / "a.ktx2") == header_and_descriptor(samples / "ktx2/2d_rgba8.ktx2")


@pytest.mark.parametrize("with_strips", [False, True])
def test_a_real_pack_exports_every_cell_as_its_file_and_draws_in_three_calls(mipwright, folder, samples, with_strips):
    (folder / "tiles").mkdir()
    files = [file for file in (samples / "pack/assets/minecraft/textures/block").glob("*.png")
             if with_strips or load(file).shape == (16, 16, 4)]
    for file in files:
        shutil.copy(file, folder / "tiles")
    export = exported(mipwright, "--tiles", "tiles", "--reads", 0)
    assert sum("#" not in name for name in export.cells) == len(files) >= 40
    for file in files:
        frames = export.frames(file.stem) if "frames" in export.cells[file.stem] else [(file.stem, 0)]
        ours, theirs = np.concatenate([export.texels(name) for name, _ in frames]), load(file)
        visible = theirs[..., 3] > 0
        assert np.array_equal(ours[visible], theirs[visible]) and not ours[~visible, 3].any(), file.name
    assert export.table["pages"][0]["safe_levels"] == 5
    for name in ("fern", "glass", "iron_bars", "ladder", "oak_leaves"):
        shares = [(export.texels(name, level)[..., 3] > 127).mean() for level in range(5)]
        assert shares[1:3] == pytest.approx([shares[0]] * 2, abs=1 / 32)

    report = json.loads(mipwright("render", "world.mipwright", "-o", "grid.png", "--json").stdout)
    assert report["instances"] == len(export.blocks) and report["draw_calls"] <= 3


def test_a_real_sheet_with_margin_and_spacing(mipwright, samples):
    sheet = samples / "tiled/tmw_desert_spacing.png"
    export = exported(mipwright, "--sheet", sheet, "--cell", "32x32", "--margin", 1, "--spacing", 1)
    assert list(export.ids().values()) == list(range(1, 49))
    assert np.array_equal(export.texels("7_5"), load(sheet)[166:198, 232:264])

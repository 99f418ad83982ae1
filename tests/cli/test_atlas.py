import json
import shutil

import numpy as np
import pytest
from pictures import Export, contents, exported, flat, load, noise, save

SIDES = ("north", "south", "east", "west")


def write_tiles(folder, *names, side=16):
    for seed, name in enumerate(names):
        save(folder / "tiles" / f"{name}.png", noise(side, side, seed, opaque=True))


def test_the_table_describes_the_files_beside_it(mipwright, folder):
    write_tiles(folder, "dirt", "stone")
    export = exported(mipwright, "--tiles", "tiles")
    table = export.table
    assert (table["format"], table["version"], table["uv_origin"]) == ("mipwright-blocks", 1, "top-left")
    assert table["sampler"] == {"sampling": "nearest", "aniso": 1, "lod_bias": 0, "max_lod": 4, "reads": 8,
                                "shader_sampling": "linear"}
    assert table["pages"] == [
        {"image": "atlas.png", "texture": "atlas.ktx2", "width": 64, "height": 32, "levels": 7, "safe_levels": 5,
         "premultiplied": False}
    ]
    assert table["cells"][0] == {
        "name": "dirt", "page": 0, "layer": 0, "rect": [8, 8, 16, 16], "uv": [0.125, 0.25, 0.375, 0.75]
    }
    assert np.array_equal(export.levels[0], export.page)
    assert export.levels[-1].shape == (1, 1, 4)
    assert np.array_equal(export.texels("stone"), load(folder / "tiles/stone.png"))


def test_faces_are_grouped_by_name_and_ids_follow_bytewise_order(mipwright, folder):
    write_tiles(folder, "a_top", "a_side", "a_bottom", "a_front", "b", "b_top", "c_side", "d_top", "e", "e_side",
                "f_front", "Z", "a1", "_top", "x/stone", "y/stone", "草")
    export = exported(mipwright, "--tiles", "tiles")

    def cube(top, bottom, side, front=None):
        return {"top": top, "bottom": bottom, **dict.fromkeys(SIDES, side), "north": front or side}

    assert export.faces("a") == cube("a_top", "a_bottom", "a_side", "a_front")
    assert export.faces("b") == cube("b_top", "b_top", "b")
    assert export.faces("c") == cube("c_side", "c_side", "c_side")
    assert export.faces("d") == cube("d_top", "d_top", "d_top")
    assert export.faces("e") == cube("e", "e", "e_side")
    assert export.faces("f") == cube("f_front", "f_front", "f_front")
    order = ["Z", "_top", "a", "a1", "b", "c", "d", "e", "f", "x/stone", "y/stone", "草"]
    assert export.ids() == {name: index + 1 for index, name in enumerate(order)}


def test_litter_is_left_out_and_an_unsupported_image_is_named(mipwright, folder):
    save(folder / "tiles/Stone.PNG", flat((9, 9, 9, 255)))
    for name in ("Thumbs.db", ".DS_Store", "._stone.png", "__MACOSX/stone.png", ".git/a.png", "notes.txt", "wip.gif"):
        (folder / "tiles" / name).parent.mkdir(exist_ok=True)
        (folder / "tiles" / name).write_bytes(b"litter")
    warnings = mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles/").stderr.splitlines()
    assert len(warnings) == 1 and "wip.gif" in warnings[0]
    mipwright("export", "a.mipwright", "-o", "tiles/exported")
    assert exported(mipwright, "--tiles", "tiles").ids() == {"Stone": 1}


def test_awkward_names_stay_text(mipwright, folder):
    names = ["=1+1", 'a"b', "back\\slash", "class", "{}", "草"]
    write_tiles(folder, *names)
    assert list(exported(mipwright, "--tiles", "tiles").blocks) == names


def test_a_cell_size_scales_tiles_with_a_warning(mipwright, folder):
    write_tiles(folder, "big")
    small = noise(4, 4, opaque=True)
    save(folder / "tiles/small.png", small)
    result = mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", "--cell", "16x16")
    assert "small.png" in result.stderr and "big.png" not in result.stderr
    scaled = exported(mipwright, "--tiles", "tiles", "--cell", "16x16").texels("small")
    assert np.array_equal(scaled, small.repeat(4, axis=0).repeat(4, axis=1))


@pytest.mark.parametrize("margin, spacing, far_margin", [(0, 0, 0), (1, 1, 1), (2, 3, 0), (9, 0, 9)])
@pytest.mark.parametrize("keep", [[], ["--keep-layout"]])
def test_a_sheet_is_cut_by_margin_and_spacing(mipwright, folder, margin, spacing, far_margin, keep):
    sheet = noise(margin + far_margin + 3 * 8 + 2 * spacing, margin + far_margin + 2 * 6 + spacing)
    rects = {f"{column}_{row}": [margin + column * (8 + spacing), margin + row * (6 + spacing), 8, 6]
             for row in range(2) for column in range(3)}
    x, y, _, _ = rects.pop("1_0")
    sheet[y:y + 6, x:x + 8, 3] = 0
    save(folder / "sheet.png", sheet)

    export = exported(mipwright, "--sheet", "sheet.png", "--cell", "8x6", "--margin", margin, "--spacing", spacing,
                      "--first-id", 0, *keep)
    assert export.ids() == {"0_0": 0, "2_0": 2, "0_1": 3, "1_1": 4, "2_1": 5}
    for name, (x, y, width, height) in rects.items():
        assert np.array_equal(export.texels(name), sheet[y:y + height, x:x + width])
    if keep:
        assert np.array_equal(export.page, sheet)
        assert {name: cell["rect"] for name, cell in export.cells.items()} == rects
        assert export.table["pages"][0]["safe_levels"] == 0


def test_a_kept_layout_warns_until_an_inset_makes_mips_safe(mipwright, folder):
    save(folder / "sheet.png", noise(128, 128, opaque=True))
    export = exported(mipwright, "--sheet", "sheet.png", "--cell", "64x64", "--keep-layout")
    assert export.ids()["0_0"] == 1
    assert "turns mips off" in mipwright("export", "world.mipwright", "-o", "out").stderr
    mipwright.refuses("export", "world.mipwright", "-o", "out", "--gutter", 4, saying=["no room for a gutter"])
    export = exported(mipwright, "--sheet", "sheet.png", "--cell", "64x64", "--keep-layout", "--inset", 0.125)
    assert mipwright("export", "world.mipwright", "-o", "out").stderr == ""
    assert (export.table["pages"][0]["safe_levels"], export.table["sampler"]["max_lod"]) == (5, 4)
    assert export.cells["1_0"]["uv"] == [0.5625, 0.0625, 0.9375, 0.4375]


def mesh_uvs(export, block, face):
    u_min, v_min, u_max, v_max = export.table["cells"][block["faces"][face]]["uv"]
    shares = np.array(export.table["shapes"][block["shape"]][face]["uvs"])
    return np.array([u_min, v_min]) + shares * [u_max - u_min, v_max - v_min]


def test_all_512_ids_of_the_test_pattern_have_the_uvs_of_the_formula(mipwright):
    export = exported(mipwright, "--test-pattern", options=["--uv-origin", "bottom-left"])
    m = 0.02
    cap = [(0.5, 0.5), (0.5, 1 - m), (1 - m, 0.75 - m / 2), (1 - m, 0.25 + m / 2), (0.5, m), (m, 0.25 + m / 2),
           (m, 0.75 - m / 2)]
    side = [(m, 1 + m), (1 - m, 1 + m), (1 - m, 2 - m), (m, 2 - m)]
    assert [block["id"] for block in export.table["blocks"]] == list(range(512))
    for block in export.table["blocks"]:
        for face, points in (("top", cap), ("bottom", cap), ("side", side)):
            formula = {(round(s / 32 + block["id"] % 32 / 32, 9), round(t / 32 + block["id"] // 32 / 16, 9))
                       for s, t in points}
            assert {(round(u, 9), round(v, 9)) for u, v in mesh_uvs(export, block, face).tolist()} == formula
    assert (export.table["pages"][0]["safe_levels"], export.table["sampler"]["max_lod"]) == (2, 1)


def test_the_test_pattern_has_512_different_labels_black_above_red(mipwright):
    page = exported(mipwright, "--test-pattern").page
    assert page.shape == (2048, 2048, 4)
    slots = page.reshape(16, 128, 32, 64, 4).transpose(0, 2, 1, 3, 4).reshape(512, 128, 64, 4)
    assert (slots[:, [0, -1], :, :3] == 0).all() and (slots[:, :, [0, -1], :3] == 0).all()
    black = (slots[:, 4:60, 4:60] == (0, 0, 0, 255)).all(axis=3)
    red = (slots[:, 68:124, 4:60] == (255, 0, 0, 255)).all(axis=3)
    assert np.array_equal(black, red)
    assert len({label.tobytes() for label in black}) == 512
    # The column's two digits come before the comma, and the row's after it, in the same shapes.
    labels = black.reshape(16, 32, 56, 56)
    assert np.array_equal(labels[5, 12][:, 2:24], labels[12, 5][:, 32:54])
    assert np.array_equal(labels[0, 0][:, 2:12], labels[15, 10][:, 14:24])


@pytest.mark.parametrize("origin", ["top-left", "bottom-left"])
@pytest.mark.parametrize("source", [("--tiles", "tiles"), ("--test-pattern",)])
def test_shapes_face_outwards_and_are_upright_and_unmirrored(mipwright, folder, origin, source):
    write_tiles(folder, "a")
    (shape,) = exported(mipwright, *source, options=["--uv-origin", origin]).table["shapes"].values()
    named_normals = {"top": (0, 1, 0), "bottom": (0, -1, 0), "north": (0, 0, -1), "south": (0, 0, 1),
                     "east": (1, 0, 0), "west": (-1, 0, 0)}
    for name, face in shape.items():
        for corners in np.reshape(face["indices"], (-1, 3)):
            points, uvs = np.array(face["positions"])[corners], np.array(face["uvs"])[corners]
            normal = np.cross(points[1] - points[0], points[2] - points[0])
            normal /= np.linalg.norm(normal)
            right, along_v = np.linalg.solve(uvs[1:] - uvs[0], points[1:] - points[0])
            up = along_v if origin == "bottom-left" else -along_v
            assert normal @ points.mean(axis=0) > 0.4
            assert normal == pytest.approx(named_normals.get(name, normal))
            assert up == pytest.approx({"top": (0, 0, -1), "bottom": (0, 0, 1)}.get(name, (0, 1, 0)), abs=1e-6)
            assert np.cross(right, up) @ normal > 0


def test_flags_override_stored_settings_for_one_run(mipwright, folder):
    write_tiles(folder, "a", "b", "c")
    stored = exported(mipwright, "--tiles", "tiles", "--gutter", 2, "--levels", 3, "--sampling", "linear", "--aniso", 4,
                      "--lod-bias", -0.5, "--alpha-mode", "cutout", "--alpha-cutoff", 0.25)
    assert stored.table["sampler"] == {"sampling": "linear", "aniso": 4, "lod_bias": -0.5, "max_lod": 2, "reads": 8,
                                       "shader_sampling": "linear"}
    assert (stored.blocks["a"]["alpha_mode"], stored.blocks["a"]["alpha_cutoff"]) == ("cutout", 0.25)
    assert (stored.cells["a"]["rect"], len(stored.levels)) == ([2, 2, 16, 16], 3)

    project = (folder / "world.mipwright").read_bytes()
    mipwright("export", "world.mipwright", "-o", "other", "--levels", 2, "--uv-origin", "bottom-left", "--no-mips",
              "--engine", "generic")
    other = Export(folder / "other")
    assert (len(other.levels), other.table["sampler"]["max_lod"]) == (2, 0)
    assert np.array_equal(other.page, stored.page)
    u_min, v_min, u_max, v_max = stored.cells["a"]["uv"]
    assert other.cells["a"]["uv"] == [u_min, 1 - v_max, u_max, 1 - v_min]
    assert (folder / "world.mipwright").read_bytes() == project


def test_a_project_that_exists_is_replaced_only_with_force(mipwright, folder):
    (folder / "a.mipwright").write_text("mine")
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--test-pattern", saying=["a.mipwright", "--force"])
    assert (folder / "a.mipwright").read_text() == "mine"
    mipwright("atlas", "new", "-o", "a.mipwright", "--test-pattern", "--force")
    assert len(json.loads((folder / "a.mipwright").read_text())["blocks"]) == 512


def test_a_moved_project_exports_the_same_bytes_with_any_threads(mipwright, folder):
    write_tiles(folder / "game/art", *"abcdefghi", side=24)
    mipwright("atlas", "new", "-o", "game/projects/a.mipwright", "--tiles", folder / "game/art/tiles")
    mipwright("export", "game/projects/a.mipwright", "-o", "first", "--threads", 1)
    shutil.move(folder / "game", folder / "moved")
    mipwright("export", "moved/projects/a.mipwright", "-o", "second", "--threads", 5)
    assert contents(folder / "first") == contents(folder / "second")


def test_a_block_whose_tile_is_gone_stays_with_a_placeholder(mipwright, folder):
    write_tiles(folder, "a", "b", "c")
    before = exported(mipwright, "--tiles", "tiles")
    (folder / "tiles/b.png").unlink()
    assert "b.png: the tile is missing" in mipwright("export", "world.mipwright", "-o", "out", "--force").stderr
    after = Export(folder / "out")
    assert after.ids() == before.ids()
    assert [block.get("missing") for block in after.table["blocks"]] == [None, True, None]
    assert after.texels("b")[0, 0].tolist() == [255, 0, 255, 255]


def test_render_draws_a_project_and_an_image_without_a_display(mipwright, folder):
    colours = {"red": (255, 0, 0, 255), "green": (0, 255, 0, 255), "blue": (0, 0, 255, 255)}
    for name, colour in colours.items():
        save(folder / f"tiles/{name}.png", flat(colour))
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")
    result = mipwright("render", "a.mipwright", "-o", "grid.png", "--size", "200x100", "--json")
    report = json.loads(result.stdout)
    assert (report["draw_calls"], report["instances"], result.stderr) == (1, 3, "") and report["frame_ms"] > 0
    assert load(folder / "grid.png").shape == (100, 200, 4)
    assert all((load(folder / "grid.png") == colour).all(axis=2).sum() > 100 for colour in colours.values())

    save(folder / "noise.png", noise(64, 64, opaque=True))
    far_spread = []
    for options in ([], ["--no-mips"]):
        mipwright("render", "noise.png", "-o", "far.png", "--size", "320x180", *options)
        far_spread.append(load(folder / "far.png")[68:74, 220:, 0].std())
    assert far_spread[0] < 2 and far_spread[1] > 20

"""Textures on an artist's own model."""

import base64
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pictures import bumps, contents, disc, flat, letter_f, load, moire_patterns, noise, save, scenery
from scenes import camera, floor, painted, quad, wall, write_scene

FOCAL_PIXELS = 540 / math.tan(math.radians(30))
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


def only(report):
    (texture,) = report["textures"]
    return texture


def kinds(texture):
    return [finding["kind"] for finding in texture["findings"]]


def levels(folder, stem):
    return [load(folder / f"{stem}_mip{level}.png") for level in range(len(list(folder.glob(f"{stem}_mip*"))))]


@pytest.mark.parametrize("cameras", [(), [camera([0, 1.7, 0], rotation=[0, 0.15, 0, 0.9887])]], ids=["round", "camera"])
@pytest.mark.parametrize("options", [(), ("--aniso", 8), ("--no-mips",)], ids=str)
def test_a_tiled_floor_scores_as_the_built_in_one(mipwright, folder, cameras, options):
    for name, texels in {"scenery": scenery(256, 256, True), **moire_patterns()}.items():
        save(folder / "tile.png", texels)
        # With this many texels a metre, the camera's lowest row has a texel to a pixel, as the built-in one's has.
        write_scene(folder / "floor.gltf", [floor(400, 400 * 184 / len(texels))], ["tile.png"], cameras=cameras)
        on_model = only(mipwright.json("check", "floor.gltf", *options))
        assert on_model["error"] == pytest.approx(mipwright.json("check", "tile.png", *options)["error"], rel=0.1), name
        assert on_model["texel_density"] == pytest.approx(184, rel=1e-3)


@pytest.mark.parametrize("distance, screen, bias", [(0.5, "1080p", 0), (1.8, "1080p", 0), (1.85, "1080p", 0),
                                                    (10, "1080p", 0), (10, "4k", 0), (10, "1080p", -1),
                                                    (40, "1080p", 0)])
def test_the_finest_level_of_a_quad_is_the_closed_form(mipwright, folder, distance, screen, bias):
    save(folder / "a.png", noise(1024, 1024, opaque=True))
    write_scene(folder / "quad.gltf", [wall()], ["a.png"], cameras=[camera([0, 0, distance]), camera([0, 0, 90])])
    texture = only(mipwright.json("check", "quad.gltf", "--screen", screen, "--lod-bias", bias, "--format", "rgba8"))
    level = max(math.floor(math.log2(1024 * distance / FOCAL_PIXELS / (2 if screen == "4k" else 1)) + bias), 0)
    assert (texture["name"], texture["finest_level"], texture["finest_size"]) == ("a.png", level, [1024 >> level] * 2)
    assert texture["unread_bytes"] == sum(4 * (1024 >> unread) ** 2 for unread in range(level))
    assert (f"never seen above {1024 >> level}" in str(texture["findings"])) == (level > 0)


def test_a_model_without_cameras_is_judged_from_the_nearest_distance(mipwright, folder):
    save(folder / "a.png", noise(512, 512, opaque=True))
    write_scene(folder / "quad.gltf", [wall()], ["a.png"])
    assert only(mipwright.json("check", "quad.gltf"))["finest_level"] == 0
    assert only(mipwright.json("check", "quad.gltf", "--nearest", 16))["finest_level"] == 3
    write_scene(folder / "flat.gltf", [wall()], ["a.png"], cameras=[{
        "translation": [0, 0, 3],
        "lens": {"type": "orthographic", "orthographic": {"xmag": 5, "ymag": 5, "znear": 0.1, "zfar": 9}}}])
    assert only(mipwright.json("check", "flat.gltf"))["finest_level"] == math.floor(math.log2(512 / 108))


@pytest.mark.parametrize("mode, cameras", [("OPAQUE", 0), ("MASK", 1)])
def test_a_camera_sees_through_a_cut_out_and_not_through_a_wall(mipwright, folder, mode, cameras):
    save(folder / "front.png", disc(RED, 64, 20))
    save(folder / "back.png", noise(64, 64, opaque=True))
    write_scene(folder / "two.gltf", [wall(9, z=1), wall(material=1)], ["front.png", "back.png"],
                [painted(0, alphaMode=mode), painted(1)], [camera([0, 0, 3])])
    by_name = {texture["name"]: texture for texture in mipwright.json("check", "two.gltf")["textures"]}
    assert by_name["back.png"]["cameras"] == cameras
    assert by_name["front.png"]["alpha_mode"] == ("cutout" if mode == "MASK" else "opaque")


def test_materials_give_roles_and_samplers_and_tuning_stores_them(mipwright, folder):
    save(folder / "a.png", moire_patterns()["checker"][:64, :64])
    save(folder / "b.png", bumps(64, 0.4))
    embedded = "data:image/png;base64," + base64.b64encode(save(folder / "c.png",
                                                                noise(64, 64, 1, True)).read_bytes()).decode()
    material = painted(normalTexture={"index": 1}, occlusionTexture={"index": 2})
    write_scene(folder / "m.gltf", [floor(20, 20)], ["a.png", "b.png", embedded], [material],
                sampler={"wrapS": 33648, "wrapT": 33648, "magFilter": 9728})
    before = {texture["name"]: texture
              for texture in mipwright.json("check", "m.gltf", "--report", "r.html")["textures"]}
    assert {name: texture["role"] for name, texture in before.items()} == {"a.png": "colour", "b.png": "normal",
                                                                           "texture.png": "data"}
    assert "texels a metre" in (folder / "r.html").read_text()
    assert mipwright.json("check", "m.gltf", "--threads", 1)["textures"] == list(before.values())

    tuned = mipwright.json("tune", "m.gltf", "-o", "m.mipwright")
    stored = json.loads((folder / "m.mipwright").read_text())
    assert stored["scene"] == "m.gltf"
    assert {(texture["mips"]["wrap"], texture["sampler"]["sampling"])
            for texture in stored["textures"]} == {("mirror", "nearest")}
    assert mipwright.json("check", "m.mipwright")["error"] == tuned["after"]["error"] < tuned["before"]["error"]
    assert sum(file["cooked"] for file in mipwright.json("cook", "m.mipwright", "-o", "out")["files"]) == 3
    assert sum(file["cooked"] for file in mipwright.json("cook", "m.mipwright", "-o", "out")["files"]) == 0


def two_islands(folder, edge=21, size=64, gap_colour=(0, 0, 255, 255)):
    """Red ends at `edge`, and green starts two texels later."""
    texels = flat(gap_colour, size, size)
    texels[4:60, 4:edge], texels[4:60, edge + 2:60] = RED, GREEN
    save(folder / "two.png", texels)

    def island(left, right, x):
        return quad([(x, 0, 0), (x + 1, 0, 0), (x + 1, 1, 0), (x, 1, 0)],
                    (np.array([(left, 60), (right, 60), (right, 4), (left, 4)]) / size).tolist())

    write_scene(folder / "two.gltf", [island(4, edge, 0), island(edge + 2, 60, 1)], ["two.png"])
    return texels


@pytest.mark.parametrize("options", [(), ("--filter", "lanczos", "--sharpen", 1),
                                     ("--filter", "kaiser", "--filter-width", 3)], ids=str)
@pytest.mark.parametrize("edge, size", [(21, 64), (31, 64), (15, 64), (31, 75)])
def test_mended_islands_show_no_foreign_colour_until_they_share_a_texel(mipwright, folder, options, edge, size):
    source = two_islands(folder, edge, size)
    mipwright("mips", "two.png", "-o", "out/", "--model", "two.gltf", *options)
    for level, texels in enumerate(levels(folder / "out", "two")):
        side = len(texels)
        for y, x in np.ndindex(side, side):
            under = source[y * size // side:-(-(y + 1) * size // side), x * size // side:-(-(x + 1) * size // side)]
            own = [colour for colour in (RED, GREEN) if (under == colour).all(axis=2).any()]
            assert tuple(texels[y, x]) in (own or (RED, GREEN)), (level, x, y)


@pytest.mark.parametrize("edge, bleeds, shares", [(21, 2, 2), (31, 2, 6), (15, 2, 5)])
def test_check_tells_from_which_level_islands_bleed(mipwright, folder, edge, bleeds, shares):
    two_islands(folder, edge)
    texture = only(mipwright.json("check", "two.gltf"))
    islands = texture["islands"]
    assert (islands["count"], islands["bleed_from"]["level"], islands["shared_from"]["level"]) == (2, bleeds, shares)
    assert abs(islands["bleed_from"]["x"] - edge) <= 4
    assert "islands" in kinds(texture)


def test_mending_leaves_the_inside_of_an_island_and_a_tiled_texture_alone(mipwright, folder):
    two_islands(folder)
    save(folder / "two.png", noise(64, 64, opaque=True))
    write_scene(folder / "tiled.gltf", [floor(9, 9)], ["two.png"])
    mipwright("mips", "two.png", "-o", "plain/", "--filter", "mitchell")
    mipwright("mips", "two.png", "-o", "mended/", "--filter", "mitchell", "--model", "two.gltf")
    assert np.array_equal(*(levels(folder / name, "two")[1][6:26, 16:26] for name in ("plain", "mended")))
    assert "no islands" in mipwright("mips", "two.png", "-o", "tiled/", "--filter", "mitchell", "--model",
                                     "tiled.gltf").stderr
    assert contents(folder / "tiled") == contents(folder / "plain")
    assert only(mipwright.json("check", "tiled.gltf"))["islands"] is None


@pytest.mark.parametrize("name", ["f.gltf", "f.obj"])
def test_render_shows_a_model_upright_on_the_chosen_background(mipwright, folder, name):
    texels = flat(RED, 64, 64)
    texels[:32, :32] = GREEN
    save(folder / "f.png", texels)
    write_scene(folder / "f.gltf", [wall()], ["f.png"], cameras=[camera([0, 0, 2], name="door")])
    (folder / "f.mtl").write_text("newmtl m\nmap_Kd f.png\n")
    (folder / "f.obj").write_text("mtllib f.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                                  "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")
    mipwright("render", name, "-o", "a.png", "--size", "200x200", "--background", "white")
    picture = load(folder / "a.png")
    assert tuple(picture[0, 0]) == (255, 255, 255, 255)
    assert [picture[y, x, :3].argmax() for y, x in ((75, 75), (75, 125), (125, 75), (125, 125))] == [1, 0, 0, 0]
    if name == "f.gltf":
        assert (picture[100, :, 2] < 128).sum() == pytest.approx(200 / 2 / (2 * math.tan(math.radians(30))), abs=1)
        mipwright.refuses("render", name, "-o", "a.png", "--camera", "roof", saying=["roof", "door, whole"])
    mipwright("record", name, "-o", "a.gif", "--size", "64x64", "--frames", 3)
    assert Image.open(folder / "a.gif").size == (64, 64)


def test_what_a_model_lacks_is_named(mipwright, folder):
    save(folder / "a.png", letter_f())
    write_scene(folder / "bare.gltf", [wall(uvs=None)], ["a.png"])
    mipwright.refuses("check", "bare.gltf", saying=["bare.gltf", "no UVs"])
    mipwright("render", "bare.gltf", "-o", "bare.png", "--size", "32x32")
    write_scene(folder / "lost.gltf", [wall(), wall(z=1, material=1)], ["a.png", "gone.png"], extensionsUsed=["X_fur"])
    remarks = mipwright("check", "lost.gltf").stderr
    assert "gone.png, which is missing" in remarks and "without X_fur" in remarks
    write_scene(folder / "none.gltf", [wall()], ["gone.png"])
    mipwright.refuses("check", "none.gltf", saying=["none.gltf", "gone.png"])
    write_scene(folder / "far.gltf", [{**wall(), "indices": [0, 1, 9]}], ["a.png"])
    mipwright.refuses("check", "far.gltf", saying=["far.gltf", "vertex 9"])
    write_scene(folder / "draco.gltf", [wall()], ["a.png"], extensionsRequired=["KHR_draco_mesh_compression"])
    mipwright.refuses("render", "draco.gltf", "-o", "x.png", saying=["draco.gltf", "KHR_draco_mesh_compression"])


def test_a_model_past_the_limit_is_refused_quickly(mipwright, folder):
    path = write_scene(folder / "many.gltf", [{**wall(), "indices": [0, 1, 2] * 50_000}], ["a.png"])
    scene = {**json.loads(path.read_text()), "nodes": [{"mesh": 0}] * 9000, "scenes": [{"nodes": list(range(9000))}]}
    path.write_text(json.dumps(scene))
    result, peak_mib = mipwright.run_confined("check", "many.gltf")
    assert result.returncode == 2 and "limit of 4194304 triangles" in result.stderr and peak_mib < 400


@pytest.mark.parametrize("name", ["../secret.png", "%2E%2E/secret.png", "link.png", "ABSOLUTE"])
def test_a_model_reads_outside_its_folder_only_when_allowed(mipwright, folder, name):
    save(folder / "secret.png", flat(GREEN))
    write_scene(folder / "m/m.gltf", [wall()], [str(folder / "secret.png") if name == "ABSOLUTE" else name])
    (folder / "m/link.png").symlink_to("../secret.png")
    mipwright.refuses("check", "m/m.gltf", saying=["outside its folder", "--allow-outside"])
    for options, is_green in (((), False), (("--allow-outside",), True)):
        mipwright("render", "m/m.gltf", "-o", "a.png", "--size", "32x32", *options)
        assert (load(folder / "a.png")[16, 16, 0] == 0) == is_green


def test_buffers_and_materials_stay_inside_too_and_nothing_comes_from_a_network(mipwright, folder):
    save(folder / "m/a.png", flat(GREEN))
    path = write_scene(folder / "m/m.gltf", [wall()], ["a.png"])
    scene = json.loads(path.read_text())
    (folder / "m.bin").write_bytes(base64.b64decode(scene["buffers"][0]["uri"].split(",")[1]))
    scene["buffers"][0]["uri"] = "../m.bin"
    path.write_text(json.dumps(scene))
    mipwright.refuses("check", "m/m.gltf", saying=["../m.bin", "outside its folder"])
    mipwright("check", "m/m.gltf", "--allow-outside")
    (folder / "m.mtl").write_text("newmtl m\nmap_Kd a.png\n")
    (folder / "m/b.obj").write_text("mtllib ../m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n")
    mipwright.refuses("check", "m/b.obj", saying=["../m.mtl", "outside its folder"])
    write_scene(folder / "m/web.gltf", [wall()], ["https://textures.invalid/a.png"])
    mipwright.refuses("check", "m/web.gltf", "--allow-outside", saying=["textures.invalid", "network"])


def test_real_models_open_or_are_refused_by_name(mipwright):
    models = sorted(path for path in Path("/usr/share/assimp/models").rglob("*")
                    if path.suffix in (".gltf", ".glb", ".obj"))
    if not models:
        pytest.skip("assimp-testmodels is not installed")
    scored = set()
    for model in models:
        result = mipwright.run("check", model)
        assert result.returncode == 0 or (result.returncode == 2
                                          and model.parent.name in result.stderr), (model, result.stderr)
        scored |= {model.name} if result.returncode == 0 else set()
    assert scored >= {"BoxTextured.gltf", "BoxTextured.glb", "spider.obj"}


def test_a_depfile_names_the_buffer_of_a_model(mipwright, folder):
    save(folder / "art/wall.png", noise(16, 16))
    model = write_scene(folder / "art/wall.gltf", [wall()], ["wall.png"])
    scene = json.loads(model.read_text())
    (folder / "art/wall.bin").write_bytes(base64.b64decode(scene["buffers"][0]["uri"].split(",")[1]))
    scene["buffers"][0]["uri"] = "wall.bin"
    model.write_text(json.dumps(scene))
    mipwright("atlas", "new", "-o", "world.mipwright", "--model", "art/wall.gltf")
    for command, source in (("export", "world.mipwright"), ("cook", "art/wall.gltf")):
        mipwright(command, source, "-o", command, "--depfile", "made.d")
        assert "art/wall.bin:\n" in (folder / "made.d").read_text()

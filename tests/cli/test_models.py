"""Block models: Minecraft's, Blockbench's and meshes."""

import base64
import io
import json
import struct

import numpy as np
import pytest
from packs import DIRECTIONS, bounds, corners, element, make_pack, model, triangles
from pictures import Export, contents, exported, flat, noise, save
from PIL import Image

TILE = noise(16, 16, 1, True)
POST = element([6, 0, 6], [10, 16, 10])


def png_of(texels):
    file = io.BytesIO()
    Image.fromarray(texels).save(file, "png")
    return file.getvalue()


def area_of(table, look):
    return sum(np.linalg.norm(np.cross(one[1, :3] - one[0, :3], one[2, :3] - one[0, :3])) / 2
               for _, one in triangles(table, look))


def test_slabs_and_turned_boxes_keep_their_own_shapes(mipwright, folder):
    leaning = {**POST, "rotation": {"origin": [8, 0, 8], "axis": "z", "angle": 22.5, "rescale": True}}
    slab = {"textures": dict.fromkeys(("top", "bottom", "side"), "block/a")}
    result = exported(mipwright, "--pack", make_pack(folder, {"a": TILE}, models={
        "upper": {"parent": "block/slab_top", **slab}, "lower": {"parent": "block/slab", **slab},
        "leaning": model(leaning, leaning, all="a")}))
    assert bounds(result.table, result.blocks["upper"]) == ([0, 8, 0], [16, 16, 16])
    assert result.blocks["lower"]["shape"] == "slab"
    # Rescaled, its axis still ends at the height that it had.
    slope = np.tan(np.radians(22.5))
    assert np.allclose(bounds(result.table, result.blocks["leaning"]),
                       [[6 - 16 * slope, -2 * slope, 6], [10, 16 + 2 * slope, 10]], atol=1e-3)


def test_uvlock_keeps_a_picture_where_a_cube_would_show_it(mipwright, folder):
    turns = {f"x={x},y={y}": {"model": "block/m", "x": x, "y": y, "uvlock": True}
             for x in range(0, 360, 90) for y in range(0, 360, 90)}
    pack = make_pack(folder, {"a": TILE}, models={"m": model(element([1, 2, 3], [5, 8, 14]), all="a")},
                     states={"b": {"variants": turns}})
    result = exported(mipwright, "--pack", pack)
    for state in result.blocks["b"]["states"]:
        for _, triangle in triangles(result.table, state):
            x, y, z = triangle[:, :3].T
            normal = np.cross(triangle[1, :3] - triangle[0, :3], triangle[2, :3] - triangle[0, :3])
            wanted = {(0, 1, 0): (x, z), (0, -1, 0): (x, 1 - z), (0, 0, -1): (1 - x, 1 - y), (0, 0, 1): (x, 1 - y),
                      (1, 0, 0): (1 - z, 1 - y), (-1, 0, 0): (z, 1 - y)}[tuple(np.sign(normal))]
            assert np.allclose(triangle[:, 3:].T, wanted)


def test_cullface_shade_and_render_type_reach_the_table(mipwright, folder):
    arm = {**element([7, 7, 0], [9, 9, 8]), "shade": False}
    arm["faces"]["north"]["cullface"] = "north"
    pack = make_pack(folder, {"a": TILE}, models={"m": {**model(arm, all="a"), "render_type": "minecraft:translucent"}},
                     states={"b": {"variants": {"": {"model": "block/m", "y": 90}}}})
    result = exported(mipwright, "--pack", pack)
    block = result.blocks["b"]
    (hidden,) = [face for face in result.table["shapes"][block["shape"]].values() if "cull" in face]
    assert hidden["cull"] == "east" and all(x == 0.5 for x, _, _ in hidden["positions"])
    assert block["alpha_mode"] == "blend" and "states" not in block
    assert [options["shade"] for options in block["face_options"].values()] == [False, False]


def test_equal_shapes_are_stored_once(mipwright, folder):
    models = {name: model(POST, all=name) for name in "ab"}
    ways = {"variants": {f"way={y}": {"model": "block/a", "y": y, "uvlock": True} for y in (0, 90, 180)}}
    result = exported(mipwright, "--pack", make_pack(folder, {"a": TILE, "b": TILE}, models=models, states={"a": ways}))
    assert len(result.table["shapes"]) == 1 and set(result.faces("b").values()) == {"b"}
    assert len(json.loads((folder / "world.mipwright").read_text())["models"]) == 1


def test_check_says_from_which_level_a_part_of_a_cell_bleeds(mipwright, folder):
    halves = flat((250, 250, 250, 255))
    halves[:, :4] = (10, 10, 10, 255)
    parts = {"four": [0, 0, 4, 16], "odd": [0, 0, 3, 16], "light": [8, 0, 16, 16], "whole": [0, 0, 16, 16]}
    models = {name: model(element([6, 0, 6], [10, 16, 10], uv=uv), all="a") for name, uv in parts.items()}
    exported(mipwright, "--pack", make_pack(folder, {"a": halves}, models=models))
    report = mipwright.json("check", "world.mipwright")
    assert {face["block"]: face["from_level"] for face in report["partial_faces"]} == {"four": 3, "odd": 3, "light": 4}
    assert any("from level 3" in finding["fault"] for finding in report["findings"])


def blockbench(*elements, outliner=None, kind="java_block"):
    texture = {"name": "skin.png", "uv_width": 32, "uv_height": 16,
               "source": "data:image/png;base64," + base64.b64encode(png_of(noise(32, 16, 2, True))).decode()}
    return json.dumps({"meta": {"format_version": "4.10", "model_format": kind}, "textures": [texture],
                       "resolution": {"width": 32, "height": 16}, "elements": elements, "outliner": outliner or []})


def cube(low, high, **more):
    return {"uuid": "c", "from": low, "to": high, **more,
            "faces": {side: {"uv": [8, 4, 16, 8], "texture": None if side == "down" else 0} for side in DIRECTIONS}}


def test_a_blockbench_model_brings_its_texture_and_reloads_without_a_sync(mipwright, folder):
    (folder / "stool.bbmodel").write_text(blockbench(cube([2, 0, 4], [14, 9, 12])))
    result = exported(mipwright, "--model", "stool.bbmodel")
    assert np.array_equal(result.texels("stool/skin"), noise(32, 16, 2, True))
    assert bounds(result.table, result.blocks["stool"]) == ([2, 0, 4], [14, 9, 12])
    uvs = corners(result.table, result.blocks["stool"])[:, 3:]
    assert len(uvs) == 30 and set(uvs.flat) == {0.25, 0.5}

    group = {"origin": [0, 0, 0], "rotation": [0, 90, 0], "children": ["c"]}
    (folder / "stool.bbmodel").write_text(blockbench(cube([0, 0, -1], [8, 4, 1], inflate=1), outliner=[group],
                                                     kind="free"))
    mipwright("export", "world.mipwright", "-o", "out")
    result = Export(folder / "out")
    assert bounds(result.table, result.blocks["stool"]) == ([6, -1, -1], [10, 5, 9]) and result.ids() == {"stool": 1}

    (folder / "stool.bbmodel").write_text("{")
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["stool.bbmodel"])


def test_a_blockbench_mesh_with_a_crossed_quad(mipwright, folder):
    points = {"a": [-8, 0, 0], "b": [8, 0, 0], "c": [-8, 16, 0], "d": [8, 16, 0]}
    face = {"vertices": list("abcd"), "uv": {key: [2 * x + 16, 16 - y] for key, (x, y, _) in points.items()},
            "texture": 0}
    (folder / "sign.bbmodel").write_text(blockbench({"type": "mesh", "vertices": points, "faces": {"f": face}},
                                                    kind="free"))
    result = exported(mipwright, "--model", "sign.bbmodel")
    x, y, _, u, v = corners(result.table, result.blocks["sign"]).T
    assert np.allclose(u, x) and np.allclose(v, 1 - y) and len(set(zip(x, y))) == 4
    assert np.allclose(sorted(x + y), [0, 0, 1, 1, 2, 2]) or np.allclose(sorted(x + y), [0, 1, 1, 1, 1, 2])


def gltf_of(positions, uvs, image, node=None, **material):
    data = np.array(positions, "f4").tobytes() + np.array(uvs, "f4").tobytes()
    count = len(positions)
    return {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, **(node or {})}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"name": "bark", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, **material}],
            "textures": [{"source": 0}], "images": [{"uri": image}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 12 * count, "componentType": 5126, "count": count,
                           "type": "VEC2"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data),
                         "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]}


TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def test_a_gltf_is_placed_by_its_nodes_and_cut_where_its_picture_repeats(mipwright, folder):
    save(folder / "old bark.png", TILE)
    node = {"scale": [0.5, 0.5, 0.5], "translation": [-0.25, 0, 0]}
    (folder / "twig.gltf").write_text(json.dumps(gltf_of(TRIANGLE, [[0, 2], [2, 2], [0, 0]], "old%20bark.png", node,
                                                         doubleSided=True)))
    result = exported(mipwright, "--model", "twig.gltf")
    look = result.blocks["twig"]
    assert np.array_equal(result.texels(result.faces("twig")["bark"]), TILE)
    assert bounds(result.table, look) == ([4, 0, 8], [12, 8, 8]) and area_of(result.table, look) == pytest.approx(2 / 8)
    x, y, _, u, v = corners(result.table, look).T
    assert 0 <= min(u.min(), v.min()) and max(u.max(), v.max()) <= 1
    assert np.allclose(np.sin(np.pi * (4 * x - u)), 0, atol=1e-5) and np.allclose(np.sin(np.pi * (4 * y + v)), 0,
                                                                                  atol=1e-5)


def test_our_own_glb_comes_back_as_the_same_triangles(mipwright, folder):
    pack = make_pack(folder, {"a": TILE}, models={"post": model(POST, all="a")})
    first = exported(mipwright, "--pack", pack, options=["--engine", "gltf"])
    (folder / "out/blocks.glb").rename(folder / "post.glb")
    second = exported(mipwright, "--model", "post.glb")
    before, after = (corners(result.table, result.blocks["post"]) for result in (first, second))
    assert np.allclose(np.unique(before[:, :3], axis=0), np.unique(after[:, :3], axis=0)) and len(before) == len(after)
    assert np.array_equal(second.texels(*second.cells), first.page)


def test_an_obj_takes_its_materials(mipwright, folder):
    save(folder / "wood.png", TILE)
    (folder / "ramp.mtl").write_text(
        "newmtl wood\nKd 0.8 0.8 0.8\nmap_Kd C:\\art\\wood.png\nnewmtl paint\nKd 1 0 0.2158\n")
    (folder / "ramp.obj").write_bytes(
        b"mtllib ramp.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 0 1\r\nv 0 0 1\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 0.25\r\n"
        b"vt 0 0.25\r\nusemtl wood\r\nf 1/1 2/2 3/3 4/4\r\nusemtl paint\r\nf 1 4 5\r\n")
    result = exported(mipwright, "--model", "ramp.obj")
    block = result.blocks["ramp"]
    shape = result.table["shapes"][block["shape"]]
    assert (shape["wood"]["cull"], shape["paint"]["cull"]) == ("down", "west")
    assert {v for _, v in shape["wood"]["uvs"]} == {1, 0.75} and np.array_equal(result.texels("ramp/wood"), TILE)
    assert np.allclose(block["face_options"]["paint"]["tint"],
                       (1, 0, 128 / 255)) and "wood" not in block["face_options"]


def test_a_lone_json_model_finds_its_pack_or_its_neighbours(mipwright, folder):
    pack = make_pack(folder, {"a": TILE, "unused": TILE}, models={
        "base": model(POST), "post": {"parent": "block/base", "textures": {"all": "block/a"}}})
    result = exported(mipwright, "--model", pack / "assets/minecraft/models/block/post.json")
    assert list(result.blocks) == ["post"] and list(result.cells) == ["a"] and np.array_equal(result.texels("a"), TILE)
    save(folder / "bark.png", TILE)
    (folder / "loose.json").write_text(json.dumps(model(POST, all="bark")))
    assert np.array_equal(exported(mipwright, "--model", "loose.json").texels("bark"), TILE)


def glb_of(scene):
    text = json.dumps(scene).encode()
    text += b" " * (-len(text) % 4)
    return b"glTF" + struct.pack("<III", 2, 20 + len(text), len(text)) + b"JSON" + text


POST_TEXT = json.dumps(model(POST, all="a"))
UVS = [[0, 0]] * 3
BAD_MODELS = {
    "cycle.json": (lambda: json.dumps({"parent": "block/cycle"}), "cycle"),
    "open.json": (lambda: json.dumps(model(POST)), "#all"),
    "loop.json": (lambda: json.dumps({**model(POST), "textures": {"all": "#b", "b": "#all"}}), "#all"),
    "million.json": (lambda: '{"elements": [' + ",".join(['{"from":[0,0,0],"to":[1,1,1]}'] * 10 ** 6) + "]}",
                     "1000000 elements"),
    "huge.json": (lambda: POST_TEXT.replace("16", "1e999"), "not finite"),
    "float.json": (lambda: POST_TEXT.replace("16", "1e39"), "not finite"),
    "nan.json": (lambda: POST_TEXT.replace("16", "NaN"), "not valid JSON"),
    "text.json": (lambda: POST_TEXT.replace("16", '"NaN"'), "finite numbers"),
    "far.bbmodel": (lambda: blockbench(cube([0, 0, 0], [1, 1, 1e39])), "not finite"),
    "bare.bbmodel": (lambda: "{}", "Blockbench"),
    "nan.obj": (lambda: "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "line 2"),
    "short.obj": (lambda: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "missing"),
    "empty.obj": (lambda: "# nothing\n", "no faces"),
    "nan.gltf": (lambda: json.dumps(gltf_of([[0, 0, np.nan], *TRIANGLE[1:]], UVS, "a.png")), "not finite"),
    "ring.gltf": (lambda: json.dumps(gltf_of(TRIANGLE, UVS, "a.png", {"children": [0]})), "cycle"),
    "tiled.gltf": (lambda: json.dumps(gltf_of(TRIANGLE, [[0, 0], [9e4, 0], [0, 9e4]], "a.png")), "limit"),
    "over.gltf": (lambda: json.dumps(gltf_of(TRIANGLE, UVS[:1], "a.png")), "past the end"),
    "cut.glb": (lambda: glb_of(gltf_of(TRIANGLE, UVS, "a.png"))[:90], "not valid glTF"),
    "chair.fbx": (lambda: "Kaydara", ".bbmodel"),
}


@pytest.mark.parametrize("name", BAD_MODELS)
def test_a_bad_model_is_named_and_the_project_is_unchanged(mipwright, folder, name):
    make, saying = BAD_MODELS[name]
    data = make() if name.endswith("glb") else make().encode()
    pack = make_pack(folder, {"a": TILE})
    exported(mipwright, "--pack", pack)
    before = contents(folder)
    file = pack / "assets/minecraft/models/block" / name
    file.parent.mkdir(parents=True)
    file.write_bytes(data)
    mipwright.refuses("atlas", "add", "world.mipwright", "--model", file, saying=[name, saying])
    if file.suffix == ".json":
        make_pack(folder, {}, states={"b": {"variants": {"": {"model": f"block/{file.stem}"}}}})
        mipwright.refuses("atlas", "sync", "world.mipwright", saying=[name, saying])
    assert before.items() <= contents(folder).items()

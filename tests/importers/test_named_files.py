"""The files that a block's model names, and what it may leave out."""

import json
import zipfile

import numpy as np
import pytest
from packs import element, model
from pictures import Export, exported, noise, save
from scenes import wall, write_scene

TILE = noise(16, 16, 1, True)
CUBE = {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"up": {"uv": [0, 0, 16, 16], "texture": 0}}}


def write_bbmodel(path, image, name="skin.png", part=CUBE):
    path.write_text(json.dumps({"meta": {}, "textures": [{"name": name, "relative_path": image}], "elements": [part]}))


def write_obj(path, image, key="map_Kd"):
    path.with_suffix(".mtl").write_text(f"newmtl m\n{key} {image}\n")
    path.write_text("mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n")


WRITERS = {"m.bbmodel": write_bbmodel, "m.obj": write_obj,
           "m.gltf": lambda path, image: write_scene(path, [wall()], [image])}


@pytest.fixture
def inner(folder):
    save(folder / "secret.png", TILE)
    (folder / "m").mkdir()
    (folder / "m/link.png").symlink_to("../secret.png")
    return folder / "m"


def refuses_model(mipwright, name, saying):
    mipwright.refuses("atlas", "new", "-o", "world.mipwright", "--model", f"m/{name}", saying=[name, *saying])


@pytest.mark.parametrize("image", ["../secret.png", "link.png", "ABSOLUTE"])
@pytest.mark.parametrize("name", WRITERS)
def test_a_picture_outside_the_models_folder_is_read_only_when_allowed(mipwright, folder, inner, name, image):
    WRITERS[name](inner / name, str(folder / "secret.png") if image == "ABSOLUTE" else image)
    refuses_model(mipwright, name, ["outside its folder", "--allow-outside"])
    mipwright("atlas", "new", "-o", "world.mipwright", "--model", inner / name, "--allow-outside")
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["outside its folder"])
    mipwright("export", "world.mipwright", "-o", "out", "--allow-outside")
    result = Export(folder / "out")
    assert np.array_equal(result.texels(*result.cells), TILE)


def test_normal_maps_archives_and_networks_are_out_of_reach_too(mipwright, folder, inner):
    write_obj(inner / "m.obj", "../secret.png", "norm")
    refuses_model(mipwright, "m.obj", ["outside its folder"])
    with zipfile.ZipFile(folder / "private.zip", "w") as archive:
        archive.write(folder / "secret.png", "a.png")
    write_bbmodel(inner / "m.bbmodel", "../private.zip/a.png")
    refuses_model(mipwright, "m.bbmodel", ["outside its folder"])
    write_bbmodel(inner / "m.bbmodel", "https://textures.invalid/a.png")
    refuses_model(mipwright, "m.bbmodel", ["network"])


def test_a_backslash_does_not_lead_a_lone_json_model_out_of_its_folder(mipwright, inner):
    save(inner / "secret.png", 255 - TILE // 2)
    (inner / "m.json").write_text(json.dumps(model(element([0, 0, 0], [8, 8, 8]), all="..\\secret")))
    result = exported(mipwright, "--model", inner / "m.json")
    assert np.array_equal(result.texels(*result.cells), 255 - TILE // 2)


def test_a_mesh_of_edges_alone_has_no_faces(mipwright, inner):
    edge = {"vertices": ["a", "b"], "uv": {"a": [0, 0], "b": [1, 1]}, "texture": 0}
    mesh = {"type": "mesh", "vertices": {"a": [0, 0, 0], "b": [1, 1, 1]}, "faces": {"f": edge}}
    write_bbmodel(inner / "m.bbmodel", "a.png", part=mesh)
    refuses_model(mipwright, "m.bbmodel", ["no faces"])


def test_a_texture_whose_name_has_no_stem_still_names_a_face(mipwright, inner):
    save(inner / "a.png", TILE)
    write_bbmodel(inner / "m.bbmodel", "a.png", name="skins/")
    assert exported(mipwright, "--model", inner / "m.bbmodel").faces("m") == {"texture": "m/a"}


def test_an_obj_whose_materials_are_missing_says_so(mipwright, inner):
    write_obj(inner / "m.obj", "skin.png")
    (inner / "m.mtl").unlink()
    assert "m.mtl" in mipwright("atlas", "new", "-o", "world.mipwright", "--model", "m/m.obj").stderr

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from pictures import SCHEMA, Export, contents, load


@pytest.fixture
def project(root, folder):
    shutil.copytree(root / "tests/data/version_1", folder, dirs_exist_ok=True)
    return folder / "tiles.mipwright"


def test_the_frozen_tiles_project_of_version_1_opens_whole(mipwright, folder, project):
    mipwright("export", project, "-o", "out")
    export = Export(folder / "out")
    assert export.ids() == {"air": 0, "grass": 2, "草 pillar": 70}
    assert export.faces("草 pillar") == {"top": "grass_top", "bottom": "rock/stone", "side": "grass_side"}
    assert export.faces("grass")["bottom"] == "rock/stone"
    assert export.table["sampler"] == {"sampling": "linear", "aniso": 4, "lod_bias": -0.25, "max_lod": 3, "reads": 0,
                                       "shader_sampling": "linear"}
    assert (export.table["uv_origin"], len(export.levels)) == ("bottom-left", 4)
    assert export.cells["grass_side"]["rect"] == [4, 4, 16, 16]
    assert np.array_equal(export.texels("rock/stone"), load(folder / "tiles/rock/stone.png"))
    report = json.loads(mipwright("render", project, "-o", "a.png", "--size", "64x64", "--json").stdout)
    assert (report["instances"], report["draw_calls"]) == (3, 1)


def test_the_frozen_sheet_project_of_version_1_opens_whole(mipwright, folder, project):
    mipwright("export", "sheet.mipwright", "-o", "out")
    export = Export(folder / "out")
    assert export.ids() == {"0_0": 10, "1_0": 11, "0_1": 12, "1_1": 13}
    assert export.cells["1_1"]["rect"] == [9, 9, 6, 6]
    assert np.array_equal(export.page, load(folder / "tiles/grass_side.png"))


def holds(saved, frozen):
    """A later version may add keys."""
    if isinstance(frozen, dict):
        return all(key in saved and holds(saved[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return len(saved) == len(frozen) and all(map(holds, saved, frozen))
    return saved == frozen


def with_numbers(entry, numbers):
    """Version 1 has a number wherever version 2 has an id."""
    def number(value):
        return [number(item) for item in value] if isinstance(value, list) else numbers.get(str(value), value)

    return {key: value if key in ("kind", "path") else number(value) for key, value in entry.items()}


def test_the_frozen_project_with_every_key_of_version_1_opens_whole(mipwright, folder, project):
    studio = folder / "studio.mipwright"
    frozen = json.loads(studio.read_text())
    for number in (21, 20):
        (folder / "ids.csv").write_text(f"id,name\n{number},ore")
        mipwright("atlas", "ids", studio, "ids.csv")
    saved = json.loads(studio.read_text())
    numbers = {entry["id"]: number for name in ("cells", "sources") for number, entry in enumerate(saved[name])}
    assert holds(json.loads(studio.read_text(), object_hook=lambda entry: with_numbers(entry, numbers)),
                 {**frozen, "version": 2})

    mipwright("export", studio, "-o", "out")
    export = Export(folder / "out")
    assert export.ids() == {"old": 1, "turf": 2, "water": 3, "ore": 20}
    assert export.frames("water") == [("water", 100), ("water#1", 100)]
    assert export.blocks["water"]["properties"] == {"liquid": True, "sound": "splash"}
    assert export.faces("turf")["north"] == "turf+turf_overlay"


@pytest.mark.parametrize("name", ["tiles", "sheet", "studio"])
def test_version_1_exports_the_ids_and_places_that_its_release_did(mipwright, folder, project, name):
    def essence(table):
        return ([(block["id"], block["name"], block["faces"]) for block in table["blocks"]],
                [(cell["name"], cell["page"], cell["rect"]) for cell in table["cells"]])

    frozen = json.loads((folder / f"tables/{name}.json").read_text(encoding="utf-8"))
    SCHEMA.validate(frozen)
    # Merging it with itself writes it anew, as the current version.
    for _ in range(2):
        mipwright("export", f"{name}.mipwright", "-o", "out")
        assert essence(Export(folder / "out").table) == essence(frozen)
        mipwright("atlas", "merge", *[f"{name}.mipwright"] * 3)


def test_the_frozen_project_of_version_2_is_written_as_it_was_read(mipwright, folder, root, project):
    frozen = shutil.copy(root / "tests/data/version_2/studio.mipwright", folder / "two.mipwright")
    before = json.loads(frozen.read_text())
    mipwright("atlas", "merge", frozen, frozen, frozen)
    assert holds(json.loads(frozen.read_text()), before)
    mipwright("export", frozen, "-o", "out")
    assert Export(folder / "out").ids() == {"old": 1, "turf": 2, "water": 3, "ore": 30}


def test_the_frozen_states_and_models_of_version_2_open_whole(mipwright, folder, root, project):
    frozen = shutil.copy(root / "tests/data/version_2/states.mipwright", folder / "two.mipwright")
    before = json.loads(frozen.read_text())
    mipwright("atlas", "merge", frozen, frozen, frozen)
    assert holds(json.loads(frozen.read_text()), before)
    mipwright("export", frozen, "-o", "out")
    blocks = {block["name"]: block for block in Export(folder / "out").table["blocks"]}
    assert {name: (block["id"], len(block.get("states", []))) for name, block in blocks.items()} == {
        "cloth": (1, 0), "shelf": (2, 0), "step": (3, 0), "stool": (4, 2), "grass": (5, 0), "rock/stone": (6, 16)}
    assert "joined_tiles" in blocks["grass"] and "joins" in blocks["rock/stone"]


def shuffled(text):
    document = json.loads(text)
    for name in ("cells", "blocks", "instances"):
        document[name].reverse()
    return json.dumps({**document, "note": "mine"}, sort_keys=True, indent="\t")


@pytest.mark.parametrize("resave", [lambda text: "\ufeff" + text.replace("\n", "\r\n"), shuffled])
def test_a_project_as_other_editors_save_it_gives_the_same_export(mipwright, folder, project, resave):
    mipwright("export", project, "-o", "clean")
    project.write_bytes(resave(project.read_text(encoding="utf-8")).encode())
    mipwright("export", project, "-o", "resaved")
    assert contents(folder / "clean") == contents(folder / "resaved")


@pytest.mark.parametrize("old, new, saying", [
    ('"version": 1', '"version": 99', "format version 99"),
    ("mipwright-project", "mipwright-blocks", "not a mipwright project"),
    ('"id":70', '"id":2', '"grass" and "草 pillar" both have the ID 2'),
    ('"id":70', '"id":-1', "blocks[2].id"),
    ('"id":70', '"id":1e999', "too large"),
    ('"shape":"hex"', '"shape":"ball"', "blocks[2].shape"),
    ('"side":0', '"side":9', "blocks[2].faces.side"),
    (',"side":0', "", "blocks[2].faces.side is missing"),
    ('"aniso":4', '"aniso":3', "settings.sampler.aniso"),
    ('"source":0', '"source":4', "cells[0].source"),
    ("[0,0,0,2,0]", "[0,0,0,2,24]", "instances[0][4]"),
    ('  "cells"', '<<<<<<< HEAD\n  "cells"', "line 16"),
    ("\n}\n", "", "cut off"),
])
def test_a_damaged_project_is_refused_with_the_place(mipwright, project, old, new, saying):
    text = project.read_text(encoding="utf-8")
    assert old in text
    project.write_text(text.replace(old, new, 1), encoding="utf-8")
    mipwright.refuses("export", project.name, "-o", "out", saying=[project.name, saying])


def test_the_sample_is_what_its_generator_draws(mipwright, folder, root):
    subprocess.run([sys.executable, "-m", "generator", folder / "drawn"], cwd=root / "assets", check=True)
    shipped, drawn = root / "assets/sample", folder / "drawn"
    assert contents(shipped).keys() == contents(drawn).keys()
    for name in contents(shipped):
        if name.suffix == ".png":
            assert np.array_equal(load(shipped / name), load(drawn / name)), name
        else:
            assert (shipped / name).read_bytes() == (drawn / name).read_bytes()

    assert mipwright("export", shipped / "sample.mipwright", "-o", "out").stderr == ""
    standing = {instance[3] for instance in json.loads((shipped / "sample.mipwright").read_text())["instances"]}
    assert standing == set(Export(folder / "out").ids().values()) and len(standing) >= 12

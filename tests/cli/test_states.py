"""Blockstates, bases and whole mods."""

import json
import shutil
import zipfile

import numpy as np
from packs import bounds, element, make_pack, model, numbers, state_with
from pictures import Export, contents, exported, flat, noise

TEXTURES = {name: noise(16, 16, seed, True) for seed, name in enumerate(["top", "side", "front", "fire"])}
FACINGS = ("north", "east", "south", "west")


def furnace(folder, lit=("false", "true"), facings=FACINGS):
    models = {f"furnace_{value}": {"parent": "block/orientable", "textures": {
        "top": "block/top", "side": "block/side", "front": "block/fire" if value == "true" else "block/front"}}
              for value in lit}
    variants = {f"facing={way},lit={value}": {"model": f"block/furnace_{value}", "y": 90 * FACINGS.index(way)}
                for way in facings for value in lit}
    return make_pack(folder, TEXTURES, models=models, states={"furnace": {"variants": variants}})


def test_a_block_has_a_look_for_each_state_and_its_own_is_the_first(mipwright, folder):
    result = exported(mipwright, "--pack", furnace(folder))
    block = result.blocks["furnace"]
    first = block["states"][0]
    assert first["values"] == {"facing": "north", "lit": "false"} and len(block["states"]) == 8
    assert all(block[key] == first[key] for key in ("shape", "faces", "index"))
    lit = state_with(block, facing="east", lit="true")
    assert lit["shape"] == "cube" and result.table["cells"][lit["faces"]["east"]]["name"] == "fire"
    assert lit["face_options"]["top"]["rotation"] == 90


def test_a_state_keeps_its_number_and_no_other_gets_it(mipwright, folder):
    first = numbers(exported(mipwright, "--pack", furnace(folder, facings=("south", "west"))).blocks["furnace"])
    furnace(folder, facings=("north", "west"))
    second = numbers(mipwright.synced().blocks["furnace"])
    assert second["facing=west,lit=true"] == first["facing=west,lit=true"]
    assert "facing=south,lit=true" not in second and second["facing=north,lit=true"] > max(first.values())
    furnace(folder)
    third = numbers(mipwright.synced().blocks["furnace"])
    assert (first | second).items() <= third.items() and len(set(third.values())) == 8
    mipwright("atlas", "new", "-o", "world.mipwright", "--force", "--pack", "pack")
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["the state", "furnace"])


def test_a_state_that_was_edited_in_the_file_outlasts_a_sync(mipwright, folder):
    exported(mipwright, "--pack", furnace(folder))
    project = json.loads((folder / "world.mipwright").read_text())
    project["blocks"][0]["faces"]["top"] = "fire"
    (folder / "world.mipwright").write_text(json.dumps(project))
    for _ in range(2):
        assert mipwright.synced().faces("furnace")["top"] == "fire"


def test_multipart_lists_the_values_that_add_nothing_and_joins(mipwright, folder):
    parts = [{"apply": {"model": "block/post"}},
             *({"when": {way: True}, "apply": {"model": "block/arm", "y": 90 * turn}} for turn,
               way in enumerate(FACINGS)),
             {"when": {"cap": "red|blue"},
              "apply": [{"model": "block/cap", "weight": 3}, {"model": "block/cap", "x": 180}]},
             {"when": {"cap": "!red|blue"}, "apply": {"model": "block/arm", "x": 90}}]
    models = {"post": model(element([6, 0, 6], [10, 12, 10]), all="side"),
              "arm": model(element([7, 7, 0], [9, 9, 8]), all="side"),
              "cap": model(element([5, 12, 5], [11, 14, 11]), all="top")}
    pack = make_pack(folder, TEXTURES, models=models, states={"oak_fence": {"multipart": parts}})
    result = exported(mipwright, "--pack", pack)
    block = result.blocks["oak_fence"]
    assert len(block["states"]) == 16 * 3 and block["joins"]["group"] == "fence" and result.blocks["fire"]["solid"]
    state = state_with(block, north="false", east="true", south="false", west="false", cap="red")
    assert bounds(result.table, state) == ([5, 0, 5], [16, 14, 11])
    assert {result.table["cells"][cell]["name"] for cell in state["faces"].values()} == {"side", "top"}
    assert [(variant["weight"], "shape" in variant) for variant in state["variants"]] == [(3, False), (1, True)]
    assert state["join"][1] == 1 << block["joins"]["steps"].index([1, 0, 0])


def test_too_many_combinations_are_refused_quickly(mipwright, folder):
    parts = [{"when": {f"p{number}": "true"}, "apply": {"model": "block/top"}} for number in range(40)]
    pack = make_pack(folder, TEXTURES, states={"wire": {"multipart": parts}})
    result, mebibytes = mipwright.run_confined("atlas", "new", "-o", "a.mipwright", "--pack", pack)
    assert result.returncode == 2 and "wire.json" in result.stderr and "32768 states" in result.stderr
    assert mebibytes < 200


def make_mod(folder):
    post = model(element([6, 0, 6], [10, 16, 10], sides=["up"]), element([6, 0, 6], [10, 16, 10], "#own", ["north"]),
                 all="oak_planks")
    post["textures"]["own"] = "mod:block/own"
    make_pack(folder, {"own": noise(16, 16)}, "mod/src/main/resources", "mod", models={"post": post})
    make_pack(folder, {}, "mod/src/generated", "mod", states={"post": {"variants": {"": {"model": "mod:block/post"}}},
                                                              "rug": {"variants": {"": {"model": "block/rug"}}}})
    return folder / "mod"


def test_a_borrowed_texture_is_a_labelled_placeholder_until_a_base_has_it(mipwright, folder):
    made = mipwright("atlas", "new", "-o", "world.mipwright", "--pack", make_mod(folder))
    for result in (made, mipwright("export", "world.mipwright", "-o", "out")):
        (line,) = [line for line in result.stderr.splitlines() if "oak_planks" in line]
        assert "--base" in line
    result = Export(folder / "out")
    label = result.texels("oak_planks")
    assert bounds(result.table, result.blocks["post"]) == ([6, 0, 6], [10, 16, 10])
    assert len(np.unique(label.reshape(-1, 4), axis=0)) == 2 and label[..., 1].min() > 0

    near = make_pack(folder, {"oak_planks": TEXTURES["top"]}, "near")
    game = make_pack(folder, {"oak_planks": TEXTURES["side"], "wool": TEXTURES["fire"], "dirt": TEXTURES["front"]},
                     "game",
                     models={"rug": {"parent": "block/carpet", "textures": {"wool": "block/wool"}}},
                     states={"dirt": {"variants": {"": {"model": "block/dirt"}}}})
    with zipfile.ZipFile(folder / "game.jar", "w") as jar:
        for name, data in contents(game).items():
            jar.writestr(str(name), data)
    assert mipwright("atlas", "add", "world.mipwright", "--pack", "mod", "--base", near, "--base",
                     "game.jar").stderr == ""
    result = mipwright.synced()
    assert result.ids() == {"post": 1, "rug": 2} and set(result.cells) == {"own", "oak_planks", "wool"}
    assert np.array_equal(result.texels("oak_planks"), TEXTURES["top"])
    assert np.array_equal(result.texels("wool"), TEXTURES["fire"])
    (folder / "game.jar").unlink()
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["game.jar"])


def test_only_grey_leaves_are_tinted(mipwright, folder):
    colours = {"grey": (140, 140, 140, 255), "yellow": (220, 190, 40, 255), "pink": (235, 160, 200, 255)}
    models = {f"{name}_leaves": {"parent": "block/leaves", "textures": {"all": f"block/{name}"}} for name in colours}
    pack = make_pack(folder, {name: flat(colour) for name, colour in colours.items()}, models=models)
    blocks = exported(mipwright, "--pack", pack).blocks
    assert [name for name, block in blocks.items() if "face_options" in block] == ["grey_leaves"]


def test_interpolate_blends_frames_in_linear_light(mipwright, folder):
    strip = np.vstack([flat((0, 0, 0, 255)), flat((255, 255, 255, 255))])
    notes = {"magma": {"animation": {"frametime": 4, "interpolate": True}}}
    result = exported(mipwright, "--pack", make_pack(folder, {"magma": strip}, notes=notes))
    frames = result.frames("magma")
    assert [time for _, time in frames] == [50] * 8
    assert [result.texels(name)[0, 0, 0] for name, _ in frames] == [0, 137, 188, 225, 255, 225, 188, 137]
    assert mipwright.json("atlas", "sync", "world.mipwright")["added"] == []


def test_a_project_of_version_1_keeps_its_looks_until_a_sync_brings_the_true_shapes(mipwright, folder, root):
    shutil.copytree(root / "tests/data/version_1/furniture", folder, dirs_exist_ok=True)
    old = json.loads((folder / "blocks.json").read_text())
    assert "not synced" in mipwright("export", "world.mipwright", "-o", "out").stderr
    assert Export(folder / "out").table["blocks"] == old["blocks"]
    result = mipwright.synced()
    assert result.ids() == {block["name"]: block["id"] for block in old["blocks"]}
    # The artist had given the stool another top and a name, and had made the step stairs by hand.
    seat = result.blocks["seat"]
    assert bounds(result.table, seat) == ([3, 0, 3], [13, 10, 13]) and len(seat["states"]) == 2
    assert result.faces("seat") == {"top": "cloth", "side": "wood"}
    assert result.blocks["step"]["shape"] == "stairs"
    assert bounds(result.table, result.blocks["shelf"]) == ([0, 8, 0], [16, 16, 16])


def one_model_each(**models):
    return {name: {"variants": {"": {"model": path}}} for name, path in models.items()}


def test_a_new_name_leaves_each_number_with_the_look_that_it_had(mipwright, folder):
    models = {shape: model(element([0, 0, 0], [width, 8, 8]), all="top") for shape,
              width in (("inner", 4), ("straight", 9))}
    ways = {f"facing={way}": {"model": "block/straight", "y": 90 * turn} for turn, way in enumerate(FACINGS)}
    make_pack(folder, TEXTURES, models=models, states={"sofa": {"variants": ways}})
    before = numbers(exported(mipwright, "--pack", "pack").blocks["sofa"])
    project = json.loads((folder / "world.mipwright").read_text())
    states = next(block for block in project["blocks"] if block["name"] == "sofa")["states"]
    states.append({**states[0], "state": 9, "values": ["up"]})
    (folder / "world.mipwright").write_text(json.dumps(project))
    shapes = {f"{key},shape={shape}": {**way, "model": f"block/{shape}"} for key, way in ways.items()
              for shape in models}
    make_pack(folder, {}, states={"sofa": {"variants": shapes}})
    after = numbers(mipwright.synced().blocks["sofa"])
    assert {key: after[f"{key},shape=straight"] for key in before} == before and after["facing=up,shape=straight"] == 9


def test_no_id_goes_to_another_block_of_the_same_wood_or_name(mipwright, folder):
    models = {name: {"parent": f"block/{name}", "textures": dict.fromkeys(("top", "bottom", "side"), "block/top")}
              for name in ("slab", "stairs")}
    make_pack(folder, TEXTURES, space="mod", models=models, states=one_model_each(slab="mod:block/slab"))
    (folder / "pack/assets/mod/models/block/stairs.json").rename(folder / "stairs.json")
    assert exported(mipwright, "--pack", "pack").ids() == {"slab": 1}
    make_pack(folder, {}, space="addon", models={"stairs": models["stairs"]},
              states=one_model_each(slab="addon:stairs"))
    assert [block["shape"] == "slab" for block in mipwright.synced().blocks.values()] == [True, False]
    shutil.rmtree(folder / "pack/assets/mod/models")
    (folder / "pack/assets/mod/blockstates/slab.json").unlink()
    make_pack(folder, {}, space="mod", states=one_model_each(steps="addon:block/stairs"))
    result = mipwright.synced()
    assert result.blocks["slab"]["shape"] == "slab" and result.ids()["steps"] == 3


def test_what_a_repository_holds_besides_blocks_does_no_harm(mipwright, folder):
    odd = {"loader": "other:panels", "textures": {"all": ["a", "b"]}}
    states = {"half": {"variants": {"top=false": {"model": "mod:furniture/leg", "z": 90},
                                    "top=true": {"model": "block/air"}}}}
    leg = {"elements": [element([6, 0, 6], [10, 4, 10])], "textures": {"all": "mod:block/half"}}
    for place, tile in (("src/main/resources", TEXTURES["top"]), ("build/resources/main", TEXTURES["side"])):
        root = make_pack(folder, {"half": tile}, f"mod/{place}", "mod", models={"furniture/leg": leg, "odd": odd},
                         states=states)
        (root / "assets/mod/models/beast.json").write_text("[1, 2]]")
    result = exported(mipwright, "--pack", "mod")
    lower, upper = result.blocks["half"]["states"]
    assert list(result.blocks) == ["half"] and np.array_equal(result.texels("half"), TEXTURES["top"])
    assert bounds(result.table, lower) == ([0, 6, 6], [4, 10, 10]) and upper["faces"] == {}

"""States, models and joining, in each engine's helper."""

import json
import subprocess

import numpy as np
import pytest
from packs import element, make_pack, model, state_with
from pictures import Export, flat
from runners import HERE, Gltf, shot

RED, GREEN, BLUE, GREY = (220, 20, 20), (20, 220, 20), (20, 20, 220), (90, 90, 90)
FENCE, GLASS, LAMP, STONE = range(1, 5)
# Seen from the south: a fence between stone and a lit lamp, below three blocks of glass in the shape of an L.
WALL = [[0, 0, 0, STONE], [1, 0, 0, FENCE], [2, 0, 0, FENCE], [3, 0, 0, LAMP, 1],
        [0, 2, 0, GLASS], [1, 2, 0, GLASS], [0, 3, 0, GLASS]]


def tile_colour(number):
    return (10 + 15 * number, 200, 100)


@pytest.fixture(autouse=True)
def world(mipwright, folder):
    colours = {"a": RED, "b": GREEN, "c": BLUE, "d": GREY} | {f"t{number:02}": tile_colour(number)
                                                              for number in range(16)}
    arms = [{"when": {way: "true"}, "apply": {"model": "block/arm", "y": 90 * turn}}
            for turn, way in enumerate(("north", "east", "south", "west"))]
    # With eight faces, a lit lamp takes two rows of the lookup texture. Only its last is seen from the south.
    rods = [element([2 * rod, 0, 0], [2 * rod + 1, 1, 1], f"#v{rod}", ["up"]) for rod in range(7)]
    models = {"post": model(element([6, 0, 6], [10, 16, 10]), all="a"),
              "arm": model(element([7, 6, 0], [9, 10, 6]), all="b"),
              "dark": model(element([4, 4, 4], [12, 12, 12]), all="a"),
              "lit": model(*rods, element([4, 4, 4], [12, 12, 12]), all="c", **{f"v{rod}": "a" for rod in range(7)})}
    states = {"a_fence": {"multipart": [{"apply": {"model": "block/post"}}, *arms]},
              "b_glass": {"variants": {"": {"model": "block/t00"}}},
              "c_lamp": {"variants": {"lit=false": {"model": "block/dark"}, "lit=true": {"model": "block/lit"}}}}
    make_pack(folder, {name: flat((*colour, 255)) for name, colour in colours.items()}, models=models, states=states)
    mipwright("atlas", "new", "-o", "world.mipwright", "--pack", "pack")
    project = json.loads((folder / "world.mipwright").read_text())
    project["blocks"][GLASS - 1]["joined_tiles"] = [f"t{number:02}" for number in range(16)]
    project["instances"] = [[*one[:4], 0, *one[4:]] for one in WALL]
    (folder / "world.mipwright").write_text(json.dumps(project))


def view(**more):
    return shot(WALL, (1.5, 1.5, 9), (1.5, 1.5, 0), height=4, **more)


def shows(picture, wanted, tolerance=3):
    return all(np.abs(picture[int((3.5 - y) * 16), int((x + 0.5) * 16)] - colour).max() <= tolerance
               for (x, y), colour in wanted.items())


# The 16 tiles count 1 for a neighbour above, 2 to the right, 4 below and 8 to the left.
JOINED = {(0, 0): GREY, (0.6, 0): GREEN, (1, 0): RED, (1.4, 0): GREEN, (1.6, 0): GREEN, (2.4, 0): (0, 0, 0),
          (3, 0): BLUE,
          (0, 2): tile_colour(3), (1, 2): tile_colour(8), (0, 3): tile_colour(4)}


def test_a_helper_joins_fences_and_glass_and_follows_a_change(engine):
    engine.export()
    whole, changed = engine.draw([view(), view(changes=[[0, 0, False], [3, STONE, False], [6, 0, True]])])
    assert shows(whole, JOINED)
    assert shows(changed, {(0.6, 0): (0, 0, 0), (2.4, 0): GREEN, (0, 2): tile_colour(2), (1, 2): tile_colour(8)})


def test_the_gltf_has_the_grid_as_it_is_joined(mipwright):
    viewer = Gltf(mipwright)
    viewer.export()
    (picture,) = viewer.draw([view()])
    # Its material reflects a little of the light, which dark channels show most.
    assert shows(picture, JOINED, 21)


@pytest.mark.parametrize("engine_name", ["generic", "unity"])
def test_the_flat_tables_give_the_same_states_and_tiles(mipwright, folder, engine_name):
    mipwright("export", "world.mipwright", "-o", "out", "--engine", engine_name)
    out = folder / "out"
    build, program = {"generic": (["gcc", "-Wall", "-Werror", "-I.", HERE / "use_joining.c", "-o", "use"], ["./use"]),
                      "unity": (["mcs", "-out:use.exe", "BlockTable.cs", HERE / "UseJoining.cs"],
                                ["mono", "use.exe"])}[engine_name]
    subprocess.run(build, cwd=out, check=True)
    fence, lit, lamp_index, south_tile, east_tile = map(int, subprocess.check_output(program, cwd=out).split())
    blocks = Export(out).blocks
    assert fence == state_with(blocks["a_fence"], north="true", east="false", south="false", west="true")["state"]
    assert (lit, lamp_index) == (1, blocks["c_lamp"]["states"][1]["index"])
    assert (south_tile, east_tile) == (blocks["b_glass"]["joined_tiles"]["index"] + 3, -1)

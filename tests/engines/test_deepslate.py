"""Holds our reading of block models against another program's."""

import json
import shutil
import subprocess

import numpy as np
from packs import DIRECTIONS, make_pack, triangles
from pictures import exported, noise
from runners import HERE


def agrees(ours, quads, columns):
    """Each quad is two of our triangles: they have its cell and its corners, and face its way."""
    if len(ours) != 2 * len(quads):
        return False
    left = [(cell.split(":")[-1], np.vstack([one, other[2]])) for (cell, one), (_, other) in zip(ours[::2], ours[1::2])]
    for texture, quad in quads:
        quad = np.array(quad)
        turns = np.array([np.roll(quad, turn, axis=0)[:, :columns] for turn in range(4)])
        twin = next((at for at, (cell, own) in enumerate(left)
                     if cell == texture and np.abs(turns - own[:, :columns]).max(axis=(1, 2)).min() < 1e-4), None)
        if twin is None:
            return False
        del left[twin]
    return True


def compared(table_file, *packs, columns=5):
    """How many states both can draw, and those in which they differ. With 3 columns, UVs do not count."""
    table = json.loads(table_file.read_text())
    theirs = json.loads(subprocess.check_output(["node", HERE / "deepslate.mjs", table_file, *packs]))
    pairs = [(block["name"], state, quads) for block in table["blocks"] if block["name"] in theirs
             for state, quads in zip(block.get("states", [block]), theirs[block["name"]]) if quads is not None]
    return len(pairs), [(name, state.get("values")) for name, state, quads in pairs
                        if not agrees(triangles(table, state), quads, columns)]


def without_uvlock(pack, copy):
    """deepslate has no uvlock. test_models.py holds ours against the closed form."""
    shutil.copytree(pack, copy, copy_function=shutil.copyfile)
    for file in copy.rglob("blockstates/*.json"):
        file.write_text(file.read_text().replace('"uvlock"', '"ignored"'))
    return copy


def test_every_state_of_the_public_mod(mipwright, folder, samples):
    for mod, columns in ((samples / "mod", 3), (without_uvlock(samples / "mod", folder / "mod"), 5)):
        result = exported(mipwright, "--pack", mod, "--base", samples / "pack")
        assert set(result.blocks) >= {file.stem for file in mod.rglob("blockstates/*.json")}
        count, wrong = compared(folder / "out/blocks.json", mod, samples / "pack", columns=columns)
        # The other 407 need models of the game's, which deepslate does not have.
        assert count == 511 and wrong == []


def test_random_models_and_conditions(mipwright, folder):
    random = np.random.default_rng(15)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    def any_element():
        low = random.integers(-8, 12, 3)
        faces = {side: {"texture": pick("#a", "#b"), "rotation": pick(0, 90, 180, 270),
                        **pick({}, {"uv": random.integers(0, 17, 4).tolist()})}
                 for side in DIRECTIONS if random.random() < 0.7}
        angle = pick(0, 22.5, -22.5, 45, -45)
        rotation = {"origin": random.integers(0, 17, 3).tolist(), "axis": pick(*"xyz"), "angle": angle,
                    "rescale": abs(angle) == 45 and pick(False, True)}
        return {"from": low.tolist(), "to": (low + random.integers(1, 12, 3)).tolist(), "faces": faces,
                "rotation": rotation}

    def any_condition(depth=0):
        if depth < 2 and random.random() < 0.4:
            return {pick("OR", "AND"): [any_condition(depth + 1), any_condition(depth + 1)]}
        return pick({"lit": pick("true", False)}, {"kind": pick("a", "b|c", "a|c")},
                    {"age": pick(1, "2|3"), "lit": "true"})

    def any_part():
        turns = {axis: pick(0, 90, 180, 270) for axis in "xy"}
        return {"when": any_condition(), "apply": {"model": f"block/m{random.integers(12)}", **turns}}

    models = {f"m{number}": {"textures": {"a": pick("block/t0", "block/t1"), "b": pick("#a", "block/t2")},
                             "elements": [any_element(), any_element()]} for number in range(12)}
    states = {f"b{number}": {"multipart": [any_part() for _ in range(5)]} for number in range(12)}
    pack = make_pack(folder, {f"t{number}": noise(16, 16, number) for number in range(3)}, models=models, states=states)
    exported(mipwright, "--pack", pack)
    count, wrong = compared(folder / "out/blocks.json", pack)
    assert count > 100 and wrong == []

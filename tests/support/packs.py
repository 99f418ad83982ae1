"""Writes resource packs, and reads the geometry of a block table."""

import json

import numpy as np
from pictures import save

PLACES = {"models": "models/block/{}.json", "states": "blockstates/{}.json", "notes": "textures/block/{}.png.mcmeta"}
DIRECTIONS = ("up", "down", "north", "south", "east", "west")


def make_pack(folder, textures, name="pack", space="minecraft", **kinds):
    root = folder / name / "assets" / space
    for texture, texels in textures.items():
        save(root / f"textures/block/{texture}.png", texels)
    for kind, files in kinds.items():
        for file, value in files.items():
            path = root / PLACES[kind].format(file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(value))
    return folder / name


def element(low, high, texture="#all", sides=DIRECTIONS, **face):
    return {"from": low, "to": high, "faces": {side: {"texture": texture, **face} for side in sides}}


def model(*elements, **textures):
    return {"textures": {name: f"block/{texture}" for name, texture in textures.items()}, "elements": elements}


def triangles(table, look):
    """A cell's name and three corners for each: x, y and z from the block's corner, then u and v in the cell."""
    found = []
    for name, face in table["shapes"][look["shape"]].items():
        options = look.get("face_options", {}).get(name, {})
        uvs = np.array(face["uvs"], float)
        for _ in range(options.get("rotation", 0) // 90):
            uvs = np.stack([uvs[:, 1], 1 - uvs[:, 0]], axis=1)
        if options.get("flip"):
            uvs[:, 0] = 1 - uvs[:, 0]
        corners = np.hstack([np.add(face["positions"], 0.5), uvs])
        cell = table["cells"][look["faces"][name]]["name"]
        found += [(cell, corners[list(triangle)]) for triangle in np.reshape(face["indices"], (-1, 3))]
    return found


def corners(table, look):
    return np.vstack([triangle for _, triangle in triangles(table, look)])


def bounds(table, look):
    """In sixteenths."""
    points = 16 * corners(table, look)[:, :3]
    return np.round(points.min(axis=0), 3).tolist(), np.round(points.max(axis=0), 3).tolist()


def state_with(block, **values):
    (state,) = [one for one in block["states"] if values.items() <= one["values"].items()]
    return state


def numbers(block):
    return {",".join(f"{name}={value}" for name, value in sorted(state["values"].items())): state["state"]
            for state in block["states"]}

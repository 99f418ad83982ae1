"""Exports world.mipwright for a real engine, and has that draw it."""

import base64
import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
from pictures import Export, load

HERE = Path(__file__).parent
# Lines of x, y, z and the hash that picks the variant there. The first 16 are a wall.
HASHES = (HERE.parent / "data/position_hashes.txt").read_text()


def box_of(instances, margin):
    places = np.array([one[:3] for one in instances])
    size = np.ptp(places, axis=0) + 1
    ids, states = np.full(size[::-1], -1), np.zeros(size[::-1], int)
    for (x, y, z), one in zip(places - places.min(axis=0), instances):
        ids[z, y, x], states[z, y, x] = [*one, 0][3:5]
    return {"size": size.tolist(), "origin": places.min(axis=0).tolist(), "margin": margin,
            "ids": ids.ravel().tolist(), "states": states.ravel().tolist()}


def shot(instances, eye, target=(0, 0, 0), up=(0, 1, 0), height=1.0, changes=(), seconds=0, lit=False, shadows=False,
         fov=0, background=(0, 0, 0), folder="blocks", drawn_as="instances", margin=0, frames=0):
    """Without `fov`, an orthographic view that is `height` units high. Each instance is x, y, z, an ID, and perhaps a
    state and an orientation; each change an instance, an ID and whether to refresh. They are drawn as "instances", as
    the mesh of their "box", or in a "gridmap". So many `frames` are timed."""
    return locals() | {"instances": [[*one, 0, 0][:6] for one in instances],
                       "box": box_of(instances, margin) if drawn_as == "box" else None}


def run(command, folder, given=""):
    # Godot takes the C locale for an error.
    result = subprocess.run(command, cwd=folder, env={**os.environ, "LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"},
                            input=given, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0 and "ERROR" not in result.stderr, result.stdout[:3000] + result.stderr
    return result.stdout


def run_in_godot_4(game, script):
    """Returns the JSON that the script prints."""
    shutil.copy(HERE / script, game / "main.gd")
    (game / ".godot").mkdir(exist_ok=True)
    for name, text in {
        ".godot/global_script_class_cache.cfg": "list=[]\n",
        "project.godot": 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'
                         '[rendering]\nrenderer/rendering_method="gl_compatibility"\n',
        "main.tscn": '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n'
                     '[node name="Main" type="Node3D"]\nscript = ExtResource("1")\n'}.items():
        (game / name).write_text(text)
    shutil.make_archive(game, "zip", game)
    return json.loads(run(["node", HERE / "godot4.mjs"], game.parent))


class Runner:
    def __init__(self, mipwright):
        self.mipwright = mipwright
        self.folder = mipwright.folder / "game"

    def export(self, *options, folder="blocks"):
        self.mipwright("export", "world.mipwright", "-o", f"game/{folder}", "--engine", self.name, *options)
        return Export(self.folder / folder)

    def draw(self, shots, size=64, multisample=False, width=None):
        """With no shots, it draws the export's own demo. `results` then has what the helper told of each shot."""
        request = {"size": size, "width": width or (size if shots else size * 4 // 3), "shots": shots,
                   "multisample": multisample}
        (self.folder / "shots.json").write_text(json.dumps(request))
        self.results = self.run(request)
        for number, result in enumerate(self.results):
            if "png" in result:
                (self.folder / f"{number}.png").write_bytes(base64.b64decode(result.pop("png")))
        return [load(self.folder / f"{number}.png")[..., :3].astype(int) for number in range(len(self.results))]


class Three(Runner):
    name = "three"

    def run(self, _):
        return json.loads(run(["node", HERE / "three.mjs"], self.folder))


class Gltf(Three):
    name = "gltf"


class Godot3(Runner):
    name = "godot3"

    def run(self, _):
        for script in ("godot3.gd", "godot_shots.gd"):
            shutil.copy(HERE / script, self.folder)
        (self.folder / "project.godot").write_text("config_version=4\n")
        # On a display of its own, since its window would cover the editor's in other tests.
        run(["xvfb-run", "--auto-servernum", "godot3-runner", "--path", ".", "--audio-driver", "Dummy",
             "--video-driver", "GLES3", "-s", "godot3.gd"], self.folder)
        return json.loads((self.folder / "results.json").read_text())


class Godot4(Runner):
    name = "godot"

    def run(self, _):
        shutil.copy(HERE / "godot_shots.gd", self.folder)
        return run_in_godot_4(self.folder, "godot4.gd")


class OpenGl(Runner):
    """A small engine that follows the generic export's README. It draws unlit and in perspective."""

    name = "generic"
    # By Vulkan's numbers: the internal format, and unless it is compressed, the format and the type.
    FORMATS = {43: (0x8C43, 0x1908, 0x1401), 50: (0x8C43, 0x80E1, 0x1401), 91: (0x805B, 0x1908, 0x1403),
               97: (0x881A, 0x1908, 0x140B), 109: (0x8814, 0x1908, 0x1406), 134: (0x8C4D, 0, 0), 138: (0x8C4F, 0, 0),
               146: (0x8E8D, 0, 0), 152: (0x9279, 0, 0), 158: (0x93D0, 0, 0), 162: (0x93D2, 0, 0), 166: (0x93D4, 0, 0),
               172: (0x93D7, 0, 0)}

    def run(self, request):
        return [self.run_one(number, one, request["width"], request["size"])
                for number, one in enumerate(request["shots"])]

    def run_one(self, number, one, width, height):
        folder = self.folder / one["folder"]
        if not (folder / "draw").exists():
            run(["gcc", "-O2", "-Wall", "-Wextra", "-Werror", "-I.", HERE / "opengl.c", "-o", "draw", "-lEGL", "-lGL",
                 "-lm"], folder)
        table = Export(folder).table
        box = one["box"] or box_of(one["instances"], 0)
        eye = np.subtract(one["eye"], box["origin"])
        back = np.subtract(one["eye"], one["target"]) / np.linalg.norm(np.subtract(one["eye"], one["target"]))
        right = np.cross(one["up"], back) / np.linalg.norm(np.cross(one["up"], back))
        view = np.array([right, np.cross(back, right), back])
        focal = 1 / np.tan(np.radians(one["fov"]) / 2)
        # Upside down, so that the rows are read from the top.
        lens = np.array([[focal * height / width, 0, 0, 0], [0, -focal, 0, 0], [0, 0, -1, -1], [0, 0, -1, 0]])
        matrix = lens @ np.block([[view, -view @ eye[:, None]], [0, 0, 0, 1]])
        words = [width, height, int(one["box"] is None), one["frames"], *one["background"], *eye.round(),
                 *matrix.ravel(), table["alpha_cutoff"], int(table["sampler"]["shader_sampling"] == "linear"),
                 int(table["wrap"] == "repeat"), *box["size"], *box["origin"], box["margin"], *box["ids"],
                 *box["states"]]
        for name in [table["lookup"], *(page["texture"] for page in table["pages"])]:
            words += [name, *self.FORMATS[struct.unpack_from("<I", (folder / name).read_bytes(), 12)[0]]]
        result = json.loads(run(["./draw"], folder, " ".join(map(str, words))))
        (folder / "picture.ppm").rename(self.folder / f"{number}.png")
        return result

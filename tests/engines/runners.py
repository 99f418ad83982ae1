"""Exports world.mipwright for a real engine, and has that draw it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from pictures import Export, load

HERE = Path(__file__).parent
# Lines of x, y, z and the hash that picks the variant there. The first 16 are a wall.
HASHES = (HERE.parent / "data/position_hashes.txt").read_text()


def shot(instances, eye, target=(0, 0, 0), up=(0, 1, 0), height=1.0, changes=(), seconds=0, lit=False,
         shadows=False):
    """An orthographic view that is `height` units high. Each instance is x, y, z, an ID and perhaps a state; each
    change an instance, an ID and whether to refresh."""
    return {
        "instances": instances,
        "eye": eye,
        "target": target,
        "up": up,
        "height": height,
        "changes": changes,
        "seconds": seconds,
        "lit": lit,
        "shadows": shadows,
    }


class Runner:
    def __init__(self, mipwright):
        self.mipwright = mipwright
        self.folder = mipwright.folder / "game"

    def export(self, *options):
        self.mipwright("export", "world.mipwright", "-o", "game/blocks", "--engine", self.name, *options)
        return Export(self.folder / "blocks")

    def draw(self, shots, size=64, multisample=False):
        """With no shots, it draws the export's own demo. `blocks` then has what the helper read back."""
        (self.folder / "shots.json").write_text(json.dumps({"size": size, "shots": shots, "multisample": multisample}))
        # Godot takes the C locale for an error.
        environment = {**os.environ, "LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}
        result = subprocess.run(
            self.command(), cwd=self.folder, env=environment, capture_output=True, text=True, timeout=200
        )
        assert result.returncode == 0 and "ERROR" not in result.stderr, result.stdout + result.stderr
        self.blocks = json.loads((self.folder / "blocks_read.json").read_text())
        return [load(self.folder / f"{number}.png")[..., :3].astype(int) for number in range(max(len(shots), 1))]


class Three(Runner):
    name = "three"

    def command(self):
        return ["node", HERE / "three.mjs"]


class Gltf(Three):
    name = "gltf"


class Godot3(Runner):
    name = "godot3"

    def command(self):
        shutil.copy(HERE / "godot3.gd", self.folder)
        (self.folder / "project.godot").write_text("config_version=4\n")
        # On a display of its own, since its window would cover the editor's in other tests.
        return ["xvfb-run", "--auto-servernum", "godot3-runner", "--path", ".", "--audio-driver", "Dummy",
                "--video-driver", "GLES3", "-s", "godot3.gd"]

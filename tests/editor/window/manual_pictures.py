"""Takes the manual's pictures of the editor again. Run it under xvfb-run, on a screen of 1280x720x24."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from driver import Editor
from PIL import Image

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = ROOT / "build/mipwright"
IDS = "id,name,group\n1,stone,rock\n2,cobbles,rock\n3,gold_ore,rock\n4,grass,soil\n5,dirt,soil\n6,sand,soil\n"


def run(folder, line):
    subprocess.run([PROGRAM, *line.split()], cwd=folder, check=True, capture_output=True)


def editor(folder, *arguments):
    # The last one was killed, and its unsaved work would be offered.
    shutil.rmtree(folder.parent / "home", ignore_errors=True)
    return Editor(PROGRAM, folder, *arguments)


def take(window, name, pointer=(900, 6)):
    window.move(pointer)
    window.screenshot().convert("RGB").save(ROOT / f"docs/images/{name}.png", optimize=True)


def clicks(window, *places):
    for place in places:
        window.click(place)


def write_project(file, **keys):
    file.write_text(json.dumps({"format": "mipwright-project", "version": 2, **keys}))


def atlases(folder):
    with editor(folder) as window:
        window.key("p", settled=False)
        take(window, "atlas")
    (folder / "ids.csv").write_text(IDS)
    run(folder, "atlas new -o world.mipwright --tiles tiles")
    run(folder, "atlas ids world.mipwright ids.csv --make-room")
    with editor(folder, "world.mipwright") as window:
        window.key("ctrl+e")
        window.type("web")
        clicks(window, "Engine", "Engine/three.js", "Icons", "Icons/64")
        take(window, "export")
        window.key("Escape")
        window.key("w")
        window.click("Cell")
        window.click("cell/lantern", button=3)
        take(window, "page", "menu/Cut…")
    run(folder, "export world.mipwright -o tight --gutter 0")
    run(folder, "atlas new -o fixed.mipwright --sheet tight/atlas.png --cell 16x16 --keep-layout --sampling linear")
    with editor(folder, "fixed.mipwright") as window:
        clicks(window, "Layout", "Smaller page level", *["Dismiss"] * len(window.named("notice/")))
        take(window, "seams")


def shapes(folder):
    tiles = {"door": "log_side", "fence": "planks", "stairs": "bricks", "wall": "cobbles"}
    (folder / "house").mkdir()
    for name, tile in tiles.items():
        shutil.copy(folder / f"tiles/{tile}.png", folder / f"house/{name}.png")
    glass = Image.new("RGBA", (16, 16), (225, 240, 245, 255))
    glass.paste((150, 200, 225, 90), (1, 1, 15, 15))
    glass.save(folder / "house/glass.png")
    run(folder, "atlas new -o house.mipwright --tiles house")
    with editor(folder, "house.mipwright") as window:
        for name in ("door", "fence", "stairs", "wall"):
            clicks(window, window.point("block/" + name, 0.7, 0.2), "Shape", "Shape/" + name)
        clicks(window, window.point("block/glass", 0.7, 0.2), "States", "Joined tiles", "Joined tiles/47 tiles")
        window.key("ctrl+s")
    places = {1: [(3, 0, 2)], 2: [(1, 0, 4), (2, 0, 4), (3, 0, 4), (4, 0, 4), (4, 0, 3), (1, 0, 3)],
              3: [(5, 0, 1), (5, 0, 0), (6, 0, 1), (6, 0, 0), (6, 1, 1)], 4: [(0, 0, -1), (1, 0, -1), (2, 0, -1)],
              5: [(-1, 0, 0), (-1, 0, 1), (-1, 0, 2), (0, 0, 2)]}
    project = json.loads((folder / "house.mipwright").read_text())
    project["instances"] = [[*place, block, int(block == 4)] for block, own in places.items() for place in own]
    upper_half = next(state["state"] for state in project["blocks"][0]["states"] if "upper" in str(state["values"]))
    project["instances"].append([3, 1, 2, 1, 0, upper_half])
    (folder / "house.mipwright").write_text(json.dumps(project))
    with editor(folder, "house.mipwright") as window:
        window.click("States")
        take(window, "blocks")


def write_panorama(file):
    turn, height = np.meshgrid(np.linspace(-np.pi, np.pi, 2048), np.linspace(1, -1, 1024))
    sky = (200, 220, 240) + np.sqrt(np.clip(height, 0, 1))[..., None] * np.array([-150, -110, -30])
    sky += 255 * np.exp(-(turn ** 2 + (2 * height - 0.4) ** 2) / 0.006)[..., None]
    reach = 2 / np.tan(np.clip(-height, 0.01, 1) * np.pi / 2)
    fields = (np.floor(reach * np.sin(turn)) + np.floor(reach * np.cos(turn))) % 2
    ground = (70, 130, 55) + (fields * np.exp(-reach / 20))[..., None] * np.array([45, 35, 15])
    is_sky = height > 0.04 + 0.02 * np.sin(3 * turn) + 0.012 * np.sin(8 * turn)
    Image.fromarray(np.where(is_sky[..., None], sky, ground).clip(0, 255).astype(np.uint8)).save(file)


def textures(folder):
    files = sorted((folder / "textures").iterdir())
    with editor(folder, *files) as window:
        take(window, "mips")
        clicks(window, "texture/checker.png", "Distance", "Tune", "remedy/Our shader, 8 reads")
        clicks(window, "left side", "left side/Before tuning", "right side", "right side/Current")
        take(window, "distance")
    with editor(folder, "hut.gltf") as window:
        clicks(window, "Wipe", "Advice")
        take(window, "model")
    write_panorama(folder / "sky.png")
    write_project(folder / "sky.mipwright", textures=[{"path": "sky.png", "mips": {"cube": True}}])
    with editor(folder, "sky.mipwright") as window:
        take(window, "cube")


def library(folder):
    shutil.copytree(folder / "tiles", folder / "game/tiles")
    shutil.copytree(folder / "textures", folder / "game/walls")
    shutil.copy(folder / "textures/brick_wall.png", folder / "game/walls/wall_copy.png")
    (folder / "game/props").mkdir()
    Image.new("RGB", (512, 512), (128, 128, 255)).save(folder / "game/props/crate_normal.png")
    write_project(folder / "game.mipwright", texture_folders=[{"path": "game"}],
                  rules=[{"match": "props/*", "mips": {"max_size": 256}}])
    with editor(folder, "game.mipwright") as window:
        clicks(window, "Order", "Order/By saving", "library/props/crate_normal.png")
        take(window, "library")


if __name__ == "__main__":
    for pictures in (atlases, shapes, textures, library):
        with tempfile.TemporaryDirectory() as scratch:
            pictures(shutil.copytree(ROOT / "assets/sample", Path(scratch, "sample")))

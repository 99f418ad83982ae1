import json

import numpy as np
import pytest
from games import write_game, write_project
from PIL import Image
from pictures import bumps, flat, load, moire_patterns, noise, save, scenery
from scenes import wall, write_scene

KINDS = {"duplicate", "flat", "upscaled", "unused-alpha", "no-mips", "colour-space", "oversized"}


def painting(side=128, seed=0):
    return np.roll(scenery(side, side, opaque=True)[..., :3], 9 * seed, 1)


def enlarged(texels, factor, method):
    return np.asarray(Image.fromarray(texels).resize((factor * texels.shape[1], factor * texels.shape[0]), method))


def findings(mipwright, *arguments):
    return {file["name"]: {one["kind"]: one for one in file["findings"] if one["kind"] in KINDS}
            for file in mipwright.json("check", *arguments)["files"]}


@pytest.fixture
def wasteful(mipwright, folder):
    art = folder / "art"
    save(art / "a/good.png", painting())
    save(art / "b/copy.bmp", painting())
    save(art / "flat_normal.png", flat((128, 128, 255, 255), 256, 256)[..., :3])
    save(art / "repeated.png", enlarged(painting(64, 1), 4, Image.NEAREST))
    save(art / "smoothed.png", enlarged(painting(64, 2), 2, Image.BICUBIC))
    ramp = np.dstack([np.tile(np.linspace(60, 120, 256), (256, 1))] * 3).round().astype(np.uint8)
    save(art / "ramp.png", ramp)
    ramp[100, 100] = 255
    save(art / "star.png", ramp)
    save(folder / "a.png", painting(64, 3))
    save(folder / "n.png", bumps(64, 0.2))
    mipwright("mips", "a.png", "-o", "art/solid.dds", "--format", "bc3")
    mipwright("mips", "a.png", "-o", "art/bare.dds", "--levels", "1")
    mipwright("mips", "a.png", "-o", "art/pale_albedo.ktx2", "--linear")
    mipwright("mips", "n.png", "-o", "art/bent_normal.ktx2", "--srgb")
    return {"a/good.png": set(), "b/copy.bmp": {"duplicate"}, "flat_normal.png": {"flat"}, "star.png": set(),
            "repeated.png": {"upscaled"}, "smoothed.png": {"upscaled"}, "ramp.png": {"oversized"},
            "solid.dds": {"unused-alpha"}, "bare.dds": {"no-mips"}, "pale_albedo.ktx2": {"colour-space"},
            "bent_normal.ktx2": {"colour-space"}}


def test_each_kind_is_found_where_it_is_and_nowhere_else(mipwright, wasteful):
    found = findings(mipwright, "art")
    assert {name: set(kinds) for name, kinds in found.items()} == wasteful
    assert "a/good.png" in found["b/copy.bmp"]["duplicate"]["fault"]
    assert "--max-size 64" in found["repeated.png"]["upscaled"]["remedy"]


@pytest.mark.parametrize("target", ["desktop", "mobile"])
def test_a_remedy_saves_the_bytes_that_it_promises_and_ends_its_finding(mipwright, folder, wasteful, target):
    def cooked(source):
        report = mipwright.json("cook", source, "-o", "out", "--target", target)
        return {file["source"].split("art/")[1]: file["gpu_bytes"] for file in report["files"]}

    saving = {name: one for name, kinds in findings(mipwright, "art", "--target", target).items()
              for one in kinds.values() if "(--" in one["remedy"] and one["bytes"] > 0}
    flags = {name: one["remedy"].split("(--")[1].split(")")[0].split() for name, one in saving.items()}
    write_project(folder / "a.mipwright", textures=[
        {"path": f"art/{name}", "mips": {key.replace("-", "_"): value}} for name, (key, value) in flags.items()])
    before, after = cooked("art"), cooked("a.mipwright")
    assert len(saving) >= 4 and all(before[name] - after[name] == one["bytes"] for name, one in saving.items())
    assert not any(findings(mipwright, "a.mipwright", "--target", target)[name] for name in saving)


def test_real_textures_are_taken_for_enlarged_only_when_they_are(mipwright, folder, samples):
    for name in ("bricks", "fabric", "bricks_normal"):
        texels = load(samples / f"textures/{name}.jpg")[:128, :128, :3]
        save(folder / f"art/own_{name}.png", texels)
        for method in (Image.BILINEAR, Image.BICUBIC, Image.LANCZOS):
            for factor in (2, 4):
                save(folder / f"art/{factor}_{method}_{name}.png", enlarged(texels, factor, method))
    for name, kinds in findings(mipwright, "art").items():
        assert not kinds if name.startswith("own") else "upscaled" in kinds, name


def test_memory_is_shown_by_folder_in_text_json_and_the_report(mipwright, folder, wasteful):
    save(folder / "art/<b>/x.png", painting())
    report = mipwright.json("check", "art", "--report", "a.html")
    folders = {row["name"]: row for row in report["folders"]}
    whole_chain = 16 * (32 ** 2 + 16 ** 2 + 8 ** 2 + 4 ** 2 + 2 ** 2 + 3)
    assert (folders["b/"]["gpu_bytes"], folders["b/"]["savable_bytes"]) == (whole_chain, whole_chain)
    assert folders[""]["gpu_bytes"] == report["gpu_bytes"] == sum(file["gpu_bytes"] for file in report["files"])
    page = (folder / "a.html").read_text()
    assert all(f"<b>{kind}</b>" in page for kind in KINDS) and "&lt;b&gt;/x.png" in page and "<b>/x" not in page
    assert "21.4 KiB  b/ (1 texture)" in mipwright("check", "art").stdout


def test_a_baseline_fails_only_for_what_has_become_worse(mipwright, folder, wasteful):
    save(folder / "art/grid.png", moire_patterns()["grid"])
    (folder / "old.json").write_text(mipwright("check", "art", "--json").stdout)
    (folder / "art").rename(folder / "moved")

    def worse(*options):
        result = mipwright.run("check", "moved", "--baseline", "old.json", *options)
        assert result.returncode == (1 if "error" in result.stderr else 0), result.stderr
        return {line.split(":")[1].strip() for line in result.stderr.splitlines() if line.startswith("error: moved")}

    assert mipwright.run("check", "moved", "--max-error", "1").returncode == 1 and worse("--max-error", "1") == set()
    (folder / "moved/ramp.png").unlink()
    save(folder / "moved/fine.png", painting(128, 5))
    assert worse() == set()
    save(folder / "moved/blank.png", flat((9, 9, 9, 255), 64, 64))
    save(folder / "moved/star.png", noise(256, 256)[..., :3])
    save(folder / "moved/smoothed.png", painting(512))
    assert worse() == {"moved/blank.png", "moved/star.png", "moved/smoothed.png"}


def test_a_baseline_tells_apart_two_textures_of_one_name(mipwright, folder):
    def save_scene(*images):
        write_scene(folder / "game/room.gltf", [wall(material=index) for index in range(len(images))], images)

    def worse():
        result = mipwright.run("check", "game/room.gltf", "--baseline", "old.json")
        return {name for name in "abc" if f"game/{name}/wall.png: it" in result.stderr}

    save(folder / "game/a/wall.png", noise(32, 32, 1)[..., :3])
    save(folder / "game/b/wall.png", painting(256))
    save_scene("a/wall.png", "b/wall.png")
    (folder / "game").rename(folder / "old")
    (folder / "old.json").write_text(mipwright("check", "old/room.gltf", "--json").stdout)
    (folder / "old").rename(folder / "game")
    assert worse() == set()
    save(folder / "game/a/wall.png", painting(128))
    assert worse() == {"a"}
    save(folder / "game/c/wall.png", moire_patterns()["grid"])
    save_scene("a/wall.png", "b/wall.png", "c/wall.png")
    assert "game/c/wall.png: it is new" in mipwright.run("check", "game/room.gltf", "--baseline", "old.json",
                                                         "--max-error", "0.01").stderr


def test_a_baseline_that_does_not_fit_is_refused(mipwright, folder):
    write_game(folder / "art")
    (folder / "old.json").write_text(json.dumps(mipwright.json("check", "art", "--target", "mobile")))
    result = mipwright.run("check", "art", "--baseline", "old.json")
    assert result.returncode == 2 and "target mobile" in result.stderr
    for text in ("[1]", "{", '{"metric": 2, "files": [7]}'):
        (folder / "old.json").write_text(text)
        mipwright.refuses("check", "art", "--baseline", "old.json", saying=["old.json"])


def test_a_file_that_the_baseline_could_not_read_does_not_fail_again(mipwright, folder):
    save(folder / "art/a.png", painting())
    (folder / "art/old.png").write_text("no image")
    (folder / "old.json").write_text(mipwright.run("check", "art", "--json").stdout)
    assert "old.png" in mipwright("check", "art", "--baseline", "old.json").stderr
    (folder / "art/new.png").write_text("no image")
    assert mipwright.run("check", "art", "--baseline", "old.json").returncode == 2

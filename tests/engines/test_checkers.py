"""Each file that no engine here can run is held against a compiler or a validator, with awkward names."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pictures import Export, exported, flat, load, noise, save
from runners import HASHES

HERE = Path(__file__).parent
NAMES = ["=1+1", 'a"b', "class", "草", "9 lives", "9-lives", "*/ ??/ \\", "<b>&{{id}}", "None", "line\nbreak", "@x,y"]


def run(*command, cwd, given=""):
    result = subprocess.run(
        command, cwd=cwd, input=given, capture_output=True, encoding="utf-8",
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(params=[[], ["--array"]], ids=["pages", "array"])
def export(request, mipwright, folder):
    for number in range(len(NAMES)):
        save(folder / f"tiles/{number:02}.png", noise(16, 16, number, number > 1))
    for role in ("normal", "roughness", "metallic", "occlusion", "emissive"):
        save(folder / f"tiles/00_{role}.png", flat((128, 200, 230, 255)))
    mipwright("atlas", "new", "-o", "world.mipwright", "--tiles", "tiles", "--page-size", 64, *request.param)
    project = json.loads((folder / "world.mipwright").read_text())
    for block, name in zip(project["blocks"], NAMES):
        block["name"] = name
    project["blocks"][0] |= {
        "other_variants": [{"faces": project["blocks"][1]["faces"], "weight": 3}],
        "properties": {"<a>": '&"'},
    }
    project["blocks"][2] |= {"shape": "stairs", "face_options": {"east": {"tint": "#804020"}}}
    project["instances"][1][4] = 13
    (folder / "world.mipwright").write_text(json.dumps(project))

    def to(engine, *options):
        mipwright("export", "world.mipwright", "-o", engine, "--engine", engine, *options)
        assert list(Export(folder / engine).blocks) == NAMES
        return folder / engine

    return to


def rows_of(file):
    with file.open(encoding="utf-8", newline="") as text:
        return list(csv.DictReader(text))


def guarded(names):
    return ["'" + name if name[0] in "=@" else name for name in names]


def test_the_header_runs_as_c_and_as_cpp_and_the_csv_holds_no_formula(export, mipwright):
    out = export("generic", "--icons", 8)
    expected = [f"{block['name']} {block['icon']}" for block in Export(out).table["blocks"]]
    for compiler, standard in (("gcc", "c99"), ("g++", "c++11")):
        run(
            compiler,
            f"-std={standard}",
            "-Wall",
            "-Wextra",
            "-Wpedantic",
            "-Werror",
            "-I.",
            HERE / "use_header.c",
            "-o",
            "use",
            cwd=out,
        )
        assert run("./use", cwd=out, given=HASHES).split("|")[:-1] == expected
        run(compiler, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Wfloat-conversion", "-Werror",
            "-fsyntax-only", "-x", standard[:-2], "blocks_mesh.h", cwd=out)
    assert [row["name"] for row in rows_of(out / "blocks.csv")] == guarded(NAMES)
    assert "11 already" in mipwright("atlas", "ids", "world.mipwright", out / "blocks.csv").stdout


@pytest.mark.parametrize("version", ["330 core", "300 es\nprecision highp float;\nprecision highp sampler2DArray;"])
def test_the_glsl_compiles(export, version):
    out = export("generic")
    code = (out / "blocks.glsl").read_text()
    (out / "use.frag").write_text(f"#version {version}\n{code}\nvoid main() {{}}\n")
    run("glslangValidator", "use.frag", cwd=out)


def validated(file):
    script = """require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
        .then((report) => console.log(JSON.stringify(report.issues.messages)))"""
    return [issue for issue in json.loads(run("node", "-e", script, file, cwd=HERE)) if issue["severity"] == 0]


def test_the_gltf_is_valid(export):
    assert validated(export("gltf") / "blocks.glb") == []


def test_tiled_draws_our_tileset_and_it_comes_back_the_same(export, mipwright):
    out = export("tiled")
    ours = Export(out)
    run("tmxrasterizer", "blocks_demo.tmx", "drawn.png", cwd=out)
    drawn = load(out / "drawn.png")
    again = exported(mipwright, "--tileset", out / "blocks.tsx")
    assert again.ids() == ours.ids() and again.blocks["=1+1"]["properties"]["<a>"] == '&"'
    for number, name in enumerate(NAMES):
        tile = noise(16, 16, number, number > 1)
        assert np.array_equal(again.texels(again.faces(name)["top"]), tile)
        assert number < 2 or np.array_equal(drawn[32 * (number // 4):, 32 * (number % 4):][:16, :16], tile)


def test_tiled_takes_mixed_sizes_far_ids_the_id_0_and_frames(mipwright, folder):
    save(folder / "tiles/a.png", noise(8, 16, opaque=True))
    (folder / "tiles/a.png.mcmeta").write_text('{"animation": {"frametime": 3}}')
    save(folder / "tiles/b.png", noise(20, 12, opaque=True))
    (folder / "ids.csv").write_text("id,name\n70000,a\n0,b")
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")
    mipwright("atlas", "ids", "a.mipwright", "ids.csv")
    mipwright("export", "a.mipwright", "-o", "tiled", "--engine", "tiled")
    run("tmxrasterizer", "blocks_demo.tmx", "drawn.png", cwd=folder / "tiled")
    assert np.array_equal(load(folder / "tiled/drawn.png")[:, 40:], noise(20, 12, opaque=True))
    again = exported(mipwright, "--tileset", "tiled/blocks.tsx")
    assert again.ids() == {"b": 0, "a": 70000}
    frames = again.frames(again.faces("a")["top"])
    assert [time for _, time in frames] == [150, 150]
    assert np.array_equal(again.texels(frames[1][0]), noise(8, 16, opaque=True)[8:])

"""Our filter: its file for any texture, its scores on the model and on real OpenGL, and cut-outs' density."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pictures import exported, flat, moire_patterns, noise, save

MINETEST = Path("/usr/share/games/minetest/games/minetest_game/mods")


def fence(colour=(120, 120, 120)):
    texels = flat((*colour, 0), 64, 64)
    texels[::16, :, 3] = texels[:, ::16, 3] = 255
    return texels


def coverage_miss(report):
    return max(abs(band["coverage"] - band["true_coverage"]) for band in report["per_distance"])


@pytest.mark.parametrize("options", [[], ["--sampling", "nearest", "--alpha-mode", "cutout"], ["--reads", 0]])
def test_the_shader_compiles_alone_in_each_language(mipwright, folder, options):
    for name in ("a.glsl", "a.hlsl", "a.gdshaderinc"):
        mipwright("shader", "-o", name, *options)
    code = (folder / "a.glsl").read_text()
    assert code[code.index("\nvec4 mw_sample"):] in (folder / "a.gdshaderinc").read_text()
    use = "uniform sampler2D t; in vec2 uv; out vec4 c; void main() { c = mw_sample(t, uv); }"
    (folder / "a.frag").write_text(f"#version 300 es\nprecision highp float;\n{code}{use}")
    with (folder / "a.hlsl").open("a") as file:
        file.write("Texture2D t; SamplerState s; float4 main(float2 uv : A) : SV_Target {return mw_sample(t, s, uv);}")
    for command in (["a.frag"], ["-D", "-V", "--amb", "-S", "frag", "-e", "main", "a.hlsl"]):
        result = subprocess.run(["glslangValidator", *command], cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
    mipwright.refuses("shader", "-o", "a.txt", saying=["a.txt", ".glsl"])
    mipwright.refuses("shader", "-o", "a.glsl", "--reads", 17, saying=["--reads", "16"])


@pytest.mark.parametrize("options", [["--reads", 8], ["--reads", 16], ["--reads", 4, "--sampling", "nearest"], []])
def test_the_model_is_within_a_tenth_of_real_opengl(mipwright, folder, options):
    save(folder / "a.png", noise(64, 64, opaque=True))
    model, real = (mipwright.json("check", "a.png", *options, *driver) for driver in ([], ["--driver"]))
    assert model["driver"] is None and real["driver"]
    assert model["error"] == pytest.approx(real["error"], rel=0.1)


@pytest.mark.parametrize("options", [[], ["--gutter", 0], ["--array"], ["--multisample"]])
def test_so_it_is_for_an_atlas(mipwright, folder, options):
    save(folder / "tiles/noise.png", noise(16, 16, opaque=True))
    save(folder / "tiles/holes.png", fence()[:16, :16])
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", *options)
    model, real = (mipwright.json("check", "a.mipwright", *driver)["cells"] for driver in ([], ["--driver"]))
    assert [cell["error"] for cell in model] == pytest.approx([cell["error"] for cell in real], rel=0.1)


def test_a_grey_fence_that_vanishes_fails_and_our_filter_keeps_it(mipwright, folder):
    save(folder / "a.png", fence((155, 173, 195)))
    plain = mipwright.json("check", "a.png", "--aniso", 16)
    assert plain["metric"] == 2 and plain["error"] > 20 and coverage_miss(plain) > 0.1
    assert any("thins" in finding["fault"] for finding in plain["findings"])
    dithered, covered = (mipwright.json("check", "a.png", "--reads", 8, *more) for more in ([], ["--multisample"]))
    assert coverage_miss(dithered) < 0.03 and coverage_miss(covered) < 0.03
    assert covered["error"] < 0.6 * dithered["error"]


@pytest.mark.parametrize("name", ["wire_fence.png", "foliage.png", "default_glass.png", "farming_wheat_1.png"])
def test_real_cut_outs_are_as_dense_as_they_are_on_real_opengl(mipwright, folder, root, name):
    found = [*(root.parent / "shared/samples/textures").glob(name), *MINETEST.glob(f"*/textures/{name}")]
    if not found:
        pytest.skip(f"{name} is not installed")
    (folder / "tiles").mkdir()
    (folder / "tiles" / name).write_bytes(found[0].read_bytes())
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")
    for options in ([], ["--multisample"]):
        report = mipwright.json("check", "a.mipwright", "--driver", *options)
        assert report["alpha_mode"] == "cutout" and coverage_miss(report) < 0.05


def test_pages_keep_their_mean_alpha_for_our_shader_and_their_coverage_without(mipwright, folder):
    tile = noise(32, 32)
    tile[..., 3] = np.where(tile[..., 3] > 190, 255, 0)
    save(folder / "tiles/a.png", tile)
    ours = exported(mipwright, "--tiles", "tiles")
    assert ours.texels("a", 2)[..., 3].mean() == pytest.approx(tile[..., 3].mean(), abs=1)
    assert ours.table["sampler"] == {"sampling": "nearest", "aniso": 1, "lod_bias": 0, "max_lod": 5, "reads": 8,
                                     "shader_sampling": "linear"}
    mipwright("export", "world.mipwright", "-o", "out", "--reads", 0)
    plain = type(ours)(folder / "out")
    assert (plain.texels("a", 2)[..., 3] > 127).mean() == pytest.approx((tile[..., 3] > 0).mean(), abs=0.03)
    assert plain.table["sampler"]["shader_sampling"] == "nearest"


@pytest.mark.parametrize("bias, reads", [(0, 8), (1.2, 0)])
def test_a_project_that_was_tuned_for_the_plain_sampler_keeps_it(mipwright, folder, bias, reads):
    save(folder / "tiles/a.png", noise(16, 16, opaque=True))
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", "--lod-bias", bias)
    text = (folder / "a.mipwright").read_text()
    assert '"reads":"auto",' in text
    (folder / "a.mipwright").write_text(text.replace('"reads":"auto",', ""))
    assert mipwright.json("check", "a.mipwright")["reads"] == reads


def test_tune_claims_no_gain_that_the_real_driver_contradicts(mipwright, folder):
    save(folder / "a.png", moire_patterns()["checker"])
    report = mipwright.json("tune", "a.png", "--aniso", 8, "-o", "tuned.ktx2")
    before = mipwright.json("check", "a.png", "--aniso", 8, "--driver")["error"]
    after = mipwright.json("check", "tuned.ktx2", "--aniso", 8, "--lod-bias", report["settings"]["lod_bias"],
                           "--driver")["error"]
    other = report["other_sampler"]
    assert [other["before"], other["after"]] == pytest.approx([before, after], rel=0.15)
    words = mipwright("tune", "a.png", "--aniso", 8).stdout
    assert "No gain holds for every anisotropic sampler" in words and "goes from {before:.1f}".format(**other) in words
    assert report["remedies"][0]["flags"].startswith("--reads")
    assert json.loads(mipwright("tune", "a.png", "--aniso", 8, "--driver", "--json").stdout)["after"]["error"] <= before


def test_each_remedy_gives_the_error_that_tune_lists(mipwright, folder):
    save(folder / "a.png", fence((250, 250, 250)))
    remedies = mipwright.json("tune", "a.png")["remedies"]
    assert remedies[0]["remedy"] == "Alpha to coverage"
    for remedy in filter(lambda remedy: remedy["flags"], remedies):
        assert mipwright.json("check", "a.png", *remedy["flags"].split())["error"] == remedy["error"]


def test_a_dithered_cut_out_does_not_decide_how_the_other_cells_are_tuned(mipwright, folder):
    save(folder / "tiles/fence.png", fence())
    save(folder / "tiles/grid.png", list(moire_patterns().values())[1][:64, :64])
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")
    report = mipwright.json("tune", "a.mipwright")
    before, after = ([cell["error"] for cell in report[stage]["cells"]] for stage in ("before", "after"))
    assert after[0] <= before[0] and after[1] < 0.95 * before[1]
    assert report["settings"]["cells"][0]["sharpen"] == [] and coverage_miss(report["after"]) < 0.03


@pytest.mark.parametrize("cutoff", [0.2, 0.5, 0.7])
def test_a_soft_cut_out_is_as_dense_far_away_as_its_cutoff_makes_it(mipwright, folder, cutoff):
    soft = flat((30, 140, 30, 0), 64, 64)
    soft[..., 3] = 200 * np.abs(np.sin(np.arange(64) * np.pi / 32))
    save(folder / "a.png", soft)
    report = mipwright.json("check", "a.png", "--reads", 8, "--alpha-mode", "cutout", "--alpha-cutoff", cutoff)
    for band in report["per_distance"][3:]:
        assert band["coverage"] == pytest.approx((soft[..., 3] > 255 * cutoff).mean(), abs=0.04)


def test_a_bc1_fence_lasts_while_its_levels_have_texels_enough(mipwright, folder):
    save(folder / "tiles/a.png", fence())
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", "--format", "bc1")
    assert coverage_miss({"per_distance": mipwright.json("check", "a.mipwright")["per_distance"][:6]}) < 0.05


def test_a_flat_image_needs_no_remedy(mipwright, folder):
    save(folder / "a.png", flat((10, 200, 90, 255), 16, 16))
    assert mipwright.json("tune", "a.png", "--aniso", 8)["remedies"] == []

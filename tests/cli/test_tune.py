import json

import numpy as np
import pytest
from containers import ktx2_levels
from pictures import Export, flat, moire_patterns, noise, save


def report_of(mipwright, *arguments):
    return json.loads(mipwright(*arguments, "--json").stdout)


@pytest.mark.parametrize("aniso, most", [(1, 0.85), (8, 0.5)])
def test_tuning_beats_the_box_and_the_box_at_its_best_bias(mipwright, folder, aniso, most):
    ratios = []
    for name, texels in moire_patterns().items():
        tuned = report_of(mipwright, "tune", save(folder / f"{name}.png", texels), "--aniso", aniso, "-o", "a.ktx2")
        ratios.append(tuned["after"]["error"] / tuned["before"]["error"])
        assert tuned["after"]["error"] < 0.99 * tuned["bias_alone"]["error"]
        assert np.array_equal(ktx2_levels(folder / "a.ktx2")[0], texels)

        def error_at(file, bias):
            return report_of(mipwright, "check", file, "--aniso", aniso, "--lod-bias", bias)["error"]

        assert error_at("a.ktx2", tuned["settings"]["lod_bias"]) == tuned["after"]["error"]
        assert error_at("a.ktx2", 0) == tuned["error_without_bias"]
        near = [error_at(f"{name}.png", tuned["bias_alone"]["lod_bias"] + step) for step in (0, -0.1, 0.1)]
        assert min(near) == near[0] == tuned["bias_alone"]["error"]
    assert np.mean(ratios) <= most


def test_a_given_bias_is_held_and_the_printed_flags_make_the_same_file(mipwright, folder):
    save(folder / "a.png", moire_patterns()["grid"][:64, :64])
    options = ["a.png", "--aniso", 8, "--lod-bias", 0.5, "--format", "bc7"]
    tuned = report_of(mipwright, "tune", *options, "--threads", 1)
    assert (tuned["settings"]["lod_bias"], tuned["bias_share"]) == (0.5, 0)
    assert tuned["after"]["error"] < tuned["before"]["error"]
    assert report_of(mipwright, "tune", *options, "--threads", 3) == tuned

    text = mipwright("tune", *options, "-o", "tuned.dds").stdout
    assert "LOD bias of +0.5" in text
    mipwright("mips", "a.png", "--format", "bc7", "-o", "same.dds",
              *text.split("made with ")[1].splitlines()[0].split())
    assert (folder / "same.dds").read_bytes() == (folder / "tuned.dds").read_bytes()


@pytest.mark.parametrize("seed", range(8))
def test_the_result_is_never_worse_than_the_start(mipwright, folder, seed):
    random = np.random.default_rng(seed)
    save(folder / "a.png", noise(*random.integers(1, 40, 2), seed))
    options = random.choice(["--no-mips", "--levels 2", "--alpha-mode cutout", "--sampling nearest", "--normal",
                             "--max-size 8", "--filter triangle --sharpen 0.4", "--format bc1"], 2, replace=False)
    options = " ".join(options).split()
    tuned = report_of(mipwright, "tune", "a.png", *options)
    assert tuned["after"]["error"] <= tuned["before"]["error"] == report_of(mipwright, "check", "a.png",
                                                                            *options)["error"]


def test_where_nothing_helps_nothing_changes(mipwright, folder):
    mipwright("mips", save(folder / "a.png", flat((9, 9, 9, 255))), "-o", "a.dds", "--levels", 3)
    assert "Nothing that was tried" in mipwright("tune", "a.dds", "-o", "b.dds").stdout
    assert (folder / "b.dds").read_bytes() == (folder / "a.dds").read_bytes()
    mipwright.refuses("tune", "a.dds", "-o", "a.dds", saying=["would overwrite an input"])
    mipwright.refuses("tune", "a.dds", "-o", "a.xyz", saying=["xyz"])


def test_a_tuned_project_keeps_its_cells_settings_and_exports_use_them(mipwright, folder):
    for name, texels in moire_patterns().items():
        save(folder / f"tiles/{name}.png", texels[:64, :64])
    save(folder / "tiles/flat.png", flat((9, 9, 9, 255), 64, 64))
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", "--aniso", 4, "--reads", 0)
    tuned = report_of(mipwright, "tune", "a.mipwright", "-o", "moved/tuned.mipwright")
    assert tuned["after"]["error"] < 0.7 * tuned["before"]["error"]
    assert report_of(mipwright, "check", "moved/tuned.mipwright")["cells"] == tuned["after"]["cells"]

    mipwright("export", "moved/tuned.mipwright", "-o", "out")
    export = Export(folder / "out")
    assert export.table["sampler"]["lod_bias"] == tuned["settings"]["lod_bias"] > 0
    assert len({json.dumps({**cell, "name": ""}) for cell in tuned["settings"]["cells"]}) > 2
    for cell in tuned["settings"]["cells"]:
        mipwright("mips", f"tiles/{cell['name']}.png", "-o", "cell.ktx2", "--wrap", "repeat", "--filter",
                  cell["filter"],
                  "--filter-width", cell["filter_width"], "--sharpen", ",".join(map(str, cell["sharpen"])) or "auto")
        for level, texels in enumerate(ktx2_levels(folder / "cell.ktx2")[:6]):
            assert np.array_equal(export.texels(cell["name"], level), texels)

    mipwright("export", "moved/tuned.mipwright", "-o", "out", "--filter", "box", "--filter-width", 1, "--sharpen",
              "auto")
    mipwright("export", "a.mipwright", "-o", "plain")
    assert (folder / "out/atlas.ktx2").read_bytes() == (folder / "plain/atlas.ktx2").read_bytes()


@pytest.mark.parametrize("name", ["wire_fence.png", "foliage.png"])
def test_real_cutouts_keep_their_coverage_and_tuning_helps(mipwright, samples, name):
    tuned = report_of(mipwright, "tune", samples / "textures" / name)
    shares = [level["coverage"] for level in tuned["before"]["per_level"]]
    assert shares[:5] == pytest.approx([shares[0]] * 5, abs=0.01) and tuned["before"]["alpha_mode"] == "cutout"
    assert tuned["after"]["error"] < 0.98 * tuned["before"]["error"]


def test_a_small_gain_is_not_bought_with_clearly_more_shimmer(mipwright, root):
    # Its least error, 2% below the start, has 16% more shimmer.
    tuned = report_of(mipwright, "tune", root / "assets/sample/tiles/plaster.png", "--sampling", "nearest")
    assert tuned["after"]["error"] < tuned["before"]["error"]
    assert tuned["after"]["shimmer"] <= 1.15 * tuned["before"]["shimmer"]

"""What a technical artist does on the way to a chain."""

import json

import numpy as np
import pytest
from containers import Dds, ktx2_levels, save_ktx2
from pictures import bumps, exported, flat, load, made, magick, noise, save, scenery
from reference import to_coded, to_light


def test_each_level_of_normals_is_the_direction_of_their_mean(mipwright, folder):
    texels = bumps(32, 0.6)
    levels = made(mipwright, save(folder / "n.png", texels), "--normal")
    assert np.array_equal(levels[0], texels)
    vectors = texels[..., :3] / 127.5 - 1
    vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True)
    for level in levels[1:]:
        mean = vectors.reshape(len(level), 32 // len(level), len(level), -1, 3).mean(axis=(1, 3))
        assert np.abs(level[..., :3] - (mean / np.linalg.norm(mean, axis=-1, keepdims=True) + 1) * 127.5).max() <= 0.51
    assert not json.loads(mipwright("info", "out.ktx2", "--json").stdout)["srgb"]


@pytest.mark.parametrize("name", ["rg8", "rgba8"])
def test_two_channel_normals_get_their_z_first(mipwright, folder, name):
    def two_channels(*xs):
        texels = np.array([[[x, 128, 0, 255] for x in xs]], np.uint8)
        return save_ktx2(folder / "n.ktx2", texels[..., :2].copy() if name == "rg8" else texels, name)

    levels = made(mipwright, two_channels(204, 51), "--normal", "--format", "rgba8")
    assert levels[1].tolist() == [[[128, 128, 255, 255]]]
    # Half way in angle between 0 and 90 degrees is 0.707, where the plain mean of X would be 0.5.
    assert made(mipwright, two_channels(128, 255), "--normal")[1][0, 0, 0] == 218


def test_signed_float_normals_stay_signed(mipwright, folder):
    save_ktx2(folder / "n.ktx2", np.array([[[-0.6, 0.8, 0], [-0.6, 0, 0.8]]], "f4"), "rgb32f")
    mean = np.array([-0.6, -0.4, 0.4]) / np.linalg.norm([0.6, 0.4, 0.4])
    assert made(mipwright, "n.ktx2", "--normal", "--flip-green")[1][0, 0] == pytest.approx(mean)
    assert made(mipwright, "n.ktx2", "--normal", "--format", "rgba8")[0][0, 0].tolist() == [51, 230, 128, 255]


def test_flipping_green_is_as_if_the_file_had_been_flipped(mipwright, folder):
    texels = bumps(16, 0.5)
    flipped = made(mipwright, save(folder / "a.png", texels), "--normal", "--flip-green")
    texels[..., 1] = 255 - texels[..., 1]
    for ours, theirs in zip(flipped, made(mipwright, save(folder / "b.png", texels), "--normal"), strict=True):
        assert np.array_equal(ours, theirs)


def test_roughness_widens_by_the_variance_of_the_normals(mipwright, folder):
    save(folder / "rough.png", flat((51, 51, 51, 255), 64, 64))
    save(folder / "smooth.png", bumps(64, 0))
    assert all((level[..., :3] == 51).all() for level in made(mipwright, "rough.png", "--roughness-from", "smooth.png"))

    # Slopes with a deviation of s along each axis add 2 s^2 to the square of GGX's width, which is roughness^4.
    save(folder / "bumpy.png", bumps(64, 0.1))
    levels = made(mipwright, "rough.png", "--roughness-from", "bumpy.png", "--roughness-channel", "g")
    assert (levels[0][..., 1] == 51).all() and levels[-1][0, 0, [0, 2, 3]].tolist() == [51, 51, 255]
    assert levels[-1][0, 0, 1] == pytest.approx(255 * (0.2 ** 4 + 2 * 0.1 ** 2) ** 0.25, abs=2)


def test_channels_are_packed_from_several_images(mipwright, folder):
    own, occlusion, metal = (noise(8, 8, seed) for seed in range(3))
    for name, texels in {"own": own, "occlusion": occlusion, "me:tal": metal, "small": flat(7, 2, 4)}.items():
        save(folder / f"{name}.png", texels)
    levels = made(mipwright, "own.png", "--red", "occlusion.png", "--green", "b", "--blue", "me:tal.png:a",
                  "--alpha", 0)
    packed = np.dstack([occlusion[..., 0], own[..., 2], metal[..., 3], np.zeros((8, 8))])
    assert np.array_equal(levels[0], packed)
    assert levels[-1][0, 0] == pytest.approx(packed.mean(axis=(0, 1)), abs=0.51)

    assert "scaled to 8x8" in mipwright("mips", "own.png", "--alpha", "small.png", "-o", "out.ktx2").stderr
    assert (ktx2_levels(folder / "out.ktx2")[0][..., 3] == 7).all()
    mipwright.refuses("mips", "own.png", "--red", "gone.png", "-o", "a.dds", saying=["gone.png", "does not exist"])
    mipwright.refuses("mips", "own.png", "--red", "out.ktx2", "-o", "out.ktx2", saying=["would overwrite an input"])


def test_premultiplying_is_done_in_light_and_only_once(mipwright, folder):
    texels = noise(8, 8)
    levels = made(mipwright, save(folder / "a.png", texels), "--premultiply")
    light = to_light(texels[..., :3] / 255) * texels[..., 3:] / 255
    assert np.abs(levels[0][..., :3] - to_coded(light) * 255).max() <= 0.501
    assert np.abs(levels[-1][0, 0, :3] - to_coded(light.mean(axis=(0, 1))) * 255).max() <= 0.501

    mipwright("mips", "out.ktx2", "-o", "again.dds", "--premultiply")
    again = Dds(folder / "again.dds")
    assert again.alpha_mode == 2 and again.data.startswith(levels[0].tobytes())
    assert list(again.data[-4:]) == pytest.approx(levels[-1].ravel(), abs=1)


def test_a_size_cap_drops_the_top_levels(mipwright, folder):
    whole = made(mipwright, save(folder / "a.png", noise(100, 40)), "--filter", "kaiser")
    capped = made(mipwright, "a.png", "--filter", "kaiser", "--max-size", 32, "--levels", 3)
    assert [level.tolist() for level in capped] == [level.tolist() for level in whole[2:5]]


def test_srgb_becomes_light_in_floats_and_back_only_when_asked(mipwright, folder):
    texels = noise(6, 4, opaque=True)
    light = made(mipwright, save(folder / "a.png", texels), "--format", "rgb32f")[0]
    assert light == pytest.approx(to_light(texels[..., :3] / 255))
    mipwright("mips", "out.ktx2", "-o", "back/", "--format", "rgba8", "--to-srgb")
    assert np.array_equal(load(folder / "back/out_mip0.png"), texels)
    mipwright("mips", "out.ktx2", "-o", "data/", "--format", "rgba8")
    assert np.abs(load(folder / "data/out_mip0.png")[..., :3] - light * 255).max() <= 0.501


def test_colour_written_as_one_or_two_channels_is_linear_data(mipwright, folder):
    save(folder / "a.png", np.array([[[0, 0, 0, 255], [255, 255, 255, 255]]], np.uint8))
    for name in ("r8", "rg8"):
        assert (made(mipwright, "a.png", "--format", name)[1] == 128).all()


@pytest.mark.parametrize("filter", ["box", "lanczos"])
def test_a_nan_in_an_exr_is_warned_of_and_does_not_spread(mipwright, folder, filter):
    texels = np.full((16, 16, 3), 0.5, "f4")
    texels[5, 0], texels[9, 7, 1] = np.nan, np.inf
    mipwright("mips", save_ktx2(folder / "a.ktx2", texels, "rgb32f"), "-o", ".", "--levels", 1)
    result = mipwright("mips", "a_mip0.exr", "-o", "out.ktx2", "--filter", filter)
    assert "a_mip0.exr" in result.stderr and "4 values of NaN" in result.stderr
    assert all((level == 0.5).all() for level in ktx2_levels(folder / "out.ktx2")[1:])


def test_premultiplied_alpha_is_divided_out_where_it_cannot_be_marked(mipwright, folder):
    texels = flat((200, 100, 50, 128), 4, 4)
    mipwright("mips", save(folder / "a.png", texels), "-o", "tiles/a.ktx2", "--premultiply")
    mipwright("mips", "tiles/a.ktx2", "-o", "b.png")
    magick(folder / "a.png", "-define", "tiff:alpha=associated", "-type", "truecoloralpha", folder / "c.tif")
    for straight in (load(folder / "b_mip0.png"), exported(mipwright, "--tiles", "tiles").texels("a"),
                     made(mipwright, "c.tif")[0]):
        assert np.abs(straight - texels.astype(int)).max() <= 1


def test_an_atlas_warns_of_losses_too(mipwright, folder):
    save(folder / "tiles/glass.png", flat((9, 9, 9, 60)))
    save_ktx2(folder / "tiles/sun.ktx2", np.full((16, 16, 3), 7, "f2"), "rgb16f")
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles", "--format", "bc1")
    glass, sun = mipwright("export", "a.mipwright", "-o", "out").stderr.splitlines()
    assert "glass.png: bc1 cannot hold its partial alpha" in glass and "sun.ktx2: bc1 clips" in sun


def test_light_that_a_sharp_filter_adds_is_warned_of(mipwright, folder):
    sky = np.full((64, 64, 3), 0.1, "f4")
    sky[20, 20] = 1e6
    save_ktx2(folder / "sky.ktx2", sky, "rgb32f")
    assert "brighter than level 0" in mipwright("mips", "sky.ktx2", "-o", "a.dds", "--filter", "lanczos").stderr
    assert mipwright("mips", "sky.ktx2", "-o", "a.dds", "--filter", "triangle").stderr == ""
    assert mipwright("mips", save(folder / "a.png", scenery(64, 64)), "-o", "a.dds", "--filter", "kaiser").stderr == ""
    assert "above 65504" in mipwright("mips", "sky.ktx2", "-o", "a.dds", "--format", "rgba16f").stderr


def test_losses_are_warned_of(mipwright, folder):
    save_ktx2(folder / "bright.ktx2", np.full((4, 4, 3), 7, "f2"), "rgb16f")
    assert "clips" in mipwright("mips", "bright.ktx2", "-o", "a.dds", "--format", "rgba8").stderr
    warnings = mipwright("mips", save(folder / "a.png", noise(6, 4)), "-o", "a.dds", "--format", "bc1").stderr
    assert "partial alpha" in warnings and "multiples of 4" in warnings
    mipwright.refuses("mips", "a.png", "-o", "b.dds", "--format", "rgb16f", saying=["a.png", "cannot hold rgb16f"])
    mipwright.refuses("mips", "a.png", "-o", "b/", "--format", "bc7", saying=["a.png", "cannot hold bc7"])

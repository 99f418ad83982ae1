"""Every filter and format against float64, and the properties that no reference is needed for."""

import numpy as np
import pytest
from containers import PLAIN_FORMATS, ktx2_levels, save_ktx2
from pictures import flat, made, noise, save
from PIL import Image
from reference import FILTERS, as_rgba, chain, to_coded, to_light, with_colour

WRAPS = ["clamp", "repeat", "mirror"]


def random_texels(random, name, size=None):
    channels, kind, _ = PLAIN_FORMATS[name]
    width, height = size or (random.integers(1, 70, 2) if random.random() < 0.6 else 1 << random.integers(0, 7, 2))
    values = random.random((height, width, len(channels)))
    if kind[0] == "f":
        values[..., :3] = values[..., :3] ** 4 * 50
    if channels.endswith("a"):
        values[..., -1] = [1, values[..., -1], values[..., -1] > 0.6][random.integers(3)]
    return (values if kind[0] == "f" else np.round(values * np.iinfo(kind).max)).astype(kind)


def assert_near(texels, name, exact, codes_8_bit=0.56):
    channels, kind, _ = PLAIN_FORMATS[name]
    exact = exact[..., ["rgba".index(channel) for channel in channels]]
    if kind[0] == "f":
        np.testing.assert_allclose(texels, exact, rtol=6e-4 if kind == "f2" else 2e-5, atol=2e-5)
    else:
        miss = np.abs(texels - np.clip(exact, 0, 1) * np.iinfo(kind).max).max()
        assert miss <= (codes_8_bit if kind == "u1" else 0.7)


def mips_of(mipwright, texels, name, *options):
    return made(mipwright, save_ktx2(mipwright.folder / "in.ktx2", texels, name), "--alpha-mode", "blend",
                "--keep-clear-colour", *options)


@pytest.mark.parametrize("name", PLAIN_FORMATS)
@pytest.mark.parametrize("filter", FILTERS)
def test_every_filter_and_format_agrees_with_float64(mipwright, filter, name):
    channels, kind, code = PLAIN_FORMATS[name]
    random = np.random.default_rng([FILTERS.index(filter), code])
    for wrap in WRAPS:
        texels = random_texels(random, name)
        srgb, weighted = kind[0] == "u" and random.random() < 0.6, random.random() < 0.8
        levels = mips_of(mipwright, texels, name, "--filter", filter, "--wrap", wrap, "--srgb" if srgb else "--linear",
                         *([] if weighted else ["--alpha-is-data"]))
        assert np.array_equal(levels[0], texels)
        image = as_rgba(texels, channels)
        exact = chain(with_colour(image, to_light) if srgb else image, filter=filter, wrap=wrap, weighted=weighted)
        for ours, level in zip(levels, exact, strict=True):
            assert_near(ours, name, with_colour(level, to_coded) if srgb else level)


@pytest.mark.parametrize("filter", FILTERS)
@pytest.mark.parametrize("width, sharpen", [(0.5, "0"), (1.6, "0"), (4, "0"), (1, "0.5"), (1.3, "2,0,0.4")])
def test_width_and_sharpening_agree_with_float64(mipwright, filter, width, sharpen):
    random = np.random.default_rng([FILTERS.index(filter), int(10 * width)])
    for wrap in WRAPS:
        texels = random_texels(random, "rgba8")
        levels = mips_of(mipwright, texels, "rgba8", "--srgb", "--filter", filter, "--wrap", wrap, "--filter-width",
                         width, "--sharpen", sharpen)
        exact = chain(with_colour(as_rgba(texels, "rgba"), to_light), [float(amount) for amount in sharpen.split(",")],
                      filter=filter, wrap=wrap, width=width)
        for ours, level in zip(levels, exact, strict=True):
            assert_near(ours, "rgba8", with_colour(level, to_coded))


@pytest.mark.parametrize("source", PLAIN_FORMATS)
def test_every_format_converts_to_every_other(mipwright, source):
    texels = random_texels(np.random.default_rng(PLAIN_FORMATS[source][2]), source, (6, 5))
    exact = chain(as_rgba(texels, PLAIN_FORMATS[source][0]))
    for name in PLAIN_FORMATS:
        for ours, level in zip(mips_of(mipwright, texels, source, "--format", name), exact, strict=True):
            assert_near(ours, name, level, 0.501)


@pytest.mark.parametrize("filter, theirs", [
    ("box", Image.BOX), ("triangle", Image.BILINEAR), ("lanczos", Image.LANCZOS),
])
def test_pillow_makes_the_same_of_a_picture_that_does_not_ring(mipwright, filter, theirs):
    random = np.random.default_rng(5)
    slope = (1 + random.random((48, 64))).cumsum(axis=0).cumsum(axis=1).astype("f4")
    ours = mips_of(mipwright, slope[..., None], "r32f", "--filter", filter)[1][..., 0]
    # Pillow cuts its filters off at the edge.
    inside = np.s_[3:-3, 3:-3]
    np.testing.assert_allclose(ours[inside], np.asarray(Image.fromarray(slope).resize((32, 24), theirs))[inside], 2e-6)


@pytest.mark.parametrize("name", PLAIN_FORMATS)
def test_flat_stays_flat_and_the_box_keeps_the_mean_light(mipwright, name):
    random = np.random.default_rng(PLAIN_FORMATS[name][2])
    for filter in FILTERS:
        texels = random_texels(random, name)
        texels[:] = texels[0, 0]
        options = ["--filter", filter, "--sharpen", random.integers(2), "--srgb" if name[-1] != "f" else "--linear"]
        assert all((level == texels[0, 0]).all() for level in mips_of(mipwright, texels, name, *options))

    texels = random_texels(random, name)
    image = as_rgba(texels, PLAIN_FORMATS[name][0])
    for level in mips_of(mipwright, texels, name, "--format", "rgba32f"):
        np.testing.assert_allclose((level * level[..., 3:])[..., :3].mean(axis=(0, 1)),
                                   (image * image[..., 3:])[..., :3].mean(axis=(0, 1)), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("size", [(16384, 1), (1, 16384), (16383, 3)])
def test_the_longest_sides(mipwright, size):
    texels = noise(*size)
    exact = chain(as_rgba(texels, "rgba"), filter="kaiser")
    for ours, level in zip(mips_of(mipwright, texels, "rgba8", "--filter", "kaiser"), exact, strict=True):
        assert_near(ours, "rgba8", level)


@pytest.mark.parametrize("filter", FILTERS)
def test_ringing_makes_no_negative_light_and_no_halo(mipwright, folder, filter):
    sky = np.full((32, 32, 3), 0.25, "f4")
    sky[12:15, 13:18] = 50000
    for level in mips_of(mipwright, sky, "rgb32f", "--filter", filter, "--sharpen", 1):
        assert 0.25 <= level.min() and level.max() <= 50000

    sprite = flat((0, 255, 255, 0), 33, 32)
    sprite[9:20, 11:14] = (200, 0, 0, 255)
    mipwright("mips", save(folder / "a.png", sprite), "-o", "a.ktx2", "--filter", filter)
    for level in ktx2_levels(folder / "a.ktx2"):
        assert level[..., 3].any() and (level[level[..., 3] > 0, :3] == (200, 0, 0)).all()

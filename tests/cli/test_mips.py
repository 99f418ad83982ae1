import json
from unittest.mock import ANY

import numpy as np
import pytest
from containers import ktx2_levels
from pictures import exported, flat, load, noise, png_bytes, save, save_16_bit


def area_weights(source, target):
    edges = np.arange(target + 1) * source / target
    texels = np.arange(source)
    overlaps = np.minimum(edges[1:, None], texels + 1) - np.maximum(edges[:-1, None], texels)
    return np.clip(overlaps, 0, 1) * target / source


def float64_chain(texels, srgb):
    """Unrounded codes, from premultiplied light."""
    top = np.iinfo(texels.dtype).max
    colour, alpha = texels[..., :3] / top, texels[..., 3:] / top
    if srgb:
        colour = np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
    planes = np.concatenate([colour * alpha, colour, alpha], axis=2)
    yield texels
    while planes.shape[:2] != (1, 1):
        down, across = (area_weights(side, max(1, side // 2)) for side in planes.shape[:2])
        planes = np.einsum("ya,abc,xb->yxc", down, planes, across, optimize=True)
        alpha = planes[..., 6:]
        colour = np.where(alpha > 1e-13, planes[..., :3] / np.maximum(alpha, 1e-13), planes[..., 3:6])
        if srgb:
            colour = np.where(colour <= 0.0031308, colour * 12.92, 1.055 * colour ** (1 / 2.4) - 0.055)
        yield np.concatenate([colour, alpha], axis=2) * top


def test_a_checker_gives_188_in_level_1(mipwright, folder):
    texels = flat((0, 0, 0, 255), 2, 2)
    texels[0, 0] = texels[1, 1] = 255
    save(folder / "checker.png", texels)
    mipwright("mips", "checker.png", "-o", "deep/er/")
    assert sorted(path.name for path in (folder / "deep/er").iterdir()) == ["checker_mip0.png", "checker_mip1.png"]
    assert load(folder / "deep/er/checker_mip1.png").tolist() == [[[188, 188, 188, 255]]]


@pytest.mark.parametrize("seed", range(24))
def test_random_images_round_as_a_float64_chain_does(mipwright, folder, seed):
    random = np.random.default_rng(seed)
    width, height = [(1, 1), (1, 37), (256, 256), (701, 403)][seed] if seed < 4 else random.integers(1, 90, 2)
    texels = noise(width, height, seed, opaque=seed % 3 == 0)
    if seed % 3 == 1:
        texels[random.random((height, width)) < 0.7, 3] = 0
    srgb = seed % 4 != 1
    save(folder / "a.png", texels)
    mipwright("mips", "a.png", "-o", "out/", "--srgb" if srgb else "--linear")
    mipwright("mips", "a.png", "-o", "a.ktx2", "--srgb" if srgb else "--linear")

    chains = ktx2_levels(folder / "a.ktx2"), float64_chain(texels, srgb)
    for level, (ours, exact) in enumerate(zip(*chains, strict=True)):
        assert np.abs(ours - exact.astype(float)).max() <= 0.56, f"level {level}"
        assert np.array_equal(load(folder / f"out/a_mip{level}.png"), ours)


def test_16_bit_images_keep_their_depth_unless_told_otherwise(mipwright, folder):
    texels = np.random.default_rng(1).integers(0, 65536, (13, 22, 4), dtype=np.uint16)
    save_16_bit(folder / "a.png", texels)
    assert "no sRGB form" in mipwright("mips", "a.png", "-o", "a.ktx2", "--format", "rgba16").stderr
    mipwright("mips", "a.png", "-o", "small.ktx2", "--format", "rgba8")
    mipwright("mips", "a.png", "-o", "out/")
    chains = ktx2_levels(folder / "a.ktx2"), ktx2_levels(folder / "small.ktx2"), float64_chain(texels, True)
    for level, (deep, small, exact) in enumerate(zip(*chains, strict=True)):
        assert np.abs(deep - exact.astype(float)).max() <= 0.53
        assert np.abs(small - exact / 257).max() <= 0.501
        assert np.array_equal(load(folder / f"out/a_mip{level}.png"), deep >> 8)


def test_16_bit_grey_is_linear_data(mipwright, folder):
    (folder / "height.png").write_bytes(png_bytes(2, 1, 16, 0, [b"\0\0\xff\xff"]))
    assert mipwright("mips", "height.png", "-o", "a.ktx2").stderr == ""
    assert ktx2_levels(folder / "a.ktx2")[1].tolist() == [[[32768, 32768, 32768, 65535]]]


@pytest.mark.parametrize("source", [["--tiles", "."], ["--sheet", "height.png", "--cell", "2x2"]])
def test_an_atlas_of_linear_images_is_linear(mipwright, folder, source):
    (folder / "height.png").write_bytes(png_bytes(2, 2, 16, 0, [b"\0\0\xff\xff"] * 2))
    assert exported(mipwright, *source).levels[1][:1, :1].tolist() == [[[128, 128, 128, 255]]]


def test_info_reports_what_is_stored(mipwright, folder):
    texels = noise(20, 9)
    save(folder / "a.png", texels)
    mipwright("mips", "a.png", "-o", "a.ktx2", "--levels", 3, "--linear", "--filter", "box", "--wrap", "clamp")
    mean = pytest.approx(texels.mean(axis=(0, 1)) / 255)
    common = {"width": 20, "height": 9, "layers": 1, "format": "rgba8", "mean": mean, "cube": False,
              "premultiplied": False, "role": "colour", "role_reason": ANY, "alpha_mode": "blend"}
    assert json.loads(mipwright("info", "a.png", "--json").stdout) == {**common, "levels": 1, "srgb": True}
    assert json.loads(mipwright("info", "a.ktx2", "--json").stdout) == {**common, "levels": 3, "srgb": False}
    assert "20x9" in mipwright("info", "a.png").stdout

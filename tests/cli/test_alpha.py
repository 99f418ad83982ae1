"""Sprites, cut-outs and premultiplied light come out right with no flags."""

import struct

import numpy as np
import pytest
from containers import Dds, save_dds, save_exr
from pictures import columns, disc, exported, flat, load, made, noise, save, save_16_bit, scenery

RED = (255, 0, 0, 255)


def fence():
    y, x = np.mgrid[:64, :64]
    return np.where(((x % 8 == 0) | (y % 8 == 0))[..., None], (120, 90, 60, 255), 0).astype(np.uint8)


def solid_count(texels):
    return (texels[..., 3] > 127).sum()


def test_clear_texels_take_the_sprites_colour_in_every_level(mipwright, folder):
    sprite = disc(RED)
    save(folder / "tiles/sprite.png", sprite)
    save_16_bit(folder / "deep.png", sprite.astype(np.uint16) * 257)
    export = exported(mipwright, "--tiles", "tiles")
    for levels in (made(mipwright, "tiles/sprite.png"), [export.texels("sprite", level) for level in range(5)],
                   [level // 257 for level in made(mipwright, "deep.png")]):
        assert np.array_equal(levels[0][..., 3], sprite[..., 3])
        assert all((level[..., :3] == RED[:3]).all() for level in levels)
    assert np.array_equal(made(mipwright, "tiles/sprite.png", "--keep-clear-colour")[0], sprite)
    assert np.array_equal(exported(mipwright, "--tiles", "tiles", "--keep-clear-colour").texels("sprite"), sprite)


@pytest.mark.parametrize("seed", range(4))
def test_each_clear_texel_takes_a_nearest_visible_colour(mipwright, folder, seed):
    texels = noise(23, 17, seed, opaque=True)
    visible = np.random.default_rng(seed).random((17, 23)) < 0.03
    texels[~visible] = (255, 255, 255, 0)
    top = made(mipwright, save(folder / "a.png", texels))[0]
    places = np.argwhere(visible)
    for place in np.ndindex(17, 23):
        steps = np.abs(places - place).sum(axis=1)
        assert top[place][:3].tolist() in texels[tuple(places[steps == steps.min()].T)][:, :3].tolist()


def test_a_picture_under_clear_alpha_stays(mipwright, folder):
    texels = scenery(16, 16)
    texels[..., 3] = disc(RED)[..., 3]
    assert np.array_equal(made(mipwright, save(folder / "a.png", texels))[0], texels)


@pytest.mark.parametrize("flags", [[], ["--premultiply"]])
def test_an_exr_is_premultiplied(mipwright, folder, flags):
    smoke = np.tile([[0.25] * 4, [1.0] * 4], (16, 8, 1))
    levels = made(mipwright, save_exr(folder / "smoke.exr", smoke), *flags)
    assert np.array_equal(levels[0], smoke) and (levels[1] == 0.625).all()
    assert mipwright.json("info", "out.ktx2")["premultiplied"]


def test_light_with_no_alpha_is_kept(mipwright, folder):
    flame = np.tile([[4.0, 4, 4, 0], [0, 0, 0, 1]], (16, 8, 1))
    assert (made(mipwright, save_exr(folder / "flame.exr", flame))[1][..., :3] == 2).all()


def test_an_exr_that_we_write_is_premultiplied_too(mipwright, folder):
    mipwright("mips", save(folder / "a.png", flat((255, 255, 255, 51))), "-o", "b.exr")
    assert mipwright.json("info", "b_mip1.exr")["mean"] == pytest.approx([0.2] * 4, abs=1e-3)
    mipwright("mips", "b_mip0.exr", "-o", "c.png", "--format", "rgba8", "--to-srgb")
    assert np.array_equal(load(folder / "c_mip1.png"), flat((255, 255, 255, 51), 8, 8))
    mipwright("mips", "a.png", "-o", "b.exr", "--alpha-is-data")
    assert mipwright.json("info", "b_mip1.exr")["mean"] == pytest.approx([1, 1, 1, 0.2], abs=1e-3)


@pytest.mark.parametrize("fourth, alpha_bits, alpha", [((0, 0), 0, (255, 255)), ((0, 90), 0, (0, 90)),
                                                       ((0, 0), 8, (0, 0))])
def test_a_tgas_fourth_byte_is_padding_only_if_undeclared_and_empty(mipwright, folder, fourth, alpha_bits, alpha):
    texels = columns(*((9, 9, 9, byte) for byte in fourth))
    (folder / "a.tga").write_bytes(struct.pack("<3B9x2H2B", 0, 0, 2, 16, 16, 32, alpha_bits) + texels.tobytes())
    assert tuple(made(mipwright, "a.tga")[0][0, :2, 3]) == alpha


@pytest.mark.parametrize("mode, mean", [(1, [200, 128]), (2, [100, 128]), (3, [100, 255]), (4, [100, 128])])
def test_a_dds_says_what_its_alpha_is(mipwright, folder, mode, mean):
    save_dds(folder / "a.dds", 16, 16, columns((200, 200, 200, 255), (0, 0, 0, 0)).tobytes(), alpha_mode=mode)
    assert made(mipwright, "a.dds", "--alpha-mode", "blend")[1][0, 0, 2:].tolist() == mean
    mipwright("mips", "a.dds", "-o", "b.dds")
    assert Dds(folder / "b.dds").alpha_mode == {2: 2, 4: 4}.get(mode, 0)


def test_a_fence_keeps_its_coverage_to_the_nearest_texel(mipwright, folder):
    save(folder / "tiles/fence.png", fence())
    export = exported(mipwright, "--tiles", "tiles", "--reads", 0)
    for levels in (made(mipwright, "tiles/fence.png"), [export.texels("fence", level) for level in range(7)]):
        assert [solid_count(level) for level in levels] == [960, 240, 60, 15, 4, 1, 0]


def test_the_alpha_mode_and_cutoff_say_what_is_kept(mipwright, folder):
    save(folder / "fence.png", fence())
    for level in made(mipwright, "fence.png", "--alpha-mode", "blend"):
        assert level[..., 3].mean() == pytest.approx(255 * 15 / 64, abs=0.5)
    assert (made(mipwright, "fence.png", "--alpha-cutoff", 0.8)[3][..., 3] > 204).sum() == 15


@pytest.mark.parametrize("format", ["bc1", "bc3", "bc7"])
def test_a_cut_out_is_still_one_after_compression(mipwright, folder, format):
    texels = noise(64, 64)
    texels[..., 3] = np.where(texels[..., 3] > 127, 255, 0)
    mipwright("mips", save(folder / "leaves.png", texels), "-o", "leaves.dds", "--format", format)
    assert mipwright.json("info", "leaves.dds")["alpha_mode"] == "cutout"
    assert mipwright.json("check", "leaves.dds") == mipwright.json("check", "leaves.dds", "--alpha-mode", "cutout")
    assert mipwright.json("check", "leaves.dds")["alpha_mode"] == "cutout"


def test_faint_texels_and_smoothed_edges_leave_a_cut_out_one(mipwright, folder):
    sapling = disc(RED, radius=4)
    sapling[0, :5, 3] = (6, 6, 6, 15, 119)
    y, x = np.mgrid[:64, :64] - 31.5
    tiles = {"sapling": sapling, "smooth": flat(RED, 64, 64), "smoke": flat(RED, 64, 64), "glass": disc(RED) // 2,
             "stone": flat(RED)}
    tiles["smooth"][..., 3] = np.clip(24 - np.hypot(x, y), 0, 1) * 255
    tiles["smoke"][..., 3] = np.clip(1.2 - np.hypot(x, y) / 24, 0, 1) * 255
    expected = {"sapling": "cutout", "smooth": "cutout", "smoke": "blend", "glass": "blend", "stone": "opaque"}
    for name, texels in tiles.items():
        assert mipwright.json("info", save(folder / f"tiles/{name}.png", texels))["alpha_mode"] == expected[name]
    blocks = exported(mipwright, "--tiles", "tiles").blocks
    assert {name: block["alpha_mode"] for name, block in blocks.items()} == expected


def test_a_bc1_cut_out_is_drawn_with_no_dark_fringe(mipwright, folder):
    save(folder / "a.png", disc((255, 255, 255, 255)))
    for format in ("bc1", "rgba8"):
        mipwright("render", "a.png", "-o", f"{format}.png", "--format", format, "--size", "320x180")
    assert np.abs(load(folder / "bc1.png").astype(int) - load(folder / "rgba8.png"))[150:].max() <= 2

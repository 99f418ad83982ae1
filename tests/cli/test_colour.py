"""A file looks as it did in the painter: its profile, its curve, its orientation and its window."""

import struct

import numpy as np
import pytest
from containers import Dds, save_exr, save_ktx2
from pictures import exported, flat, load, made, noise, save, save_16_bit, with_chunks
from PIL import Image, ImageCms, ImageOps
from reference import to_coded, to_light

SRGB = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
ADOBE = (0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
P3 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
BT2020 = (0.708, 0.292, 0.17, 0.797, 0.131, 0.046)
D65 = (0.3127, 0.329)
ADOBE_GAMMA = 563 / 256


def to_xyz(primaries):
    points = [*zip(primaries[::2], primaries[1::2], strict=True), D65]
    corners = np.array([(x / y, 1, (1 - x - y) / y) for x, y in points])
    return corners[:3].T * np.linalg.solve(corners[:3].T, corners[3])


def srgb_light(light, primaries):
    return light @ np.linalg.solve(to_xyz(SRGB), to_xyz(primaries)).T


def srgb_codes(light, primaries):
    return to_coded(np.clip(srgb_light(light, primaries), 0, 1)) * 255


def icc(primaries, gamma):
    """A matrix profile of version 2, adapted to D50 by Bradford's method."""
    def xyz(values):
        return b"XYZ " + struct.pack(">4x3i", *np.round(np.asarray(values) * 65536).astype(int))

    d50 = (0.9642, 1, 0.8249)
    cones = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
    gains = np.diag(cones @ d50 / (cones @ to_xyz(SRGB).sum(axis=1)))
    corners = (np.linalg.inv(cones) @ gains @ cones @ to_xyz(primaries)).T
    curve = b"curv" + struct.pack(">4xIH6x", 1, round(gamma * 256))
    tags = {"wtpt": xyz(d50), **{f"{name}XYZ": xyz(corner) for name, corner in zip("rgb", corners, strict=True)},
            **{f"{name}TRC": curve for name in "rgb"}}
    table = b"".join(struct.pack(">4s2I", name.encode(), 216 + 20 * index, 20) for index, name in enumerate(tags))
    header = struct.pack(">I4xI12s12x4s28x12s48xI", 356, 0x02100000, b"mntrRGB XYZ ", b"acsp", xyz(d50)[8:], len(tags))
    return header + table + b"".join(tags.values())


@pytest.mark.parametrize("name, options", [("a.png", {}), ("a.tif", {}), ("a.webp", {"lossless": True}),
                                           ("a.jpg", {"quality": 100})])
def test_an_icc_profile_is_applied(mipwright, folder, name, options):
    save(folder / "tiles" / name, flat((60, 160, 70, 255)), icc_profile=icc(ADOBE, ADOBE_GAMMA), **options)
    for top in (made(mipwright, f"tiles/{name}")[0], exported(mipwright, "--tiles", "tiles").texels("a")):
        assert top[0, 0] == pytest.approx([0, 161, 60, 255], abs=1 if name == "a.jpg" else 0)
    stored = load(folder / "tiles" / name)[0, 0]
    assert made(mipwright, f"tiles/{name}", "--ignore-profile")[0][0, 0] == pytest.approx(stored, abs=1)
    assert mipwright.json("info", f"tiles/{name}")["mean"] == pytest.approx(stored / 255, abs=0.005)


def test_every_colour_follows_the_profiles_own_formula(mipwright, folder):
    texels = noise(64, 64)
    top = made(mipwright, save(folder / "a.png", texels, icc_profile=icc(ADOBE, ADOBE_GAMMA)))[0]
    assert np.abs(top[..., :3] - srgb_codes((texels[..., :3] / 255) ** ADOBE_GAMMA, ADOBE)).max() < 1.5
    assert np.array_equal(top[..., 3], texels[..., 3])


def test_what_amounts_to_srgb_changes_no_byte(mipwright, folder):
    texels = noise(16, 16)
    plain = made(mipwright, save(folder / "plain.png", texels))
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    files = [save(folder / f"{index}.png", texels, icc_profile=profile)
             for index, profile in enumerate([srgb, icc(SRGB, 2.2), b"damaged" * 40])]
    files.append(with_chunks(save(folder / "gamma.png", texels), gAMA=struct.pack(">I", 45455),
                             cHRM=struct.pack(">8I", *(round(value * 1e5) for value in D65 + SRGB))))
    files.append(with_chunks(save(folder / "ranked.png", texels), sRGB=b"\0", gAMA=struct.pack(">I", 100000)))
    for file in files:
        assert [level.tolist() for level in made(mipwright, file)] == [level.tolist() for level in plain], file.name


def test_data_is_never_converted(mipwright, folder):
    texels = noise(16, 16, opaque=True)
    for name in ("wall_orm", "wall"):
        save(folder / f"tiles/{name}.png", texels, icc_profile=icc(ADOBE, 1.8))
    assert np.array_equal(made(mipwright, "tiles/wall_orm.png")[0], texels)
    assert np.array_equal(made(mipwright, "tiles/wall.png", "--linear")[0], texels)
    x, y, _, _ = exported(mipwright, "--tiles", "tiles").cells["wall"]["rect"]
    assert np.array_equal(load(folder / "out/atlas_roughness.png")[y:y + 16, x:x + 16, 0], texels[..., 1])


def test_cicp_wins_over_the_other_chunks(mipwright, folder):
    save(folder / "a.png", flat((200, 80, 60, 255)), icc_profile=icc(ADOBE, 1.8))
    display_p3 = with_chunks(folder / "a.png", cICP=bytes([12, 13, 0, 1]))
    assert made(mipwright, display_p3)[0][0, 0, :3].tolist() == [216, 69, 50]


def test_an_hdr_curve_is_refused_by_name(mipwright, folder):
    with_chunks(save(folder / "pq.png", flat((9, 9, 9, 255))), cICP=bytes([9, 16, 0, 1]))
    mipwright.refuses("mips", "pq.png", "-o", "a.dds", saying=["pq.png", "not supported"])
    assert made(mipwright, "pq.png", "--ignore-profile")[0][0, 0, 0] == 9


@pytest.mark.parametrize("gamma", [1, 1.8])
def test_a_pngs_gamma_gives_its_light(mipwright, folder, gamma):
    with_chunks(save(folder / "tiles/a.png", flat((55, 55, 55, 255))), gAMA=struct.pack(">I", round(1e5 / gamma)))
    light = (55 / 255) ** gamma
    assert made(mipwright, "tiles/a.png", "--format", "rgba32f")[0][0, 0, 0] == pytest.approx(light, abs=0.001)
    save(folder / "tiles/b.png", flat((9, 9, 9, 255)))
    assert exported(mipwright, "--tiles", "tiles").texels("a")[0, 0, 0] == pytest.approx(to_coded(light) * 255, abs=0.6)


def test_a_ktx2s_descriptor_is_followed(mipwright, folder):
    texels = flat((200, 80, 60, 255))
    for primaries, transfer, light in ((10, 2, srgb_codes(to_light(texels[..., :3] / 255), P3)),
                                       (4, 3, srgb_codes((texels[..., :3] / 255) ** 2.4, BT2020))):
        save_ktx2(folder / "a.ktx2", texels, vulkan_format=43 if transfer == 2 else 37, primaries=primaries,
                  transfer=transfer)
        assert np.abs(made(mipwright, "a.ktx2")[0][..., :3] - light).max() < 1
        assert mipwright.json("info", "out.ktx2")["srgb"]


def test_an_exrs_chromaticities_are_followed(mipwright, folder):
    texels = np.full((4, 4, 4), (6.0, 4, 3, 1))
    top = made(mipwright, save_exr(folder / "a.exr", texels, chromaticities=BT2020 + D65))[0]
    assert top[..., :3] == pytest.approx(srgb_light(texels[..., :3], BT2020), rel=0.002)


def test_16_bits_of_srgb_reach_a_gpu_as_light(mipwright, folder):
    save_16_bit(folder / "a.png", np.full((4, 4, 4), (30000, 30000, 30000, 65535)))
    assert mipwright("mips", "a.png", "-o", "a.dds").stderr == ""
    assert mipwright.json("info", "a.dds")["mean"][0] == pytest.approx(to_light(30000 / 65535), abs=1e-4)


def test_srgb_that_is_asked_for_is_marked(mipwright, folder):
    mipwright("mips", save(folder / "a.png", noise(8, 8, opaque=True)), "-o", "a.dds", "--srgb", "--format", "bc1")
    mipwright("mips", "a.dds", "-o", "again.dds")
    assert Dds(folder / "a.dds").dxgi == Dds(folder / "again.dds").dxgi == 72


@pytest.mark.parametrize("name, options", [("a.jpg", {"quality": 100}), ("a.png", {}), ("a.webp", {"lossless": True}),
                                           ("a.tif", {})])
def test_every_orientation_comes_upright(mipwright, folder, name, options):
    texels = np.array([[255, 0], [170, 85], [40, 200]], np.uint8).repeat(8, 0).repeat(8, 1)
    for orientation in range(1, 9):
        plain = Image.fromarray(texels).convert("RGB")
        exif = plain.getexif()
        exif[0x0112] = orientation
        plain.save(folder / name, exif=exif, **options)
        expected = np.asarray(ImageOps.exif_transpose(Image.open(save(folder / "twin.png", texels, exif=exif))))
        top = made(mipwright, name)[0][..., 0]
        assert top.shape == expected.shape and np.abs(top - expected.astype(int)).max() <= 1, orientation


@pytest.mark.parametrize("corner", [(4, 4), (-3, 12)])
def test_an_exr_is_its_display_window(mipwright, folder, corner):
    texels = np.random.default_rng(0).random((8, 8, 4)).astype("f4")
    canvas = np.zeros((32, 32, 4), "f4")
    canvas[8 + corner[1]:16 + corner[1], 8 + corner[0]:16 + corner[0]] = texels
    assert np.array_equal(made(mipwright, save_exr(folder / "a.exr", texels, corner, (15, 15)))[0], canvas[8:24, 8:24])

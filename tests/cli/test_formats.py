import struct

import numpy as np
import pytest
from containers import PLAIN_FORMATS, ktx2_levels, save_ktx2
from pictures import load, magick, noise, png_bytes, save, scenery
from PIL import Image


def as_we_read(mipwright, name, *options):
    mipwright("mips", name, "-o", "read.ktx2", "--levels", 1, "--linear", "--keep-clear-colour", *options)
    return ktx2_levels(mipwright.folder / "read.ktx2")[0]


@pytest.mark.parametrize("name, mode, options", [
    *((f"a.{kind}", mode, {}) for kind in ("png", "tga", "bmp") for mode in ("L", "P", "RGB")),
    ("a.png", "1", {}), ("a.png", "LA", {}), ("a.png", "P", {"transparency": 3}), ("a.bmp", "1", {}),
    ("a.tga", "RGBA", {"rle": True}), ("a.tga", "LA", {"rle": True}), ("a.tga", "RGBA", {"orientation": 1}),
    ("misnamed.jpg", "RGBA", {"format": "png"}),
])
def test_lossless_formats_read_as_pillow_reads_them(mipwright, folder, name, mode, options):
    image = Image.fromarray(noise(13, 7))
    (image.convert("RGB").quantize(200) if mode == "P" else image.convert(mode)).save(folder / name, **options)
    assert np.array_equal(as_we_read(mipwright, name), load(folder / name))


@pytest.mark.parametrize("options", [{}, {"progressive": True}])
def test_jpeg_reads_as_pillow_reads_it(mipwright, folder, options):
    Image.fromarray(noise(40, 24)).convert("RGB").save(folder / "a.jpg", subsampling=0, **options)
    with open(folder / "a.jpg", "ab") as file:
        file.write(b"what a camera appends")
    assert np.abs(as_we_read(mipwright, "a.jpg").astype(int) - load(folder / "a.jpg")).max() <= 3


def test_a_tga_has_alpha_without_declaring_it_and_may_run_right_to_left(mipwright, folder):
    header = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 2, 1, 32, 0x10)
    (folder / "a.tga").write_bytes(header + bytes([1, 2, 3, 4, 5, 6, 7, 8]))
    assert as_we_read(mipwright, "a.tga").tolist() == [[[7, 6, 5, 8], [3, 2, 1, 4]]]


def bmp(width, height, bits, compression, after_header, rows, header_length=40):
    header = struct.pack("<IiiHHI20x", header_length, width, height, 1, bits, compression) + after_header
    return struct.pack("<2sI4xI", b"BM", 14 + len(header) + len(rows), 14 + len(header)) + header + rows


def test_a_bmp_with_a_56_byte_header_and_a_gap_before_its_rows(mipwright, folder):
    masks = struct.pack("<4I", 0xFF000000, 0xFF0000, 0xFF00, 0xFF)
    (folder / "a.bmp").write_bytes(bmp(1, 2, 32, 3, masks + b"gap", bytes([1, 2, 3, 4, 5, 6, 7, 8]), 56))
    assert as_we_read(mipwright, "a.bmp").tolist() == [[[8, 7, 6, 5]], [[4, 3, 2, 1]]]


@pytest.mark.parametrize("bits, compression, runs", [
    (8, 1, [0, 3, 1, 2, 3, 0, 1, 2, 0, 0, 0, 2, 2, 0, 2, 3, 0, 1]),
    (4, 2, [0, 3, 0x12, 0x30, 1, 0x20, 0, 0, 0, 2, 2, 0, 2, 0x33, 0, 1]),
])
def test_a_run_length_bmp(mipwright, folder, bits, compression, runs):
    palette = bytes(channel for index in range(4) for channel in (0, 0, 10 * index, 0))
    (folder / "a.bmp").write_bytes(bmp(4, 2, bits, compression, palette, bytes(runs)))
    assert as_we_read(mipwright, "a.bmp")[..., 0].tolist() == [[0, 0, 30, 30], [10, 20, 30, 20]]


@pytest.mark.parametrize("name, options", [
    *(("a.tif", options) for options in (
        "-compress none", "-compress lzw", "-compress zip -define tiff:tile-geometry=16x16", "-interlace plane",
        "-define tiff:endian=msb -compress rle", "-alpha off", "-alpha off -type palette", "-type grayscalealpha",
        "-alpha off -type grayscale", "-alpha off -type bilevel", "-depth 16", "-depth 16 -define tiff:endian=msb",
        "-depth 16 -alpha off -type grayscale", "-alpha off -colorspace cmyk")),
    ("a.webp", "-define webp:lossless=true"), ("a.webp", "-quality 80"), ("a.webp", "-alpha off"),
    ("a.psd", "-alpha off"), ("a.psd", "-alpha off -compress rle"), ("a.psd", "-alpha off -depth 16"),
    ("a.png", "-depth 16 -define png:bit-depth=16 -interlace png"), ("a.dds", "-define dds:compression=none"),
])
def test_what_imagemagick_writes_reads_as_it_reads_it(mipwright, folder, name, options):
    texels = scenery(37, 21)
    texels[..., 3] |= 1
    magick(save(folder / "source.png", texels), *options.split(), folder / name)
    raw = magick(f"{folder / name}[0]", "-colorspace", "srgb", "-depth", 16, "-endian", "lsb", "rgba:-")
    theirs = np.frombuffer(raw, "<u2")
    ours = as_we_read(mipwright, name, *(["--format", "rgba8"] if name == "a.dds" else []))
    assert ours.itemsize == (2 if "-depth 16" in options else 1)
    # ImageMagick keeps a palette, and what it makes of CMYK, in 16 bits.
    is_rounded = options.endswith(("palette", "cmyk"))
    assert np.abs(ours.ravel() / np.iinfo(ours.dtype).max - theirs / 65535).max() <= is_rounded / 255


def test_a_tiff_that_we_do_not_read_is_refused_by_name(mipwright, folder):
    magick(save(folder / "source.png", noise(5, 3, opaque=True)), "-alpha", "off", "-colorspace", "cmyk", "-depth", 16,
           folder / "a.tif")
    mipwright.refuses("info", "a.tif", saying=["a.tif", "CMYK", "not supported"])


@pytest.mark.parametrize("orientation", ["top-right", "bottom-left", "bottom-right"])
def test_a_tiff_is_turned_upright(mipwright, folder, orientation):
    magick(save(folder / "source.png", noise(5, 3)), "-orient", orientation, folder / "a.tif")
    magick(folder / "a.tif", "-auto-orient", folder / "upright.png")
    assert np.array_equal(as_we_read(mipwright, "a.tif"), load(folder / "upright.png"))


@pytest.mark.parametrize("name, options, tolerance", [
    ("a.tif", "-depth 32 -define quantum:format=floating-point -compress zip", 1e-6), ("a.hdr", "", 0.005),
])
def test_floats_that_imagemagick_writes(mipwright, folder, name, options, tolerance):
    texels = scenery(37, 21, opaque=True)
    magick(save(folder / "source.png", texels), "-alpha", "off", "-set", "colorspace", "rgb", *options.split(),
           folder / name)
    assert as_we_read(mipwright, name)[..., :3] == pytest.approx(texels[..., :3] / 255, abs=tolerance)


@pytest.mark.parametrize("name", ["r16f", "rgb16f", "rgba16f", "r32f", "rgb32f", "rgba32f"])
def test_an_exr_holds_floats_exactly(mipwright, folder, name):
    channels, kind, _ = PLAIN_FORMATS[name]
    texels = np.random.default_rng(2).normal(0, 100, (21, 37, len(channels))).astype(kind)
    mipwright("mips", save_ktx2(folder / "a.ktx2", texels, name), "-o", "out/", "--alpha-is-data")
    assert np.array_equal(as_we_read(mipwright, "out/a_mip0.exr"), texels)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (2, 9), (3, 2), (4, 4), (67, 19), (300, 202)])
def test_every_png_row_filter(mipwright, folder, mode, size):
    """Any bytes are valid filtered rows, and Pillow says what they mean."""
    rows = [row.tobytes() for row in noise(*size)[..., :len(mode)]]
    row_filters = np.random.default_rng(size).integers(0, 5, size[1])
    (folder / "a.png").write_bytes(png_bytes(*size, 8, 6 if mode == "RGBA" else 2, rows, row_filters))
    assert np.array_equal(as_we_read(mipwright, "a.png"), load(folder / "a.png"))

import json
import struct
import subprocess

import numpy as np
import pytest
from pictures import ktx2_levels, load, noise, save, save_16_bit
from PIL import Image


def as_we_read(mipwright, name):
    mipwright("mips", name, "-o", "read.ktx2", "--levels", 1)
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


READ_WITH_KTX_PARSE = """
import { readFileSync } from "node:fs";
import { read } from "ktx-parse";
const file = read(readFileSync(process.argv[1]));
const levels = file.levels.map((level) => Buffer.from(level.levelData).toString("hex"));
console.log(JSON.stringify({ ...file, levels }));
"""


@pytest.mark.parametrize("source, flag, vulkan_format, transfer", [
    ("a.png", "--srgb", 43, 2), ("a.png", "--linear", 37, 1), ("deep.png", "--linear", 91, 1),
])
def test_ktx_parse_reads_our_ktx2(mipwright, folder, root, source, flag, vulkan_format, transfer):
    save(folder / "a.png", noise(5, 3))
    save_16_bit(folder / "deep.png", noise(5, 3).astype(np.uint16) * 251)
    mipwright("mips", source, "-o", "a.ktx2", flag)
    node = subprocess.run(["node", "--input-type=module", "-e", READ_WITH_KTX_PARSE, folder / "a.ktx2"],
                          cwd=root / "tests", capture_output=True, text=True)
    assert node.returncode == 0, node.stderr
    file = json.loads(node.stdout)
    levels = ktx2_levels(folder / "a.ktx2")
    assert (file["vkFormat"], file["pixelWidth"], file["pixelHeight"], file["faceCount"]) == (vulkan_format, 5, 3, 1)
    assert file["supercompressionScheme"] == 0
    assert file["levels"] == [level.tobytes().hex() for level in levels]
    (descriptor,) = file["dataFormatDescriptor"]
    assert descriptor["transferFunction"] == transfer
    assert [sample["bitLength"] + 1 for sample in descriptor["samples"]] == [levels[0].itemsize * 8] * 4

    offsets = [struct.unpack_from("<Q", (folder / "a.ktx2").read_bytes(), 80 + 24 * level)[0] for level in range(3)]
    assert offsets == sorted(offsets, reverse=True)
    assert all(offset % (4 * levels[0].itemsize) == 0 for offset in offsets)


def test_a_ktx2_stored_bottom_up_is_read_upright(mipwright, folder):
    save(folder / "a.png", noise(4, 3))
    mipwright("mips", "a.png", "-o", "a.ktx2")
    (folder / "a.ktx2").write_bytes((folder / "a.ktx2").read_bytes().replace(b"orientation\0rd", b"orientation\0ru"))
    assert np.array_equal(as_we_read(mipwright, "a.ktx2"), noise(4, 3)[::-1])

"""Past a limit, or where a header promises too much, the refusal comes before any large allocation."""

import json
import struct
import zipfile

import pytest
from containers import save_dds, save_ktx2
from pictures import flat, exported, magick, noise, png_bytes, save

SIDE = 16384


def refused(mipwright, *arguments, saying):
    """Within 10 s and 3 GiB of address space, and without filling 300 MiB of it."""
    result, peak_mib = mipwright.run_confined(*arguments)
    assert result.returncode == 2 and all(words in result.stderr for words in saying), result.stderr
    assert peak_mib < 300


def patched(path, layout, offset, *values):
    data = bytearray(path.read_bytes())
    struct.pack_into(layout, data, offset, *values)
    return bytes(data)


def tiff(compression, samples=4, tile=None):
    tags = {256: 16 if tile else SIDE, 257: 16 if tile else SIDE, 258: 32, 259: compression, 262: 2,
            277: samples, 339: 3,
            **({322: tile, 323: tile, 324: 8, 325: 64} if tile else {273: 8, 278: SIDE, 279: 64})}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in sorted(tags.items()))
    return b"II*\0" + struct.pack("<I64xH", 72, len(tags)) + entries + bytes(4)


def exr(mipwright, folder, side):
    mipwright("mips", save(folder / "small.png", noise(4, 4)), "-o", "small.exr", "--format", "rgba32f")
    path = folder / "small_mip0.exr"
    return patched(path, "<2i", path.read_bytes().index(b"dataWindow") + 29, side - 1, side - 1) + bytes(9000)


def ktx2(folder, scheme, layers=0):
    path = save_ktx2(folder / "small.ktx2", noise(4, 4), "rgba32f", scheme=scheme)
    path.write_bytes(patched(path, "<Q", 96, SIDE * SIDE * 16 * max(layers, 1)))
    return patched(path, "<4I", 20, SIDE, SIDE, 0, layers)


def test_a_header_that_promises_more_than_its_file_holds(mipwright, folder):
    magick(save(folder / "small.png", noise(8, 8)), "-alpha", "off", folder / "small.jpg")
    frame = (folder / "small.jpg").read_bytes().index(b"\xff\xc0")
    files = {
        "8.png": png_bytes(SIDE, SIDE, 8, 6, [bytes(100)]),
        "16.png": png_bytes(SIDE, SIDE, 16, 6, [bytes(100)]),
        "a.jpg": patched(folder / "small.jpg", ">2H", frame + 5, SIDE, SIDE),
        "plain.tga": struct.pack("<3B5x4H2B99x", 0, 0, 2, 0, 0, SIDE, SIDE, 32, 8),
        "runs.tga": struct.pack("<3B5x4H2B99x", 0, 0, 10, 0, 0, SIDE, SIDE, 32, 8),
        "plain.bmp": struct.pack("<2sI4xIIiiHH99x", b"BM", 54, 54, 40, SIDE, SIDE, 1, 24),
        "runs.bmp": struct.pack("<2sI4xIIiiHHI20x2B", b"BM", 54, 54, 40, SIDE, SIDE, 1, 8, 1, 0, 1),
        "a.psd": struct.pack(">4sH6xH2I2H12xH", b"8BPS", 1, 4, SIDE, SIDE, 16, 3, 1) + bytes(8 * SIDE),
        "a.hdr": f"#?RADIANCE\n\n-Y {SIDE} +X {SIDE}\n".encode() + bytes(100),
        "a.exr": exr(mipwright, folder, SIDE),
        "a.dds": save_dds(folder / "a.dds", SIDE, SIDE, bytes(100), dxgi=2).read_bytes(),
        **{f"{scheme}.ktx2": ktx2(folder, scheme) for scheme in (0, 2, 3)},
        **{f"{scheme}.tif": tiff(scheme) for scheme in (1, 5, 8, 32773)},
        "tile.tif": tiff(8, tile=SIDE),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
        refused(mipwright, "mips", name, "-o", "out.dds", saying=[name, "cut off"])


def test_an_image_past_a_limit(mipwright, folder):
    files = {
        "side.exr": (exr(mipwright, folder, 1 << 29), "limit of 16384"),
        "side.dds": (save_dds(folder / "a.dds", SIDE + 1, 1, bytes(1 << 17)).read_bytes(), "limit of 16384"),
        "layers.dds": (save_dds(folder / "a.dds", 1, 1, bytes(1 << 14), elements=2049).read_bytes(), "limit of 2048"),
        "layers.ktx2": (ktx2(folder, 0, layers=1 << 20), "limit of 2048"),
        "texels.ktx2": (ktx2(folder, 2, layers=3), "limit of 8.0 GiB"),
        "texels.tif": (tiff(8, samples=1000), "limit of 8.0 GiB"),
    }
    for name, (data, limit) in files.items():
        (folder / name).write_bytes(data)
        refused(mipwright, "info", name, saying=[name, limit])


@pytest.mark.parametrize("command, name, size, limit", [
    ("info", "a.png", 9 << 30, "8.0 GiB"), ("atlas sync", "a.mipwright", 4 << 30, "256.0 MiB"),
    ("atlas new -o a.mipwright --tileset", "a.tsx", 4 << 30, "256.0 MiB"),
])
def test_a_file_past_the_limit_of_bytes(mipwright, folder, command, name, size, limit):
    with open(folder / name, "wb") as sparse:
        sparse.truncate(size)
    refused(mipwright, *command.split(), name, saying=[name, f"limit of {limit}"])
    (folder / name).unlink()


def test_an_atlas_past_a_limit(mipwright, folder):
    save(folder / "tiles/a.png", noise(513, 512))
    new = ["atlas", "new", "-o", "a.mipwright"]
    refused(mipwright, *new, "--sheet", "tiles/a.png", "--cell", "1x1", saying=["a.png", "holds 262144"])
    refused(mipwright, *new, "--sheet", "tiles/a.png", "--cell", "8x8", "--gutter", 65,
            saying=["a.png", "no level can use a gutter of 65", "at most 64"])
    for number in range(30):
        save(folder / f"large/{number}.png", flat(9, 512, 512))
    refused(mipwright, *new, "--tiles", "large", "--gutter", 4096, saying=["large", "texels, over the limit"])
    save(folder / "strip/water_animated.png", noise(1, 4097))
    refused(mipwright, *new, "--tiles", "strip", saying=["water_animated.png", "limit of 4096 frames"])
    (folder / "tiles/a.png.mcmeta").write_text('{"animation": {"width": 1, "height": 1}}')
    refused(mipwright, *new, "--tiles", "tiles", saying=["a.png.mcmeta", "limit of 4096 frames"])

    mipwright(*new, "--tiles", "large")
    project = json.loads((folder / "a.mipwright").read_text())
    cell = project["cells"][0]
    for change, limit in [({"instances": [[0] * 5] * (2 ** 20 + 1)}, "limit of 1048576 entries"),
                          ({"cells": [0] * (2 ** 18 + 1)}, "limit of 262144 cells"),
                          ({"cells": [{**cell, "id": str(n), "gone": True, "rect": [0, 0, SIDE, SIDE]}
                                      for n in range(9)]},
                           "texels, over the limit")]:
        (folder / "a.mipwright").write_text(json.dumps(project | {"blocks": []} | change))
        refused(mipwright, "export", "a.mipwright", "-o", "out", saying=["a.mipwright", limit])


@pytest.mark.parametrize("stated, saying", [(2 ** 28 + 1, "more than 256.0 MiB"), (2 ** 28, "promises more")])
def test_a_zip_that_promises_too_much(mipwright, folder, stated, saying):
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as pack:
        pack.writestr("assets/minecraft/textures/block/a.png", bytes(100))
        pack.filelist[0].file_size = stated
    refused(mipwright, "atlas", "new", "-o", "a.mipwright", "--pack", "a.zip", saying=["a.zip", saying])


@pytest.mark.parametrize("name, options", [
    ("a.png", ""), ("a.tif", "-compress lzw"), ("a.tif", "-compress zip"), ("a.tif", "-compress rle"),
    ("a.psd", "-compress rle"), ("a.jpg", "-quality 1"), ("a.bmp", "-type palette -compress rle"),
])
def test_an_image_that_shrinks_as_far_as_its_format_allows_is_still_read(mipwright, folder, name, options):
    magick("-size", "4200x4200", "xc:black", "-depth", 8, "-type", "truecolor", "-define", "png:color-type=2",
           *options.split(), folder / name)
    assert json.loads(mipwright("info", name, "--json").stdout)["width"] == 4200


def test_a_project_a_tileset_and_a_zip_cut_off_anywhere(mipwright, folder):
    tile = save(folder / "tiles/a.png", noise(4, 4))
    exported(mipwright, "--tiles", "tiles")
    (folder / "a.tsx").write_text(
        '<?xml version="1.0"?>\n<tileset><tile id="0"><image source="tiles/a.png"/></tile></tileset>')
    with zipfile.ZipFile(folder / "a.zip", "w") as pack:
        pack.write(tile, "assets/minecraft/textures/block/a.png")
    for name, command in {"world.mipwright": "atlas sync", "a.tsx": "atlas new --force -o a.mipwright --tileset",
                          "a.zip": "atlas new --force -o a.mipwright --pack"}.items():
        mipwright(*command.split(), name)
        whole = (folder / name).read_bytes().rstrip(b"\n")
        for length in [*range(1, len(whole), len(whole) // 25), len(whole) - 1]:
            (folder / name).write_bytes(whole[:length])
            mipwright.refuses(*command.split(), name, saying=[name])

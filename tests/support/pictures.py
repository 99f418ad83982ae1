"""Makes and reads images with Pillow, NumPy, ImageMagick and the specifications, never with our own code."""

import itertools
import json
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import jsonschema
import numpy as np
from containers import ktx2_levels
from PIL import Image

SCHEMA_FILE = Path(__file__).parents[2] / "docs/blocks.schema.json"
SCHEMA = jsonschema.Draft202012Validator(json.loads(SCHEMA_FILE.read_text()))


def noise(width, height, seed=0, opaque=False):
    texels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), dtype=np.uint8)
    if opaque:
        texels[..., 3] = 255
    return texels


def scenery(width, height, opaque=False):
    """Soft colours under a shared grain, as a photograph has."""
    colours = Image.merge("RGBA", [Image.fromarray(noise(4, 4, seed)[..., 0]).resize((width, height), Image.BICUBIC)
                                   for seed in range(4)])
    texels = np.asarray(colours) * 0.85
    texels[..., :3] += noise(width, height)[..., :1] * 0.1
    if opaque:
        texels[..., 3] = 255
    return texels.astype(np.uint8)


def moire_patterns():
    y, x = np.mgrid[:256, :256]
    masks = {"checker": (x // 8 + y // 8) % 2 == 0, "grid": (x % 16 < 2) | (y % 16 < 2), "stripes": x // 4 % 2 == 0}
    return {name: np.where(mask[..., None], 255, (0, 0, 0, 255)).astype(np.uint8) for name, mask in masks.items()}


def flat(colour, width=16, height=16):
    return np.full((height, width, 4), colour, dtype=np.uint8)


def columns(*colours, side=16):
    return np.tile(np.array(colours, np.uint8), (side, side // len(colours), 1))


def coded_normals(vectors):
    codes = np.round((vectors / np.linalg.norm(vectors, axis=-1, keepdims=True) + 1) * 127.5)
    return np.concatenate([codes, np.full_like(codes[..., :1], 255)], axis=-1).astype(np.uint8)


def bumps(size, slope, seed=0):
    vectors = np.random.default_rng(seed).normal(0, slope, (size, size, 3))
    vectors[..., 2] = 1
    return coded_normals(vectors)


def disc(colour, side=16, radius=5):
    """On clear black."""
    y, x = np.mgrid[:side, :side] + 0.5 - side / 2
    return np.where((np.hypot(x, y) < radius)[..., None], colour, 0).astype(np.uint8)


def letter_f():
    """White on black, on whole compressed blocks."""
    ink = np.array([[1, 1, 1, 0], [1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 0, 0]]).repeat(4, 0).repeat(4, 1)
    return np.where(ink[..., None], 255, (0, 0, 0, 255)).astype(np.uint8)


def save(path, texels, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(texels[..., :3] if path.suffix == ".jpg" else texels).save(path, **options)
    return path


def load(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def magick(*arguments):
    return subprocess.run(["convert", *map(str, arguments)], capture_output=True, check=True).stdout


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def with_chunks(path, **chunks):
    """Puts them after a PNG's header."""
    data = path.read_bytes()
    path.write_bytes(data[:33] + b"".join(chunk(kind.encode(), body) for kind, body in chunks.items()) + data[33:])
    return path


def png_bytes(width, height, depth, colour_type, rows, row_filters=(0,)):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    data = zlib.compress(b"".join(bytes([kind]) + row for kind, row in zip(itertools.cycle(row_filters), rows)))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def save_16_bit(path, texels):
    rows = [row.astype(">u2").tobytes() for row in texels]
    path.write_bytes(png_bytes(texels.shape[1], texels.shape[0], 16, 6, rows))


def psnr(one, other):
    return 10 * np.log10(255 ** 2 / np.mean((one.astype(float) - other) ** 2))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Export:
    def __init__(self, folder):
        self.table = json.loads((folder / "blocks.json").read_text(encoding="utf-8"))
        self.page = load(folder / self.table["pages"][0]["image"])
        self.texture = folder / self.table["pages"][0]["texture"]
        self.cells = {cell["name"]: cell for cell in self.table["cells"]}
        self.blocks = {block["name"]: block for block in self.table["blocks"]}

    @property
    def levels(self):
        return ktx2_levels(self.texture)

    def texels(self, cell, level=0):
        x, y, width, height = (edge >> level for edge in self.cells[cell]["rect"])
        return (self.levels[level] if level else self.page)[y:y + height, x:x + width]

    def faces(self, block):
        return {face: self.table["cells"][index]["name"] for face, index in self.blocks[block]["faces"].items()}

    def frames(self, cell):
        names = [self.table["cells"][index]["name"] for index in self.cells[cell]["frames"]]
        return list(zip(names, self.cells[cell]["durations_ms"], strict=True))

    def ids(self):
        return {name: block["id"] for name, block in self.blocks.items()}


def made(mipwright, *arguments):
    mipwright("mips", *arguments, "-o", "out.ktx2")
    return ktx2_levels(mipwright.folder / "out.ktx2")


def exported(mipwright, *source, options=()):
    mipwright("atlas", "new", "-o", "world.mipwright", "--force", *source)
    shutil.rmtree(mipwright.folder / "out", ignore_errors=True)
    mipwright("export", "world.mipwright", "-o", "out", *options)
    return Export(mipwright.folder / "out")

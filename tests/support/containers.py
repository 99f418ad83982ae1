"""Writes and reads KTX2, DDS and EXR by their specifications, so that any pixel format can go in and come out."""

import struct

import numpy as np

# Each has its channels, its NumPy type and its Vulkan format.
PLAIN_FORMATS = {
    "rgba8": ("rgba", "u1", 37), "bgra8": ("bgra", "u1", 44), "r8": ("r", "u1", 9), "rg8": ("rg", "u1", 16),
    "a8": ("a", "u1", 1000470001), "r16": ("r", "u2", 70), "rgba16": ("rgba", "u2", 91), "r16f": ("r", "f2", 76),
    "rgb16f": ("rgb", "f2", 90), "rgba16f": ("rgba", "f2", 97), "r32f": ("r", "f4", 100), "rgb32f": ("rgb", "f4", 106),
    "rgba32f": ("rgba", "f4", 109),
}
SRGB_TWINS = {43: 37, 50: 44, 15: 9, 22: 16}


def save_ktx2(path, texels, name=None, vulkan_format=None, scheme=0, depth=0, primaries=1, transfer=None):
    """One level of texels that are in the format's own order and type."""
    data = texels.tobytes()
    transfer = transfer or (2 if vulkan_format in SRGB_TWINS else 1)
    descriptor = struct.pack("<3I4B12x", 28, 0, 24 << 16 | 2, 1, primaries, transfer, 0)
    header = struct.pack("<9I4I2Q3Q", PLAIN_FORMATS[name][2] if name else vulkan_format, texels.itemsize,
                         texels.shape[1], texels.shape[0], depth, 0, 1, 1, scheme, 104, 28, 0, 0, 0, 0,
                         144, len(data), len(data))
    path.write_bytes((b"\xabKTX 20\xbb\r\n\x1a\n" + header + descriptor).ljust(144, b"\0") + data)
    return path


def ktx2_offsets(path):
    data = path.read_bytes()
    return [struct.unpack_from("<2Q", data, 80 + 24 * level) for level in range(struct.unpack_from("<I", data, 40)[0])]


def ktx2_levels(path):
    """The layers of an array come one below another."""
    data = path.read_bytes()
    code, _, width = struct.unpack_from("<3I", data, 12)
    ((channels, kind, _),) = (row for row in PLAIN_FORMATS.values() if row[2] == SRGB_TWINS.get(code, code))
    return [np.frombuffer(data[offset:offset + length], kind).reshape(-1, max(1, width >> level), len(channels))
            for level, (offset, length) in enumerate(ktx2_offsets(path))]


def save_dds(path, width, height, data, four_cc=b"DX10", dxgi=28, levels=1, elements=1, cube=False, dimension=3,
             alpha_mode=0):
    """With neither a pitch nor a linear size, as some programs write it."""
    header = struct.pack("<4s7I44x2I4s20x5I", b"DDS ", 124, 0x1007, height, width, 0, 0, levels, 32, 4, four_cc,
                         0x1000, 0xFE00 if cube else 0, 0, 0, 0)
    if four_cc == b"DX10":
        header += struct.pack("<5I", dxgi, dimension, 4 if cube else 0, elements, alpha_mode)
    path.write_bytes(header + data)
    return path


def save_exr(path, texels, corner=(0, 0), display=None, chromaticities=None):
    """RGBA floats in plain scan lines. They start at `corner`, and `display` is the last column and row shown."""
    def attribute(name, kind, value):
        return name + b"\0" + kind + b"\0" + struct.pack("<I", len(value)) + value

    height, width = texels.shape[:2]
    window = (*corner, corner[0] + width - 1, corner[1] + height - 1)
    channels = b"".join(struct.pack("<2s4i", name, 2, 0, 1, 1) for name in (b"A", b"B", b"G", b"R")) + b"\0"
    header = struct.pack("<2I", 20000630, 2) + b"".join([
        attribute(b"channels", b"chlist", channels),
        attribute(b"compression", b"compression", b"\0"),
        attribute(b"dataWindow", b"box2i", struct.pack("<4i", *window)),
        attribute(b"displayWindow", b"box2i", struct.pack("<4i", *((0, 0, *display) if display else window))),
        attribute(b"lineOrder", b"lineOrder", b"\0"),
        attribute(b"chromaticities", b"chromaticities", struct.pack("<8f", *chromaticities)) if chromaticities else b"",
    ]) + b"\0"
    lines = [struct.pack("<2i", corner[1] + y, 16 * width) + row[:, ::-1].T.astype("<f4").tobytes()
             for y, row in enumerate(texels)]
    offsets = len(header) + 8 * height + len(lines[0]) * np.arange(height)
    path.write_bytes(header + offsets.astype("<u8").tobytes() + b"".join(lines))
    return path


class Dds:
    def __init__(self, path):
        data = path.read_bytes()
        self.flags, self.height, self.width, self.linear_size, _, self.levels = struct.unpack_from("<6I", data, 8)
        self.four_cc = data[84:88]
        is_dx10 = self.four_cc == b"DX10"
        self.dxgi, _, self.kind, self.elements, self.alpha_mode = struct.unpack_from("<5I", data, 128) if is_dx10 \
            else [None] * 5
        self.data = data[148 if is_dx10 else 128:]

"""Fine, regular patterns of high contrast, which is what provokes moire."""

import math

from PIL import Image

from .paint import Colour, cleared, colours, picture, shade, speck

SIDE = 256

INK, PAPER = colours("000000 ffffff")


def checker(x: int, y: int) -> Colour:
    return PAPER if (x // 16 + y // 16) % 2 == 0 else INK


def pinstripes(x: int, y: int) -> Colour:
    navy, chalk, red = colours("16233f e9edf5 d9483b")
    if x % 64 < 2 or y % 64 < 2:
        return red
    return chalk if x % 8 < 2 else navy


def brick_wall(x: int, y: int) -> Colour:
    along = (x + y // 16 % 2 * 16) % SIDE
    if y % 16 >= 14 or along % 32 >= 30:
        return colours("e8dfcf")[0]
    tone = 0.7 * speck(along // 32, y // 16, 1) + 0.3 * speck(x // 2, y // 2, 2)
    return shade(colours("5f2a22 74322a 8a3c2e 9e4834 b3593e"), tone)


def chain_link(x: int, y: int) -> Colour:
    steel = colours("eef2f6 b4bcc7 7d8795")
    across_wire = min((x + y) % 32, (x - y) % 32)
    return steel[across_wire] if across_wire < len(steel) else cleared(steel[1])


def rings(x: int, y: int) -> Colour:
    """A zone plate: the rings get finer outwards, so each level loses the outermost."""
    phase = ((x - SIDE / 2) ** 2 + (y - SIDE / 2) ** 2) * math.pi / (1.5 * SIDE)
    return PAPER if math.cos(phase) > 1e-6 else INK


def draw_all() -> dict[str, Image.Image]:
    return {paint.__name__: picture(SIDE, paint) for paint in (brick_wall, checker, pinstripes, chain_link, rings)}

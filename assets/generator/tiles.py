"""The block tiles: pixel art that tiles without seams."""

import math

from PIL import Image

from .paint import Colour, Painter, cleared, cloud, colours, picture, shade, speck

SIDE = 16

GRASS = colours("4f9a3f 5caa45 69b84c 7bc655 92d466")
DIRT = colours("64432e 745036 855d3f 966c49 a67d57")
STONE = colours("666d7c 757c8a 848b98 949aa6 a6abb5")
SAND = colours("d2b97f dec78e e8d39c f0dfae")
SNOW = colours("cfdff0 dfeaf6 edf4fb fbfdff")
WOOD = colours("80552f a6733f b9854b c99759 d8a96b")
BARK = colours("3f2b1f 523826 66472e 7a5738")
BASALT = colours("30343f 3d424f 4b5160 5c6374 707889")


def grain(x: int, y: int, seed: int) -> float:
    return 0.6 * cloud(x / 4, y / 4, SIDE // 4, seed) + 0.4 * speck(x, y, seed + 1)


def mottled(ramp: list[Colour], seed: int) -> Painter:
    return lambda x, y: shade(ramp, (grain(x, y, seed) - 0.5) * 1.5 + 0.5)


def meadow_side(x: int, y: int) -> Colour:
    fringe = 3 + int(speck(x // 2, 0, 5) * 2 + speck(x, 0, 6) * 2)
    if y < fringe:
        return GRASS[0] if y == fringe - 1 else mottled(GRASS, 1)(x, y)
    return DIRT[0] if y == fringe else mottled(DIRT, 3)(x, y)


def stone(x: int, y: int) -> Colour:
    return shade(STONE, 0.75 * cloud(x / 8, y / 2, 2, 7) + 0.15 * speck(x // 2, y, 8) + 0.3 * grain(x, y, 9) - 0.1)


def ore(x: int, y: int) -> Colour:
    gold = colours("a8701c f0b62e ffe98a")
    for left, top in ((2, 3), (10, 2), (6, 8), (12, 10), (2, 12)):
        across, down = x - left, y - top
        if 0 <= across < 3 and 0 <= down < 2:
            return gold[2 if across + down == 0 else 1 if across + down < 3 else 0]
    return stone(x, y)


def cobbles(x: int, y: int) -> Colour:
    stones = []
    for row in range(-1, 4):
        for column in range(-1, 4):
            centre_x = (column + 0.2 + 0.6 * speck(column % 3, row % 3, 11)) * SIDE / 3
            centre_y = (row + 0.2 + 0.6 * speck(column % 3, row % 3, 12)) * SIDE / 3
            stones.append((math.hypot(x - centre_x, y - centre_y), y - centre_y, speck(column % 3, row % 3, 13)))
    (near, below_centre, tone), (next_near, _, _) = sorted(stones)[:2]
    return BASALT[3] if next_near - near < 0.9 else shade(STONE, 0.45 + 0.4 * tone - 0.1 * below_centre)


def masonry(ramp: list[Colour], mortar: Colour, width: int, seed: int) -> Painter:
    def paint(x: int, y: int) -> Colour:
        along = (x + y // 4 % 2 * width // 2) % SIDE
        if y % 4 == 3 or along % width == width - 1:
            return mortar
        tone = 0.5 * speck(along // width, y // 4, seed) + 0.25 * speck(x // 3, y, seed + 1)
        return shade(ramp, tone + (0.3 if y % 4 == 0 else 0.05))

    return paint


def roof(x: int, y: int) -> Colour:
    ramp = colours("7e2f2a a33f32 bf513a d56847 e6845a")
    along = (x + y // 4 % 2 * 2) % SIDE
    if y % 4 == 3 or (along % 4 == 0 and y % 4 > 0):
        return ramp[1 if y % 4 < 3 or along % 4 == 2 else 0]
    return shade(ramp, 0.4 + 0.12 * (y % 4) + 0.3 * speck(along // 4, y // 4, 21))


def from_edge(x: int, y: int) -> int:
    return min(x, y, SIDE - 1 - x, SIDE - 1 - y)


def plaster(x: int, y: int) -> Colour:
    return mottled(colours("e2d5ba ece1c9 f4ecd9"), 23)(x, y) if from_edge(x, y) > 0 else WOOD[1]


def bark(x: int, y: int) -> Colour:
    return shade(BARK, 0.55 * speck(x, 0, 25) + 0.5 * speck(x, (y + 3 * x) % SIDE // 4, 26))


def rings(x: int, y: int) -> Colour:
    if from_edge(x, y) == 0:
        return bark(x, y)
    return WOOD[2 if int(math.hypot(x - 7.5, y - 7.5)) % 3 == 0 else 4]


def foliage(ramp: list[Colour], seed: int) -> Painter:
    def paint(x: int, y: int) -> Colour:
        tone = 0.65 * cloud(x / 2, y / 2, SIDE // 2, seed) + 0.35 * speck(x, y, seed + 1)
        return cleared(ramp[1]) if tone < 0.33 else shade(ramp, (tone - 0.3) * 2)

    return paint


def water(x: int, y: int) -> Colour:
    ripple = math.sin((y + 1.5 * math.sin(x * math.tau / SIDE)) * math.tau / 8)
    return shade(colours("1470bd 1a7dc9 238cd3 5cb8e8", 228), 0.32 + 0.22 * ripple + 0.3 * speck(x // 3, y, 31))


def glass(x: int, y: int) -> Colour:
    pane = colours("bfe6f5")[0]
    if from_edge(x, y) == 0 or 7 in (x, y) or 8 in (x, y):
        return WOOD[0]
    return pane if x % 8 + y % 8 in (5, 6) else cleared(pane)


def crate(x: int, y: int) -> Colour:
    if from_edge(x, y) in (0, 2) and abs(x - y) > 1:
        return WOOD[0]
    return WOOD[4] if from_edge(x, y) < 2 or abs(x - y) <= 1 else WOOD[1 if x % 3 == 0 else 2]


def lantern(x: int, y: int) -> Colour:
    if from_edge(x, y) < 2 or x in (7, 8):
        return BASALT[1 if from_edge(x, y) == 0 else 2]
    return shade(colours("fff6c4 ffe27a ffc247 f59a2f"), math.hypot(x - 7.5, y - 7.5) / 8)


def basalt_side(x: int, y: int) -> Colour:
    return shade(BASALT, 0.15 + 0.4 * speck(x // 2, 0, 35) + 0.3 * speck(x // 2, y // 5, 36) + (0.2 if x == 0 else 0))


def draw_all() -> dict[str, Image.Image]:
    painters: dict[str, Painter] = {
        "basalt_side": basalt_side,
        "basalt_top": mottled(BASALT[2:] + STONE[2:3], 37),
        "blossom": foliage(colours("c9648f e283a8 f2a3c0 fbc6d8 fff0f4"), 41),
        "bricks": masonry(colours("8e4436 a3513e b86149 ca7558"), colours("c9bca8")[0], 8, 15),
        "cobbles": cobbles,
        "crate": crate,
        "dirt": mottled(DIRT, 3),
        "glass": glass,
        "gold_ore": ore,
        "grass_side": meadow_side,
        "grass_top": mottled(GRASS, 1),
        "lantern": lantern,
        "leaves": foliage(colours("1f6138 2a7840 3a9048 52a851 72bf5e"), 27),
        "log_side": bark,
        "log_top": rings,
        "planks": masonry(WOOD[1:], WOOD[0], SIDE, 17),
        "plaster": plaster,
        "roof": roof,
        "sand": mottled(SAND, 19),
        "snow": mottled(SNOW, 39),
        "stone": stone,
        "water": water,
    }
    return {name: picture(SIDE, painter) for name, painter in painters.items()}

"""The sample's grid: an island with a peak, a cottage, trees and a jetty."""

import math

from .paint import cloud, speck

Place = tuple[int, int, int]
World = dict[Place, tuple[str, int]]  # A block's name and its orientation.

RADIUS = 14
SEA_LEVEL = 1
MEADOW_LEVEL = 2
TOP_TO_EAST = 16


def height_at(x: int, z: int) -> int:
    shore = 11.3 + 3 * (cloud(x / 5 + 9, z / 5 + 9, 64, 1) - 0.5) - math.hypot(x + 1, z + 1.5)
    if shore < 1.3:
        return SEA_LEVEL if shore > 0 else 0
    peak = 9.5 - 1.5 * math.hypot(x + 4.5, z + 6) + 2.2 * (cloud(x / 2 + 9, z / 2 + 9, 64, 2) - 0.5)
    return MEADOW_LEVEL + max(0, int(min(peak, 2.2 * shore)))


def ground_block(x: int, y: int, z: int, height: int) -> str:
    if height <= SEA_LEVEL:
        return "sand"
    if height >= 5:
        return "snow" if y >= 8 else "gold_ore" if speck(x + 31 * y, z, 3) > 0.88 else "stone"
    return "grass" if y == height else "dirt"


def fill(world: World, low: Place, high: Place, block: str, orientation: int = 0) -> None:
    for x in range(low[0], high[0] + 1):
        for y in range(low[1], high[1] + 1):
            for z in range(low[2], high[2] + 1):
                world[x, y, z] = (block, orientation)


def add_terrain(world: World) -> None:
    for x in range(-RADIUS, RADIUS + 1):
        for z in range(-RADIUS, RADIUS + 1):
            if math.hypot(x, z) <= RADIUS + 0.4:
                height = height_at(x, z)
                for y in range(max(height, SEA_LEVEL) + 1):
                    world[x, y, z] = (ground_block(x, y, z, height) if y <= height else "water", 0)


def add_tree(world: World, x: int, z: int, trunk: int, crown: str) -> None:
    top = height_at(x, z) + trunk
    for across in range(-2, 3):
        for up in range(0, 3):
            for along in range(-2, 3):
                if across**2 + 1.6 * (up - 0.45) ** 2 + along**2 < 5.4:
                    world.setdefault((x + across, top + up, z + along), (crown, 0))
    fill(world, (x, top - trunk + 1, z), (x, top, z), "log")


def add_cottage(world: World) -> None:
    floor = MEADOW_LEVEL + 1
    fill(world, (1, floor, -3), (5, floor, 1), "bricks")
    fill(world, (1, floor + 1, -3), (5, floor + 2, 1), "plaster")
    for x in (1, 5):
        for z in (-3, 1):
            fill(world, (x, floor, z), (x, floor + 2, z), "log")
    for step in range(3):
        fill(world, (1 + step, floor + 3 + step, -3), (5 - step, floor + 3 + step, 1), "planks")
    for step in range(4):
        for x in (step, 6 - step):
            fill(world, (x, floor + 3 + step, -4), (x, floor + 3 + step, 1), "roof")
    fill(world, (5, floor + 4, -2), (5, floor + 7, -2), "cobbles")
    fill(world, (3, floor, 1), (3, floor + 1, 1), "planks")
    for window in ((5, floor + 1, -1), (3, floor + 3, 1)):
        world[window] = ("glass", 0)
        world[window[0] - (window[0] == 5), window[1], window[2] - (window[2] == 1)] = ("lantern", 0)
    fill(world, (6, floor, 2), (6, floor, 2), "crate")
    fill(world, (-1, floor, 2), (0, floor, 2), "log", TOP_TO_EAST)


def add_path_and_jetty(world: World) -> None:
    for z in range(2, 13):
        on_land = height_at(3, z) >= MEADOW_LEVEL
        fill(world, (3, MEADOW_LEVEL, z), (3 if on_land else 4, MEADOW_LEVEL, z), "cobbles" if on_land else "planks")
    fill(world, (5, SEA_LEVEL, 12), (5, MEADOW_LEVEL + 1, 12), "log")
    world[5, MEADOW_LEVEL + 2, 12] = ("lantern", 0)
    world[3, MEADOW_LEVEL + 1, 12] = ("crate", 0)


def build() -> World:
    world: World = {}
    add_terrain(world)
    add_cottage(world)
    add_path_and_jetty(world)
    for x, z, trunk, crown in ((-6, 4, 4, "blossom"), (-9, -1, 4, "leaves"), (4, -8, 5, "leaves")):
        add_tree(world, x, z, trunk, crown)
    for x, z, top in ((11, -2, 4), (11, -3, 5), (12, -3, 3), (11, -1, 2), (12, -2, 2), (10, -4, 3), (11, -4, 4)):
        fill(world, (x, SEA_LEVEL + 1, z), (x, top, z), "basalt")
        world[x, SEA_LEVEL, z] = ("stone", 0)
    return world

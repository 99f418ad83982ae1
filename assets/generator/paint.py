"""Noise and colour helpers. Noise is a hash of position, so every run draws the same texels."""

import math
from typing import Callable

from PIL import Image

Colour = tuple[int, int, int, int]
Painter = Callable[[int, int], Colour]

CLEAR_ALPHA = 0


def colours(text: str, alpha: int = 255) -> list[Colour]:
    return [(int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16), alpha) for code in text.split()]


def cleared(colour: Colour) -> Colour:
    return (colour[0], colour[1], colour[2], CLEAR_ALPHA)


def shade(ramp: list[Colour], value: float) -> Colour:
    return ramp[max(0, min(len(ramp) - 1, int(value * len(ramp))))]


def speck(x: int, y: int, seed: int) -> float:
    """White noise from 0 to 1."""
    state = (x * 73856093 ^ y * 19349663 ^ seed * 83492791) & 0xFFFFFFFF
    for _ in range(2):
        state = ((state ^ state >> 15) * 0x2C1B3C6D + 0x9E3779B9) & 0xFFFFFFFF
    return (state ^ state >> 13) % 65536 / 65536


def cloud(x: float, y: float, period: int, seed: int) -> float:
    """Smooth noise from 0 to 1 that repeats after `period` units."""
    left, top = math.floor(x), math.floor(y)
    across, down = ((t * t * (3 - 2 * t)) for t in (x - left, y - top))

    def row(at: int) -> float:
        first, second = (speck(column % period, at % period, seed) for column in (left, left + 1))
        return first + (second - first) * across

    return row(top) + (row(top + 1) - row(top)) * down


def picture(side: int, painter: Painter) -> Image.Image:
    texels = bytes(channel for y in range(side) for x in range(side) for channel in painter(x, y))
    return Image.frombytes("RGBA", (side, side), texels)

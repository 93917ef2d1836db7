"""Textures in Quake's palette, and daylight."""

import math
import struct
from collections.abc import Callable
from random import Random

from scenes.bsp_file import Lighting, Lightmap
from scenes.bsp_tree import Face

GREY, BROWN, SLATE, OLIVE, RUST, SAND, TAN, PINE = 0, 1, 2, 3, 6, 7, 10, 11  # rows of the palette
FIRST_FALLING_ROW = 8  # later rows run from light to dark
LAMPLIGHT = 238  # a fullbright colour
SUNLIGHT = ((110, 55), (90, 70), (100, 45))  # for each axis, on faces that look along it and against it


def shade(row: int, level: int) -> int:
    return 16 * row + (15 - level if row >= FIRST_FALLING_ROW else level)


def texture(name: str, width: int, height: int, colour_at: Callable[[int, int], int]) -> bytes:
    rows = [bytes(colour_at(x, y) for x in range(width)) for y in range(height)]
    mips = [b"".join(row[::step] for row in rows[::step]) for step in (1, 2, 4, 8)]
    offsets = [40 + sum(map(len, mips[:level])) for level in range(len(mips))]
    return struct.pack("<16s6i", name.encode(), width, height, *offsets) + b"".join(mips)


def masonry(random: Random, name: str, row: int, width: int = 64, height: int = 64, windows: bool = False) -> bytes:
    """Courses of bricks. Some windows are lit."""
    panes = [LAMPLIGHT if random.random() < 0.4 else shade(SLATE, 3) for _ in range(width * height // 256)]

    def colour_at(x: int, y: int) -> int:
        if windows and 3 < x % 16 < 12 and 9 < y % 32 < 26:
            return panes[x // 16 + y // 32 * (width // 16)]
        is_joint = y % 8 == 0 or (x + y // 8 * 8) % 16 == 0
        return shade(row, (6 if is_joint else 8) + random.getrandbits(2))

    return texture(name, width, height, colour_at)


def sky() -> bytes:
    """Clouds on the left, where colour 0 is clear, over the sky on the right."""

    def colour_at(x: int, y: int) -> int:
        across, down = x * math.tau / 128, y * math.tau / 128
        cloud = math.sin(2 * across + 2 * math.sin(down)) + math.sin(3 * down + math.cos(across))
        return shade(SLATE, 12 + round(cloud)) if x >= 128 else shade(GREY, 10 + round(2 * cloud)) * (cloud > 0.6)

    return texture("sky", 256, 128, colour_at)


def daylight(random: Random) -> Lighting:
    """Mottled, so that no engine can treat a lightmap as one value."""
    noise = random.randbytes(4096)
    levels = [[bytes(level + mottle % 16 for mottle in noise) for level in pair] for pair in SUNLIGHT]

    def lighting(face: Face, columns: range, rows: range) -> list[Lightmap]:
        start = random.getrandbits(11)
        return [Lightmap(0, levels[face.axis][face.looks_back][start : start + len(columns) * len(rows)])]

    return lighting

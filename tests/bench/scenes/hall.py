"""A pillared hall in which every face has three or four animated, coloured light styles."""

import colorsys
import math
from itertools import product
from random import Random

from scenes.bsp_file import Colour, Lightmap, Map, dimmer, map_files
from scenes.bsp_tree import ACROSS, Brush, Face, room
from scenes.demo_file import DEMO, FRAMES, Files, Frame, demo, light_style
from scenes.surfaces import GREY, SAND, TAN, masonry

BAY, BAYS_LONG, BAYS_WIDE, HEIGHT = 480, 14, 6, 360  # a lamp hangs at each corner of a bay
STYLES = range(1, 12)
MISSING_LAMPS = 0.16


def structure(length: int, width: int) -> list[Brush]:
    """`length` and `width` are measured from the middle."""
    brushes = room((-length, -width, 0), (length, width, HEIGHT), "floor", "wall", "wall")
    for x in range(BAY // 2 - length, length, BAY):
        brushes.append(Brush((x - 40, -width, HEIGHT - 60), (x + 40, width, HEIGHT), "pillar"))
        for y in range(BAY // 2 - width, width, BAY):
            brushes.append(Brush((x - 40, y - 40, 0), (x + 40, y + 40, 32), "pillar"))
            brushes.append(Brush((x - 28, y - 28, 32), (x + 28, y + 28, HEIGHT - 60), "pillar"))
    return brushes


def falloff(offset: int) -> int:
    return max(255 - 255 * abs(offset) // BAY, 0)


def shine(face: Face, columns: range, rows: range, lamp: tuple[int, int, int]) -> bytes:
    """A lamp's light is the product of its falloff along each axis."""
    s, t = ACROSS[face.axis]
    strength = 0.35 + 0.4 * falloff(face.low[face.axis] - lamp[face.axis]) / 255
    row = bytes(round(strength * falloff(at - lamp[s])) for at in columns)
    return b"".join(row.translate(dimmer(falloff(at - lamp[t]) / 255)) for at in rows)


def styles(random: Random, share: float) -> Files:
    long, wide = (math.ceil(bays / 2 * math.sqrt(share)) for bays in (BAYS_LONG, BAYS_WIDE))
    lamps: dict[tuple[int, int], Colour] = {
        (i, j): colorsys.hsv_to_rgb(random.randrange(24) / 24, 0.7, 1)
        for i, j in product(range(-long, long + 1), range(-wide, wide + 1))
        if i % 2 or j % 2 or random.random() > MISSING_LAMPS  # no bay lacks two
    }

    def lighting(face: Face, columns: range, rows: range) -> list[Lightmap]:
        x, y = min(face.low[0] // BAY, long - 1), min(face.low[1] // BAY, wide - 1)
        return [
            Lightmap(
                STYLES[(i + 3 * j) % len(STYLES)],
                shine(face, columns, rows, (i * BAY, j * BAY, HEIGHT // 2)),
                lamps[i, j],
            )
            for i, j in product((x, x + 1), (y, y + 1))
            if (i, j) in lamps
        ]

    textures = {name: masonry(random, name, row) for name, row in (("floor", GREY), ("wall", TAN), ("pillar", SAND))}
    start = {"classname": "info_player_start", "origin": "0 0 32"}
    level = Map(textures, lighting, [structure(long * BAY, wide * BAY)], [{**start}], texels_a_unit=2)

    # A style steps ten times a second, so it takes a new value in each frame.
    patterns = b"".join(light_style(style, "".join(random.sample("ghijklmnopqrs", 13))) for style in STYLES)
    frames = []
    for frame in range(FRAMES):
        x, sway = (frame / FRAMES - 1) * (long * BAY - 100), math.sin(frame / 30)
        frames.append(Frame((x, 120 * sway, 160), (x + 1000, -200 * sway, 160), b""))
    return map_files("scene_styles", level) | {DEMO: demo("scene_styles", [], frames, 10, patterns)}

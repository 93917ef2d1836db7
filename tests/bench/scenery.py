"""Generates a map, and demos on it, with any number of faces, entities, lights and particles.

The map is an endless floor at height 0. The eye hangs over the origin, and looks along +X at one field of tiles;
another field may lie behind it."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from scenes.bsp_file import EMPTY, SOLID, join_lumps, texture_lump
from scenes.demo_file import FIRST_ENTITY, FIRST_MODEL, LAVA_SPLASH, Frame, burst, demo, update
from scenes.surfaces import texture

MAP = "bench_field"
FIELD_SIDE, FIELD_NEAR, FIELD_BEHIND = 1024, 560, -2048
EYE, TARGET = (0, 0, 622), (888, 0, 0)
SECONDS_A_FRAME = 0.1
LAVA_SPLASH_PARTICLES, LAVA_SPLASH_SECONDS = 1024, 2.3

EFFECT_DIM_LIGHT = 8


@dataclass(frozen=True)
class Amount:
    ahead: int = 0
    behind: int = 0

    def squares(self) -> Iterator[tuple[float, float, float]]:
        """The low corner and the side of each of so many squares, which fill their field row by row."""
        for count, start in ((self.ahead, FIELD_NEAR), (self.behind, FIELD_BEHIND)):
            columns = math.ceil(math.sqrt(count))
            for i in range(count):
                side = FIELD_SIDE / columns
                yield start + i // columns * side, i % columns * side - FIELD_SIDE / 2, side


@dataclass(frozen=True)
class Scene:
    faces: Amount = Amount(64)
    entities: Amount = Amount()
    lights: Amount = Amount()
    particles: Amount = Amount()


def make_map(tiles: Amount) -> bytes:
    """A BSP2 file with no vis data. Each tile has its own lightmap."""
    vertices, faces, light = bytearray(), bytearray(), bytearray()
    count = tiles.ahead + tiles.behind
    for i, (x, y, side) in enumerate(tiles.squares()):
        vertices += struct.pack("<12f", x, y, 0, x, y + side, 0, x + side, y + side, 0, x + side, y, 0)
        faces += struct.pack("<5i4Bi", 0, 0, 4 * i, 4, 0, 0, 255, 255, 255, len(light))
        light += bytes([70 + i * 37 % 60]) * (int(side / 16) + 3) ** 2
    corners = range(4 * count)
    bounds = (-4000, -4000, -64, 4000, 4000, 1024)
    return join_lumps(
        b'{ "classname" "worldspawn" }\n\0',
        b"".join(struct.pack("<4fi", 0, 0, 1, height, 2) for height in (0, 24)),
        texture_lump([texture("tile", 64, 64, lambda x, y: 6 + 4 * ((x ^ y) // 32))]),
        vertices,
        b"",
        struct.pack("<3i6f2i", 0, ~1, ~0, *bounds, 0, count),
        struct.pack("<8f2i", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0),
        faces,
        light,
        struct.pack("<3i", 1, EMPTY, SOLID),
        b"".join(struct.pack("<2i6f2i4x", kind, -1, *bounds, 0, marks) for kind, marks in ((SOLID, 0), (EMPTY, count))),
        struct.pack(f"<{count}i", *range(count)),
        bytes(8) + b"".join(struct.pack("<2i", i, i & ~3 | i + 1 & 3) for i in corners),
        struct.pack(f"<{len(corners)}i", *(i + 1 for i in corners)),
        struct.pack("<6f12x7i", *bounds, 0, 0, 0, 0, 1, 0, count),
    )


def splashes(count: int, x: float, frame: int) -> bytes:
    """Those that start in this frame, for about `count` particles to be alive."""
    rate = count / LAVA_SPLASH_PARTICLES * SECONDS_A_FRAME / LAVA_SPLASH_SECONDS
    due = range(int(frame * rate), int((frame + 1) * rate))
    return b"".join(burst(LAVA_SPLASH, (x, i * 137 % 600 - 300, 0)) for i in due)


def make_demo(scene: Scene, model: str, frames: int) -> bytes:
    """A light is carried by an entity under the floor."""
    things = [((x, y, 8), 0) for x, y, _ in scene.entities.squares()]
    things += [((x + side / 2, y + side / 2, -40), EFFECT_DIM_LIGHT) for x, y, side in scene.lights.squares()]
    updates = b"".join(
        update(number, FIRST_MODEL, place, effects=effects)
        for number, (place, effects) in enumerate(things, FIRST_ENTITY)
    )

    def frame_at(frame: int) -> Frame:
        ahead = splashes(scene.particles.ahead, FIELD_NEAR + FIELD_SIDE / 2, frame)
        return Frame(EYE, TARGET, updates + ahead + splashes(scene.particles.behind, FIELD_BEHIND, frame))

    return demo(MAP, [model], [frame_at(frame) for frame in range(frames)], 1 / SECONDS_A_FRAME)

"""A city under the sky with no vis data, seen from a street and then from above. Cars and water tanks are brush
entities."""

import math
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from scenes.bsp_file import Entity, Map, map_files
from scenes.bsp_tree import Brush, moved, room
from scenes.demo_file import DEMO, FIRST_ENTITY, FIRST_MODEL, FRAMES, Files, Frame, Place, demo, on_circle, update
from scenes.surfaces import BROWN, GREY, OLIVE, PINE, RUST, SAND, SLATE, TAN, daylight, masonry, sky

BLOCK, BLOCKS_A_SIDE, STOREY, LEDGE, SKY_HEIGHT = 480, 16, 64, 8, 2600
CARS, TANK_SHARE = 160, 0.85
WALLS, TRIMS = 56, 26
WALL_SIZES = ((64, 64), (64, 128), (48, 96), (128, 64), (32, 32), (64, 32))
RATE = 30
STREET_ENDS, CLIMB_ENDS = 0.25, 0.45  # as shares of the demo


class Car(NamedTuple):
    axis: int
    lane: int
    start: float
    speed: float

    def place(self, seconds: float, reach: int) -> Place:
        along = (self.start + self.speed * seconds) % (2 * reach - 200) - reach + 100
        return (self.lane, along, 0) if self.axis else (along, self.lane, 0)


def paint(random: Random) -> dict[str, bytes]:
    rows = (GREY, BROWN, SLATE, OLIVE, RUST, SAND, TAN, PINE)
    textures = {"sky": sky(), "road": masonry(random, "road", GREY)}
    for name in (f"wall{i}" for i in range(WALLS)):
        textures[name] = masonry(random, name, random.choice(rows), *random.choice(WALL_SIZES), windows=True)
    for name in (f"trim{i}" for i in range(TRIMS)):
        textures[name] = masonry(random, name, random.choice(rows), *random.choice(((32, 32), (64, 32))))
    return textures


def any_trim(random: Random) -> str:
    return f"trim{random.randrange(TRIMS)}"


def facade(core: Brush, axis: int, depth: tuple[int, int], bay: int, trim: str) -> list[Brush]:
    """A ledge over each storey of one wall, and pilasters between the ledges."""
    along = 1 - axis
    low, high = moved(core.low, axis, depth[0]), moved(core.high, axis, depth[1])
    details = []
    for floor, ceiling in pairwise(range(core.low[2], core.high[2] + 1, STOREY)):
        details.append(Brush(moved(low, 2, ceiling - LEDGE), moved(high, 2, ceiling), trim, True))
        for at in range(low[along] + bay // 2, high[along] - 12, bay):
            foot, head = moved(moved(low, 2, floor), along, at), moved(moved(high, 2, ceiling - LEDGE), along, at + 12)
            details.append(Brush(foot, head, trim, True))
    return details


def building(random: Random, x: int, y: int) -> list[Brush]:
    """Round a block's middle. The last brush is the roof."""
    wide, deep = random.randrange(128, 177, 16), random.randrange(128, 177, 16)
    top, bay, trim = STOREY * round(random.triangular(2, 14, 4)), random.choice((64, 80, 96)), any_trim(random)
    core = Brush((x - wide, y - deep, 0), (x + wide, y + deep, top), f"wall{random.randrange(WALLS)}")
    brushes = [core]
    for axis in (0, 1):
        for depth in ((core.low[axis] - LEDGE, core.low[axis]), (core.high[axis], core.high[axis] + LEDGE)):
            brushes += facade(core, axis, depth, bay, trim)
    return [*brushes, Brush(moved(core.low, 2, top), moved(core.high, 2, top + 16), any_trim(random))]


def tank(random: Random, roof: Brush) -> list[Brush]:
    x, y = (random.randrange(roof.low[axis] + 48, roof.high[axis] - 48) for axis in (0, 1))
    z, trim = roof.high[2], any_trim(random)
    return [
        Brush((x - 12, y - 12, z), (x + 12, y + 12, z + 24), trim),
        Brush((x - 32, y - 32, z + 24), (x + 32, y + 32, z + 88), trim),
    ]


def car_body(random: Random, car: Car) -> list[Brush]:
    x, y = (14, 32) if car.axis else (32, 14)
    trim = any_trim(random)
    return [Brush((-x, -y, 4), (x, y, 20), trim), Brush((-12, -12, 20), (12, 12, 32), trim)]


def camera(progress: float, reach: int) -> tuple[Place, Place]:
    """Down the middle street, up out of it, and round the city's edge."""
    climb = min(max((progress - STREET_ENDS) / (CLIMB_ENDS - STREET_ENDS), 0), 1)
    radius, height = reach * (0.95 - min(progress, STREET_ENDS) + 0.25 * climb**2), 56 + 2000 * climb
    eye = on_circle(radius, 180 + 200 * max(progress - CLIMB_ENDS, 0), height)
    return eye, (0.1 * eye[0], 0.1 * eye[1] + 0.1 * reach * math.sin(25 * progress), 200)


def city(random: Random, share: float) -> Files:
    reach = BLOCK * math.ceil(BLOCKS_A_SIDE / 2 * math.sqrt(share))
    world = room((-reach, -reach, 0), (reach, reach, SKY_HEIGHT), "road", "sky", "sky")
    tanks = []
    for x, y in product(range(BLOCK // 2 - reach, reach, BLOCK), repeat=2):
        world += building(random, x, y)
        if random.random() < TANK_SHARE:
            tanks.append(tank(random, world[-1]))
    cars = []
    for number in range(math.ceil(CARS * share)):
        street, side = random.randrange(BLOCK - reach, reach, BLOCK), random.choice((-1, 1))
        cars.append(Car(number % 2, street + 32 * side, random.uniform(0, 2 * reach), side * random.uniform(100, 300)))
    models = [*tanks, *(car_body(random, car) for car in cars)]
    names = [f"*{number}" for number in range(1, len(models) + 1)]

    def places(seconds: float) -> list[Place]:
        return [*((0, 0, 0) for _ in tanks), *(car.place(seconds, reach) for car in cars)]

    entities: list[Entity] = [{"classname": "info_player_start", "origin": "0 0 64"}]
    for name, (east, north, _) in zip(names, places(0), strict=True):
        entities.append({"classname": "func_wall", "model": name, "origin": f"{east:.0f} {north:.0f} 0"})
    frames = []
    for frame in range(FRAMES):
        updates = (update(FIRST_ENTITY + i, FIRST_MODEL + i, place) for i, place in enumerate(places(frame / RATE)))
        frames.append(Frame(*camera(frame / FRAMES, reach), b"".join(updates)))
    level = Map(paint(random), daylight(random), [world, *models], entities)
    return map_files("scene_city", level) | {DEMO: demo("scene_city", names, frames, RATE)}

"""An open arena, and three scenes in it: a horde of monsters, a storm of particles, and a crowd of skeletal models."""

import math
from itertools import product
from random import Random
from typing import NamedTuple

from scenes import demo_file
from scenes.bsp_file import Entity, Map, map_files
from scenes.bsp_tree import Brush, room
from scenes.demo_file import DEMO, FIRST_ENTITY, FIRST_MODEL, FRAMES, Files, Frame, burst, demo, on_circle, update
from scenes.surfaces import BROWN, GREY, TAN, daylight, masonry, sky

LEVEL = "scene_arena"
REACH, WALL_HEIGHT, SKY_HEIGHT = 1568, 192, 1024
RATE, FRAMES_A_STEP = 30, 3
STANDING_HEIGHT, STRIDE, ELBOW_ROOM = 24, 12, 68


class Monster(NamedTuple):
    classname: str
    model: str
    running: range  # its frames
    number: int


MONSTERS = (
    Monster("monster_army", "progs/soldier.mdl", range(73, 81), 250),
    Monster("monster_knight", "progs/knight.mdl", range(9, 17), 250),
    Monster("monster_wizard", "progs/wizard.mdl", range(15, 29), 200),
    Monster("monster_enforcer", "progs/enforcer.mdl", range(23, 31), 100),
    Monster("monster_dog", "progs/dog.mdl", range(48, 60), 100),
    Monster("monster_ogre", "progs/ogre.mdl", range(25, 33), 100),
)
WIDE_MONSTERS = ("monster_dog", "monster_ogre")
BURSTS_A_SECOND = {demo_file.EXPLOSION: 90, demo_file.LAVA_SPLASH: 15, demo_file.TELEPORT_SPLASH: 60}


def arena(random: Random, entities: list[Entity]) -> Files:
    """The player starts on a plinth in the middle."""
    brushes = room((-REACH, -REACH, 0), (REACH, REACH, SKY_HEIGHT), "floor", "sky", "sky")
    brushes += room((32 - REACH, 32 - REACH, 0), (REACH - 32, REACH - 32, WALL_HEIGHT), "", "wall", "")[:4]
    brushes.append(Brush((-48, -48, 0), (48, 48, 96), "post"))
    for degrees in range(0, 360, 15):
        x, y, _ = (round(part) for part in on_circle(1450, degrees, 0))
        brushes.append(Brush((x - 32, y - 32, 0), (x + 32, y + 32, 320), "post"))
    textures = {name: masonry(random, name, row) for name, row in (("floor", TAN), ("wall", BROWN), ("post", GREY))}
    entities = [{"classname": "info_player_start", "origin": "0 0 128"}, *entities]
    return map_files(LEVEL, Map(textures | {"sky": sky()}, daylight(random), [brushes], entities))


def circling(frame: int, messages: bytes) -> Frame:
    return Frame(on_circle(1380, frame / 4, 640), on_circle(200, frame / 4, 0), messages)


def herd_of(random: Random, share: float) -> list[Monster]:
    herd = [monster for monster in MONSTERS for _ in range(math.ceil(monster.number * share))]
    random.shuffle(herd)
    return herd


def manned(random: Random, herd: list[Monster]) -> Files:
    """The map for a server: all face the player from within sight. Four narrow monsters take a wide one's room."""
    cells = sorted(product(range(-14, 15), repeat=2), key=lambda cell: math.hypot(*cell))[9:]
    free = ((ELBOW_ROOM * i, ELBOW_ROOM * j) for i, j in cells)
    corners: list[tuple[int, int]] = []
    entities: list[Entity] = []
    for monster in herd:
        if monster.classname in WIDE_MONSTERS:
            x, y = next(free)
        else:
            if not corners:
                x, y = next(free)
                corners = list(product((x - 17, x + 17), (y - 17, y + 17)))
            x, y = corners.pop()
        angle = round(math.degrees(math.atan2(-y, -x)) % 360)
        entities.append({"classname": monster.classname, "origin": f"{x} {y} {STANDING_HEIGHT + 1}", "angle": angle})
    return arena(random, entities)


def horde(random: Random, share: float) -> Files:
    """The monsters run in rings, and a third of them step in each frame."""
    herd = herd_of(random, share)
    rings = [(random.triangular(150, 1150, 1150), random.uniform(0, 360), random.choice((-1, 1))) for _ in herd]

    def state(i: int, frame: int) -> bytes:
        (radius, start, way), steps, running = rings[i], (frame + i) // FRAMES_A_STEP, herd[i].running
        degrees = start + way * math.degrees(steps * STRIDE / radius)
        model, place = FIRST_MODEL + MONSTERS.index(herd[i]), on_circle(radius, degrees, STANDING_HEIGHT)
        return update(FIRST_ENTITY + i, model, place, degrees + 90 * way, running[steps % len(running)], steps=True)

    states = [state(i, 0) for i in range(len(herd))]
    frames = []
    for frame in range(FRAMES):
        for i in range(-frame % FRAMES_A_STEP, len(herd), FRAMES_A_STEP):
            states[i] = state(i, frame)
        frames.append(circling(frame, b"".join(states)))
    return manned(random, herd) | {DEMO: demo(LEVEL, (each.model for each in MONSTERS), frames, RATE)}


def particles(random: Random, share: float) -> Files:
    """After 80 frames about 110,000 particles are alive, and the explosions of the last half second give light."""
    frames = []
    for frame in range(FRAMES):
        bursts = b""
        for kind, rate in BURSTS_A_SECOND.items():
            for _ in range(int(frame * rate * share / RATE), int((frame + 1) * rate * share / RATE)):
                radius, height = random.triangular(0, 900, 900), random.uniform(24, 200)
                bursts += burst(kind, on_circle(radius, random.uniform(0, 360), height))
        frames.append(circling(frame, bursts))
    return arena(random, []) | {DEMO: demo(LEVEL, [], frames, RATE)}


def crowd(random: Random, count: int, model: str, height: float, poses: int) -> Files:
    """Ranks of one model, all in view, each at its own point of the animation. They keep clear of the plinth."""
    columns = math.ceil(math.sqrt(1.2 * count))
    gap = min(0.7 * height, 1200 / columns)
    side = columns * gap
    starts = [random.randrange(poses * FRAMES_A_STEP) for _ in range(count)]
    frames = []
    for frame in range(FRAMES):
        updates = []
        for i, start in enumerate(starts):
            place = (100 + i // columns * gap, i % columns * gap - side / 2, 1)
            updates.append(update(FIRST_ENTITY + i, FIRST_MODEL, place, 180, (start + frame) // FRAMES_A_STEP % poses))
        eye = (100 - 0.12 * side, 0.04 * side * math.sin(frame / 40), 0.45 * side + height)
        frames.append(Frame(eye, (100 + 0.27 * side, 0, 0), b"".join(updates)))
    return arena(random, []) | {DEMO: demo(LEVEL, [model], frames, RATE)}

"""Two scenes in the arena that only engines with FTEQW's extensions can play: scripted rain, and client QuakeC."""

from random import Random

from scenes.arena import LEVEL, arena, circling
from scenes.demo_file import DEMO, FRAMES, Files, Frame, demo, on_circle

RATE = 100  # the benchmark's fixed step, since some engines age their particles by that and others by the demo's clock
RAIN_SCRIPT = "rain"
RUNNERS = 1000
RUNNERS_START = "The runners are off."

DROPS = """
r_part tex_sky
{{
    type texturedspark
    texture ball
    rainfrequency {frequency}
    count 1
    die 2
    velbias -100 -100 -1500
    veladd 0
    scale 1
    scalefactor 1
    stretchfactor -40
    rgb 200 210 255
    alpha 0.3
    cliptype splash
    clipcount 4
    clipbounce 100
}}
r_part splash
{{
    type texturedspark
    texture ball
    count 1
    die 0.4
    randomvel 50
    veladd 1
    gravity 800
    scale 1
    scalefactor 1
    stretchfactor -2.5
    rgb 200 210 255
    alpha 0.3
}}
"""


def rain(random: Random, share: float) -> Files:
    """A downpour from the whole sky, seen from the ground. Each drop splashes."""
    frames = [Frame(on_circle(600, frame / 8, 64), (0, 0, 200), b"") for frame in range(FRAMES)]
    script = DROPS.format(frequency=100 * share).encode()
    return arena(random, []) | {DEMO: demo(LEVEL, [], frames, RATE), f"particles/{RAIN_SCRIPT}.cfg": script}


def runners(random: Random, program: bytes) -> Files:
    """`program` is tests/quakec/bench_client, compiled."""
    frames = [circling(frame, b"") for frame in range(FRAMES)]
    return arena(random, []) | {DEMO: demo(LEVEL, [], frames, RATE), "csprogs.dat": program}

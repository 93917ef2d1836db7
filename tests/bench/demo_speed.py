"""Times demos: frame rate, slow frames, launch and memory."""

import math
import re
import statistics
import struct
from itertools import pairwise

from launcher import EngineError, Launcher, Stamp, Transcript, stamps_in
from results import Play

WARM_UP_FRAMES = 10

# Every engine draws the same picture, and ignores the names that it lacks. The step is fixed because some engines age
# their particles and lights by the real clock.
SETTINGS = """
vid_vsync 0; host_maxfps 0; host_framerate 0.01; max_edicts 32000; scr_conspeed 100000
fov 90; viewsize 100; gl_farclip 65536
gl_texturemode GL_LINEAR_MIPMAP_LINEAR; gl_texture_anisotropy 1
r_dynamic 1; gl_flashblend 0; r_shadows 0; r_lerpmodels 1; r_lerpmove 1
r_oit 0; r_particles 1; r_dither 0; hudstyle 0; scr_sbarscale 1; crosshair 0
"""
# The command line and the config set it, since a game's script may not.
WANTED = dict(setting.split() for setting in re.split(r"[;\n]", SETTINGS.strip())) | {"vid_fsaa": "0"}
ASKING = "".join(f"{name}\n" for name in WANTED)


def check_settings(program: str, printed: str) -> None:
    """An engine that has a setting must have taken it."""
    answers = dict(re.findall(r'"(\w+)" is "([^"]*)"', printed))
    for name, wanted in WANTED.items():
        if answers.get(name, wanted) != wanted or (name == "fov" and name not in answers):
            raise EngineError(f"{program} has {name} {answers.get(name, 'unknown')}, not {wanted}")


def shorten(demo: bytes, blocks: int) -> bytes:
    at = demo.index(b"\n") + 1
    while blocks and at < len(demo):
        (size,) = struct.unpack_from("<i", demo, at)
        at, blocks = at + struct.calcsize("<i3f") + size, blocks - 1
    return demo[:at]


def time_demo(launcher: Launcher, program: str, files: dict[str, bytes], size: str) -> tuple[Transcript, list[Stamp]]:
    """Plays `timed.dem`, and gives the stamps of the frames that the engine counted."""
    script = SETTINGS + "exec autoexec.cfg\ntimedemo timed\n"
    files = files | {"autoexec.cfg": ASKING.encode(), "config.cfg": b'vid_fsaa "0"\n'}
    run = launcher.run(program, script, files, size, r"(\d+) frames +\S+ seconds +\S+ fps")
    check_settings(program, run.printed)
    frames = int(run.ending[1])
    if frames < WARM_UP_FRAMES + 2:
        raise EngineError(f"{program} played only {frames} frames")
    return run, stamps_in(run.printed)[-frames:]


def play(launcher: Launcher, program: str, demo: bytes, size: str) -> Play:
    run, stamps = time_demo(launcher, program, {"timed.dem": demo}, size)
    lengths = sorted(1000 * (end.wall - start.wall) for start, end in pairwise(stamps[WARM_UP_FRAMES:]))
    driver = re.findall("@driver (.*)", run.printed)[-1]
    return Play(
        frames=len(stamps),
        fps=1000 * len(lengths) / sum(lengths),
        median_ms=statistics.median(lengths),
        p99_ms=lengths[math.ceil(0.99 * len(lengths)) - 1],
        start_s=stamps[0].wall - run.launched,
        peak_mib=run.peak_mib,
        surface=f"{size} on {driver}",
    )


def typical(plays: list[Play]) -> Play:
    """The median of each figure."""
    keys = ("fps", "median_ms", "p99_ms", "start_s", "peak_mib")
    medians = {key: statistics.median(getattr(each, key) for each in plays) for key in keys}
    return Play(frames=plays[0].frames, surface=plays[0].surface, **medians)

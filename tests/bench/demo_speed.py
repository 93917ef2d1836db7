"""Times demos: the median frame, slow frames, launch and memory."""

import math
import re
import statistics
from dataclasses import dataclass, field, replace
from itertools import pairwise

import settings
from launcher import EngineError, Launcher, Stamp, Transcript, stamps_in
from results import Play
from scenes.demo_file import DEMO, Files, block_start, with_command

WARM_UP_FRAMES = 10
GLANCE_BLOCKS = 24
TIMEDEMO_ENDS = r"(\d+) frames +\S+ seconds +\S+ fps"


@dataclass(frozen=True)
class Trial:
    files: Files  # the demo, and what the game lacks for it
    wanted: settings.Settings = field(default_factory=settings.CLASSIC.copy)
    needs_one_of: tuple[str, ...] = ()  # an engine with none of these cvars cannot do the same work
    needs_line: str = ""  # nor can one in which the scene's QuakeC does not print this

    def shortened(self, blocks: int) -> "Trial":
        demo = self.files[DEMO]
        return replace(self, files=self.files | {DEMO: demo[: block_start(demo, blocks)]})


def run_demo(
    launcher: Launcher, program: str, trial: Trial, size: str, then: str = "", linger: bool = False
) -> Transcript:
    key = f"{program} {trial.wanted}"
    if answers := launcher.answers.get(key, ""):  # an engine that cannot do the work might never end it
        settings.check(program, answers, trial.wanted, trial.needs_one_of)
    files = trial.files | settings.script_files(trial.wanted, answers)
    run = launcher.run(
        program, f"exec settings.cfg\ntimedemo {DEMO}\n{then}", files, size, TIMEDEMO_ENDS, linger=linger
    )
    settings.check(program, launcher.answers.setdefault(key, run.printed), trial.wanted, trial.needs_one_of)
    if trial.needs_line not in run.printed:
        raise EngineError(f"{program} does not run the scene's QuakeC")
    return run


def counted_stamps(program: str, run: Transcript) -> list[Stamp]:
    frames = int(run.ending[1])
    if frames < WARM_UP_FRAMES + 2:
        raise EngineError(f"{program} played only {frames} frames")
    return stamps_in(run.printed)[-frames:]


def figures_of(program: str, run: Transcript, size: str) -> Play:
    stamps = counted_stamps(program, run)
    lengths = sorted(1000 * (end.wall - start.wall) for start, end in pairwise(stamps[WARM_UP_FRAMES:]))
    surface = re.findall("@surface (.*)", run.printed)[-1]
    if not surface.startswith(f"{size} "):
        raise EngineError(f"{program} drew {surface}, not {size}")
    return Play(
        frames=len(stamps),
        fps=1000 * len(lengths) / sum(lengths),
        median_ms=statistics.median(lengths),
        p99_ms=lengths[math.ceil(0.99 * len(lengths)) - 1],
        cpu_ms=1000 * (stamps[-1].process_cpu - stamps[WARM_UP_FRAMES].process_cpu) / len(lengths),
        start_s=stamps[0].wall - run.launched,
        peak_mib=run.peak_mib,
        surface=surface,
    )


def play(launcher: Launcher, program: str, trial: Trial, size: str) -> Play:
    return figures_of(program, run_demo(launcher, program, trial, size), size)


def glance(launcher: Launcher, program: str, trial: Trial, size: str) -> Play:
    """Plays only the demo's start."""
    return play(launcher, program, trial.shortened(GLANCE_BLOCKS), size)


def first_play(launcher: Launcher, program: str, trial: Trial, size: str) -> Play:
    with launcher.empty_shader_cache():
        return glance(launcher, program, trial, size)


def fill_floor(launcher: Launcher, size: str) -> Play:
    program = str(launcher.compiled("fill_floor", "-lSDL2", "-lGL"))
    return figures_of(program, launcher.run(program, "", {}, size, r"(\d+) frames\n"), size)


def screenshots(launcher: Launcher, program: str, trial: Trial, size: str, frame: int, by_waiting: bool) -> Files:
    """Sconce writes no file at a demo's word, and the peers count `wait` in their own ways."""
    trial = trial.shortened(frame + GLANCE_BLOCKS)
    if not by_waiting:
        trial = replace(trial, files=trial.files | {DEMO: with_command(trial.files[DEMO], frame, "screenshot")})
    return run_demo(launcher, program, trial, size, ("wait\n" * frame + "screenshot\n") * by_waiting, True).pictures


def typical(plays: list[Play]) -> Play:
    """The median of each figure."""
    keys = ("fps", "median_ms", "p99_ms", "cpu_ms", "start_s", "peak_mib")
    medians = {key: statistics.median(getattr(each, key) for each in plays) for key in keys}
    return Play(frames=plays[0].frames, surface=plays[0].surface, **medians)

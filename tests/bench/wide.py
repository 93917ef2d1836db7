"""Times what a player waits for outside the demos: loading maps, saves, a mod's ticks, rewinding, menus, sound, MSAA,
anisotropy and `--check`. A figure is the CPU time of all threads, from the frame before a command until a fixed number
of frames after it, unless it is for one frame: that is the main thread's."""

import argparse
import os
import re
import resource
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import demo_speed
import scenery
import settings
from launcher import EngineError, Launcher, Stamp, Transcript, stamps_in
from race import note, take_turns
from results import OURS, Results, lead
from scenes import arena, bulk
from scenes.demo_file import DEMO, Files

GROUPS = ("maps", "pack", "play", "rewind", "check", "menus", "heaps", "sound", "filters")
SETTINGS = """host_framerate 0.013888889; host_maxfps 1000; sys_throttle 0; vid_vsync 0; max_edicts 16384
sv_autosave 0; con_notifytime 0; scr_conspeed 1000000; r_oit 0; gl_texture_anisotropy 1
cl_maxfps 0; cl_idlefps 0; cl_yieldcpu 0; r_shadow_realtime_dlight 0; r_particlesystem classic
"""
# Mesa then draws nothing, so that a software renderer's pixels do not count.
NO_DRAWING = {"GALLIUM_NOOP": "1", "SDL_AUDIODRIVER": "dummy"}
MENUS = ("main", "singleplayer", "multiplayer", "setup", "load", "options", "keys", "video", "maps", "mods")
TICKS, SAVES, SOUNDS, LOOSE_FILES, ARCHIVED_MAPS, FILTERED_FRAMES = 300, 5, 500, 100_000, 800, 60
REWINDS, FIRST_FRAMES = 12, 3
SMALL_MAP = f"maps/{scenery.MAP}.bsp"

Times = dict[str, float]  # milliseconds
Table = dict[str, Times]  # by row, then by engine


class Step(NamedTuple):
    script: str
    proof: str = ""  # what an engine prints if the step worked


def link_into(game: Path, folder: Path) -> None:
    """What is there already wins. Not every engine runs csprogs.dat, so none gets it."""
    for entry in folder.iterdir():
        link = game / entry.name
        if link.is_dir() and not link.is_symlink():
            link_into(link, entry)
        elif not link.exists() and entry.suffix not in (".cfg", ".sav") and entry.stem != "csprogs":
            link.symlink_to(entry)


@dataclass
class ModLauncher(Launcher):
    """Links the files of other folders into the game's."""

    folders: tuple[Path, ...] = ()
    sound: bool = False
    samples: int = 0

    def watch(self, command: list[str], home: Path, until: re.Pattern[str], hurry: bool, linger: bool) -> Transcript:
        game = home / command[command.index("-game") + 1]
        for folder in self.folders:
            link_into(game, folder.resolve())
        words = [word for word in command if word != "-nosound" or not self.sound]
        if self.samples:
            words[words.index("-fsaa") + 1] = str(self.samples)
            words += ["+set", "vid_multisample", str(self.samples)]
            (game / "config.cfg").write_text(f"vid_fsaa {self.samples}\n")
        return super().watch(words, home, until, hurry, linger)


def waits(frames: int) -> str:
    return "\n" + "wait\n" * frames


def enter(command: str, god_mode: str = "on") -> Step:
    """`god` shows that a level is running, and which. Only the last two frames have a view."""
    return Step(f"r_norefresh 1\n{command}{waits(10)}god{waits(2)}r_norefresh 0{waits(2)}", f"godmode {god_mode}")


def play(launcher: ModLauncher, program: str, steps: dict[str, Step], files: Files) -> dict[str, list[Stamp]]:
    """The frames of each step that the engine could do, with the frame before it."""
    script = SETTINGS + waits(5) + "".join(f"echo @step\n{step.script}" for step in steps.values())
    # Unlike quake.rc, this file has the player's rights in Sconce.
    files = files | {"autoexec.cfg": f"{script}echo @end{waits(2)}".encode()}
    with patch.dict(os.environ, NO_DRAWING):
        run = launcher.run(program, "exec autoexec.cfg\n", files, "320x240", "@end", not launcher.sound)
    before, *parts = run.printed.lower().split("@step")
    if len(parts) != len(steps):
        raise EngineError(f"{program} took {len(parts)} of {len(steps)} steps")
    stamps, found = stamps_in(before), {}
    for (name, step), printed in zip(steps.items(), parts, strict=True):
        stamps = stamps[-1:] + stamps_in(printed)
        if step.proof in printed and 'unknown command "menu_' not in printed and len(stamps) > 1:
            found[name] = stamps
    return found


def play_all(launcher: ModLauncher, program: str, steps: dict[str, Step], files: Files) -> dict[str, list[Stamp]]:
    frames = play(launcher, program, steps, files)
    if failed := steps.keys() - frames.keys():
        raise EngineError(f"{program} failed at: {', '.join(failed)}")
    return frames


def cpu_ms(stamps: list[Stamp]) -> float:
    return 1000 * (stamps[-1].process_cpu - stamps[0].process_cpu)


def longest_frame_ms(stamps: list[Stamp]) -> float:
    return 1000 * max(end.thread_cpu - start.thread_cpu for start, end in pairwise(stamps))


def load_maps(launcher: ModLauncher, program: str, maps: list[str]) -> Times:
    """Twice over. Some engines compile shaders at launch and some as maps need them, so the first round counts both."""
    steps = {f"{name}{again}": enter(f"map {name}") for again in (" at first", "") for name in maps}
    frames = play(launcher, program, steps, {})
    again = {name: cpu_ms(frames[name]) for name in maps if name in frames}
    if not again:
        raise EngineError(f"{program} loaded no map")
    return {"": 1000 * frames[next(iter(again))][0].process_cpu} | again


def play_level(launcher: ModLauncher, program: str, level: str, files: Files, autosaves: bool) -> Times:
    """Time stands still in the menu. A save that is written in the background holds up the next, so that a run of saves
    starts and ends with one under way. Each has its own name, or Ironwail would abandon the one before. The view
    is shown just before, as it is to a player, since Sconce draws it again for the save's picture a frame later."""
    save = "save wide" + waits(1)
    steps = {
        "start": enter(f"map {level}"),
        "warm-up": Step("r_norefresh 1; viewsize 120" + waits(100)),
        "ticks": Step(waits(TICKS)),
        "menu": Step(f"togglemenu; r_norefresh 0{waits(3)}r_norefresh 1{waits(2)}"),
        "save": Step(save + waits(2)),
        "first of many": Step(save),
        "saves": Step("".join(f"save wide{i}" + waits(1) for i in range(SAVES))),
        "resume": Step(waits(500) + "togglemenu; god" + waits(5), "godmode off"),
        "load": enter("load wide", "off"),
    }
    if autosaves:  # a level's first autosave is owed until there is one
        steps["start again"] = enter(f"map {level}")
        steps["play"] = Step(waits(100))
        steps["autosave"] = Step("developer 1; sv_autosave 1" + waits(20) + save, "saved autosave/")
    frames = play_all(launcher, program, steps, files)
    return {
        "a tick": cpu_ms(frames["ticks"]) / TICKS,
        "a save": cpu_ms(frames["saves"]) / SAVES,
        "a save's longest frame": longest_frame_ms(frames["save"]),
        "loading the save": cpu_ms(frames["load"]),
    } | ({"an autosave's longest frame": longest_frame_ms(frames["autosave"][:-1])} if autosaves else {})


def hold_rewind(launcher: ModLauncher, program: str, files: Files) -> Times:
    """The wait depends on how old the last keyframe is, so the key is pressed after spells of different lengths."""
    steps = {"start": enter(f"map {arena.LEVEL}"), "warm-up": Step("r_norefresh 1" + waits(200))}
    for i in range(REWINDS):
        steps |= {f"play {i}": Step("-rewind" + waits(150 + 7 * i)), f"hold {i}": Step("+rewind" + waits(100))}
    frames = play_all(launcher, program, steps, files)
    holds = [frames[f"hold {i}"] for i in range(REWINDS)]
    presses = [longest_frame_ms(hold[: FIRST_FRAMES + 1]) for hold in holds]
    later = [longest_frame_ms([*frame]) for hold in holds for frame in pairwise(hold[FIRST_FRAMES:])]
    return {
        "pressing rewind, on average": statistics.mean(presses),
        "pressing rewind, at worst": max(presses),
        "a frame backwards, on average": statistics.mean(later),
        "a frame backwards, at worst": max(later),
    }


def open_menus(launcher: ModLauncher, program: str) -> Times:
    steps = {f"`menu_{name}`": Step(f"menu_{name}" + waits(3)) for name in MENUS}
    return {name: longest_frame_ms(stamps) for name, stamps in play(launcher, program, steps, {}).items()}


def open_levels(launcher: ModLauncher, program: str) -> Times:
    frames = play_all(launcher, program, {"menu": Step("menu_maps" + waits(20))}, {})
    return {f"`menu_maps` with {ARCHIVED_MAPS} maps in a PK3": longest_frame_ms(frames["menu"])}


def load_among_files(launcher: ModLauncher, program: str) -> Times:
    steps = {name: enter(f"map {arena.LEVEL}") for name in ("at first", "again")}
    frames = play_all(launcher, program, steps, arena.arena(Random(0), []))
    return {f"a small map among {LOOSE_FILES:,} loose files": cpu_ms(frames["again"])}


def mix_sounds(launcher: ModLauncher, program: str) -> Times:
    files = bulk.sound_loops(scenery.MAP, SOUNDS) | {SMALL_MAP: scenery.make_map(scenery.Amount(4))}
    start = f"host_maxfps 72; cl_maxfps 72; cl_yieldcpu 1; r_norefresh 1; playdemo {DEMO}"
    stamps = play_all(launcher, program, {"start": Step(start + waits(72)), "mix": Step(waits(216))}, files)["mix"]
    return {f"a second of {SOUNDS} loops": cpu_ms(stamps) / (stamps[-1].wall - stamps[0].wall)}


def draw(launcher: ModLauncher, program: str, row: str, changes: settings.Settings) -> Times:
    """The only rows whose pixels are drawn. On a GPU they are timed by the clock."""
    trial = demo_speed.Trial({DEMO: launcher.read("demo1.dem") or b""}, settings.CLASSIC | changes)
    run = demo_speed.run_demo(launcher, program, trial.shortened(FILTERED_FRAMES), "640x480")
    stamps = demo_speed.counted_stamps(program, run)[demo_speed.WARM_UP_FRAMES :]
    if "llvmpipe" not in run.printed:
        return {row: statistics.median(1000 * (end.wall - start.wall) for start, end in pairwise(stamps))}
    if "gl_texture_anisotropy" in changes:  # which Sconce turns off there, so that the work is not the same
        return {}
    return {row: statistics.median(cpu_ms([start, end]) for start, end in pairwise(stamps))}


def check(launcher: Launcher, program: str, game: Path) -> Times:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, "-nohome", "-basedir", str(launcher.data.parent), "--check", str(game)]
    if subprocess.run(command, capture_output=True).returncode not in (0, 1):
        raise EngineError(f"{program} cannot check {game}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"`--check`": 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)}


def levels_in(game: Path) -> list[Path]:
    """The loose maps that have a player start, the largest last."""
    files = sorted(game.glob("maps/*.bsp"), key=lambda path: path.stat().st_size)
    return [path for path in files if b'"info_player_start"' in path.read_bytes()]


def summarise_loads(table: Table) -> Table:
    """The mean is of the maps that every engine loaded."""
    first_round = table.pop("")
    shared = [times for times in table.values() if len(times) == len(first_round)]
    mean = {engine: sum(times[engine] for times in shared) / len(shared) for engine in first_round if shared}
    worst = min(table, key=lambda name: lead(table[name]) or float("inf"))
    return {
        f"launch and {len(table)} maps": first_round,
        "a map, on average": mean,
        f"{worst}, the least lead": table[worst],
    }


@dataclass
class Contest:
    base: Launcher
    options: argparse.Namespace
    results: Results

    def launcher(self, *folders: Path, sound: bool = False, samples: int = 0) -> ModLauncher:
        return ModLauncher(self.base.data, self.base.scratch, folders, sound, samples)

    def race(self, title: str, run: Callable[[str], Times], alone: bool = False, of_maps: bool = False) -> None:
        note(title)
        engines = {name: path for name, path in self.options.engines.items() if name == OURS or not alone}
        table: Table = {}
        for engine, each in take_turns(engines, self.options.runs, run).items():
            for row in each[0]:
                table.setdefault(row, {})[engine] = min(times[row] for times in each if row in times)
        rows = summarise_loads(table) if of_maps else table
        self.results.waits |= {f"{title}: {row}": times for row, times in rows.items()}

    def race_play(self, title: str, launcher: ModLauncher, level: str, files: Files) -> None:
        """No peer's autosave can be made to happen on cue."""
        ours = self.options.engines[OURS]
        self.race(title, lambda program: play_level(launcher, program, level, files, program == ours))

    def race_game(self, game: Path) -> None:
        groups, folders = self.options.waits, () if game == self.base.data else (game,)
        levels = levels_in(game)
        load = partial(load_maps, maps=[path.stem for path in levels])
        if levels and "maps" in groups:
            self.race(game.name, partial(load, self.launcher(*folders)), of_maps=True)
        if levels and "pack" in groups:
            pack = bulk.texture_pack(self.base.scratch / f"pack for {game.name}", levels)
            self.race(f"{game.name} with the pack", partial(load, self.launcher(pack, *folders)), of_maps=True)
        if levels and "play" in groups:
            self.race_play(f"{game.name}, {levels[-1].stem}", self.launcher(*folders), levels[-1].stem, {})
        if {"play", "rewind"} & {*groups} and all(self.base.read(monster.model) for monster in arena.MONSTERS):
            title, horde = f"{game.name}, 1,000 monsters", arena.manned(Random(0), arena.herd_of(Random(0), 1))
            if "play" in groups:
                self.race_play(title, self.launcher(*folders), arena.LEVEL, horde)
            if "rewind" in groups:
                self.race(title, partial(hold_rewind, self.launcher(*folders), files=horde), alone=True)
        if "check" in groups:
            self.race(game.name, partial(check, self.base, game=game), alone=True)

    def race_the_rest(self) -> None:
        groups, scratch = self.options.waits, self.base.scratch
        if "menus" in groups:
            self.race("The longest frame", partial(open_menus, self.launcher()))
        if "heaps" in groups:
            bsp = arena.arena(Random(0), [])[f"maps/{arena.LEVEL}.bsp"]
            archive = bulk.map_archive(scratch / "archive", bsp, ARCHIVED_MAPS)
            self.race("The longest frame", partial(open_levels, self.launcher(archive)))
            heap = bulk.loose_files(scratch / "loose", LOOSE_FILES)
            self.race("Loading", partial(load_among_files, self.launcher(heap)))
        if "sound" in groups:
            self.race("Mixing", partial(mix_sounds, self.launcher(sound=True)))
        if "filters" in groups and self.base.read("demo1.dem"):
            samples = {"vid_fsaa": "4", "vid_multisample": "4"}
            self.race("A frame of demo1", partial(draw, self.launcher(samples=4), row="4× MSAA", changes=samples))
            taps = {"gl_texture_anisotropy": "16", "gl_texture_anisotropic_filtering": "16", "vid_anisotropic": "1"}
            self.race("A frame of demo1", partial(draw, self.launcher(), row="16× anisotropy", changes=taps))


def measure(base: Launcher, options: argparse.Namespace, results: Results) -> None:
    contest = Contest(base, options, results)
    for game in [base.data, *options.mods]:
        contest.race_game(game)
    contest.race_the_rest()

"""Runs an engine on a script, in a game folder of its own, under the frame clock."""

import os
import pwd
import re
import shutil
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

PATIENCE_SECONDS, LINGER_SECONDS = 900, 1
PICTURES = (".png", ".tga", ".jpg")
# No sockets, updates, add-on lists or plug-ins, in each engine's words. FTEQW obeys `+set` before it opens a socket.
OFFLINE = "-nolan -noudp -noupdate -noaddons -noplugins -nosteam +set net_enabled 0"
STAMP = re.compile(r"@frame (\S+) (\S+) (\S+)\n")


class EngineError(Exception):
    pass


class Stamp(NamedTuple):
    """The end of a frame, in seconds."""

    wall: float
    process_cpu: float
    thread_cpu: float


def stamps_in(printed: str) -> list[Stamp]:
    return [Stamp(*map(float, numbers)) for numbers in STAMP.findall(printed)]


@dataclass
class Transcript:
    printed: str  # up to the line that was waited for
    ending: re.Match[str]
    launched: float
    peak_mib: float
    pictures: dict[str, bytes] = field(default_factory=dict)  # the screenshots that it took


@dataclass
class Launcher:
    data: Path  # the base game's folder
    scratch: Path

    def __post_init__(self) -> None:
        self.answers: dict[str, str] = {}  # what an engine printed of its settings, by the engine and the settings
        self.shaders = self.scratch / "shaders"
        self.shaders.mkdir(exist_ok=True)  # NVIDIA's driver keeps no cache without it

    def compiled(self, name: str, *flags: str) -> Path:
        """What one of the C files in clock/ makes."""
        made, source = self.scratch / name, Path(__file__).parent / "clock" / f"{name}.c"
        if not made.exists() and subprocess.run(["cc", "-O2", source, "-o", made, *flags]).returncode:
            raise EngineError(f"cannot compile {source}")
        return made

    def clocks_for(self, program: str) -> str:
        clocks = [self.compiled("frame_clock", "-shared", "-fPIC", "-ldl")]
        if b"\0vkCreateInstance\0" in Path(program).read_bytes():
            clocks.append(self.compiled("vulkan_clock", "-shared", "-fPIC", "-ldl", "-lvulkan"))
        return ":".join(map(str, clocks))

    @contextmanager
    def empty_shader_cache(self) -> Iterator[None]:
        kept, self.shaders = self.shaders, Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            yield
        finally:
            self.shaders = kept

    def read(self, name: str) -> bytes | None:
        """One of the base game's files, from its packs or loose."""
        for pack in sorted(self.data.glob("[pP][aA][kK]*.[pP][aA][kK]"), reverse=True):
            with pack.open("rb") as file:
                start, size = struct.unpack("<4xii", file.read(12))
                file.seek(start)
                for entry, offset, length in struct.iter_unpack("<56sii", file.read(size)):
                    if entry.split(b"\0")[0] == name.encode():
                        file.seek(offset)
                        return file.read(length)
        return (self.data / name).read_bytes() if (self.data / name).is_file() else None

    def run(
        self,
        program: str,
        script: str,
        files: dict[str, bytes],
        size: str,
        until: str,
        hurry: bool = False,
        linger: bool = False,
    ) -> Transcript:
        """Plays `script` in place of quake.rc, with `files` over the game's, and ends the engine when it has printed
        what the pattern `until` matches. For `hurry`, see frame_clock.c. `linger` gives the engine a moment to write
        its files."""
        game = f"sconce-bench-{os.getpid()}"
        base = self.scratch / "base"
        (base / "id1").mkdir(parents=True)
        for entry in self.data.resolve().iterdir():
            if entry.suffix.lower() != ".cfg":
                (base / "id1" / entry.name).symlink_to(entry)
        for name, content in (files | {"quake.rc": script.encode()}).items():
            (base / game / name).parent.mkdir(parents=True, exist_ok=True)
            (base / game / name).write_bytes(content)
        width, height = size.split("x")
        flags = f"-game {game} -nohome -nosound -nojoy -window -width {width} -height {height} -fsaa 0"
        flags += f" -particles 200000 -heapsize 1048576 {OFFLINE}"

        def written() -> list[Path]:
            """Some engines write under the real home, whatever HOME says."""
            return [base, *Path(pwd.getpwuid(os.getuid()).pw_dir).glob(f".*/{game}")]

        def pictures() -> set[Path]:
            return {path for folder in written() for path in folder.rglob("*") if path.suffix in PICTURES}

        try:
            given = pictures()
            run = self.watch([program, "-basedir", str(base), *flags.split()], base, re.compile(until), hurry, linger)
            run.pictures = {path.name: path.read_bytes() for path in pictures() - given}
            return run
        finally:
            for folder in written():
                shutil.rmtree(folder)

    def watch(self, command: list[str], home: Path, until: re.Pattern[str], hurry: bool, linger: bool) -> Transcript:
        environment = {"SDL_VIDEODRIVER": "offscreen", **os.environ, "HOME": str(home), "XDG_DATA_HOME": str(home)}
        environment |= {"XDG_CACHE_HOME": str(self.shaders), "LD_PRELOAD": self.clocks_for(command[0])}
        if hurry:
            environment["FRAME_CLOCK_HURRY"] = "1"
        log = home / "printed.txt"
        with log.open("wb") as out, log.open(encoding="latin-1") as growing:
            launched, printed = time.monotonic(), ""
            engine = subprocess.Popen(
                command, env=environment, cwd=home, stdin=subprocess.DEVNULL, stdout=out, stderr=out
            )
            try:
                while engine.poll() is None and time.monotonic() < launched + PATIENCE_SECONDS:
                    searched = printed.rfind("\n") + 1
                    printed += growing.read()
                    if ending := until.search(printed, searched):
                        status = Path(f"/proc/{engine.pid}/status").read_text()
                        peak_kib = int(status.split("VmHWM:")[1].split()[0])
                        time.sleep(LINGER_SECONDS * linger)
                        return Transcript(printed[: ending.start()], ending, launched, peak_kib / 1024)
                    time.sleep(0.05)
            finally:
                engine.kill()
                engine.wait()
            raise EngineError(f"{command[0]} did not finish:\n{STAMP.sub('', printed + growing.read())[-800:]}")

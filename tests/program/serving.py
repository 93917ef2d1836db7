"""Runs servers and clients side by side, each with a terminal, on our own game code."""

import os
import pty
import re
import subprocess
from pathlib import Path

from harness import PROGRAM, ProgramTest, wait_for, wait_for_print

SERVER = os.environ.get("SCONCE_SERVER", str(Path(PROGRAM).with_name("sconce-server")))


class Running:
    def __init__(self, process: subprocess.Popen[bytes], keyboard: int, log: Path) -> None:
        self.process, self.keyboard, self.log = process, keyboard, log

    def printed(self) -> str:
        return self.log.read_text(errors="replace")

    def expect(self, pattern: str, since: int = 0) -> re.Match[str]:
        return wait_for_print(self.process, self.printed, pattern, since)

    def ask(self, line: str, pattern: str = "") -> re.Match[str]:
        since = len(self.printed())
        os.write(self.keyboard, line.encode() + b"\n")
        return self.expect(pattern, since)


class ServingTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.use_our_game_code()
        self.write("quake.rc", b"stuffcmds\n")

    def launch(self, *command: str | Path) -> Running:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        log = self.home / f"printed{len(list(self.home.glob('printed*')))}"
        with log.open("wb") as out:
            process = subprocess.Popen(command, env=self.environment, stdin=terminal, stdout=out, stderr=out)
        os.close(terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return Running(process, keyboard, log)

    def serve(self, line: str, ip: str = "127.0.0.1") -> Running:
        return self.launch(SERVER, "-basedir", self.basedir, "-ip", ip, *line.split())

    def join(self, address: str, ip: str = "127.0.0.1", also: str = "") -> Running:
        """Starts a Sconce client that runs in circles, and keeps asking the game where it is, and running `also`."""
        self.write("circle.cfg", f"+forward; +left; impulse 102; {also}; wait 5; exec circle.cfg\n".encode())
        flags = "-nosound -width 320 -height 240 +vid_fsaa 0 +r_norefresh 1 +host_maxfps 20 +name ours"
        return self.launch(
            PROGRAM, "-basedir", self.basedir, "-ip", ip, *flags.split(), "+connect", address, "+exec", "circle.cfg"
        )

    def end_circling_with(self, line: str) -> None:
        self.write("last.cfg", f"{line}\n".encode())
        (self.user / "id1/last.cfg").replace(self.user / "id1/circle.cfg")

    def expect_to_move_on(self, client: Running, level: str) -> None:
        report = rf"on {level} with health .* at ('.*')\n"
        client.expect(report)
        wait_for(lambda: len(set(re.findall(report, client.printed()))) > 3, client.printed)

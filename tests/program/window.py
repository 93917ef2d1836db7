"""The program in a real window on a virtual X server, driven by xdotool."""

import re
import subprocess

from harness import PATIENCE_SECONDS, ProgramTest, wait_for_print

NEEDS = ("Xvfb", "xdotool")


class WindowTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.environment |= {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        self.log = self.home / "printed"

    def start(self, line: str = "") -> None:
        """Starts the program, waits for the end of its start-up, and gives it the keyboard."""
        command = [str(self.executable), "-basedir", self.basedir, *f"-nolan -width 400 -height 300 {line}".split()]
        with self.log.open("wb") as log:
            self.program = self.enterContext(
                subprocess.Popen([*command, "+echo", "STARTED"], env=self.environment, stdout=log, stderr=log)
            )
        self.addCleanup(self.program.kill)
        self.expect("STARTED")
        self.window = self.xdotool("search", "--sync", "--name", "^Sconce").split()[0]
        self.xdotool("windowfocus", "--sync", self.window, "mousemove", "--window", self.window, "200", "150")

    def xdotool(self, *words: str) -> str:
        command = ["xdotool", *words]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE_SECONDS)

    def press(self, *keys: str) -> None:
        self.xdotool("key", "--delay", "120", *keys)

    def printed(self) -> str:
        return self.log.read_text(errors="replace")

    def expect(self, pattern: str, since: int = 0) -> re.Match[str]:
        return wait_for_print(self.program, self.printed, pattern, since)

    def ask(self, key: str, pattern: str) -> re.Match[str]:
        """Presses a key, and waits for what its bind prints."""
        since = len(self.printed())
        self.press(key)
        return self.expect(pattern, since)

    def expect_exit(self) -> None:
        self.assertEqual(self.program.wait(PATIENCE_SECONDS), 0, self.printed())

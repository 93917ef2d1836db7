"""Keyboard and mouse in a real window."""

import re

from harness import main, wait_for
from window import NEEDS, WindowTest


class Play(WindowTest):
    def setUp(self):
        super().setUp()
        self.use_our_game_code()
        self.start("+bind F7 viewpos +bind F8 vid_describecurrentmode +bind mouse3 version +map hallway")

    def view(self):
        """x, y, z, pitch and yaw."""
        line = self.ask("F7", r"(?i)(viewpos|player pos).*\n")[0]
        return [float(number) for number in re.findall(r"-?[\d.]+", line)[:5]]

    def test_keys_walk_and_the_mouse_turns_and_clicks(self):
        start = self.view()
        self.xdotool("keydown", "w")
        wait_for(lambda: self.view()[0] > start[0] + 100, self.printed)
        self.xdotool("keyup", "w")
        self.assertAlmostEqual(self.view()[1], start[1], delta=1)

        for _ in range(10):
            self.xdotool("mousemove_relative", "--", "20", "10")
        pitch, yaw = self.view()[3:]
        self.assertTrue(2 < pitch < 45, pitch)
        self.assertTrue(270 < yaw % 360 < 356, yaw)

        since = len(self.printed())
        self.xdotool("click", "2")
        self.expect(r"Sconce \d", since)

    def test_the_console_takes_typing_and_quits(self):
        self.press("grave")
        # Function keys keep their binds in the console. Two answers mean that a whole frame has passed.
        self.view()
        self.view()
        self.xdotool("type", "--delay", "60", 'echo "Typed_here: 100%"\r')
        self.expect(r"(?m)^Typed_here: 100% ?$")
        self.xdotool("type", "--delay", "60", "quit\r")
        self.expect_exit()

    def test_the_picture_follows_the_window_and_alt_enter(self):
        self.xdotool("windowsize", "--sync", self.window, "500", "350")
        wait_for(lambda: "500x350 pixels, window" in self.ask("F8", r".* pixels.*")[0], self.printed)
        self.press("alt+Return")
        wait_for(lambda: "borderless" in self.ask("F8", r".* pixels.*")[0], self.printed)


if __name__ == "__main__":
    main(needs_programs=NEEDS)

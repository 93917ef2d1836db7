"""A player's first evening, and the next, through the menus of a real window."""

from pathlib import Path

from harness import GAME, main, wait_for
from window import NEEDS, WindowTest

PLACE = r"Viewpos: \((.*?)\).*\n"


class Menus(WindowTest):
    def setUp(self):
        super().setUp()
        self.use_our_game_code()
        self.write("maps/start.bsp", (Path(GAME) / "id1/maps/hallway.bsp").read_bytes())
        # Function keys keep their binds in the menus, so these can be asked at any time.
        self.write("quake.rc", b'bind F7 viewpos; bind F8 "sensitivity; m_pitch"; vid_fsaa 0; stuffcmds\n')

    def place(self):
        """None while no level is running."""
        return self.ask("F7", PLACE + "|no map is running")[1]

    def settle(self):
        """Two answers mean that a whole frame has passed."""
        self.place()
        self.place()

    def walk(self, key):
        """Holds `key` until the player has moved, and returns where they come to rest."""
        start = self.place()
        self.xdotool("keydown", key)
        wait_for(lambda: self.place() != start, self.printed)
        self.xdotool("keyup", key)
        wait_for(lambda: len({self.place() for _ in range(4)}) == 1, self.printed)
        return self.place()

    def click(self, x, y, button="1"):
        self.xdotool("mousemove", "--window", self.window, str(x), str(y), "click", button)
        self.settle()

    def test_a_game_an_option_and_a_bind_are_there_at_the_next_start(self):
        self.start()
        self.settle()
        # Single player, then New game: the first row of both, in a window of 400 by 300.
        self.click(200, 92)
        self.click(200, 92)
        wait_for(self.place, self.printed)
        saved = self.walk("w")

        # Continue is now the first row.
        self.press("Escape", "Down", "Return", "Down", "Down", "Return", "Return")
        self.expect("Saved s0")

        self.press("Escape", "Down", "Down", "Down", "Return", "Return", "Return", "j", "Escape")
        self.settle()
        self.xdotool("type", "--delay", "60", "mouse speed")
        self.press("Right", "Right", "Right", "Escape", "Down", "Return", "Down", "Return")
        self.press("Escape", "Escape", "End", "Return", "y")
        self.expect_exit()

        self.start()
        self.ask("F8", r"(?s)sensitivity\W+is\W+3\.3\b.*m_pitch\W+is\W+-0\.022")
        self.assertIsNone(self.place())
        self.settle()
        self.press("Home", "Return")
        wait_for(self.place, self.printed)
        self.assertEqual(self.place(), saved)
        self.assertNotEqual(self.walk("j"), saved)


if __name__ == "__main__":
    main(needs_programs=NEEDS)

"""A demo that Sconce begins in mid-level plays in QuakeSpasm."""

import re

from harness import DATA, ProgramTest, main
from peer import QUAKESPASM, run_quakespasm


class DemoExchange(ProgramTest):
    basedir = DATA

    def test_quakespasm_plays_it_through_a_change_of_level(self):
        self.use_our_game_code()
        self.play(
            "+host_framerate 0.014 +r_norefresh 1 +map gallery +wait 10 +record ours ++forward +wait 30"
            " +changelevel lq_e0m1 +wait 30 +stop +quit"
        )
        self.write("watch.cfg", ("r_norefresh 1\ntimedemo ours\n" + "wait\n" * 150 + "toggleconsole\nquit\n").encode())
        printed = run_quakespasm(self, "+exec watch.cfg")
        self.assertNotIn("Host_Error", printed)
        self.assertRegex(printed, r"(?s)Gallery.*Baseless Base Banter")
        self.assertGreaterEqual(int(re.findall(r"(\d+) frames", printed)[0]), 55, printed)


if __name__ == "__main__":
    main(needs_data=True, needs_programs=(QUAKESPASM,))

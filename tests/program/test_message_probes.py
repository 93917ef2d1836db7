"""Runs tests/quakec/probe_messages on Sconce and on QuakeSpasm. Their demos must hold the same bytes between marks."""

import re

from harness import DATA, TEST_PROGS, ProgramTest, main
from peer import QUAKESPASM, run_quakespasm

RUNS = ("signon", "one", "all", "unreliable")


class Messages(ProgramTest):
    basedir = DATA

    def marked_runs(self, demo):
        data = (self.user / "id1" / f"{demo}.dem").read_bytes()
        found = {name: re.search(f"(?s)<{name}\0(.+?){name}>".encode(), data) for name in RUNS}
        self.assertTrue(all(found.values()), f"{demo}: {found}")
        return {name: match[1].hex(" ") for name, match in found.items() if match}

    def compare(self, protocol):
        self.write("progs.dat", (TEST_PROGS / "probe_messages.dat").read_bytes())
        for demo in "ours", "theirs":
            start = f"host_framerate 0.02; r_norefresh 1; sv_protocol {protocol}\nrecord {demo} gallery\n"
            self.write(f"{demo}.cfg", (start + "wait\n" * 40 + "stop\ntoggleconsole\nquit\n").encode())
        self.play("-nosound +exec ours.cfg")
        run_quakespasm(self, "+exec theirs.cfg")
        self.maxDiff = None
        self.assertEqual(self.marked_runs("ours"), self.marked_runs("theirs"))

    def test_protocol_15(self):
        self.compare(15)

    def test_protocol_666(self):
        self.compare(666)

    def test_protocol_999(self):
        self.compare(999)


if __name__ == "__main__":
    main(needs_data=True, needs_programs=(QUAKESPASM,))

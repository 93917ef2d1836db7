"""Runs tests/quakec/probe_messages on Sconce and on QuakeSpasm. Their demos must hold the same bytes between marks."""

import re

from answers import assert_as_recorded, record_if_asked
from harness import TEST_PROGS, ProgramTest, main
from peer import needs_quakespasm, run_quakespasm

RUNS = ("signon", "one", "all", "unreliable")
PROTOCOLS = (15, 666, 999)
ANSWER = "messages.txt"


def marked_runs(test, run_engine):
    """Gives a line for each protocol and each run of bytes."""
    test.write("progs.dat", (TEST_PROGS / "probe_messages.dat").read_bytes())
    lines = []
    for protocol in PROTOCOLS:
        start = f"host_framerate 0.02; r_norefresh 1; sv_protocol {protocol}\nrecord marks{protocol} course\n"
        test.write("marks.cfg", (start + "wait\n" * 40 + "stop\ntoggleconsole\nquit\n").encode())
        run_engine("+exec marks.cfg")
        demo = (test.user / "id1" / f"marks{protocol}.dem").read_bytes()
        for name in RUNS:
            found = re.search(f"(?s)<{name}\0(.+?){name}>".encode(), demo)
            assert found, f"protocol {protocol} has no run named {name}"
            lines.append(f"{protocol} {name}: {found[1].hex(' ')}\n")
    return "".join(lines)


@needs_quakespasm
class InQuakeSpasm(ProgramTest):
    def test_each_protocol_still_has_the_recorded_bytes(self):
        theirs = marked_runs(self, lambda line: run_quakespasm(self, line))
        record_if_asked(ANSWER, theirs)
        assert_as_recorded(self, ANSWER, theirs)


class InSconce(ProgramTest):
    def test_each_protocol_has_quakespasms_bytes(self):
        assert_as_recorded(self, ANSWER, marked_runs(self, lambda line: self.play(f"-nosound {line}")))


if __name__ == "__main__":
    main()

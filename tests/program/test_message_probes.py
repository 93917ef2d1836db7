"""Runs tests/quakec/probe_messages on Sconce and on QuakeSpasm. Their demos must hold the same bytes between marks."""

import re
import struct

from answers import assert_as_recorded, record_if_asked
from harness import TEST_PROGS, ProgramTest, main
from peer import add_stand_in_files, needs_quakespasm, needs_spiked, run_quakespasm, run_spiked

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


def with_named_builtins(progs):
    """QuakeSpasm-Spiked finds a `#0` builtin only if it has no locals, as newer compilers than Debian's write it."""
    patched = bytearray(progs)
    start, count = struct.unpack_from("<2i", progs, 32)
    for at in range(start, start + 36 * count, 36):
        if struct.unpack_from("<i", progs, at) == (0,):
            patched[at : at + 12] = bytes(12)
    return bytes(patched)


@needs_spiked
class InQuakeSpasmSpiked(ProgramTest):
    def test_the_extensions_still_give_the_recorded_answers(self):
        """host.mod_coverage compares Sconce with them."""
        self.write("progs.dat", with_named_builtins((TEST_PROGS / "probe_extensions.dat").read_bytes()))
        add_stand_in_files(self)
        self.write("progs/beam.mdl", (self.user / "id1/progs/player.mdl").read_bytes())
        rules = "host_framerate 0.02; cl_nopext 1; sv_protocol 666; maxplayers 3; saved1 1"
        self.write("marks.cfg", f'{rules}\nalias probe_done "stop; toggleconsole; quit"\nrecord marks pool\n'.encode())
        printed = run_spiked(self, "+exec marks.cfg")
        sent = re.search(b"(?s)<effects\0(.+?)effects>", (self.user / "id1" / "marks.dem").read_bytes())
        self.assertTrue(sent, printed)
        theirs = "".join(re.findall(r"\|.*\n", printed)) + sent[1].hex(" ") + "\n"
        record_if_asked("extensions.txt", theirs)
        assert_as_recorded(self, "extensions.txt", theirs)


class InSconce(ProgramTest):
    def test_each_protocol_has_quakespasms_bytes(self):
        assert_as_recorded(self, ANSWER, marked_runs(self, lambda line: self.play(f"-nosound {line}")))


if __name__ == "__main__":
    main()

"""docs/quakespasm.md lists just those of QuakeSpasm's commands and cvars that Sconce lacks."""

import re
from pathlib import Path

from answers import assert_as_recorded, read_answer, record_if_asked
from harness import DATA, ProgramTest, main
from peer import needs_quakespasm, watch_quakespasm

PAGE = Path(__file__).parents[2] / "docs" / "quakespasm.md"
ANSWER = "names.txt"


def names_in(listing):
    return {name.lower() for name in re.findall(r"^[ *][ s] (\S+)", listing, re.MULTILINE)}


@needs_quakespasm
class InQuakeSpasm(ProgramTest):
    def test_it_still_has_the_recorded_names(self):
        (self.home / "id1").symlink_to(Path(DATA, "id1").resolve())
        listing = watch_quakespasm(self, {"quake.rc": b"cmdlist\ncvarlist\n"}, r"\n\d+ cvars")
        theirs = "".join(f"{name}\n" for name in sorted(names_in(listing[listing.index("   +attack") :])))
        record_if_asked(ANSWER, theirs)
        assert_as_recorded(self, ANSWER, theirs)


class InSconce(ProgramTest):
    def test_each_name_exists_or_is_explained(self):
        theirs = set(read_answer(ANSWER).split())
        self.assertGreater(len(theirs), 300)
        ours = names_in(self.play("+cmdlist +cvarlist +quit"))
        first_cells = re.findall(r"^\| (`.*?) \|", PAGE.read_text(), re.MULTILINE)
        self.assertEqual(set(re.findall(r"`(.*?)`", " ".join(first_cells))), theirs - ours)


if __name__ == "__main__":
    main()

"""docs/quakespasm.md lists just those of QuakeSpasm's commands and cvars that Sconce lacks."""

import re
from pathlib import Path

from harness import DATA, ProgramTest, main
from peer import QUAKESPASM, watch_quakespasm

PAGE = Path(__file__).parents[2] / "docs" / "quakespasm.md"


def names_in(listing):
    return {name.lower() for name in re.findall(r"^[ *][ s] (\S+)", listing, re.MULTILINE)}


class Names(ProgramTest):
    basedir = DATA

    def ask_quakespasm(self):
        (self.home / "id1").symlink_to(Path(DATA, "id1").resolve())
        listing = watch_quakespasm(self, {"quake.rc": b"cmdlist\ncvarlist\n"}, r"\n\d+ cvars")
        return names_in(listing[listing.index("   +attack") :])

    def test_each_name_exists_or_is_explained(self):
        theirs = self.ask_quakespasm()
        self.assertGreater(len(theirs), 300)
        ours = names_in(self.play("+cmdlist +cvarlist +quit"))
        first_cells = re.findall(r"^\| (`.*?) \|", PAGE.read_text(), re.MULTILINE)
        self.assertEqual(set(re.findall(r"`(.*?)`", " ".join(first_cells))), theirs - ours)


if __name__ == "__main__":
    main(needs_data=True, needs_programs=(QUAKESPASM, "stdbuf"))

"""What `cmake --install` leaves, used from somewhere else."""

import os
import re
import subprocess
from pathlib import Path

from harness import PROGRAM, ProgramTest, main


class Install(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["DESTDIR"] = str(self.home / "staged")
        self.run_tool(os.environ.get("SCONCE_CMAKE", "cmake"), "--install", Path(PROGRAM).resolve().parent)
        self.root = (self.home / "staged").rename(self.home / "moved é")
        self.program = self.find("[bg][ia][nm]*/sconce")

    def find(self, pattern):
        (path,) = self.root.rglob(pattern)
        return path

    def run_tool(self, *command):
        result = subprocess.run(command, env=self.environment, cwd=self.home, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_a_tree_that_was_moved_passes_a_smoke_run(self):
        self.assertIn("passed", self.run_tool(self.program, "--smoke", "-strict", "-frames", "2", "-width", "320"))

    def test_the_manual_has_every_option_in_the_help(self):
        for page in self.find("sconce.6"), self.find("sconce-server.6"):
            options = re.findall(r" --?([a-z]+)", self.run_tool(self.program.with_name(page.stem), "--help"))
            self.assertIn("basedir", options)
            self.assertEqual([option for option in options if "\\-" + option not in page.read_text()], [], page.name)

    def test_a_mac_bundle_gets_sdl3_if_its_sdl2_would_open_that(self):
        script = Path(__file__).parents[2] / "packaging/macos/add_sdl3.cmake"
        (self.home / "libSDL3.0.dylib").write_text("SDL3")
        for name, sdl2 in ("classic", b"\0SDL_Init\0"), ("compat", b"\0@loader_path/libSDL3.dylib\0"):
            contents = self.home / name / "Contents"
            (contents / "MacOS").mkdir(parents=True)
            (contents / "libSDL2-2.0.0.dylib").write_bytes(sdl2)
            cmake = os.environ.get("SCONCE_CMAKE", "cmake")
            self.run_tool(cmake, f"-Dbundle={contents.parent}", f"-Dfolders={self.home}", "-P", script)
            self.assertEqual((contents / "MacOS/libSDL3.dylib").exists(), name == "compat")

    def test_bash_completes_options(self):
        script = '. "$1"; COMP_WORDS=("$2" -base); COMP_CWORD=1; _sconce "$2"; echo "${COMPREPLY[@]}"'
        offered = self.run_tool("bash", "-c", script, "-", self.find("completions/sconce"), self.program)
        self.assertEqual(offered.split(), ["-basedir", "-basegame"])

    def test_the_desktop_and_appstream_files_are_valid_and_of_this_version(self):
        self.assertEqual(self.run_tool("desktop-file-validate", self.find("*.desktop")), "")
        self.run_tool("appstreamcli", "validate", "--no-net", self.find("*.metainfo.xml"))
        version = self.run_tool(self.program, "--version").split()[1]
        self.assertIn(f'<release version="{version}"', self.find("*.metainfo.xml").read_text())
        changelog = Path(__file__).parents[2] / "packaging/debian/changelog"
        self.assertTrue(changelog.read_text().startswith(f"sconce ({version})"))


if __name__ == "__main__":
    main(needs_programs=("desktop-file-validate", "appstreamcli"))

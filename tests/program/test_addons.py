"""The add-on library in the built program, against a server on loopback."""

import json
import random
import re
import resource
import signal
import struct
import subprocess
import time
from pathlib import Path

from addon_server import AddonServer, make_zip
from harness import GAME, TEST_PROGS, ProgramTest, main, wait_for, wait_for_print

PLAYING = r"Level of (\w+)"


def level(title):
    """The stand-in's hallway. Its title is printed when it starts."""
    data = bytearray((Path(GAME) / "id1/maps/hallway.bsp").read_bytes())
    at, size = struct.unpack_from("<ii", data, 4)
    entities = bytes(data[at : at + size]).replace(b"}", f'"message" "Level of {title}"\n}}'.encode(), 1)
    struct.pack_into("<ii", data, 4, len(data), len(entities))
    return bytes(data) + entities


def noise(size):
    return random.Random(size).randbytes(size)


class Library(ProgramTest):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(AddonServer())
        self.catalogues = self.server.url
        self.use_our_game_code()
        self.code = (TEST_PROGS / "game.dat").read_bytes()
        for version in ("1.9", "1.10"):
            files = {"brass/progs.dat": self.code, "brass/maps/start.bsp": level("brass"), "brass/v": version.encode()}
            self.server.add(f"brass_{version}", files, f"provides='brass={version}'", "commandline=-game brass")
        self.add_map("tower", "depends=('brass>=1.9')")

    def add_map(self, name, *tags, padding=0):
        files = {f"{name}.bsp": level(name), "readme.txt": b"Hello", "padding.dat": noise(padding)}
        return self.server.add(name, files, *tags, extract="{base}/brass/maps/" if tags else "{base}/id1/maps/")

    def start(self, line, flags=(), **options):
        self.log = self.home / "printed"
        command = [self.executable, "-basedir", self.basedir, "-width", "320", "-height", "240", "-nosound", "-nolan"]
        with self.log.open("wb") as log:
            self.program = self.enterContext(
                subprocess.Popen(
                    [*command, *flags, "+addon_server", self.catalogues, *line.split()],
                    env=self.environment,
                    stdout=log,
                    stderr=log,
                    **options,
                )
            )
        self.addCleanup(self.program.kill)

    def printed(self):
        return self.log.read_text(errors="replace")

    def run_until(self, line, pattern, **options):
        self.start(line, **options)
        match = wait_for_print(self.program, self.printed, pattern, 0)
        self.program.terminate()
        self.assertEqual(self.program.wait(), 0, self.printed())
        return match

    def install(self, name, pattern=PLAYING, **options):
        return self.run_until(f"+addon_install {name}", pattern, **options)

    def folders(self):
        return sorted({path.name for path in self.user.iterdir() if path.is_dir()} - {".addons", "id1"})

    def mounted(self, game):
        return self.play(f"-nolan -game {game} +game +quit").split('"game" is "')[-1].split('"')[0]

    def test_a_map_comes_with_the_newest_mod_that_suits_and_then_works_offline(self):
        self.assertEqual(self.install("tower")[1], "tower")
        self.assertEqual(self.server.zips_asked(), ["brass_1.10.zip", "tower.zip"])
        self.assertEqual((self.user / "tower/maps/readme.txt").read_text(), "Hello")
        self.assertEqual(self.mounted("tower"), "brass tower")
        self.server.asked.clear()
        self.assertEqual(self.install(self.server.records[2]["sha256"])[1], "tower")
        self.assertEqual(self.server.asked, [])

    def test_two_versions_of_a_mod_lie_side_by_side(self):
        self.add_map("old", "depends=('brass>=1.0', 'brass<1.10')")
        self.run_until("+addon_install tower +addon_install old.zip", "Level of old")
        self.assertEqual([(self.user / name / "v").read_text() for name in ("brass", "brass_1_9")], ["1.10", "1.9"])
        self.assertEqual((self.mounted("tower"), self.mounted("old")), ("brass tower", "brass_1_9 old"))

    def test_saves_outlast_an_uninstall_and_a_map_moves_to_the_version_that_is_left(self):
        self.install("tower")
        self.install("brass_1.9")
        self.play("-nolan -game tower +map tower +wait 5 +save mine +uninstall tower +uninstall brass +quit")
        self.assertFalse((self.user / "tower/maps").exists())
        self.install("tower")
        self.assertTrue((self.user / "tower/mine.sav").exists())
        self.assertEqual(self.mounted("tower"), "brass_1_9 tower")

    def test_nothing_is_contacted_until_the_player_asks(self):
        self.write("quake.rc", b"addon_install tower; addon_refresh; addon_server http://127.0.0.1:1; stuffcmds\n")
        printed = self.play(f"-nolan +addon_server {self.server.url} +menu_library +wait 60 +quit")
        self.assertIn("only the player may use addon_install", printed)
        self.assertEqual(self.server.asked, [])

    def test_what_is_missing_is_said_before_anything_is_downloaded(self):
        self.add_map("armagon", "dependency=hipnotic")
        self.add_map("future", "depends=('brass>=2')")
        self.install("armagon", "Armagon needs the mission pack Scourge of Armagon")
        self.install("future", "Future needs brass>=2, which the catalogue does not have")
        self.install("nothing", "nothing: the catalogue has no such release")
        self.assertEqual((self.server.zips_asked(), self.folders()), ([], []))

    def test_a_catalogue_that_fails_leaves_the_last_one(self):
        self.server.ignores_paging = True
        self.install("brass_1.9")
        self.server.status = 503
        self.run_until("+addon_refresh", r"127.0.0.1 is busy or out of order.*503")
        self.server.status = 200
        for reply in (b"<html>Log in</html>", json.dumps(self.server.records).encode()[:-1], b"[]"):
            self.server.files["/api/v1/"] = reply
            self.run_until("+addon_refresh", "Cannot get the catalogue: the reply from 127.0.0.1")
        self.install("tower")

    def test_a_wrong_file_is_refused_and_deleted(self):
        self.add_map("plain")
        self.server.files[self.server.path_of("plain")] += b"x"
        self.install("plain", "plain.zip is not the file that the catalogue describes")
        self.assertEqual((self.folders(), list(self.user.glob(".addons/*.part"))), ([], []))

    def test_a_broken_download_is_resumed_or_begun_again(self):
        for name, self.server.ignores_ranges in (("resumed", False), ("again", True)):
            self.add_map(name, padding=300000)
            self.server.breaks_at = 100000
            self.install(name, f"{name}.zip: 127.0.0.1 broke off")
            self.assertNotIn(name, self.folders())
            self.server.breaks_at = None
            self.install(name)
            self.assertEqual(self.server.asked[-1], (self.server.path_of(name), 100000))

    def test_what_an_earlier_try_left_is_used_if_it_is_good_whatever_size_the_record_states(self):
        cases = {"whole": (9000000, None), "most": (10, 5000), "damaged": (9000000, 5000)}
        records = {name: self.add_map(name) for name in cases}
        for name, (stated, _) in cases.items():
            records[name]["bytes"] = stated
        (self.user / ".addons").mkdir(parents=True)
        for name, (_, kept) in cases.items():
            path = self.server.path_of(name)
            part = bytes(5000) if name == "damaged" else self.server.files[path][:kept]
            (self.user / f".addons/{records[name]['sha256']}.part").write_bytes(part)
            self.assertEqual(self.install(name, PLAYING + "|Error.*")[1], name)
            starts = [start for asked, start in self.server.asked if asked == path]
            self.assertEqual(starts, [len(part), 0] if name == "damaged" else [len(part)])

    def test_a_long_download_holds_up_neither_a_new_catalogue_nor_what_is_installed(self):
        self.add_map("large", padding=4000000)
        self.install("tower")
        self.server.seconds_a_piece = 0.2
        self.start("+addon_install large +addon_install nothing +addon_install tower")
        wait_for_print(self.program, self.printed, "Level of tower", 0)
        self.assertEqual(self.folders(), ["brass", "tower"])
        self.server.seconds_a_piece = 0
        wait_for_print(self.program, self.printed, "Installed Large in large", 0)

    def test_a_catalogue_may_end_in_a_missing_page_or_have_a_query_or_be_one_file(self):
        self.server.has_no_empty_page = True
        self.server.files["/all.json"] = json.dumps(self.server.records).encode()
        for address in ("", "/api/v1/?q=*:*", "/all.json"):
            self.catalogues = self.server.url + address
            self.assertEqual(self.install("tower", PLAYING + "|Error.*")[1], "tower")

    def test_a_record_with_no_address_has_its_file_in_the_usual_place(self):
        self.server.records[2]["urls"] = []
        self.assertEqual(self.install("tower", PLAYING + "|Error.*")[1], "tower")

    def test_the_catalogues_fetch_can_be_stopped(self):
        self.run_until("+addon_refresh +addon_cancel +wait 60 +echo DONE", r"Stopped[\s\S]*DONE")
        self.assertEqual(self.server.asked, [])

    def test_of_several_start_maps_the_one_that_is_named_for_it_is_played(self):
        maps = {f"maps/{name}.bsp": level(name) for name in ("jam_a", "jam_start")}
        self.server.add("jam", maps, "startmap=jam_a", "startmap=jam_start", extract="{base}/id1/")
        self.assertEqual(self.install("jam")[1], "jam_start")

    def test_a_zip_that_the_catalogue_lacks_leaves_the_librarys_version_alone(self):
        self.install("tower")
        newer = self.home / "brass_1.11.zip"
        newer.write_bytes(make_zip({"brass/progs.dat": self.code, "brass/maps/start.bsp": b"", "brass/v": b"1.11"}))
        self.play(f"-nolan +install {newer} +quit")
        self.assertEqual([(self.user / name / "v").read_text() for name in ("brass", "brass_1_11")], ["1.10", "1.11"])

    def test_a_cancelled_download_installs_nothing_and_goes_on_later(self):
        self.add_map("large", padding=4000000)
        self.install("brass_1.9")
        self.server.seconds_a_piece = 0.1
        self.run_until("+host_maxfps 60 +addon_install large +wait 90 +addon_cancel +wait 30 +echo DONE", "DONE")
        self.assertEqual(self.folders(), ["brass"])
        self.server.seconds_a_piece = 0
        self.install("large")
        self.assertGreater(self.server.asked[-1][1], 0)

    def test_a_redirect_and_a_second_address_are_followed_but_not_to_another_host(self):
        record = self.add_map("moved (v2)")
        path = self.server.path_of("moved (v2)")
        self.server.files["/new"] = self.server.files.pop(path)
        self.server.redirects["/mirror"] = "/new"
        record["urls"].append(self.server.url + "/mirror")
        self.add_map("elsewhere")["urls"] = ["http://127.0.0.2:1/elsewhere.zip"]
        self.install(record["sha256"], "Level of moved")
        self.assertEqual([asked for asked, _ in self.server.asked[-3:]], [path, "/mirror", "/new"])
        self.install("elsewhere", "no address that can be used for elsewhere.zip")

    def test_a_disk_that_fills_leaves_nothing(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 24, 1 << 24))

        self.add_map("large", padding=20000000)
        self.install("large", "large.zip: the download cannot be stored", preexec_fn=limit_files, restore_signals=False)
        self.assertEqual((self.folders(), list(self.user.glob(".addons/*.part"))), ([], []))

    def test_a_kill_at_any_moment_leaves_each_release_whole_or_absent(self):
        files = {f"big/sound/{number}.wav": noise(3000 + number) for number in range(400)}
        self.server.add("big", files | {"big/maps/big.bsp": level("big")}, "commandline=-game big")
        self.install("brass_1.9")
        self.server.seconds_a_piece = 0.003
        moments = random.Random(1)
        signs = [lambda: self.server.asked, lambda: list(self.user.glob(".unpacking/*/0/sound"))]
        for attempt in range(8):
            self.server.asked.clear()
            self.start("+addon_install big")
            while not (signs[attempt >= 3]() or "Level of" in self.printed() or self.program.poll() is not None):
                time.sleep(0.002)
            time.sleep(moments.random() * 0.06)
            self.program.kill()
            self.program.wait()
            if (self.user / "big").exists():
                self.assertEqual({name: (self.user / name).read_bytes() for name in files}, files)
                self.play("-nolan +uninstall big +quit")
        self.install("big", "Level of big")
        self.assertEqual(self.folders(), ["big", "brass"])

    def test_a_dropped_zip_is_known_by_its_hash_whatever_its_name(self):
        dropped = self.home / "download.zip"
        dropped.write_bytes(self.server.files[self.server.path_of("tower")])
        self.install("brass_1.9")
        self.server.asked.clear()
        self.run_until(f"+install {dropped}", "Level of tower")
        self.assertEqual((self.mounted("tower"), self.server.asked), ("brass tower", []))
        self.assertTrue(dropped.exists())

    def test_an_add_on_of_the_rerelease_is_a_pak(self):
        body = level("episode")
        entry = struct.pack("<56sii", b"maps/start.bsp", 12, len(body))
        self.server.files["/dl/ep.pak"] = struct.pack("<4sii", b"PACK", 12 + len(body), len(entry)) + body + entry
        listed = {"name": "Episode", "gamedir": "episode", "download": "dl/ep.pak", "description": {"en": "Hello"}}
        self.server.files["/content.json"] = json.dumps({"addons": [listed]}).encode()
        self.catalogues = f"{self.server.url} {self.server.url}/content.json"
        self.assertEqual(self.install("ep")[1], "episode")
        self.assertEqual(self.folders(), ["episode"])

    def test_a_dedicated_server_waits_for_its_map(self):
        self.start("+addon_install tower", ["-dedicated"], stdin=subprocess.PIPE)
        wait_for_print(self.program, self.printed, "Installed Tower", 0)

        def answers():
            self.program.stdin.write(b"status\n")
            self.program.stdin.flush()
            return re.search(r"map: +tower", self.printed())

        wait_for(answers, self.printed)


if __name__ == "__main__":
    main()

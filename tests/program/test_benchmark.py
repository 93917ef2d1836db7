"""The benchmark command runs, reckons its ratios rightly, and generates the scenes that it says it does."""

import json
import re
import struct
import subprocess
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

from harness import PATIENCE_SECONDS, PROGRAM, TEST_PROGS, ProgramTest, main

BENCH = Path(__file__).resolve().parents[1] / "bench"
sys.path.append(str(BENCH))

import growth  # noqa: E402
import race  # noqa: E402
import scenes  # noqa: E402
import settings  # noqa: E402
from launcher import EngineError, Launcher  # noqa: E402
from scenery import Amount, Scene  # noqa: E402
from scenes import demo_file  # noqa: E402
from scenes.arena import MONSTERS  # noqa: E402

SAMPLE = BENCH.parents[1] / "sample"
SMALL = 0.01
EMPTY, SOLID = -1, -2


def play(median_ms, start_s):
    figures = {"frames": 100, "fps": 1, "median_ms": median_ms, "p99_ms": 2, "start_s": start_s, "peak_mib": 100}
    return figures | {"cpu_ms": 3, "surface": "640x480 on llvmpipe (LLVM 15)", "a_later_key": 0}


class Bsp:
    """Reads a generated map, with none of its writer's code."""

    def __init__(self, name, seed=1):
        files = scenes.MAKERS[name](Random(seed), SMALL)
        file = next(content for path, content in files.items() if path.endswith(".bsp"))
        layouts = {1: "4fi", 3: "3f", 5: "3i6f2i", 7: "5i4Bi", 10: "2i6f2i4x", 11: "i", 12: "2i", 13: "i", 14: "9f7i"}
        places = list(struct.iter_unpack("<2i", file[4:124]))
        lumps = [list(struct.iter_unpack("<" + row, file[places[n][0] : sum(places[n])])) for n, row in layouts.items()]
        self.planes, self.vertices, self.nodes, self.faces, self.leafs, self.marks, self.edges, self.sides = lumps[:8]
        self.world_faces = range(lumps[8][0][-1])

    def leaf_at(self, point):
        at = 0
        while at >= 0:
            plane, front, back = self.nodes[at][:3]
            *_, distance, axis = self.planes[plane]
            at = front if point[axis] > distance else back
        return self.leafs[~at]

    def outline(self, face):
        first, count = self.faces[face][2:4]
        return [self.vertices[self.edges[abs(edge)][edge < 0]] for (edge,) in self.sides[first : first + count]]

    def beside(self, face, offset):
        """A point near the face's middle, in front of it by `offset`."""
        point = [(min(each) + max(each)) / 2 + 0.1 for each in zip(*self.outline(face), strict=True)]
        plane, is_back = self.faces[face][:2]
        point[self.planes[plane][4]] += -offset if is_back else offset
        return point


class Benchmark(ProgramTest):
    def benchmark(self, *arguments):
        environment = self.environment | {"ASAN_OPTIONS": "verify_asan_link_order=0:intercept_tls_get_addr=0"}
        command = [sys.executable, "-B", BENCH / "benchmark.py", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)

    def test_it_times_the_sample_and_prints_the_same_from_its_json(self):
        figures = self.home / "figures.json"
        few = f"--only demos --demos demo1 particles --share {SMALL} --runs 1 --frames 24 --sizes 320x200".split()
        (self.home / "warden.iqm").write_bytes(Launcher(SAMPLE, self.home).read("progs/warden.iqm"))
        few += ["--crowd", self.home / "warden.iqm", "--cache", self.home / "scenes"]
        ran = self.benchmark(f"sconce={PROGRAM}", *few, "--json", figures)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        self.assertRegex(ran.stdout, r"## 320 × 200 on .*\n\n\| Median frame, ms \| Sconce \|\n.*\n\| demo1 \| \d")
        for row in ("particles, r_oit 1", "particles, Enhanced", "crowd of warden.iqm", "The fill floor"):
            self.assertRegex(ran.stdout, rf"\n\| {row} \| \d")
        self.assertRegex(ran.stdout, r"empty shader cache, s \| Sconce \|\n.*\n\| demo1 \| \d")
        self.assertEqual(self.benchmark("--from", figures).stdout, ran.stdout)

    def test_it_times_scripted_rain_and_client_quakec_and_notices_a_program_that_does_not_run(self):
        few = f"sconce={PROGRAM} --only demos --share {SMALL} --runs 1 --frames 24 --sizes 320x200".split()
        few += ["--cache", self.home / "scenes"]
        ran = self.benchmark(*few, "--demos", "csqc", "rain", "--progs", TEST_PROGS / "bench.dat")
        self.assertRegex(ran.stdout, r"\n\| csqc \| \d.*\n\| rain \| \d", ran.stderr)
        (self.home / "bench_client.dat").write_bytes((TEST_PROGS / "game.dat").read_bytes())
        ran = self.benchmark(*few, "--demos", "csqc", "--progs", self.home / "bench.dat")
        self.assertIn("does not run the scene's QuakeC", ran.stderr)

    def test_a_setting_is_varied_and_a_scene_that_fails_leaves_the_others_their_figures(self):
        figures = self.home / "figures.json"
        few = f"--only demos --demos demo1 styles --share {SMALL} --runs 1 --frames 24 --sizes 320x200".split()
        few += ["--cache", self.home / "scenes", "--json", figures]
        ran = self.benchmark(f"sconce={PROGRAM}", *few, "--vary", "r_dynamic 0", "r_no_such_cvar 0")
        self.assertEqual(ran.returncode, 1)
        self.assertIn("has no r_no_such_cvar", ran.stderr)
        (rows,) = json.loads(figures.read_text())["races"].values()
        self.assertEqual(list(rows), ["demo1", "demo1, r_dynamic 0", "styles", "styles, r_dynamic 0"])

    def test_it_times_the_samples_loads_saves_and_menus(self):
        mod = self.home / "mod"
        (mod / "maps").mkdir(parents=True)
        (mod / "maps/loose.bsp").write_bytes(Launcher(SAMPLE, self.home).read("maps/start.bsp"))
        few = "--only wide --waits maps play menus --runs 1".split()
        ran = self.benchmark(f"sconce={PROGRAM}", *few, "--mods", mod)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        for row in ("a map, on average", "a tick", "loading the save", "an autosave's longest frame", "`menu_maps`"):
            self.assertRegex(ran.stdout, rf": {row} \| \d")

    def test_a_ratio_is_against_the_best_peer_and_a_loss_shows_as_plainly_as_a_win(self):
        plays = {"demo1": {"sconce": play(1, 0.8), "a": play(2, 3), "b": play(4, 0.4)}}
        saved = {"races": {"": plays}, "floors": {}, "first_launches": {}, "ticks": {}, "growth": {}}
        (self.home / "race.json").write_text(json.dumps(saved))
        ran = self.benchmark("--from", self.home / "race.json", "--chart", self.home / "chart.svg")
        self.assertEqual(re.findall(r"\S*×\S*(?= \|)", ran.stdout), ["2.00×", "1.00×", "**0.50×**", "1.00×", "1.00×"])
        bars = [shape.attrib for shape in ElementTree.parse(self.home / "chart.svg").findall("{*}rect")]
        rate, _, launch, _ = bars[-4:]
        self.assertEqual((rate["class"], launch["class"], launch["width"]), ("win", "loss", rate["width"]))

    def test_only_a_peer_far_behind_the_best_peer_is_not_run_again(self):
        costs = {"sconce": 50, "far": 21, "best": 10, "near": 19}
        runs = race.take_turns({name: name for name in costs}, 3, costs.get, float)
        self.assertEqual([len(each) for each in runs.values()], [3, 1, 3, 3])

    def test_an_engine_that_refuses_a_setting_or_lacks_a_needed_one_is_left_out(self):
        settings.check("peer", '"fov" is "90"', settings.CLASSIC, ())
        for printed, needed in (("", ()), ('"fov" is "90" "r_oit" is "1"', ()), ('"fov" is "90"', ("r_oit",))):
            self.assertRaises(EngineError, settings.check, "peer", printed, settings.CLASSIC, needed)

    def test_a_timed_run_makes_an_engine_print_nothing_of_its_settings(self):
        wanted = {"fov": "90", "r_oit": "0"}
        self.assertEqual(settings.script_files(wanted, "")["autoexec.cfg"], b"fov\nr_oit\n")
        later = settings.script_files(wanted, '"fov" is "90"\nUnknown command "r_oit"\n')
        self.assertEqual((later["settings.cfg"], later["autoexec.cfg"]), (b"fov 90\nexec autoexec.cfg\n", b"\n"))

    def test_a_file_that_holds_no_figures_is_named(self):
        (self.home / "other.json").write_text("[1]")
        ran = self.benchmark("--from", self.home / "other.json")
        self.assertEqual(ran.returncode, 1)
        self.assertIn("other.json: not a benchmark's figures", ran.stderr)

    def picture_of(self, scene):
        return self.picture_from(growth.scene_files(scene))

    def picture_from(self, files):
        for name, content in files.items():
            (self.home / "sample" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / "sample" / name).write_bytes(content)
        flags = "--smoke -strict -sample -width 320 -height 200 -frames 12 +timedemo timed".split()
        ran = self.run_program("-userdir", str(self.home), *flags)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        return (self.home / "smoke.png").read_bytes()

    def test_what_a_generated_scene_puts_ahead_is_seen_and_what_it_puts_behind_is_not(self):
        bare = self.picture_of(Scene())
        self.assertEqual(self.picture_of(Scene(Amount(64, 500), Amount(0, 50), Amount(0, 9), Amount(0, 9000))), bare)
        for kind, count in {"faces": 500, "entities": 50, "lights": 9, "particles": 9000}.items():
            self.assertNotEqual(self.picture_of(Scene(**{kind: Amount(count)})), bare, kind)

    def test_each_heavy_scene_plays_with_no_warning_and_follows_its_seed(self):
        models = {monster.model: Launcher(SAMPLE, self.home).read("progs/flask.mdl") for monster in MONSTERS}
        pictures = set()
        for name, make in scenes.MAKERS.items():
            for seed in (1, 2):
                files = scenes.cached(name, seed, SMALL, self.home / "scenes")
                self.assertEqual(files, make(Random(seed), SMALL), name)
                pictures.add(self.picture_from(files | models))
        self.assertEqual(len(pictures), 2 * len(scenes.MAKERS))

    def test_a_short_play_of_a_scene_spans_its_whole_path(self):
        demo = scenes.MAKERS["styles"](Random(1), SMALL)[demo_file.DEMO]
        short = demo_file.thinned(demo, 4)
        times = [struct.unpack_from("<17xf", short, demo_file.block_start(short, 3 + i))[0] for i in range(4)]
        last = struct.unpack_from("<17xf", demo, demo_file.block_start(demo, 3 + 270))[0]
        self.assertEqual((times[0], times[-1], demo_file.block_start(short, 7)), (1, last, len(short)))
        self.assertEqual(demo_file.thinned(demo, 1000), demo)

    def test_a_face_lies_on_its_node_between_solid_and_an_empty_leaf_that_marks_it(self):
        for name in ("city", "styles", "horde"):
            bsp = Bsp(name)
            planes = {face: node[0] for node in bsp.nodes for face in range(node[-2], node[-2] + node[-1])}
            self.assertGreater(len(bsp.world_faces), 500)
            for face in bsp.world_faces:
                contents, *_, first, count = bsp.leaf_at(bsp.beside(face, 0.5))
                self.assertEqual((contents, bsp.leaf_at(bsp.beside(face, -0.5))[0]), (EMPTY, SOLID))
                self.assertIn((face,), bsp.marks[first : first + count])
                self.assertEqual(planes[face], bsp.faces[face][0])

    def test_the_city_has_no_cracks_and_its_buildings_are_solid(self):
        bsp = Bsp("city")
        outlines = [bsp.outline(face) for face in bsp.world_faces]
        edges = {edge for outline in outlines for edge in zip(outline, outline[1:] + outline[:1], strict=True)}
        self.assertEqual(edges, {(end, start) for start, end in edges})
        self.assertEqual([bsp.leaf_at(point)[0] for point in ((240, 240, 64), (1, 240, 64))], [SOLID, EMPTY])

    def test_every_face_of_the_hall_has_three_or_four_animated_styles(self):
        for face in Bsp("styles").faces:
            self.assertIn(len(set(face[5:9]) & set(range(1, 12))), (3, 4))


if __name__ == "__main__":
    main(needs_programs=("cc",))

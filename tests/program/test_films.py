"""`--capture` and `capturedemo`, read back by ffmpeg."""

import array
import io
import json
import shutil
import signal
import struct
import subprocess
import unittest
import wave

from harness import ProgramTest, main, wait_for

WIDTH, HEIGHT, RATE = 160, 96, 44100
SVC_TEMP_ENTITY, SVC_BONUS_FLASH, TE_EXPLOSION = 23, 40, 3
FFMPEG, FFPROBE = shutil.which("ffmpeg"), shutil.which("ffprobe")
needs_ffmpeg = unittest.skipUnless(FFMPEG and FFPROBE, "ffmpeg is not installed")


def decode(*arguments):
    return subprocess.run([FFMPEG, "-v", "error", *arguments, "-"], capture_output=True, check=True).stdout


def frames_of(*source):
    data = decode(*source, "-f", "rawvideo", "-pix_fmt", "rgb24")
    return [data[at : at + 3 * WIDTH * HEIGHT] for at in range(0, len(data), 3 * WIDTH * HEIGHT)]


def block_starts(demo):
    starts = [demo.index(b"\n") + 1]
    while starts[-1] < len(demo):
        starts.append(starts[-1] + 16 + struct.unpack_from("<I", demo, starts[-1])[0])
    return starts


class Films(ProgramTest):
    def setUp(self):
        super().setUp()
        self.use_our_game_code()
        self.write("autoexec.cfg", b"bgmvolume 0; ambient_level 0\n")
        self.write("shoot.cfg", b"map hallway; wait 30; record shot; wait 120; stop; quit")
        self.play("-protocol 666 +host_framerate 0.0138889 +host_maxfps 0 +r_norefresh 1 +exec shoot.cfg")

    def add_explosion(self):
        """Puts a flash, and a bang with a sharp start, about a second into the demo."""
        bang = io.BytesIO()
        with wave.open(bang, "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack("<2h", 30000, 30000) * 500)
        self.write("sound/weapons/r_exp3.wav", bang.getvalue())
        demo = (self.user / "id1" / "shot.dem").read_bytes()
        start, end = block_starts(demo)[-50:-48]
        behind_player = -2400 * 8, -96 * 8, 24 * 8
        messages = demo[start + 16 : end] + struct.pack(
            "<3B3h", SVC_BONUS_FLASH, SVC_TEMP_ENTITY, TE_EXPLOSION, *behind_player
        )
        header = struct.pack("<I", len(messages)) + demo[start + 4 : start + 16]
        self.write("shot.dem", demo[:start] + header + messages + demo[end:])

    def arguments(self, *more):
        return ["-basedir", self.basedir, "--capture", "shot", "-width", str(WIDTH), "-height", str(HEIGHT), *more]

    def capture(self, *more, status=0):
        result = self.run_program(*self.arguments(*more))
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def made(self):
        return {path.name for path in self.home.iterdir()} - {"data", ".cache"}

    @needs_ffmpeg
    def test_a_shot_is_heard_on_the_frame_that_shows_it(self):
        self.add_explosion()
        name = "-a film: 100%d; $(true).mkv"
        self.capture("-o", "./" + name, "-fps", "29.97", "-to", "1.5", "+capture_crf", "0", "+capture_hud", "0")
        self.assertEqual(self.made(), {name})
        film = f"file:{self.home / name}"
        probe = subprocess.run([FFPROBE, "-show_streams", "-of", "json", film], capture_output=True, check=True)
        self.assertEqual(json.loads(probe.stdout)["streams"][0]["r_frame_rate"], "30000/1001")
        frames = frames_of("-i", film)
        self.assertEqual(len(frames), 45)
        light = [sum(frame) for frame in frames]
        flash = max(range(1, len(frames)), key=lambda i: light[i] - light[i - 1])
        self.assertAlmostEqual(flash, 30, delta=2)

        self.capture("-o", "pictures.png", "-fps", "29.97", "-to", "1.5", "+capture_hud", "0")
        with wave.open(str(self.home / "pictures" / "sound.wav")) as file:
            self.assertEqual(file.getnframes(), 45 * RATE * 1001 // 30000)
            exact = array.array("h", file.readframes(RATE * 2))
        for sound in exact, array.array("h", decode("-i", film, "-f", "s16le")):
            loudest = max(sound)
            bang = next(i for i, value in enumerate(sound) if value > loudest / 2) // 2
            self.assertEqual((bang + 1) * 30000 // (RATE * 1001), flash)
        # The GPU's conversion of colours agrees with ffmpeg's.
        for ours, theirs in zip(frames, frames_of("-i", str(self.home / "pictures" / "%06d.png")), strict=True):
            self.assertLess(sum(abs(a - b) for a, b in zip(ours, theirs, strict=True)) / len(ours), 3)

    def test_without_ffmpeg_it_says_so_and_writes_pictures(self):
        self.environment["PATH"] = str(self.home)
        (self.home / "film").mkdir()
        self.assertIn(
            "ffmpeg is not installed", self.capture("-o", "film.mp4", "-fps", "10", "-from", "1", "-to", "1.3")
        )
        self.assertEqual(self.made(), {"film", "film_2"})
        names = {path.name for path in (self.home / "film_2").iterdir()}
        self.assertEqual(names, {"000000.png", "000001.png", "000002.png", "sound.wav"})

    @needs_ffmpeg
    def test_a_failure_or_an_interruption_leaves_the_old_file_and_nothing_else(self):
        (self.home / "old.mp4").write_text("mine")
        (self.user / "sconce.cfg").write_text("capture_crf 20\n")
        self.assertIn('ffmpeg knows no format ".nonsense"', self.capture("-o", "old.nonsense", status=1))
        self.assertIn("that part is empty", self.capture("-o", "old.mp4", "-from", "99", status=1))
        command = [self.executable, *self.arguments("-o", "old.mp4", "-fps", "1000", "+capture_crf", "5")]
        with subprocess.Popen(command, env=self.environment, cwd=self.home, stdout=subprocess.DEVNULL) as program:
            wait_for(lambda: len(self.made()) > 1, lambda: "no film was begun")
            program.send_signal(signal.SIGTERM)
        self.assertEqual(program.returncode, 1)
        self.assertEqual(self.made(), {"old.mp4"})
        self.assertEqual((self.home / "old.mp4").read_text(), "mine")
        self.assertEqual((self.user / "sconce.cfg").read_text(), "capture_crf 20\n")

    @needs_ffmpeg
    def test_a_damaged_demo_is_filmed_as_far_as_it_goes_and_replaces_nothing(self):
        demo = bytearray((self.user / "id1" / "shot.dem").read_bytes())
        demo[block_starts(demo)[-50] + 16] = 99
        self.write("shot.dem", demo[:-20])
        (self.home / "take 1.5.mp4").write_text("mine")
        printed = self.capture("-o", "take 1.5", "-fps", "5", status=1)
        self.assertIn("shot.dem is cut off after 1.", printed)
        self.assertRegex(printed, "Wrote take 1.5_2.mp4: [56] frames .*, up to the fault")
        self.assertEqual((self.home / "take 1.5.mp4").read_text(), "mine")

    def test_a_folder_gets_the_demos_name_and_a_signed_time_counts_from_the_end_or_the_start(self):
        self.environment["PATH"] = str(self.home)
        self.capture("-o", "out/", "-fps", "10", "-from", "-0.5", "-to", "+0.2")
        self.assertEqual(len(list(self.home.glob("out/shot/*.png"))), 2)
        self.assertIn("Put ./ before", self.capture("-o", "-dash.mp4", status=1))
        self.assertIn("-to TIME", self.capture("-o", "film.mp4", "-to", status=1))
        self.assertIn("-width takes a number", self.capture("-o", "film.mp4", "-width", "640x480", status=1))

    def test_a_script_waits_for_its_films_and_a_refusal_leaves_the_game_running(self):
        self.environment["PATH"] = str(self.home)
        self.write("two.cfg", b"capturedemo shot x soon; save alive; capturedemo shot; capturedemo shot; quit")
        self.play("+capture_width 16 +capture_height 16 +capture_fps 2 +map hallway +exec two.cfg")
        self.assertTrue((self.user / "id1" / "alive.sav").exists())
        self.assertEqual({path.name for path in (self.user / "id1" / "films").iterdir()}, {"shot", "shot_2"})

    def test_only_the_player_can_start_a_film_and_it_stays_in_the_films_folder(self):
        self.write("quake.rc", b"capturedemo shot theirs.png\nstuffcmds\n")
        printed = self.play("+capturedemo shot ../../out.png +quit")
        self.assertIn("only the player", printed)
        self.assertIn("Error: capturedemo", printed)
        self.assertEqual([path for path in self.home.rglob("*") if path.stem in ("films", "theirs", "out")], [])


if __name__ == "__main__":
    main()

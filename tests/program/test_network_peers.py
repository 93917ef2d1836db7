"""Games with QuakeSpasm and DarkPlaces, through a change of level.

QuakeSpasm listens on every interface and broadcasts, whatever -ip says, so this runs in a network namespace that has
nothing but loopback.
"""

import os
import shutil
import socket
import struct
import subprocess
import sys
import unittest
from pathlib import Path

from harness import DATA, SKIPPED, main, wait_for

if sys.platform != "linux":
    sys.exit(SKIPPED)

import fcntl

from peer import QUAKESPASM, needs_quakespasm
from serving import ServingTest

DARKPLACES = shutil.which("darkplaces-server", path=os.environ.get("PATH", "") + ":/usr/games")
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def isolate():
    if os.environ.get("SCONCE_ISOLATED"):
        assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
        with socket.socket() as control:
            fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
        return
    unshare = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"], check=False).returncode != 0:
        print("Skipped: cannot make a network namespace")
        sys.exit(SKIPPED)
    os.execvpe("unshare", [*unshare, sys.executable, "-B", *sys.argv], os.environ | {"SCONCE_ISOLATED": "1"})


def is_listening():
    return ":6590 " in Path("/proc/self/net/udp").read_text()


class PeerTest(ServingTest):
    def launch_peer(self, program, line):
        """The peer gets the test's base game, and our game code as a mod."""
        (self.home / "id1").symlink_to(Path(self.basedir, "id1").resolve())
        shutil.copytree(self.user / "id1", self.home / "sconce-peers")
        return self.launch("stdbuf", "-o0", program, "-basedir", self.home, "-game", "sconce-peers", *line.split())

    def play_on(self, server):
        wait_for(is_listening, server.printed)
        client = self.join("127.0.0.1", also="say привет 世界; say olé")
        self.expect_to_move_on(client, self.first)
        server.ask(f"changelevel {self.second}")
        self.expect_to_move_on(client, self.second)
        # QuakeSpasm tells a kicked player nothing while a reliable message awaits its acknowledgement. A pause ends
        # those messages, and the server reads the last acknowledgement between two commands.
        self.end_circling_with("pause")
        client.expect("ours paused the game")
        for _ in range(2):
            server.ask("status", r"players: ")
        server.ask("status", r"ours")
        self.assertIn("ours: привет 世界\n", client.printed())
        self.assertIn("ours: ole\n", client.printed())
        self.assertNotIn("Error", client.printed())
        server.ask("kick ours")
        client.expect("The server has ended the connection")


@unittest.skipUnless(DARKPLACES, "needs darkplaces-server")
class DarkPlaces(PeerTest):
    first, second = "hallway", "annex"

    def test_we_play_on_darkplaces_server(self):
        self.write("quake.rc", b"sv_public -1; net_address 127.0.0.1; net_address_ipv6 ::1; stuffcmds\n")
        self.play_on(self.launch_peer(DARKPLACES, f"-nohome +sv_protocolname QUAKE +map {self.first}"))

    def test_we_download_a_map_from_darkplaces_server(self):
        self.write("quake.rc", b"sv_public -1; net_address 127.0.0.1; net_address_ipv6 ::1; stuffcmds\n")
        self.write("maps/theirs.bsp", Path(self.basedir, "id1/maps/annex.bsp").read_bytes())
        flags = "-nohome +sv_protocolname QUAKE +sv_allowdownloads_inarchive 1"
        server = self.launch_peer(DARKPLACES, f"{flags} +map theirs")
        (self.user / "id1/maps/theirs.bsp").unlink()
        wait_for(is_listening, server.printed)
        client = self.join("127.0.0.1")
        client.expect("Downloaded 1 file")
        self.expect_to_move_on(client, "theirs")


@needs_quakespasm
class QuakeSpasm(PeerTest):
    basedir = DATA
    first, second = "lq_e0m1", "start"

    def test_we_play_on_quakespasms_server(self):
        self.play_on(self.launch_peer(QUAKESPASM, f"-dedicated 4 -ip 127.0.0.1 +map {self.first}"))

    def test_quakespasm_is_told_of_a_password(self):
        server = self.serve(f"+sv_password swordfish +map {self.first}")
        server.expect("Listening on")
        self.write("quake.rc", b"connect 127.0.0.1\n")
        client = self.launch_peer(QUAKESPASM, "-ip 127.0.0.1 -nosound -window -width 320 -height 240")
        client.expect("Password needed: join with Sconce")

    def test_quakespasm_is_told_of_a_ban(self):
        server = self.serve(f"+ban 127.0.0.1 255.0.0.0 +map {self.first}")
        server.expect("Listening on")
        self.write("quake.rc", b"connect 127.0.0.1\n")
        client = self.launch_peer(QUAKESPASM, "-ip 127.0.0.1 -nosound -window -width 320 -height 240")
        client.expect("You are banned from this server")

    def test_quakespasm_plays_on_our_server(self):
        server = self.serve(f"+map {self.first}")
        server.expect("Listening on")
        self.write("quake.rc", b"name theirs; r_norefresh 1; host_maxfps 20; +forward; +left; connect 127.0.0.1\n")
        client = self.launch_peer(QUAKESPASM, "-ip 127.0.0.1 -nosound -window -width 320 -height 240")
        since = 0
        for level, protocol in [(self.second, 999), (self.first, 15), (None, None)]:
            server.expect("theirs is here", since)
            places = set()

            def has_moved(places=places):
                places.add(server.ask("edict 1", r"\norigin +('.*')\n")[1])
                return len(places) > 3

            wait_for(has_moved, client.printed)
            since = len(server.printed())
            if level:
                server.ask(f"sv_protocol {protocol}; changelevel {level}")
        self.assertRegex(client.printed(), "(?s)protocol 666.*protocol 999.*protocol 15")
        server.ask("say à bientôt")
        client.expect("Server: a bientot")


if __name__ == "__main__":
    isolate()
    main(needs_programs=("stdbuf",))

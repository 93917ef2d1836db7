"""sconce-server as its operator meets it, on the system's own sockets. All of them are bound to loopback."""

import os
import shutil
import socket
import subprocess
import unittest

from harness import GAME, PATIENCE_SECONDS, main
from serving import SERVER, ServingTest

QSTAT = shutil.which("quakestat") or shutil.which("qstat")


def free_port(ip="127.0.0.1"):
    with socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((ip, 0))
        return probe.getsockname()[1]


class Dedicated(ServingTest):
    def test_a_player_joins_by_ipv6_and_is_told_when_the_server_is_terminated(self):
        try:
            port = free_port("::1")
        except OSError:
            self.skipTest("this machine has no IPv6")
        server = self.serve(f"-port {port} +map hallway", ip="::1")
        server.expect("Listening on")
        client = self.join(f"[::1]:{port}", ip="::1")
        self.expect_to_move_on(client, "hallway")
        server.ask("status", r"#1 +ours.*\n +\[::1\]:")
        server.process.terminate()
        self.assertEqual(server.process.wait(PATIENCE_SECONDS), 0)
        client.expect("The server has ended the connection")

    def test_commands_come_through_a_pipe_and_leave_no_config(self):
        command = [SERVER, "-basedir", GAME, "-ip", "127.0.0.1", "-port", str(free_port()), "+map", "hallway"]
        lines = "hostname Den\r\n" + "x" * 9000 + "\nsv_aim 0.5\nstatus\nquit"
        printed = subprocess.check_output(
            command, env=self.environment, input=lines, text=True, timeout=PATIENCE_SECONDS
        )
        self.assertRegex(printed, r"host: +Den\n(.*\n)*players: +0 active \(8 max\)")
        self.assertEqual(os.listdir(self.user), ["id1"])

    def test_it_fails_if_it_cannot_serve(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
            taken.bind(("127.0.0.1", 0))
            for line, reason in [
                (f"-port {taken.getsockname()[1]} +map hallway", "another program has that port"),
                ("+map missing", "maps/missing.bsp"),
                ("-port 70000", "from 1 to 65535"),
            ]:
                server = self.serve(line)
                self.assertEqual(server.process.wait(PATIENCE_SECONDS), 1)
                self.assertIn(reason, server.printed())

    @unittest.skipUnless(QSTAT, "needs qstat")
    def test_qstat_lists_the_game(self):
        port = free_port()
        server = self.serve(f"-port {port} -dedicated 12 +hostname Den +fraglimit 30 +map hallway")
        server.expect("Listening on")
        self.join(f"127.0.0.1:{port}")
        server.expect("ours is here")
        command = [QSTAT, "-srcip", "127.0.0.1", "-retry", "20", "-P", "-R", "-qs", f"127.0.0.1:{port}"]
        listing = subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS)
        self.assertRegex(listing, r"(?s)1/12 .*hallway .*Den\n.*fraglimit=30.* ours\n")

    @unittest.skipUnless(shutil.which("ldd"), "needs ldd")
    def test_it_links_nothing_for_a_display(self):
        libraries = subprocess.check_output(["ldd", SERVER], text=True)
        self.assertIn("libz", libraries)
        self.assertNotRegex(libraries, "libSDL|libE?GL|libX11")


if __name__ == "__main__":
    main()

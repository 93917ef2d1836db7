"""A stand-in for Quaddicted and the re-release's add-on server, on loopback."""

import hashlib
import io
import json
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

Record = dict[str, Any]
PIECE_BYTES = 16384


def make_zip(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for name, content in files.items():
            out.writestr(zipfile.ZipInfo(name), content)
    return archive.getvalue()


class AddonServer(ThreadingHTTPServer):
    """Serves until it is closed. Its fields may be changed between requests."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.records: list[Record] = []
        self.files: dict[str, bytes] = {}
        self.redirects: dict[str, str] = {}
        self.asked: list[tuple[str, int]] = []  # each path, and the byte that it was wanted from
        self.page_size = 2
        self.ignores_paging = self.ignores_ranges = self.has_no_empty_page = False
        self.status = 200
        self.breaks_at: int | None = None
        self.seconds_a_piece = 0.0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()

    def add(self, name: str, files: dict[str, bytes], *tags: str, extract: str = "{base}/") -> Record:
        """Lists a zip as Quaddicted would, with that site's own address for it."""
        content = make_zip(files)
        digest = hashlib.sha256(content).hexdigest()
        path = f"/files/by-sha256/{digest[:2]}/{digest}/{name}.zip"
        self.files[path] = content
        self.records.append(
            {
                "sha256": digest,
                "bytes": len(content),
                "description": f"About <b>{name}</b>.",
                "tags": [f"filename={name}.zip", f"title={name.title()}", "release_date=2024-01-02", *tags],
                "urls": ["https://www.quaddicted.com" + path],
                "install": {"extract": extract},
            }
        )
        return self.records[-1]

    def path_of(self, name: str) -> str:
        return next(path for path in self.files if path.endswith(f"/{name}.zip"))

    def zips_asked(self) -> list[str]:
        return [path.rsplit("/", 1)[1] for path, _ in self.asked if path.endswith(".zip")]


class Handler(BaseHTTPRequestHandler):
    server: AddonServer

    def log_message(self, *_: object) -> None:
        pass

    def do_GET(self) -> None:
        server, url = self.server, urlsplit(self.path)
        path = unquote(url.path)
        wanted_from = int(self.headers.get("Range", "bytes=0-")[len("bytes=") : -1])
        server.asked.append((path, wanted_from))
        if path in server.redirects:
            self.reply(302, b"", {"Location": server.redirects[path]})
        elif server.status != 200:
            self.reply(server.status, b"<html>Sorry</html>", {})
        elif path in server.files:
            self.send_file(server.files[path], 0 if server.ignores_ranges else wanted_from)
        elif path == "/api/v1/":
            query = parse_qs(url.query)
            if query["q"] != ["*:*"]:
                self.reply(400, b"", {})
                return
            start, rows = int(query["start"][0]), min(int(query["rows"][0]), server.page_size)
            page = server.records if server.ignores_paging else server.records[start : start + rows]
            self.reply(404 if server.has_no_empty_page and not page else 200, json.dumps(page).encode(), {})
        else:
            self.reply(404, b"", {})

    def send_file(self, content: bytes, start: int) -> None:
        if start and start >= len(content):
            self.reply(416, b"<html>Sorry</html>", {"Content-Range": f"bytes */{len(content)}"})
            return
        part = {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"}
        self.reply(206 if start else 200, content[start:], part if start else {}, self.server.breaks_at)

    def reply(self, status: int, body: bytes, headers: dict[str, str], breaks_at: int | None = None) -> None:
        try:
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            body = body[:breaks_at]
            for at in range(0, len(body), PIECE_BYTES):
                self.wfile.write(body[at : at + PIECE_BYTES])
                time.sleep(self.server.seconds_a_piece)
        except ConnectionError:
            pass

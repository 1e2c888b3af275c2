"""A banker's tablet and a room full of phones, as bare HTTP clients on loopback."""

import http.client
import json
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode

from companion.server.connections import WAITRESS

_ROUND = [
    *({"type": "bet", "player": player, "horse": "QD"} for player in range(1, 9)),
    {"type": "deal"},
    {"type": "horse", "player": 2, "horse": "QD"},
    {"type": "horse", "player": 3, "horse": "AH"},
    {"type": "went_out", "player": 4},
]
TAPS_A_ROUND = len(_ROUND)


class Client:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.headers = {"Host": "laptop.test"}  # Not a loopback name, so the board has its QR code.
        self.cookies: dict[str, str] = {}
        self.last_used = perf_counter()

    def fetch(self, path: str, form: dict[str, object] | None = None, allowed: int = 0) -> str:
        if perf_counter() - self.last_used > WAITRESS["channel_timeout"] - 1:
            self.connection.close()  # The server has dropped it, and a request opens another.
        if form is None:
            self.connection.request("GET", path, headers=self.headers)
        else:
            posting = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
            self.connection.request("POST", path, urlencode(form).encode(), self.headers | posting)
        reply = self.connection.getresponse()
        body = reply.read()
        self.status, self.last_used = reply.status, perf_counter()
        if reply.status >= 400 and reply.status != allowed:
            raise RuntimeError(f"{path} answered {reply.status}")
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            self.headers["Cookie"] = "; ".join(self.cookies.values())
        return body.decode(errors="replace")

    def timed(self, path: str, form: dict[str, object] | None = None) -> float:
        began = perf_counter()
        self.fetch(path, form)
        return perf_counter() - began


@contextmanager
def floor_server(folder: Path, *how: str) -> Iterator[Client]:
    command = [sys.executable, *(how or ("-m", "benchmarks.floor")), str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Client(int(process.stdout.readline()))
        finally:
            process.terminate()


def signed_in(port: int, key: str) -> Client:
    client = Client(port)
    client.fetch(f"/signin?key={key}")
    return client


class Screen:
    """A board or a phone, posting taps as its script would."""

    def __init__(self, client: Client, path: str, query: str = "") -> None:
        self.client, self.path, self.query, self.taps = client, path, query, 0
        self.look()

    def look(self) -> None:
        page = self.client.fetch(self.path + self.query)
        self.form = dict(re.findall(r'name="(csrf_token|screen)" value="(.*?)"', page))
        self._note(page)

    @property
    def version(self) -> int:
        return int(self.form["showing"].partition(".")[0])

    def post(self, fields: dict[str, object], to: str = "") -> int:
        self.taps += 1
        self._note(self.client.fetch(self.path + to, self.form | fields | {"tap": self.taps}, 409))
        return self.client.status

    def tap(self, action: object) -> int:
        return self.post({"tap_action": json.dumps(action)})

    def _note(self, html: str) -> None:
        self.form["showing"] = re.search('data-showing="(.*?)"', html)[1]


class Tablet(Screen):
    """Plays one round for eight again and again, undoing it in between."""

    def __init__(self, client: Client, code: str) -> None:
        super().__init__(client, f"/bank/{code}")
        self.moves = cycle(_ROUND)

    def timed_tap(self) -> float:
        began = perf_counter()
        if self.tap(next(self.moves)) != 200:
            raise RuntimeError("A tap was refused")
        return perf_counter() - began

    def undo_the_round(self) -> None:
        for _ in _ROUND:
            self.tap({"type": "undo"})


@contextmanager
def phones(port: int, code: str, count: int) -> Iterator[list[socket.socket]]:
    """Streams as the players' view opens them, shared evenly among the eight players."""
    with ExitStack() as stack:
        paths = (f"/watch/{code}/stream?me={number % 8 + 1}" for number in range(count))
        yield [stack.enter_context(open_stream(port, path)) for path in paths]


def open_stream(port: int, path: str, cookie: str = "") -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", port), 30)
    stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
    return stream


def wait_for(streams: list[socket.socket], version: int) -> None:
    """Until every phone has been sent the whole picture of this version."""
    for stream in streams:
        received = b""
        while not re.search(rb'data-showing="%d\..*?\n\n' % version, received, re.DOTALL):
            if not (more := stream.recv(1 << 16)):
                raise RuntimeError("The server hung up on a phone")
            received += more

"""A banker's tablet and a room full of phones, as bare HTTP clients on loopback."""

import http.client
import json
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from time import perf_counter
from urllib.parse import urlencode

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

    def fetch(self, path: str, form: dict[str, object] | None = None) -> str:
        if form is None:
            self.connection.request("GET", path, headers=self.headers)
        else:
            posting = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
            self.connection.request("POST", path, urlencode(form).encode(), self.headers | posting)
        reply = self.connection.getresponse()
        body = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{path} answered {reply.status}")
        if cookie := reply.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.split(";")[0]
        return body.decode(errors="replace")

    def timed(self, path: str, form: dict[str, object] | None = None) -> float:
        began = perf_counter()
        self.fetch(path, form)
        return perf_counter() - began


def signed_in(port: int, key: str) -> Client:
    client = Client(port)
    client.fetch(f"/signin?key={key}")
    return client


class Tablet:
    """Plays one round for eight again and again, undoing it in between."""

    def __init__(self, client: Client, code: str) -> None:
        self.client, self.path = client, f"/bank/{code}"
        page = client.fetch(self.path)
        self.form = dict(re.findall(r'name="(csrf_token|screen|showing)" value="(.*?)"', page))
        self.moves, self.taps = cycle(_ROUND), 0

    @property
    def version(self) -> int:
        return int(self.form["showing"].partition(".")[0])

    def tap(self, move: object = None) -> float:
        self.taps += 1
        form = self.form | {"tap": self.taps, "fact": json.dumps(move or next(self.moves))}
        began = perf_counter()
        board = self.client.fetch(self.path, form)
        took = perf_counter() - began
        self.form["showing"] = re.search('data-showing="(.*?)"', board)[1]
        return took

    def undo_the_round(self) -> None:
        for _ in _ROUND:
            self.tap({"type": "undo"})


@contextmanager
def phones(port: int, code: str, count: int) -> Iterator[list[socket.socket]]:
    """Streams as the players' view opens them, shared evenly among the eight players."""
    with ExitStack() as stack:
        streams = []
        for number in range(count):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            path = f"/watch/{code}/stream?me={number % 8 + 1}"
            stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            streams.append(stream)
        yield streams


def wait_for(streams: list[socket.socket], version: int) -> None:
    """Until every phone has been sent the whole picture of this version."""
    for stream in streams:
        received = b""
        while not re.search(rb"id: \w+:%d\n.*?\n\n" % version, received, re.DOTALL):
            if not (more := stream.recv(1 << 16)):
                raise RuntimeError("The server hung up on a phone")
            received += more

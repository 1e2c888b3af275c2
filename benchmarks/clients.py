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
        fields = dict(
            re.findall(r'name="(csrf_token|seen)" value="(.*?)"', client.fetch(self.path))
        )
        self.token, self.version = fields["csrf_token"], int(fields["seen"])
        self.moves = cycle(_ROUND)

    def tap(self, move: object = None) -> float:
        move = json.dumps(move or next(self.moves))
        form = {"csrf_token": self.token, "seen": self.version, "move": move}
        self.version += 1
        return self.client.timed(self.path, form)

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
            path = f"/watch/{code}/events?stamp=none&me={number % 8 + 1}"
            stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            streams.append(stream)
        yield streams


def wait_for(streams: list[socket.socket], version: int) -> None:
    """Until every phone has been sent the view of this version, which comes before its number."""
    for stream in streams:
        received = b""
        while b"\ndata: %d\n" % version not in received:
            if not (more := stream.recv(1 << 16)):
                raise RuntimeError("The server hung up on a phone")
            received += more

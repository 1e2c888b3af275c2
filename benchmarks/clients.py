"""A banker's tablet and a room full of phones, as bare HTTP clients on loopback."""

import http.client
import json
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from html import unescape
from itertools import cycle
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.versions import one_round
from companion.server.connections import WAITRESS

_ROUND = one_round(winner=4)
TAPS_A_ROUND = len(_ROUND)

_HIDDEN_FIELD = re.compile(r'type="hidden" name="(\w+)" value="(.*?)"')
_FIELD_WITH_JSON = re.compile(r"""name="(\w+)"[^>]* value=["']\{""")


class Client:
    """One browser's connection and cookies."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.headers = {"Host": "laptop.test"}  # Not a loopback name, so the board has its QR code.
        self.cookies: dict[str, str] = {}
        self.last_used = perf_counter()

    def fetch(self, path: str, form: dict[str, object] | None = None) -> str:
        """Get a page, or post a form as htmx would, and return the reply's text."""
        if perf_counter() - self.last_used > WAITRESS["channel_timeout"] - 1:
            self.connection.close()  # The server has dropped it, and a request opens another.
        if form is None:
            self.connection.request("GET", path, headers=self.headers)
        else:
            posting = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
            self.connection.request("POST", path, urlencode(form).encode(), self.headers | posting)
        reply = self.connection.getresponse()
        body = reply.read()
        self.last_used = perf_counter()
        if reply.status >= 400:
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
def floor_server(folder: Path) -> Iterator[Client]:
    command = [sys.executable, "-m", "benchmarks.floor", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Client(int(process.stdout.readline()))
        finally:
            process.terminate()


def signed_in(port: int, key: str) -> Client:
    client = Client(port)
    form = dict(_HIDDEN_FIELD.findall(client.fetch("/signin")))
    client.fetch("/signin", form | {"key": key})
    return client


class Tablet:
    """A board that taps out the same round for eight players, again and again.

    It reads its form's fields from the page, since their names differ from commit to commit.
    """

    def __init__(self, client: Client, code: str) -> None:
        self.client = client
        self.path = f"/bank/{code}"
        self.moves = cycle(_ROUND)
        self.taps = 0
        self.reply = client.fetch(self.path)
        self.form = dict(_HIDDEN_FIELD.findall(self.reply))
        self.action_field = _FIELD_WITH_JSON.search(self.reply)[1]

    def timed_tap(self) -> float:
        """Make the round's next move, and return how long the server took to answer."""
        return self._tap(next(self.moves))

    def undo_the_round(self) -> None:
        for _ in _ROUND:
            self._tap({"type": "undo"})

    def _tap(self, action: dict[str, object]) -> float:
        self.taps += 1
        fields = {self.action_field: json.dumps(action), "tap": self.taps}
        began = perf_counter()
        self.reply = self.client.fetch(self.path, self.form | fields)
        took = perf_counter() - began
        before = self.form
        self.form = before | dict(_HIDDEN_FIELD.findall(self.reply))
        if self.form == before:
            raise RuntimeError(f"The tap {action} did not change the board")
        return took


def open_stream(port: int, path: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", port), 30)
    stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return stream


def open_phones(client: Client, code: str, count: int, stack: ExitStack) -> list[socket.socket]:
    """Open the streams of this many phones, which are shared among a game's eight players."""
    pages = [client.fetch(f"/watch/{code}?me={player}") for player in range(1, 9)]
    paths = [unescape(re.search(r'"(/watch/\w+/(?:stream|events).*?)"', page)[1]) for page in pages]
    return [
        stack.enter_context(open_stream(client.connection.port, paths[phone % len(paths)]))
        for phone in range(count)
    ]


def wait_for_update(stream: socket.socket) -> None:
    """Read a live page's stream until a whole new view has come, passing over any heartbeats."""
    received = b""
    while not re.search(rb"\nid: .*?\n\n", received, re.DOTALL):
        if not (more := stream.recv(1 << 16)):
            raise RuntimeError("The server hung up on a live screen")
        received += more

"""The real server, as a process of its own on a loopback port."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing
from functools import cached_property
from pathlib import Path

from companion.rules.log import GameLog
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup
from companion.storage.keys import Keys
from companion.web.access.sign_in import ticket_path

NEWMARKET = [sys.executable, "-m", "companion"]
ROOT = Path(__file__).parents[2]
QUICK_HEARTBEAT = "companion.web.live.streams.VERSION_HEARTBEAT_SECONDS = 0.5"


def newmarket(*arguments, prefix=(), **options):
    command = [*prefix, *NEWMARKET, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=60, **options)


def newmarket_after(*changes):
    """The command that serves the app once these lines of Python have changed something in it."""
    lines = ["import companion.__main__, companion.cli", *changes, "companion.__main__.main()"]
    return [sys.executable, "-c", "\n".join(lines), "serve"]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.03)


class Server:
    def __init__(self, folder, command=(*NEWMARKET, "serve")):
        self.folder = Path(folder)
        self.command = command
        self.log = self.folder.with_name(self.folder.name + ".log")
        self.port = 0
        self.process = None

    def start(self, **options):
        """Start, or start again on the same port."""
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.folder)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--no-browser", *where],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                **options,
            )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if found := re.search(r":(\d+)/signin\?", line):
                self.port = int(found[1])
                return self
        raise AssertionError(f"The server did not start: {self.log.read_text()}")

    @cached_property
    def key(self):
        return Keys(self.folder).banker_key()

    def sign_in_path(self):
        return ticket_path(Keys(self.folder))

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=10)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=10)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)

    def request(self, path, body=None):
        """The status and the JSON of one call to the API: a post if there is a body."""
        with closing(self.connection()) as connection:
            method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, text, {"Authorization": f"Bearer {self.key}"})
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def new_game(self, *names, **setup):
        players = list(names or ("Ann", "Bob", "Cai"))
        status, state = self.request("/api/games", {"players": players, **setup})
        assert status == 201, state
        return state["code"]

    def move(self, code, kind, **fields):
        status, state = self.request(f"/api/games/{code}/moves", {"type": kind, **fields})
        assert status == 200, state
        return state

    def state(self, code):
        return self.request(f"/api/games/{code}")[1]

    def host(self, evening):
        """Enter a whole `CardGame` through the API, and return its code."""
        setup = evening.log.setup.model_dump(mode="json")
        code = self.new_game(*setup.pop("players"), **setup)
        for move in evening.moves:
            self.move(code, move.pop("type"), **move)
        return code

    def game_log(self, code):
        """The game, replayed from its record."""
        record = self.request(f"/watch/{code}/record.json")[1]
        moves = [{k: v for k, v in move.items() if k != "at"} for move in record["moves"]]
        return GameLog.begin(parse_setup(record["setup"])).replay(map(parse_move, moves))

    def watch(self, code, stream="events"):
        """An open stream of events, to be read by lines."""
        connection = self.connection()
        connection.request("GET", f"/watch/{code}/{stream}", headers={"Connection": "close"})
        return connection.getresponse()


def next_version(stream):
    for line in stream:
        if found := re.fullmatch(rb"data: (\d+)\n", line):
            return int(found[1])
    return None

"""What the app asks of the host's laptop: time to start, and memory for a very long night."""

import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import psutil

from benchmarks.clients import TAPS_A_ROUND, Tablet, floor_server, phones, signed_in, wait_for
from benchmarks.figures import PLAYERS, Row, ratio, report
from companion import create_app, demo
from companion.rules.setup import parse_setup
from companion.web.services import Services
from tests.support.server import Server

STARTS = 9
NIGHTS = 50
# Starts the floor with every module of the app imported, though it uses next to none of them.
LOADED = "import runpy, companion.cli; runpy.run_module('benchmarks.floor', None, '__main__')"


def stock(folder: Path) -> str:
    """Store a year of weekly nights and one of 1,000 rounds, and return the long one's code."""
    games = Services.of(create_app({"DATA_DIR": folder})).games
    luck, start = Random(1), datetime(2020, 1, 1, tzinfo=UTC)
    for week in range(NIGHTS):
        setup = parse_setup({"players": PLAYERS, "starting_chips": 50})
        games.adopt(demo.made_up(setup, start + timedelta(weeks=week), luck))
    setup = parse_setup({"players": PLAYERS, "rounds": 1010, "starting_chips": 5000})
    dealt = demo.made_up(setup, start, luck, left_in=1001)
    return games.adopt(dealt._replace(moves=dealt.moves[: -len(PLAYERS) - 1]))[0]


def starting(server: Server) -> Iterator[Row]:
    def floor(*how: str) -> float:
        began = perf_counter()
        with floor_server(server.folder.parent, *how) as client:
            client.fetch("/", {})
            return perf_counter() - began

    def app() -> float:
        began = perf_counter()
        with server:
            signed_in(server.port, server.key).fetch("/")
            return perf_counter() - began

    samples = [(app(), floor("-c", LOADED), floor()) for _ in range(STARTS)]
    took, loaded, bare = map(median, zip(*samples, strict=True))
    yield ratio("Starting, until the first page", took, loaded, "the floor", 1.15)
    yield ratio("The same, against a bare Flask app", took, bare, "that", 1.15)


def memory(server: Server, code: str) -> Iterator[Row]:
    with server, phones(server.port, code, 100) as streams:
        client = signed_in(server.port, server.key)
        tablet = Tablet(client, code)
        for _ in range(3 * TAPS_A_ROUND):
            tablet.timed_tap()
            wait_for(streams, tablet.version)
        for page in ("history", "results", "standings.xlsx", "record.json"):
            client.fetch(f"/watch/{code}/{page}")
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
    yield "Memory, 1,000 rounds and 100 phones", f"{megabytes:.0f} MB", "150 MB", megabytes <= 150


def on_the_laptop() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as made:
        server = Server(Path(made) / "data")
        code = stock(server.folder)
        yield from starting(server)
        yield from memory(server, code)


if __name__ == "__main__":
    report(on_the_laptop())

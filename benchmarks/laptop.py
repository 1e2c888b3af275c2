"""What the app asks of the laptop: time to start, and memory for a very long game."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from benchmarks.clients import TAPS_A_ROUND, Tablet, open_phones, signed_in
from benchmarks.figures import PLAYERS, Row, compared, megabytes
from benchmarks.versions import Version
from tests.support.server import Server

STORED_GAMES = 50
PHONES = 100


def laptop_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    servers = {version.name: version.server(folder) for version in versions}
    memory = {}
    for version in versions:
        with servers[version.name] as server:
            for _ in range(STORED_GAMES):
                server.new_game(*PLAYERS)
            code = version.store_game(server, rounds_played=10 if quick else 1000)
            memory[version.name] = _memory_in_play(server, code)
    starts: dict[str, list[float]] = {name: [] for name in servers}
    for _ in range(1 if quick else 11):
        for name, server in servers.items():
            starts[name].append(_time_to_start(server))
    yield compared("Starting, until the first page", {n: median(t) for n, t in starts.items()})
    yield compared(f"Memory, with 1,000 rounds and {PHONES} phones", memory, megabytes)


def _time_to_start(server: Server) -> float:
    began = perf_counter()
    with server:
        signed_in(server.port, server.key).fetch("/")
        return perf_counter() - began


def _memory_in_play(server: Server, code: str) -> int:
    """Return the server's resident size after three watched rounds and the longest pages."""
    client = signed_in(server.port, server.key)
    tablet = Tablet(client, code)
    with ExitStack() as stack:
        streams = open_phones(client, code, PHONES, stack)
        for _ in range(3 * TAPS_A_ROUND):
            tablet.timed_tap()
            for stream in streams:
                if not stream.recv(1 << 20):
                    raise RuntimeError("The server hung up on a phone")
        for page in ("history", "results", "standings.xlsx", "record.json"):
            client.fetch(f"/watch/{code}/{page}")
        return psutil.Process(server.process.pid).memory_info().rss

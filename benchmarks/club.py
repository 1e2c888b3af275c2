"""A long-lived league: its table, a member's page, and a club night on the television."""

import re
import socket
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.clients import TAPS_A_ROUND, Client, Tablet, floor_server, signed_in
from benchmarks.figures import PLAYERS, Row, ratio
from companion import create_app, demo
from companion.rules.setup import parse_setup
from companion.web.services import Services
from tests.support.server import Server

MEMBERS = [f"{name} {number}" for name in PLAYERS for number in range(1, 26)]
SIZES = (100, 1000)
TABLES = 6
PACE = 0.1


def stock(services: Services, nights: int) -> str:
    """A league of three-round nights for eight."""
    luck, start = Random(nights), datetime(2020, 1, 1, tzinfo=UTC)
    league, games = services.leagues.create(f"{nights} nights"), []
    for night in range(nights):
        setup = parse_setup({"players": luck.sample(MEMBERS, len(PLAYERS)), "rounds": 3})
        games.append(services.games.adopt(demo.made_up(setup, start + timedelta(night), luck))[0])
    services.leagues.enter(league, games)
    return league.code


def pages(server: Server, floor: Client, leagues: dict[int, str]) -> Iterator[Row]:
    """Each is asked for just after a night has changed, so that the league is added up afresh."""
    phone, titles = Client(server.port), count()
    tables = {size: f"/leagues/{code}" for size, code in leagues.items()}
    firsts = {size: server.request(f"/api{path}")[1]["games"][0] for size, path in tables.items()}
    members = {
        size: re.search(r'href="([^"]*/members/\w+)', phone.fetch(table))[1]
        for size, table in tables.items()
    }

    def afresh(size: int, path: str) -> float:
        server.move(firsts[size], "change", title=str(next(titles)))
        return phone.timed(path)

    for name, paths in (("A league’s table", tables), ("A member’s page", members)):
        samples = [
            (*(afresh(size, paths[size]) for size in SIZES), floor.timed("/", {}))
            for _ in range(25)
        ]
        few, many, least = map(median, zip(*samples, strict=True))
        yield ratio(f"{name}, 1,000 nights and 200 members", many, least, "the floor")
        yield ratio("The same, against 100 nights", many, few, "that")


def television(server: Server, floor: Client, league: str, games: list[str]) -> Iterator[Row]:
    tablets = [Tablet(signed_in(server.port, server.key), game) for game in games]
    deliveries, floors = [], []
    with socket.create_connection(("127.0.0.1", server.port), 30) as stream:
        stream.sendall(f"GET /leagues/{league}/live/stream HTTP/1.1\r\nHost: tv\r\n\r\n".encode())
        next_picture(stream)
        for _ in range(TAPS_A_ROUND):
            for tablet in tablets:
                sleep(PACE)
                began = perf_counter()
                tablet.timed_tap()
                next_picture(stream)
                deliveries.append(perf_counter() - began)
            for _ in range(2):
                sleep(PACE)
                floors.append(floor.timed("/", {}))
    measure = "A tap reaches the television, six tables, p95"
    yield ratio(measure, quantiles(deliveries, n=20)[-1], median(floors), "the paced floor")


def next_picture(stream: socket.socket) -> None:
    received = b""
    while not re.search(rb"\nid: .*?\n\n", received, re.DOTALL):
        if not (more := stream.recv(1 << 16)):
            raise RuntimeError("The server hung up on the television")
        received += more


def club_figures(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as made:
        folder = Path(made) / "data"
        services = Services.of(create_app({"DATA_DIR": folder}))
        leagues = {size: stock(services, size) for size in SIZES}
        tonight = [services.games.start(parse_setup({"players": PLAYERS})) for _ in range(TABLES)]
        games, big = [game.code for game in tonight], leagues[SIZES[-1]]
        services.leagues.enter(services.leagues.find(big), games)
        with Server(folder) as server, floor_server(folder.parent) as floor:
            yield from pages(server, floor, leagues)
            yield from television(server, floor, big, games)

"""Drive the real server on loopback, and print its figures beside their goals."""

import signal
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Barrier
from time import perf_counter, sleep

import psutil

from benchmarks.clients import (
    TAPS_A_ROUND,
    Client,
    Screen,
    Tablet,
    floor_server,
    open_stream,
    phones,
    signed_in,
    wait_for,
)
from benchmarks.club import club_figures
from benchmarks.figures import PLAYERS, Row, ms, ratio, report
from benchmarks.laptop import on_the_laptop
from benchmarks.paint import finger_to_paint
from benchmarks.recovery import after_a_drop
from companion import create_app, demo
from companion.rules.setup import parse_setup
from companion.web.live import PAGE_HEARTBEAT_SECONDS
from companion.web.services import Services
from tests.support.server import Server

PACE = 0.3
OPENINGS = {
    "board": "/bank/{}",
    "results": "/watch/{}/results",
    "CSV": "/watch/{}/standings.csv",
    "XLSX": "/watch/{}/standings.xlsx",
    "text": "/watch/{}/standings.txt",
    "record": "/watch/{}/record.json",
}


def stock(folder: Path) -> dict[object, str]:
    """Store 500 ten-round nights and the games to be measured, and return the codes of those."""
    games = Services.of(create_app({"DATA_DIR": folder})).games
    luck, start = Random(1), datetime(2020, 1, 1, tzinfo=UTC)

    def night(rounds: int, unplayed: bool = False) -> str:
        setup = parse_setup(
            {"players": PLAYERS, "rounds": rounds + unplayed, "starting_chips": 5000}
            | {"chip_value": 1}
        )
        started = start + timedelta(minutes=luck.randrange(3_000_000))
        record = demo.made_up(setup, started, luck, rounds if unplayed else None)
        if unplayed:
            record = record._replace(moves=record.moves[: -len(PLAYERS) - 1])
        return games.adopt(record)[0]

    for _ in range(500):
        night(10)
    finished = {rounds: night(rounds) for rounds in (1, 100, 1000)}
    return finished | {"early": night(1, unplayed=True), "late": night(1000, unplayed=True)}


def restarts(server: Server, codes: dict[object, str]) -> Iterator[Row]:
    stops = []
    for name, path in OPENINGS.items():
        short, long = [], []
        for _ in range(5):
            client = signed_in(server.start().port, server.key)
            # A one-round game compiles the templates, which would otherwise flatter the ratio.
            client.fetch(path.format(codes[1]))
            short.append(client.timed(path.format(codes[100])))
            long.append(client.timed(path.format(codes[1000])))
            with phones(server.port, codes["early"], 8) as streams:
                wait_for(streams, 0)
                began = perf_counter()
                server.process.send_signal(signal.SIGINT)
                server.process.communicate()
                stops.append(perf_counter() - began)
        measure = f"Opening 1,000 rounds after a restart: {name}"
        _, figure, _, met = ratio(measure, min(long), min(short), "100 rounds", 12)
        yield measure, figure, "1 s, 12×", met and min(long) < 1
    yield "Ctrl-C to exit, 8 phones, slowest", ms(max(stops)), "1 s", max(stops) <= 1


def quick_taps(client: Client, floor: Client, codes: dict[object, str]) -> Iterator[Row]:
    tablets = {name: Tablet(client, codes[name]) for name in ("early", "late")}
    times: dict[str, list[float]] = {"early": [], "late": [], "floor": []}
    for _ in range(40):
        for name, tablet in tablets.items():
            times[name] += [tablet.timed_tap() for _ in range(TAPS_A_ROUND)]
            tablet.undo_the_round()
        times["floor"] += [floor.timed("/", {}) for _ in range(TAPS_A_ROUND)]
    early, late, least = map(median, times.values())
    yield ratio("The server’s part of a tap", early, least, "the floor", 3)
    yield ratio("The same in round 1,000", late, early, "round 1", 1.2)
    for name, path in (("The list of games", "/"), ("“Every night”", "/league")):
        took = median(client.timed(path) for _ in range(15))
        yield ratio(f"{name}, with 500 nights", took, least, "the floor", 50)


def paced_taps(server: Server, client: Client, floor: Client, code: str) -> Iterator[Row]:
    tablet = Tablet(client, code)
    taps, deliveries, floors = {}, {}, {}
    for count in (0, 8, 100):
        taps[count], deliveries[count], floors[count] = [], [], []
        with phones(server.port, code, count) as streams:
            wait_for(streams, tablet.version)
            for _ in range(5):
                for _ in range(TAPS_A_ROUND):
                    sleep(PACE)
                    began = perf_counter()
                    taps[count].append(tablet.timed_tap())
                    wait_for(streams, tablet.version)
                    deliveries[count].append(perf_counter() - began)
                tablet.undo_the_round()
                wait_for(streams, tablet.version)
                for _ in range(4):
                    sleep(PACE)
                    floors[count].append(floor.timed("/", {}))
        sleep(PAGE_HEARTBEAT_SECONDS + 1)  # Until the server has noticed that those phones left.
    yield ratio("A tap with 100 phones watching", median(taps[100]), median(taps[0]), "none", 2.5)
    for count, most in ((8, 8), (100, 25)):
        p95 = quantiles(deliveries[count], n=20)[-1]
        measure = f"A tap reaches the last of {count} phones, p95"
        yield ratio(measure, p95, median(floors[count]), "the paced floor", most)


def bets_at_once(server: Server, floor: Client) -> Row:
    code = server.new_game(*PLAYERS)
    board = Screen(signed_in(server.port, server.key), f"/bank/{code}")
    board.post({"open": "yes"}, "/phones/bets")
    players = {me: Screen(Client(server.port), f"/watch/{code}", f"?me={me}") for me in range(1, 9)}
    together, waits, floors = Barrier(len(players)), [], []

    def bet(me: int, horse: str) -> float:
        together.wait()
        sent = perf_counter()
        players[me].tap({"type": "bet", "player": me, "horse": horse})
        return sent

    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(len(players)))
        on_board, *_ = (
            stack.enter_context(open_stream(server.port, path, each.client.headers["Cookie"]))
            for each, path in [(board, f"{board.path}/stream")]
            + [(phone, f"{phone.path}/stream{phone.query}") for phone in players.values()]
        )
        for turn in range(1, 31):
            sleep(PACE)
            sent = pool.map(bet, players, [("AH", "KC")[turn % 2]] * len(players))
            wait_for([on_board], turn * len(players))
            waits.append(perf_counter() - max(sent))
            sleep(PACE)
            floors.append(floor.timed("/", {}))
    measure = "Eight phones bet at once, until all are on the board"
    return ratio(measure, median(waits), median(floors), "the paced floor", 10)


def measure(folder: Path) -> Iterator[Row]:
    codes = stock(folder)
    server = Server(folder)
    try:
        yield from restarts(server, codes)
        client = signed_in(server.start().port, server.key)
        for path in OPENINGS.values():
            for rounds in (100, 1000):
                client.fetch(path.format(codes[rounds]))
        with floor_server(folder.parent) as floor:
            yield from quick_taps(client, floor, codes)
            yield from paced_taps(server, client, floor, codes["early"])
            yield bets_at_once(server, floor)
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        held = "Memory, three nights of 1,000 rounds, 500 others and 100 phones"
        yield held, f"{megabytes:.0f} MB", "150 MB", megabytes <= 150
    finally:
        if server.process and server.process.poll() is None:
            server.stop()


def everything() -> Iterator[Row]:
    yield from finger_to_paint()
    yield from after_a_drop()
    yield from on_the_laptop()
    yield from club_figures()
    with tempfile.TemporaryDirectory() as made:
        yield from measure(Path(made) / "data")


if __name__ == "__main__":
    report(everything())

"""What the automatic backups cost a club with many games: slower taps, and time to stop."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

from benchmarks.clients import TAPS_A_ROUND, Tablet, signed_in
from benchmarks.figures import PLAYERS, Row, ms
from benchmarks.versions import THIS_CHECKOUT, Version
from companion import codes, create_app, demo
from companion.rules.setup import parse_setup
from companion.web.common.services import Services
from tests.support.server import Server, newmarket_after

# The app backs up again as soon as it has finished, so that every tap meets a backup.
_WITHOUT_A_BREAK = "companion.backup.automatic.SECONDS_APART = 0"


def backup_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    games, data = 3 if quick else 300, folder / "data"
    _store_games(data, games)
    with Server(data, newmarket_after(_WITHOUT_A_BREAK)) as server:
        tablet = Tablet(signed_in(server.port, server.key), THIS_CHECKOUT.store_game(server, 4))
        times = []
        for _ in range(2 if quick else 20):
            for _ in range(TAPS_A_ROUND):
                sleep(0.02)
                times.append(tablet.timed_tap())
            tablet.undo_the_round()
    yield Row(f"A tap while {games} games are being backed up, p95", ms(quantiles(times, n=20)[-1]))

    stops = []
    for _ in range(1 if quick else 5):
        with Server(data) as server:
            sleep(Random(len(stops)).uniform(0, 2))
            server.new_game()
            began = perf_counter()
        stops.append(perf_counter() - began)
    yield Row(f"Stopping, with a backup of {games} games, at worst", ms(max(stops)))


def _store_games(folder: Path, count: int) -> None:
    """Store ten-round games for eight, a day apart."""
    games = Services.of(create_app({"DATA_DIR": folder})).games
    luck, start = Random(count), datetime(2015, 1, 1, 20, tzinfo=UTC)
    setup = parse_setup({"players": PLAYERS, "starting_chips": 50})
    patterns = [demo.made_up(setup, start, luck) for _ in range(10)]
    for day in range(count):
        code, started = codes.make(codes.CODE_LENGTH), start + timedelta(day)
        games.add(luck.choice(patterns)._replace(code=code, started=started))

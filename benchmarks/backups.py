"""What the automatic backups cost a club with many games: in taps, at the start and at the end."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from benchmarks.clients import TAPS_A_ROUND, Tablet, signed_in
from benchmarks.figures import PLAYERS, Row, compared, ms, ratio
from benchmarks.versions import THIS_CHECKOUT, Version
from companion import codes, demo
from companion.backup.folder import KEPT
from companion.rules.setup import parse_setup
from companion.storage.record import write_record
from tests.support.server import Server, newmarket_after

# The app backs up again as soon as it has finished, so that every tap meets a backup.
_WITHOUT_A_BREAK = "companion.backup.automatic.SECONDS_APART = 0"

Records = Sequence[tuple[str, bytes]]


def backup_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    games = _made_up_games(3 if quick else 300)
    taps: dict[str, list[float]] = {version.name: [] for version in versions}
    stops: dict[str, list[float]] = {version.name: [] for version in versions}
    for version in versions:
        _stock(version.server(folder), version, games)
    for turn in range(1 if quick else 5):
        for version in versions:
            taps[version.name] += _taps_during_backups(version, folder)
            stops[version.name].append(_time_to_stop(version.server(folder), Random(turn)))
    p95 = {name: quantiles(times, n=20)[-1] for name, times in taps.items()}
    yield compared(f"A tap while {len(games)} games are being backed up, p95", p95)
    worst = {name: max(times) for name, times in stops.items()}
    yield compared(f"Stopping, with a backup of {len(games)} games, at worst", worst)
    yield from _start_figures(folder, quick)


def _taps_during_backups(version: Version, folder: Path) -> list[float]:
    # Each version's Python is beside its command, and -P keeps it from importing this checkout.
    python = Path(version.command[0]).with_name(Path(sys.executable).name)
    _, *arguments = newmarket_after(_WITHOUT_A_BREAK)
    with Server(folder / version.name, [python, "-P", *arguments]) as server:
        tablet = Tablet(signed_in(server.port, server.key), version.store_game(server, 4))
        times = []
        for _ in range(4):
            for _ in range(TAPS_A_ROUND):
                sleep(0.02)
                times.append(tablet.timed_tap())
            tablet.undo_the_round()
    return times


def _time_to_stop(server: Server, luck: Random) -> float:
    with server:
        sleep(luck.uniform(0, 2))
        server.new_game()
        began = perf_counter()
    return perf_counter() - began


def _start_figures(folder: Path, quick: bool) -> Iterator[Row]:
    games = _made_up_games(KEPT if quick else 2000)
    one, many = Server(folder / "one"), Server(folder / "many")
    _stock(one, THIS_CHECKOUT, games)
    shutil.copytree(one.folder, many.folder)
    for age in range(1, KEPT):
        _write_backup(
            many.folder / "backups" / f"newmarket-2020-01-{age:02}-120000.zip", games[age:]
        )
    first = _processor_time_of_start(many)
    turns = [[*map(_processor_time_of_start, (many, one))] for _ in range(1 if quick else 3)]
    with_many, with_one = map(median, zip(*turns, strict=True))
    measure = f"Processor time of a start, with {KEPT} backups of {len(games):,} games"
    yield ratio(measure, with_many, with_one, "with one backup")
    yield Row("The same, the first time that the app meets those backups", ms(first))


def _processor_time_of_start(server: Server) -> float:
    """Return the processor time that a server has used by the time that it falls idle."""
    with server:
        process, before, used = psutil.Process(server.process.pid), -1.0, 0.0
        while used - before > 0.02:
            sleep(1)
            before, used = used, sum(process.cpu_times()[:2])
        server.kill()  # There is no need to wait for its last backup.
    return used


def _stock(server: Server, version: Version, games: Records) -> None:
    """Import these games, and start the server once so that it has a backup of them."""
    file = server.folder.with_suffix(".zip")
    _write_backup(file, games)
    command = [*version.command, "import", file, "--data-dir", server.folder]
    subprocess.run(command, check=True, capture_output=True)
    _processor_time_of_start(server)


def _write_backup(file: Path, games: Records) -> None:
    """Write a backup in version 3 of the format, which earlier commits can import too."""
    listed = [{"code": code} for code, _ in games]
    manifest = {"format": "newmarket-backup", "version": 3, "games": listed, "leagues": []}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("backup.json", json.dumps(manifest))
        for code, record in games:
            archive.writestr(f"games/{code}.json", record)


def _made_up_games(count: int) -> Records:
    """Return the codes and the records of ten-round games for eight, a day apart."""
    luck, start = Random(count), datetime(2015, 1, 1, 20, tzinfo=UTC)
    setup = parse_setup({"players": PLAYERS, "starting_chips": 50})
    patterns = [demo.made_up(setup, start, luck) for _ in range(10)]
    games = []
    for day in range(count):
        code, started = codes.make(codes.CODE_LENGTH), start + timedelta(day)
        games.append(
            (code, write_record(luck.choice(patterns)._replace(code=code, started=started)))
        )
    return games

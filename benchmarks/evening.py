"""A club night in a long-lived league: a tap at its last table, and the evening's page."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from time import sleep
from zipfile import ZipFile

from benchmarks.clients import TAPS_A_ROUND, Client, Tablet, floor_server, signed_in
from benchmarks.figures import Row, compared, ms, ratio
from benchmarks.versions import THIS_CHECKOUT, Version, one_round
from tests.support.server import Server

LEAGUE = "0123456789"
TABLES = 4
PEOPLE = [f"Member {number}" for number in range(1, 17)]


def evening_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    size = 10 if quick else 300
    backup, last_table = _club_night(folder, size)
    with ExitStack() as stack:
        floor = stack.enter_context(floor_server(folder))
        servers = {each.name: _serving(each, folder, backup, stack) for each in versions}
        tablets = {
            name: Tablet(signed_in(server.port, server.key), last_table)
            for name, server in servers.items()
        }
        taps: dict[str, list[float]] = {name: [] for name in tablets}
        endings: dict[str, list[float]] = {name: [] for name in tablets}
        for _ in range(2 if quick else 40):
            for name, tablet in tablets.items():
                *others, ending = (tablet.timed_tap() for _ in range(TAPS_A_ROUND))
                taps[name] += others
                endings[name].append(ending)
                tablet.undo_the_round()
        where = f"at the last of {TABLES} tables, with {len(PEOPLE)} people"
        yield compared(f"A tap {where}", {name: median(each) for name, each in taps.items()})
        medians = {name: median(each) for name, each in endings.items()}
        yield compared("The tap that ends its game", medians)

        for _ in range(TAPS_A_ROUND):
            tablets[THIS_CHECKOUT.name].timed_tap()
        phone, page = Client(servers[THIS_CHECKOUT.name].port), f"/watch/{last_table}/evening"
        yield Row("The evening’s page, the first time", ms(phone.timed(page)))
        samples = [(phone.timed(page), floor.timed("/", {})) for _ in range(40)]
        opening, least = map(median, zip(*samples, strict=True))
        yield ratio(f"The same once its list is known, {size} games", opening, least, "the floor")


def _serving(version: Version, folder: Path, backup: Path, stack: ExitStack) -> Server:
    """Return a running server that has the backup's games, once its own first backup is made."""
    server = version.server(folder)
    command = [*version.command, "import", backup, "--data-dir", server.folder]
    subprocess.run(command, check=True, capture_output=True)
    stack.enter_context(server)
    while not any(server.folder.glob("backups/newmarket-*.zip")):
        sleep(0.2)
    return server


def _club_night(folder: Path, size: int) -> tuple[Path, str]:
    """Write the backup of a league, and return it with the code of the game that is still to end.

    Its last date has four tables of eight, which sixteen people fill in two sittings. Each has its
    own value for a chip, so that everyone ends with a sum to pay or collect.
    """
    luck, tonight = Random(size), datetime(2026, 1, 9, 20, tzinfo=UTC)
    records = []
    for number in range(size):
        table = number - (size - TABLES)
        started = tonight + (timedelta(minutes=table) if table >= 0 else timedelta(days=table))
        if number % 2 == size % 2:
            seating = luck.sample(PEOPLE, len(PEOPLE))
        setup = {"players": seating[number % 2 :: 2], "rounds": 3, "chip_value": 7 + number % 4 * 3}
        rounds = 2 if number == size - 1 else 3
        moves = [move for _ in range(rounds) for move in one_round(luck.randint(1, 8))]
        at = started.isoformat()
        head = {"format": "newmarket-record", "version": 1, "code": f"G{number:05}", "started": at}
        records.append(head | {"setup": setup, "moves": [move | {"at": at} for move in moves]})
    codes = [record["code"] for record in records]
    manifest = {
        "format": "newmarket-backup",
        "version": 3,
        "games": [{"code": code} for code in codes],
        "leagues": [{"code": LEAGUE, "name": "The Crown", "games": codes, "aliases": []}],
    }
    with ZipFile(folder / "club.zip", "w") as archive:
        archive.writestr("backup.json", json.dumps(manifest))
        for record in records:
            archive.writestr(f"games/{record['code']}.json", json.dumps(record))
    return folder / "club.zip", codes[-1]

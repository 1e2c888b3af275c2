"""A long-lived league: its pages, its television, and a paste of the largest size allowed."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.clients import (
    TAPS_A_ROUND,
    Client,
    Tablet,
    floor_server,
    open_stream,
    signed_in,
    wait_for_update,
)
from benchmarks.figures import PLAYERS, Row, ms, ratio
from companion import codes, create_app, demo
from companion.backup.automatic import SECONDS_BETWEEN_LOOKS
from companion.evening.aliases import Alias
from companion.leagues.alias_changes import AliasChange
from companion.leagues.paste.spreadsheet import MOST_ROWS
from companion.leagues.types import PastResult, Score
from companion.rules.setup import parse_setup
from companion.web.common.services import Services
from tests.support.server import Server

MEMBERS = [f"{name} {number}" for name in PLAYERS for number in range(1, 6)]
TABLES = 4
SECONDS_BETWEEN_TAPS = 0.1


def stock(services: Services, games: int) -> str:
    """Make a league of three-round games for eight, a day apart, and return its code."""
    luck, start = Random(games), datetime(2015, 1, 1, 20, tzinfo=UTC)
    # Making up a game is slow, so a few are stored again and again under other names and dates.
    setup = parse_setup({"players": PLAYERS, "rounds": 3})
    patterns = [demo.made_up(setup, start, luck) for _ in range(10)]
    league, added = services.leagues.create(f"{games} games"), []
    for day in range(games):
        setup = parse_setup({"players": luck.sample(MEMBERS, len(PLAYERS)), "rounds": 3})
        code, started = codes.make(codes.CODE_LENGTH), start + timedelta(day)
        record = luck.choice(patterns)._replace(code=code, started=started, setup=setup)
        added.append(services.games.add(record))
    services.leagues.enter(league, added)
    aliases = Alias("Annie", MEMBERS[0]), Alias(MEMBERS[1], "Bobby")
    services.leagues.change_aliases(league, AliasChange(add=aliases))
    return league.code


def pages(server: Server, floor: Client, leagues: dict[int, str]) -> Iterator[Row]:
    phone = Client(server.port)
    few, many = leagues
    tables = [f"/leagues/{code}" for code in leagues.values()]
    members = [re.search(r'href="([^"]*/members/\w+)', phone.fetch(table))[1] for table in tables]
    for name, (small_page, large_page) in (
        ("A league’s table", tables),
        ("A member’s page", members),
    ):
        samples = [(phone.timed(small_page), floor.timed("/", {})) for _ in range(40)]
        small, least = map(median, zip(*samples, strict=True))
        large = median(phone.timed(large_page) for _ in range(15))
        yield ratio(f"{name}, {few:,} games and {len(MEMBERS)} members", small, least, "the floor")
        yield ratio(f"{name}, {many:,} games", large, small, f"{few:,} games")


def idle_television(server: Server, leagues: dict[int, str], seconds: int) -> Iterator[Row]:
    """Take the median second, since the television rereads its league every five minutes."""
    used = []
    for code in leagues.values():
        with open_stream(server.port, f"/leagues/{code}/live/stream") as stream:
            wait_for_update(stream)
            sleep(1.5)  # By now the server has noticed that the television before has gone.
            used.append(median(used_in_a_second(server) for _ in range(seconds)))
    few, many = leagues
    measure = f"Processor time each second for an idle television, {many:,} games"
    yield ratio(measure, used[1], used[0], f"{few:,} games", lambda each: f"{each * 1000:.2f} ms")


def used_in_a_second(server: Server) -> float:
    before = processor_seconds(server)
    sleep(1)
    return processor_seconds(server) - before


def processor_seconds(server: Server) -> float:
    """Return the processor time that the server's threads have used, as Linux counts it."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def wait_for_the_next_backup(server: Server) -> None:
    """Wait until the server has noticed a change, and has finished backing it up."""
    sleep(SECONDS_BETWEEN_LOOKS)
    while used_in_a_second(server) > 0.02:
        pass


def busy_television(server: Server, floor: Client, league: str, games: list[str]) -> Iterator[Row]:
    tablets = [Tablet(signed_in(server.port, server.key), game) for game in games]
    deliveries, floors = [], []
    with open_stream(server.port, f"/leagues/{league}/live/stream") as stream:
        wait_for_update(stream)
        for _ in range(TAPS_A_ROUND):
            for tablet in tablets:
                sleep(SECONDS_BETWEEN_TAPS)
                began = perf_counter()
                tablet.timed_tap()
                wait_for_update(stream)
                deliveries.append(perf_counter() - began)
            sleep(SECONDS_BETWEEN_TAPS)
            floors.append(floor.timed("/", {}))
    measure = f"A tap reaches the league’s television, {TABLES} tables, p95"
    yield ratio(measure, quantiles(deliveries, n=20)[-1], median(floors), "the paced floor")


def paste(server: Server, rows: int) -> Iterator[Row]:
    """Time the slowest shape: a row for each game, each with eight players and its own date."""
    banker = signed_in(server.port, server.key)
    (preview, add), (small_preview, small_add) = (
        _time_a_paste(server, banker, _sheet(size)) for size in (rows, rows // 10)
    )
    tenth = f"{rows // 10:,} games"
    yield ratio(f"Previewing a paste of {rows:,} games", preview, small_preview, tenth)
    yield ratio("Adding them", add, small_add, tenth)
    too_long = "Date,Ann,Bob\n" + "2024-03-04,1,-1\n" * (MOST_ROWS + 1)
    path, form = _paste_form(server, banker, too_long)
    began = perf_counter()
    with suppress(RuntimeError):
        banker.fetch(path, form)
    yield Row("Refusing one row too many", ms(perf_counter() - began))


def _sheet(rows: int) -> str:
    luck, lines = Random(rows), [",".join(["Date", *PLAYERS])]
    for row in range(rows):
        chips = [luck.randint(-9, 9) for _ in PLAYERS[1:]]
        day = date(1970, 1, 1) + timedelta(row)
        lines.append(",".join(map(str, [f"{day:%d/%m/%Y}", *chips, -sum(chips)])))
    return "\n".join(lines)


def _paste_form(server: Server, banker: Client, text: str) -> tuple[str, dict[str, object]]:
    league = server.request("/api/leagues", {"name": "Pasted"})[1]["code"]
    path = f"/leagues/{league}/results"
    token = re.search(r'name="csrf_token" value="(.*?)"', banker.fetch(path))[1]
    return path, {"csrf_token": token, "results": text}


def _time_a_paste(server: Server, banker: Client, text: str) -> tuple[float, float]:
    """Return how long "Preview" takes, and then "Add these"."""
    path, form = _paste_form(server, banker, text)
    began = perf_counter()
    asked = banker.fetch(path, form)
    previewed = perf_counter() - began
    form |= {"figures": "own", "headings": re.search(r'name="headings" value="(\w+)"', asked)[1]}
    preview = banker.fetch(path, form)
    form["add"] = re.search(r'name="add" value="(\w+)"', preview)[1]
    return previewed, banker.timed(path, form)


def setting_up(server: Server, services: Services, results: int) -> Iterator[Row]:
    """Time what follows each name that is typed, in a league with many past results."""
    luck, league = Random(results), services.leagues.create("Long established")
    past = []
    for day in range(results):
        names = luck.sample(MEMBERS, len(PLAYERS))
        scores = tuple(Score(name, -place, place) for place, name in enumerate(names, 1))
        past.append(PastResult(date(1970, 1, 1) + timedelta(day), "", scores))
    services.leagues.add_results(league, past)
    game = server.new_game(*PLAYERS)
    services.leagues.enter(league, [game])
    banker, began = signed_in(server.port, server.key), perf_counter()
    page = banker.fetch(f"/new?league={league.code}")
    yield Row(f"Opening setup, {results:,} past results", ms(perf_counter() - began))
    token = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
    form = {"csrf_token": token, "league": league.code, "player_1": MEMBERS[0]}
    redraws = [banker.timed("/new/redraw", form) for _ in range(15)]
    yield Row(f"Redrawing setup, {results:,} past results", ms(median(redraws)))
    notes = [banker.timed(f"/games/{game}/league/note?name=Zed") for _ in range(15)]
    yield Row(f"A latecomer’s note, {results:,} past results", ms(median(notes)))


def club_figures(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as made:
        folder = Path(made) / "data"
        services = Services.of(create_app({"DATA_DIR": folder}))
        leagues = {size: stock(services, size) for size in ((3, 30) if quick else (300, 3000))}
        club = leagues[min(leagues)]
        with Server(folder) as server, floor_server(folder.parent) as floor:
            # The backup that the server makes as it starts would slow whatever came first.
            while not any(folder.glob("backups/newmarket-*.zip")):
                sleep(0.2)
            yield from pages(server, floor, leagues)
            yield from idle_television(server, leagues, seconds=1 if quick else 7)
            tonight = [server.new_game(*PLAYERS) for _ in range(TABLES)]
            services.leagues.enter(services.leagues.find(club), tonight)
            if not quick:
                wait_for_the_next_backup(server)
            yield from busy_television(server, floor, club, tonight)
            yield from setting_up(server, services, 100 if quick else MOST_ROWS)
            yield from paste(server, 200 if quick else MOST_ROWS)
            server.kill()  # There is no need to wait for its last backup.

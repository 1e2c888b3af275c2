"""A club's whole history, against tables that are worked out without the league's code."""

import io
import re
from datetime import date, datetime, time, timedelta
from random import Random
from typing import NamedTuple

from tests.support.card_game import CardGame
from tests.support.club import Club, table_in

PEOPLE = ["Ann", "Bob", "Cai", "Émile", "John", "O’Dea", "Zoe", *(f"Guest {n}" for n in range(9))]
SLIPS = {"Bob": "Bobby", "O’Dea": "O'Dea", "Zoe": "ZOE"}
EVENINGS = [date(2026, 10, 2), date(2026, 12, 26)]
PENCE_A_CHIP = 10


class Game(NamedTuple):
    day: date
    nets: dict[str, int]
    for_money: bool = False


def play_a_table(names, luck):
    """Return three rounds, and each player's chips up or down by the test's own arithmetic."""
    evening = CardGame(*names, rounds=3, starting_chips=20, chip_value=PENCE_A_CHIP)
    nets = dict.fromkeys(names, -6)
    for _ in range(3):
        out, queen = luck.choice(names), luck.choice(names)
        evening.round(out, QD=queen)
        nets[out] += len(names)
        nets[queen] += len(names)
    return evening, list(nets.values())


def paste_a_season(club, year, luck):
    games = []
    for week in range(0, 38, 3):
        nets = {person: luck.randint(-9, 9) for person in luck.sample(PEOPLE[:7], 4)}
        nets[next(iter(nets))] -= sum(nets.values())
        games.append(Game(date(year, 9, 5) + timedelta(weeks=week), nets))
    rows = [["Date", *PEOPLE[:7]]]
    for game in games:
        rows.append([f"{game.day:%d/%m/%Y}", *(str(game.nets.get(p, "")) for p in PEOPLE[:7])])
    club.paste("\n".join("\t".join(row) for row in rows))
    return games


def up_or_down(net):
    return f"up {net}" if net > 0 else f"down {-net}" if net else "level"


def in_money(pence):
    if not pence:
        return "£0"
    amount = f"£{abs(pence) / 100:.2f}" if abs(pence) >= 100 else f"{abs(pence)}p"
    return ("+" if pence > 0 else "−") + amount


def expected_table(games):
    rows = {}
    for person in PEOPLE:
        theirs = [game for game in games if person in game.nets]
        if nets := [game.nets[person] for game in theirs]:
            wins = sum(game.nets[person] == max(game.nets.values()) for game in theirs)
            row = f"{person} {len(nets)} {wins} {up_or_down(sum(nets))}"
            if any(game.for_money for game in games):
                chips = sum(game.nets[person] for game in theirs if game.for_money)
                row += f" {in_money(chips * PENCE_A_CHIP)}"
            rows[row] = wins, sum(nets)
    return {f"{1 + sum(other > rows[row] for other in rows.values())} {row}" for row in rows}


def test_two_evenings_on_four_tables_and_three_pasted_seasons(club, banker, elsewhere):
    luck, games = Random(12), []
    club.settings(season_starts=9)
    for day in EVENINGS:
        seating = luck.sample(PEOPLE, len(PEOPLE))
        for table in range(4):
            people = seating[table::4]
            names = [
                SLIPS.get(person, person) if day == EVENINGS[0] else person for person in people
            ]
            evening, nets = play_a_table(names, luck)
            club.play(evening, datetime.combine(day, time(20)).astimezone())
            games.append(Game(day, dict(zip(people, nets, strict=True)), for_money=True))
    seasons = {year: paste_a_season(club, year, luck) for year in (2023, 2024, 2025)}
    club.merge("Bob", "Bobby")
    removed = club.play(play_a_table(["Ann", "Cai", "Visitor"], luck)[0])
    banker.post(f"/games/{removed}/remove")

    expected = {f"?year={year}": expected_table(season) for year, season in seasons.items()}
    expected["?year=2026"] = expected_table(games)
    expected["?date=2026-12-26"] = expected_table(games[4:])
    expected[""] = expected_table([*games, *(g for season in seasons.values() for g in season)])
    backup = io.BytesIO(banker.get("/backup.zip").data)
    elsewhere.post("/import", record=(backup, "backup.zip"))
    for league in (club, Club(elsewhere, code=club.code)):
        assert {query: set(table_in(league.page(query))) for query in expected} == expected

    top = [row for row in expected["?date=2026-12-26"] if row.startswith("1 ")]
    leaders = {person for person in PEOPLE for row in top if row.startswith(f"1 {person} ")}
    step = club.page("/live").text.partition("place-1")[2].partition("</ul>")[0]
    assert set(re.findall(r"<bdi[^>]*>(.*?)</bdi>", step)) == leaders

    copy = Club(banker, "Copy")
    copy.paste(club.page("/games.csv").text)
    assert copy.state["members"] == club.state["members"]

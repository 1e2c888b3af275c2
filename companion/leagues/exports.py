"""Exporting a league's table as two CSV files, a picture and text for a group chat."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.evening.standings import Standings
from companion.leagues import wording
from companion.leagues.periods import Period
from companion.leagues.types import League
from companion.results.exports import file_name
from companion.results.picture import Picture
from companion.results.spreadsheets import Cell, as_csv
from companion.rules.fields import LONGEST_TITLE
from companion.rules.names import name_key
from companion.wording import sentence, words

_MOST_IN_PICTURE = 40


def named(league: League, period: Period, what: str, extension: str) -> str:
    """Return the file name for a league's export, such as "Friday-club-league-2026.csv"."""
    return file_name(league.name, " ".join([what, *period.query.values()]), extension)


def standings_csv(standings: Standings) -> bytes:
    rows: list[list[Cell]] = [
        ["Place", "Player", "Games played", "Games won", "Net chips", "Best game", "Money"]
    ]
    for row in standings.rows:
        money = Decimal(words.decimal(row.pence)) if standings.currency else None
        rows.append([row.place, row.member.name, row.played, row.won, row.net, row.best, money])
    return as_csv(rows)


def games_csv(roster: Roster) -> bytes:
    """Return a CSV file with a row for each player in each game that counts, aliases applied."""
    appearances = defaultdict(list)
    for member in roster.members:
        for game, result in member.played:
            appearances[game.code].append((member.name, result))
    games = [game for game in roster.games if game.counts]
    rows: list[list[Cell]] = [["Date", "Game", "Player", "Place", "Net chips", "Money"]]
    for game, title in zip(games, _unique_titles(games), strict=True):
        for name, result in sorted(appearances[game.code], key=lambda each: each[1].place):
            money = None if result.owed is None else Decimal(words.decimal(result.owed))
            rows.append([game.date.isoformat(), title, name, result.place, result.net, money])
    return as_csv(rows)


def picture(league: League, period: Period, standings: Standings) -> Picture:
    return Picture(
        file=named(league, period, "league", "png"),
        title=league.name,
        subtitle=wording.subtitle(standings, period),
        headline=wording.headline(standings),
        entrants=wording.entrants(standings)[:_MOST_IN_PICTURE],
        numbered=True,
    )


def chat_text(league: League, period: Period, standings: Standings) -> str:
    lines = [
        sentence.say("{} · {}", sentence.named(league.name), wording.subtitle(standings, period)),
        f"{wording.headline(standings)}.",
        "",
    ]
    lines += [
        sentence.say(
            "{}. {}: {} · {}", each.place, sentence.named(each.name), each.score, each.detail
        )
        for each in wording.entrants(standings)
    ]
    return "\n".join(lines)


def _unique_titles(games: Iterable[Scorecard]) -> list[str]:
    """Return each game's title, adding a number where games on the same date share a title."""
    taken: set[tuple[date, str]] = set()
    repeats: Counter[tuple[date, str]] = Counter()
    titles = []
    for game in games:
        title = game.title or "Game 1"
        while (game.date, name_key(title)) in taken:
            repeats[game.date, game.title] += 1
            title = _numbered(game.title, repeats[game.date, game.title] + 1)
        taken.add((game.date, name_key(title)))
        titles.append(title)
    return titles


def _numbered(title: str, number: int) -> str:
    if not title:
        return f"Game {number}"
    ending = f" ({number})"
    return title[: LONGEST_TITLE - len(ending)] + ending

"""The words for a league's settings and for its table."""

import calendar
from collections.abc import Iterable
from itertools import groupby

from companion.evening.people import Member
from companion.evening.standings import MemberTotals, RankBy, Standings
from companion.game.silks import EVERY_SET
from companion.leagues.periods import Period
from companion.results.prizes import Entrant
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.totals import score_and_detail, who_is_top

MONTHS = {month: calendar.month_name[month] for month in range(1, 13)}
RANKINGS: dict[RankBy, str] = {
    "wins": "games won and then by chips",
    "chips": "chips and then by games won",
}

_MOST_ON_A_STEP = 6


def headline(standings: Standings) -> Line:
    """Return who is top, such as "Ann is top with 5 wins". The table must have a row."""
    leader = standings.rows[0]
    if standings.rank_by == "wins":
        return who_is_top(standings, f" with {words.counted(leader.won, 'win')}")
    return who_is_top(standings, f", {words.up_or_down(leader.net)}")


def subtitle(standings: Standings, period: Period) -> str:
    return f"{period.label} · {games_counted(standings)}"


def games_counted(standings: Standings) -> str:
    """Say how many games the standings cover, such as "12 games" or "12 games (9 for money)"."""
    games = words.counted(standings.games, "game")
    if standings.currency and standings.games_for_money < standings.games:
        return f"{games} ({standings.games_for_money:,} for money)"
    return games


def average(row: MemberTotals) -> str:
    """Return a member's average net chips per game, such as "up 1.5"."""
    chips = round(row.net / row.played, 1)
    if not chips:
        return "level"
    return f"{'up' if chips > 0 else 'down'} {abs(chips):,.1f}"


def entrants(standings: Standings) -> list[Entrant]:
    """Convert each row of the standings to an `Entrant`, for the podium, picture and chat text."""
    silks = _silks_of(row.member for row in standings.rows)
    return [_entrant(row, silks[row.member], standings) for row in standings.rows]


def podium(everyone: Iterable[Entrant]) -> list[Entrant]:
    """Return the entrants in the first three places.

    If too many share a place, the last of them are replaced by one entry such as "4 others".
    """
    shown = []
    placed = [entrant for entrant in everyone if entrant.on_podium]
    for place, sharing in groupby(placed, key=lambda entrant: entrant.place):
        step = list(sharing)
        if len(step) > _MOST_ON_A_STEP:
            others = step[_MOST_ON_A_STEP - 1 :]
            step[-len(others) :] = [Entrant(place, f"{len(others):,} others", step[0].score)]
        shown += step
    return shown


def _silks_of(members: Iterable[Member]) -> dict[Member, int]:
    """Give each member a set of silks, chosen by their name so that it lasts from week to week.

    If that set is taken, they get the next free one.
    """
    silks: dict[Member, int] = {}
    spare: list[int] = []
    for member in sorted(members, key=lambda member: member.id):
        spare = spare or list(EVERY_SET)
        picked = EVERY_SET[int(member.id, 16) % len(EVERY_SET)]
        silks[member] = next((each for each in spare if each >= picked), spare[0])
        spare.remove(silks[member])
    return silks


def _entrant(row: MemberTotals, silks: int, standings: Standings) -> Entrant:
    score, detail = score_and_detail(row, standings.rank_by)
    if standings.currency:
        detail += f" · {words.won_or_lost(row.pence, standings.currency)}"
    return Entrant(row.place, row.member.name, score, detail, silks)

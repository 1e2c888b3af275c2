"""Finished nights, added up by name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.reports.spreadsheets import as_csv
from companion.rules.fields import same_name
from companion.storage.shapes import Listing, Result, Summary


class Member(NamedTuple):
    place: int
    name: str
    played: int
    won: int
    net: int
    best: int


class League(NamedTuple):
    members: list[Member]
    nights: int
    years: list[int]
    """Those that there is a league for, whichever was asked for; and so with the titles."""
    titles: list[str]


def league_of(listings: Iterable[Listing], year: int | None = None, title: str = "") -> League:
    """Ranked by nights won and then by net chips. A name is spelt as it was most recently."""
    finished = sorted(
        (each for each in listings if _was_played(each.summary) and not each.removed),
        key=lambda each: each.started,
    )
    counted = [
        each
        for each in finished
        if year in (None, each.started.astimezone().year)
        and (not title or same_name(each.summary.title, title))
    ]
    by_name: dict[str, list[Result]] = defaultdict(list)
    for each in counted:
        for result in each.summary.results:
            by_name[result.name.casefold()].append(result)

    unplaced = sorted(map(_member, by_name.values()), key=lambda m: (-m.won, -m.net, m.name))
    scores = [(member.won, member.net) for member in unplaced]
    titles = {each.summary.title.casefold(): each.summary.title for each in finished}
    return League(
        [member._replace(place=scores.index((member.won, member.net)) + 1) for member in unplaced],
        len(counted),
        sorted({each.started.astimezone().year for each in finished}, reverse=True),
        [titles[key] for key in sorted(titles) if key],
    )


def _was_played(summary: Summary) -> bool:
    """Finished, and not just a wrong setup ended at once, which everybody would have won."""
    began = summary.rounds_played or any(result.net for result in summary.results)
    return bool(summary.results and began)


def _member(results: list[Result]) -> Member:
    nets = [result.net for result in results]
    won = sum(result.won for result in results)
    return Member(0, results[-1].name, len(results), won, sum(nets), max(nets))


def league_csv(league: League) -> bytes:
    header = ("Place", "Player", "Nights played", "Nights won", "Net chips", "Best night")
    return as_csv([header, *league.members])

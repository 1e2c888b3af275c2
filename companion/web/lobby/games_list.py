"""The banker's list of games by date, with the unfinished ones first."""

from typing import NamedTuple

from flask import render_template

from companion.leagues.types import League
from companion.storage.summary import Listing, Summary
from companion.web.common.paging import paged
from companion.web.common.services import services
from companion.wording import words

_GAMES_PER_PAGE = 25


class ListedGame(NamedTuple):
    code: str
    title: str
    summary: Summary
    league: League | None
    status: str
    leaders: list[str]
    """The names that follow the status, such as the winners after "Won by"."""


def page() -> str:
    listings = sorted(services().games.listings(), key=lambda each: each.date, reverse=True)
    listings.sort(key=lambda each: each.summary.decided)
    shown = paged(listings, _GAMES_PER_PAGE)
    leagues = services().leagues.by_game()
    days: dict[str, list[ListedGame]] = {}
    for listing in shown.items:
        row = _row(listing, leagues.get(listing.code))
        day = words.date(listing.date)
        days.setdefault(day if row.summary.decided else f"Unfinished: {day}", []).append(row)
    return render_template(
        "lobby/games.html", days=days, listings=shown, backups=services().backups
    )


def _row(listing: Listing, league: League | None) -> ListedGame:
    summary = listing.summary
    leaders = [result.name for result in summary.results if result.won]
    if not summary.finished:
        status = words.progress(summary.rounds_played, summary.rounds, False)
    elif not summary.got_going:
        status = "Ended before it got going"
    else:
        status = "Won by" if summary.decided else "A face-up deal to come. Ahead:"
    title = words.title(summary.title, listing.date)
    return ListedGame(listing.code, title, summary, league, status, leaders)

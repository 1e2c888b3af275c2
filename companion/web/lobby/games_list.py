"""The banker's list of games, with a card for each evening."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from flask import render_template

from companion.evening.evening import Evening
from companion.evening.payments import is_all_square
from companion.leagues.types import League
from companion.results import finale
from companion.rules.names import name_key
from companion.storage.dates import date_of_evening, now
from companion.storage.errors import GameDamaged
from companion.storage.summary import Listing
from companion.web.common.paging import paged
from companion.web.common.services import services
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.results import outcome

_EVENINGS_PER_PAGE = 12


class GameLine(NamedTuple):
    listing: Listing
    number: int | None
    """The game's number in its evening, or None if it was ended too early to count."""
    outcome: Line


class EveningCard(NamedTuple):
    date: date
    headline: Line | None
    """A line that says who leads the evening, or None if no game counts yet."""
    leader: int | None
    """The silks (racing colours) of the person who leads the evening."""
    people: list[tuple[str, int]]
    """Each person's name and silks."""
    is_all_square: bool
    league: League | None
    games: list[GameLine]

    @property
    def unfinished(self) -> list[GameLine]:
        return [game for game in self.games if not game.listing.summary.decided]


def page() -> str:
    evenings, leagues = services().evenings, services().leagues
    shown = paged(evenings.latest_first(), _EVENINGS_PER_PAGE)
    league_of = leagues.by_game()
    cards = []
    for games in shown.items:
        # The backups' news on this same page names a game that is damaged.
        with suppress(GameDamaged):
            cards.append(_card(evenings.read(games), league_of))
    return render_template(
        "lobby/games.html",
        cards=[card for card in cards if card.games],
        page=shown,
        today=date_of_evening(now()),
        has_removed=leagues.anything_is_removed(),
        backups=services().backups,
    )


def _card(evening: Evening, league_of: dict[str, League]) -> EveningCard:
    games = [game for game in evening.games.values() if not game.removed_at]
    silks, rows = finale.silks_of(evening), evening.standings.rows
    return EveningCard(
        date=evening.date,
        headline=finale.headline(evening) if evening.counted else None,
        leader=silks[name_key(rows[0].member.name)] if rows else None,
        people=[(name, silks[person]) for person, name in evening.people.items()],
        is_all_square=is_all_square(evening),
        league=next((league_of[game.code] for game in games if game.code in league_of), None),
        games=[GameLine(g, evening.numbers.get(g.code), _outcome(evening, g)) for g in games],
    )


def _outcome(evening: Evening, game: Listing) -> Line:
    summary = game.summary
    if summary.finished:
        return outcome(evening, game.code)
    return Line("", words.progress(summary.rounds_played, summary.rounds, finished=False))

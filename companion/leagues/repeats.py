"""Keeping a game from counting twice, when it was both played and pasted, or pasted twice.

A past result repeats a game if it has the same date, members and chips. Titles are ignored, as they
are often retyped. Two games may really end alike, so if a paste has two such rows and the league
has one such game, only one of the rows is a repeat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from companion.evening.aliases import Aliases
from companion.evening.scorecard import Scorecard
from companion.leagues.types import PastResult
from companion.rules.names import name_key


class GameOutcome(NamedTuple):
    """A game's date, members and chips. Two entries of one game have the same outcome."""

    date: date
    chips: frozenset[tuple[str, int]]
    """Each member's `name_key`, with their net chips."""


def outcome_of(game: Scorecard, aliases: Aliases) -> GameOutcome:
    """Return the outcome of a game that counts."""
    members = aliases.members_of(game).items()
    chips = ((name_key(member), game.results[player].net) for player, member in members)
    return GameOutcome(game.date, frozenset(chips))


def past_games(
    results: Sequence[PastResult], played: Iterable[Scorecard], aliases: Aliases
) -> list[Scorecard]:
    """Return the past results as scorecards, with any repeats marked as not counting.

    `results` must be in the order in which they were added.
    """
    dates = {result.date for result in results}
    counted = defaultdict(list)
    for game in played:
        if game.counts and game.date in dates:
            counted[outcome_of(game, aliases)].append(game)
    seen_in_paste: Counter[tuple[str, GameOutcome]] = Counter()
    games = []
    for result in results:
        game = result.scorecard()
        outcome = outcome_of(game, aliases)
        earlier_in_sheet = result.twins + seen_in_paste[result.paste, outcome]
        seen_in_paste[result.paste, outcome] += 1
        if earlier_in_sheet < len(counted[outcome]):
            game = game._replace(results={}, repeats=counted[outcome][earlier_in_sheet])
        else:
            counted[outcome].append(game)
        games.append(game)
    return games

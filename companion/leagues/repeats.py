"""Keeping a game from counting twice, when it was both played and pasted, or pasted twice.

A past result is a duplicate if another game has the same date, members and chips. Titles are
ignored, as they are often retyped. Two real games can end alike, so duplicates are matched one to
one: if two identical rows are pasted and the league has one such game, one row still counts.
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
    """A game's date, members and chips, which are compared to find duplicate games."""

    date: date
    chips: frozenset[tuple[str, int]]
    """Each member's `name_key`, with their net chips."""


def outcome_of(game: Scorecard, aliases: Aliases) -> GameOutcome:
    """Return a game's date, members and net chips. The game must be one that counts."""
    members = aliases.members_of(game).items()
    chips = ((name_key(member), game.results[player].net) for player, member in members)
    return GameOutcome(game.date, frozenset(chips))


def past_games(
    results: Sequence[PastResult], played: Iterable[Scorecard], aliases: Aliases
) -> list[Scorecard]:
    """Return the past results as scorecards, with any duplicates marked as not counting.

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
        earlier_in_paste = result.twins + seen_in_paste[result.paste, outcome]
        seen_in_paste[result.paste, outcome] += 1
        if earlier_in_paste < len(counted[outcome]):
            game = game._replace(results={}, repeats=counted[outcome][earlier_in_paste])
        else:
            counted[outcome].append(game)
        games.append(game)
    return games

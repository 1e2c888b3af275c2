"""Keeping a game from counting twice, when it was both played and pasted, or pasted twice.

A past result repeats a game if it has the same date, members and chips. Titles are often retyped,
so they are ignored. Two games may really end alike, so each game has one repeat in a paste at most.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from companion.evening.aliases import Aliases
from companion.evening.scorecard import Scorecard
from companion.leagues.types import PastResult, StoredResult
from companion.rules.names import name_key

_Outcome = tuple[date, frozenset[tuple[str, int]]]
"""A date, with each member's name and net chips."""


def past_games(
    results: Sequence[StoredResult], played: Iterable[Scorecard], aliases: Aliases
) -> list[Scorecard]:
    """Return the past results as games, of which those that are repeats do not count.

    `results` must be in the order in which they were added.
    """
    dates = {stored.result.date for stored in results}
    counted = _by_outcome((game for game in played if game.date in dates), aliases)
    seen_in_paste: Counter[tuple[str, _Outcome]] = Counter()
    games = []
    for stored in results:
        game = stored.scorecard()
        outcome = _outcome(game, aliases)
        earlier_in_paste = seen_in_paste[stored.paste, outcome]
        seen_in_paste[stored.paste, outcome] += 1
        if earlier_in_paste < len(counted[outcome]):
            game = game._replace(results={}, repeats=counted[outcome][earlier_in_paste])
        else:
            counted[outcome].append(game)
        games.append(game)
    return games


def worth_adding(
    paste: Sequence[PastResult], games: Iterable[Scorecard], aliases: Aliases
) -> list[PastResult]:
    """Return the results of a paste, less those that the league's games cover already.

    If a paste has two results alike and the league one, both are kept. The first then reads as the
    repeat, and the second counts.
    """
    counted = _by_outcome(games, aliases)
    if not counted:
        return list(paste)
    outcomes = _outcomes(paste, aliases)
    pasted = Counter(outcomes)
    return [
        result
        for result, outcome in zip(paste, outcomes, strict=True)
        if pasted[outcome] > len(counted[outcome])
    ]


def lookalikes(
    paste: Sequence[PastResult], games: Iterable[Scorecard], aliases: Aliases
) -> dict[PastResult, Scorecard]:
    """Return each new result that may be a correction of a game which the paste lacks.

    It has that game's date and members. Or it has the game's members and chips, in a sheet that has
    been pasted before: in any other, that is only chance.
    """
    counted = _by_outcome(games, aliases)
    if not counted:
        return {}
    outcomes = _outcomes(paste, aliases)
    pasted = Counter(outcomes)
    lacking = {each: games[0] for each, games in counted.items() if len(games) > pasted[each]}
    by_line_up = {_line_up(outcome): game for outcome, game in lacking.items()}
    pasted_before = any(counted[outcome] for outcome in outcomes)
    by_scores = {scores: game for (_, scores), game in lacking.items()} if pasted_before else {}
    found = {}
    for result, outcome in zip(paste, outcomes, strict=True):
        _, scores = outcome
        game = by_line_up.get(_line_up(outcome)) or by_scores.get(scores)
        if game and pasted[outcome] > len(counted[outcome]):
            found[result] = game
    return found


def _line_up(outcome: _Outcome) -> tuple[date, frozenset[str]]:
    day, scores = outcome
    return day, frozenset(member for member, _ in scores)


def _outcomes(paste: Sequence[PastResult], aliases: Aliases) -> list[_Outcome]:
    return [_outcome(StoredResult("", "", each).scorecard(), aliases) for each in paste]


def _by_outcome(
    games: Iterable[Scorecard], aliases: Aliases
) -> defaultdict[_Outcome, list[Scorecard]]:
    counted = defaultdict(list)
    for game in games:
        if game.counts:
            counted[_outcome(game, aliases)].append(game)
    return counted


def _outcome(game: Scorecard, aliases: Aliases) -> _Outcome:
    members = aliases.members_of(game).items()
    return game.date, frozenset(
        (name_key(member), game.results[player].net) for player, member in members
    )

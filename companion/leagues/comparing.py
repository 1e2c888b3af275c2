"""Comparing pasted results with a league's games, so that no game is added twice.

A pasted result is *known* if it matches a game in the league, before or after any correction. It is
*in doubt* if it is not known, but could be a corrected version of a league game that no other
pasted result matches. Otherwise it is new.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.evening.aliases import Aliases
from companion.evening.scorecard import Scorecard
from companion.leagues.repeats import GameOutcome, outcome_of, past_games
from companion.leagues.types import PastResult


class Held(NamedTuple):
    """A game or a past result that is in the league, or that the banker has removed from it."""

    game: Scorecard
    at_first: GameOutcome
    """The game's date, members and chips as first pasted or played, before any correction."""
    now: GameOutcome
    removed: bool = False

    @property
    def is_corrected(self) -> bool:
        return self.now != self.at_first


class Compared(NamedTuple):
    """A pasted result, with the league's game that it matches or resembles, if any."""

    result: PastResult
    known_as: Held | None = None
    may_be: Held | None = None
    """The league's game that this result might be a corrected version of, or None."""


def compare(
    results: Sequence[PastResult],
    played: Sequence[Scorecard],
    stored: Sequence[PastResult],
    aliases: Aliases,
) -> list[Compared]:
    """Return each pasted result with the league's game that it matches or resembles, if any.

    `played` is the league's games, and `stored` is its past results, including removed ones.
    """
    held = sorted(_held(played, stored, aliases), key=lambda each: each.removed)
    if not held:
        return [Compared(result) for result in results]
    outcomes = [outcome_of(result.scorecard(), aliases) for result in results]
    known, lacking = _pair_off(outcomes, held)
    twins = Counter(outcome for each in held for outcome in {each.at_first, each.now})

    like: defaultdict[object, deque[Held]] = defaultdict(deque)
    for each in lacking:
        for clue in {each.at_first.date, each.now.date, each.at_first.chips, each.now.chips}:
            like[clue].append(each)
    # A paste may have a row both as it was pasted and as it was corrected.
    for each in known.values():
        if each.is_corrected:
            like[each.now].append(each)
    compared = []
    for row, (result, outcome) in enumerate(zip(results, outcomes, strict=True)):
        if row in known:
            compared.append(Compared(result, known_as=known[row]))
            continue
        # The same chips on another date are only chance, unless these rows were pasted before.
        on_other_dates = like[outcome.chips] if known else deque()
        suspects = like[outcome] or like[outcome.date] or on_other_dates
        new = result._replace(twins=twins[outcome])
        compared.append(Compared(new, may_be=suspects[0] if suspects else None))
        # A date's second row in doubt is shown beside its second game, and so on.
        suspects.rotate(-1)
    return compared


def to_add(compared: Iterable[Compared], with_doubtful: bool) -> list[PastResult]:
    """Return the pasted results that the league does not have yet.

    A result that may be a correction of an existing game is included only if `with_doubtful`.
    """
    return [
        each.result for each in compared if not each.known_as and (with_doubtful or not each.may_be)
    ]


def _held(
    played: Sequence[Scorecard], stored: Sequence[PastResult], aliases: Aliases
) -> Iterator[Held]:
    """Yield the league's games and past results that a pasted result might duplicate.

    Results that were pasted together and then removed together are left out. So is an unedited
    result that is itself a duplicate.
    """

    def held(game: Scorecard, original: Scorecard, removed: bool = False) -> Held:
        # Without its code, a game goes by the league's aliases and not by its own.
        at_first = outcome_of(original._replace(code=""), aliases)
        return Held(game, at_first, outcome_of(game, aliases), removed)

    yield from (held(game, game) for game in played if game.counts)
    listed = [result for result in stored if not result.removed_at]
    repeats = {game.code for game in past_games(listed, played, aliases) if game.repeats}
    removed_pastes = {each.paste for each in stored if each.removed_at and not each.removed_alone}
    removed_pastes -= {result.paste for result in listed}
    for result in stored:
        row = result._replace(
            date=result.pasted_date or result.date, scores=result.pasted_scores or result.scores
        )
        each = held(result.scorecard(), row.scorecard(), removed=bool(result.removed_at))
        is_only_a_copy = result.code in repeats and not each.is_corrected
        if result.paste not in removed_pastes and not is_only_a_copy:
            yield each


def _pair_off(
    rows: Sequence[GameOutcome], held: Sequence[Held]
) -> tuple[dict[int, Held], list[Held]]:
    """Match each pasted row to at most one of the league's games, by date, members and chips.

    Return a map from row index to game, and a list of the games that no row matched.
    """
    unpaired: defaultdict[GameOutcome, deque[int]] = defaultdict(deque)
    for index, outcome in enumerate(rows):
        unpaired[outcome].append(index)
    known, changed, lacking = {}, [], []
    # Of games that were alike, a corrected one chooses later, and last if its correction is a row.
    for each in sorted(held, key=lambda each: (each.is_corrected, each.now in unpaired)):
        if unpaired[each.at_first]:
            known[unpaired[each.at_first].popleft()] = each
        else:
            changed.append(each)
    for each in changed:
        if unpaired[each.now]:
            known[unpaired[each.now].popleft()] = each
        else:
            lacking.append(each)
    return known, lacking

"""Finding the totals in a spreadsheet by checking which numbers are sums of the others."""

from collections import Counter
from collections.abc import Sequence

from companion.leagues.paste.cells import quoted
from companion.leagues.paste.columns import ENOUGH_GAMES, is_called_a_total
from companion.leagues.paste.games import Draft
from companion.leagues.paste.questions import Questions
from companion.wording.sentence import say


def without_check_lines(
    drafts: Sequence[Draft], across: bool, questions: Questions, skipped: list[str]
) -> list[Draft]:
    """Return the drafts without any "player" who is really the total of the other players.

    Such a total is first or last in every game that has it. The banker is asked if there is doubt.
    `across` is true if the dates run across the top of the spreadsheet.
    """
    if not drafts:
        return []
    kept = list(drafts)
    for end in (-1, 0):
        name, _ = kept[-1].figures[end]
        if not _ends_in_a_sum(kept[-1], end, name, across):
            continue
        theirs = [draft for draft in kept if name in dict(draft.figures)]
        if not all(_ends_in_a_sum(draft, end, name, across) for draft in theirs):
            continue
        is_plain = not name or (across and (is_called_a_total(name) or len(theirs) >= ENOUGH_GAMES))
        options = {"player": "A player", "total": "A total"}
        question = say("Is {} a player, or the total of the others?", quoted(name))
        if is_plain or questions.ask(f"line_{end}", question, options, about=name) == "total":
            skipped.append(say("Each game’s total, headed {}", quoted(name)))
            kept = [
                draft._replace(marks=[each for each in draft.marks if each[0].name != name])
                for draft in kept
            ]
    return kept


def _ends_in_a_sum(draft: Draft, end: int, name: str, across: bool) -> bool:
    """Return whether the score at index `end` belongs to `name` and is the sum of the others.

    `end` is 0 or -1. Unless the dates run `across` the top, the score must also be zero.
    """
    names, figures = zip(*draft.figures, strict=True)
    if len(names) <= 2 or names[end] != name or names.count(name) > 1:
        return False
    # Elsewhere a total that is not nothing is asked about as a game that does not add up.
    return 2 * figures[end] == sum(figures) and (across or not figures[end])


def without_totals(
    drafts: Sequence[Draft], questions: Questions, skipped: list[str]
) -> list[Draft]:
    """Return the drafts that are real games, without any that are the sum of other games.

    A total may come above or below the games that it adds up.
    """
    games = _without_totals_of("above", drafts, questions, skipped)
    return _without_totals_of("below", games[::-1], questions, skipped)[::-1]


def _without_totals_of(
    side: str, drafts: Sequence[Draft], questions: Questions, skipped: list[str]
) -> list[Draft]:
    """Leave out each draft that is a grand total or a subtotal of the drafts before it."""
    games: list[Draft] = []
    everything, lately = _Sum(), _Sum()
    # Two games that ended alike are asked about on the way down, and need not be on the way up.
    fewest_games = 2 if side == "below" and len(drafts) == 2 and drafts[-1].date else 1
    for number, draft in enumerate(drafts):
        chips = {mark.name: figure for mark, figure in draft.marks if figure}
        is_total = everything.equals(chips, fewest_games) or lately.equals(chips, fewest_games=2)
        if not draft.date and len(draft.marks) == 1:
            is_total = is_total or sum(chips.values()) == everything.chips.total()
        elif is_total and draft.date:
            name = f"total_{number}" if side == "above" else f"total_below_{number}"
            question = say("{} is the sum of the games {} it. What is it?", draft.where, side)
            options = {"total": "A total", "game": "A game"}
            is_total = questions.ask(name, question, options, (draft.date, chips)) != "game"
        if is_total:
            skipped.append(say("{}, a total", draft.where))
            lately = _Sum()
        else:
            games.append(draft)
            everything.add(chips)
            lately.add(chips)
    return games


class _Sum:
    """A running total of each player's chips over some games. A total of zero is left out."""

    def __init__(self) -> None:
        self._games = 0
        self.chips: Counter[str] = Counter()

    def add(self, chips: dict[str, int]) -> None:
        self._games += 1
        for name, figure in chips.items():
            if total := self.chips.pop(name, 0) + figure:
                self.chips[name] = total

    def equals(self, chips: dict[str, int], fewest_games: int) -> bool:
        return self._games >= fewest_games and self.chips.items() == chips.items()

"""Telling a sheet's totals from its results. They are known by their sums, not by their names."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from companion.leagues.paste.cells import quoted
from companion.leagues.paste.columns import ENOUGH_GAMES, is_called_a_total
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.shapes import Mark


class Draft(NamedTuple):
    """The figures that make one game, unless they turn out to be a total."""

    date: date | None
    marks: list[tuple[Mark, int]]
    """Each player's cell, with its chips as a number."""
    where: str
    """Its place in the sheet, such as "Row 4"."""


def without_check_lines(
    drafts: Sequence[Draft], across: bool, questions: Questions, skipped: list[str]
) -> list[Draft]:
    """Leave out a "player" who comes first or last in every game, with the sum of all the others.

    `across` is true if the dates run across the sheet, so that the line has no date of its own.
    """
    kept = list(drafts)
    for end in (-1, 0):
        names = {
            draft.marks[end][0].name if _ends_in_a_sum(draft, end, across) else None
            for draft in kept
        }
        if len(names) != 1 or (name := names.pop()) is None:
            continue
        is_plain = not name or (across and (is_called_a_total(name) or len(kept) >= ENOUGH_GAMES))
        options = {"player": "A player", "total": "A total"}
        question = f"Is {quoted(name)} a player, or the total of the others?"
        if is_plain or questions.ask(f"line_{end}", question, options) == "total":
            skipped.append(f"Each game’s total, headed {quoted(name)}")
            kept = [d._replace(marks=d.marks[:-1] if end else d.marks[1:]) for d in kept]
    return kept


def _ends_in_a_sum(draft: Draft, end: int, across: bool) -> bool:
    figures = [chips for _, chips in draft.marks]
    # Elsewhere a total that is not nothing is asked about as a game that does not add up.
    return len(figures) > 2 and 2 * figures[end] == sum(figures) and (across or not figures[end])


def without_totals(
    drafts: Sequence[Draft], questions: Questions, skipped: list[str]
) -> list[Draft]:
    """Leave out each draft that is the sum of all the games above, or of those since a total."""
    games: list[Draft] = []
    everything, lately = _Sum(), _Sum()
    for number, draft in enumerate(drafts):
        chips = {mark.name: figure for mark, figure in draft.marks if figure}
        is_total = everything.equals(chips, fewest_games=1) or lately.equals(chips, fewest_games=2)
        if not draft.date and len(draft.marks) == 1:
            is_total = is_total or sum(chips.values()) == everything.chips.total()
        elif is_total and draft.date:
            question = f"{draft.where} is the sum of the games above it. What is it?"
            options = {"total": "A total", "game": "A game"}
            is_total = questions.ask(f"total_{number}", question, options) != "game"
        if is_total:
            skipped.append(f"{draft.where}, a total")
            lately = _Sum()
        else:
            games.append(draft)
            everything.add(chips)
            lately.add(chips)
    return games


class _Sum:
    """Each player's chips in some games, leaving out those who are level."""

    def __init__(self) -> None:
        self._games = 0
        self.chips: Counter[str] = Counter()

    def add(self, chips: dict[str, int]) -> None:
        self._games += 1
        self.chips.update(chips)
        for name in chips:
            if not self.chips[name]:
                del self.chips[name]

    def equals(self, chips: dict[str, int], fewest_games: int) -> bool:
        return self._games >= fewest_games and self.chips.items() == chips.items()

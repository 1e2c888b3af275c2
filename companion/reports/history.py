"""Every chip that moved and why, round by round, beside what was undone or corrected."""

from collections import defaultdict
from typing import Literal, NamedTuple

from companion.reports import commentary
from companion.reports.commentary import Line
from companion.reports.words import card_sign, who
from companion.rules import moves
from companion.rules.chips import Account
from companion.rules.night import Entry, Night
from companion.rules.steps import Step
from companion.rules.table import Table

ROUNDS_A_PAGE = 10

Mark = Literal["", "undone", "corrected", "correction", "settled again"]


class Item(NamedTuple):
    line: Line
    details: list[str]
    mark: Mark

    @property
    def in_force(self) -> bool:
        return self.mark not in ("undone", "corrected")


class Chapter(NamedTuple):
    round: int
    items: list[Item]
    """Newest first."""
    closing: Table | None
    """The table as the round ended, if it has."""


class Page(NamedTuple):
    chapters: list[Chapter]
    number: int
    pages: int


def page_of(night: Night, number: int) -> Page:
    """Page 1 has the latest rounds. A number out of range gives the nearest page."""
    logged: dict[int, list[tuple[Entry, Step | None]]] = defaultdict(list)
    for entry in night.log():
        if isinstance(entry.move, moves.Correct):
            logged[entry.move.round].append((entry, None))
        for step in reversed(entry.steps):
            if step.seq == entry.seq:
                logged[step.round].append((entry, step))
    rounds = sorted(logged, reverse=True)
    pages = max(1, -(-len(rounds) // ROUNDS_A_PAGE))
    number = min(max(number, 1), pages)

    in_force: dict[int, list[Step]] = {
        each: [] for each in rounds[(number - 1) * ROUNDS_A_PAGE :][:ROUNDS_A_PAGE]
    }
    for step in night.steps():
        if step.round in in_force:
            in_force[step.round].append(step)
    standing = {entry.seq for entry in night.not_undone()}
    chapters = [
        Chapter(
            each,
            _items(night, steps, logged[each], standing),
            next((step.after for step in steps if step.ends_round), None),
        )
        for each, steps in in_force.items()
    ]
    return Page(chapters, number, pages)


def _items(
    night: Night, in_force: list[Step], logged: list[tuple[Entry, Step | None]], standing: set[int]
) -> list[Item]:
    """Merge the steps in force, in the order of play, with the rest, in the order entered."""
    first_told = {(step.seq, id(step.move)): step for _, step in logged if step}
    corrections = {entry.seq for entry, _ in logged if isinstance(entry.move, moves.Correct)}
    dealt = any(step.move.type == "deal" for step in in_force)
    placed: list[tuple[float, Item]] = []

    place = night.version
    for step in in_force:
        place = min(place, step.seq)
        original = first_told.pop((step.seq, id(step.move)), step)
        mark: Mark = "correction" if step.seq in corrections else ""
        if original.transfers != step.transfers:
            mark = "settled again"
        # The deal lists what each bet cost, so the bets themselves would only repeat it.
        if mark or not (dealt and step.move.type in ("bet", "bets")):
            placed.append((place, _item(step, mark)))

    for step in first_told.values():
        placed.append((step.seq, _item(step, "corrected" if step.seq in standing else "undone")))
    for entry, told in logged:
        if told is None:
            effect = commentary.correction_effect(night.table_before(entry), entry.steps[-1].after)
            line = Line("", f"The banker corrects this round. {effect}")
            placed.append(
                (entry.seq + 0.5, Item(line, [], "" if entry.seq in standing else "undone"))
            )
    return [item for _, item in sorted(placed, key=lambda pair: -pair[0])]


def _item(step: Step, mark: Mark) -> Item:
    """The step's sentence, and beneath it each transfer that the sentence does not spell out."""
    paid: dict[Account, list[str]] = defaultdict(list)
    for source, to, chips, why in step.transfers:
        if why == "ante":
            paid[source].append(f"{chips:,} in the centre")
        elif why == "stake":
            paid[source].append(f"{chips:,} on {card_sign(str(to))}")
        elif why == "cards":
            paid[source].append(f"{chips:,} to {who(step.after, to)} for the cards left")
    details = [f"{who(step.after, payer)}: {', '.join(parts)}" for payer, parts in paid.items()]
    return Item(commentary.tell(step), details, mark)

"""Every chip that moved and why, round by round, beside what was undone or corrected."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.rules import counting, moves
from companion.rules.chips import Account
from companion.rules.log import Entry, GameLog
from companion.rules.steps import Step
from companion.rules.table import Table
from companion.wording import commentary
from companion.wording.commentary import Line
from companion.wording.words import card_sign, heading, up_or_down, who

ROUNDS_A_PAGE = 10

Mark = Literal["", "undone", "corrected", "correction", "settled again"]


class Item(NamedTuple):
    line: Line
    details: list[str]
    mark: Mark
    place: float
    """Where in the log it belongs."""

    @property
    def in_force(self) -> bool:
        return self.mark not in ("undone", "corrected")


class Chapter(NamedTuple):
    round: int
    items: list[Item]
    """Newest first."""
    closing: Table | None
    """The table as the round ended, if it has. A count can end several rounds at once."""


class Page(NamedTuple):
    chapters: list[Chapter]
    number: int
    pages: int


class _Round(NamedTuple):
    """All that the log has to say about one round, newest first."""

    in_force: list[Step]
    as_entered: list[Step]
    """Every play as it first stood, whatever has become of it since."""
    corrections: list[Entry]


def page_of(log: GameLog, number: int) -> Page:
    """Page 1 has the latest rounds. A number out of range gives the nearest page."""
    rounds = _by_round(log)
    pages = max(1, -(-len(rounds) // ROUNDS_A_PAGE))
    number = min(max(number, 1), pages)
    not_undone = {entry.seq for entry in log.not_undone()}
    chapters = []
    for each in sorted(rounds, reverse=True)[(number - 1) * ROUNDS_A_PAGE :][:ROUNDS_A_PAGE]:
        told = rounds[each]
        items = [*_standing(told), *_struck_out(told, not_undone), *_notes(log, told, not_undone)]
        closing = next((step.after for step in told.in_force if step.ends_round), None)
        chapters.append(Chapter(each, sorted(items, key=lambda item: -item.place), closing))
    return Page(chapters, number, pages)


def _by_round(log: GameLog) -> dict[int, _Round]:
    rounds: dict[int, _Round] = defaultdict(lambda: _Round([], [], []))
    for step in log.steps():
        rounds[step.round].in_force.append(step)
    for entry in log.entries():
        if isinstance(entry.move, moves.Correct):
            rounds[entry.move.round].corrections.append(entry)
        for step in reversed(entry.steps):
            if step.seq == entry.seq:
                rounds[step.round].as_entered.append(step)
    return rounds


def _play(step: Step) -> tuple[int, int]:
    """The same for a step and for its copies, which corrections make when they settle it again."""
    return step.seq, id(step.move)


def _standing(told: _Round) -> Iterator[Item]:
    first_settled = {_play(step): step.transfers for step in told.as_entered}
    corrections = {entry.seq for entry in told.corrections}
    dealt = any(step.move.type == "deal" for step in told.in_force)
    place = float("inf")
    for step in told.in_force:
        # A correction's plays were entered late, but are told where they happened.
        place = min(place, step.seq)
        if first_settled.get(_play(step), step.transfers) != step.transfers:
            yield _item(step, "settled again", place)
        elif step.seq in corrections:
            yield _item(step, "correction", place)
        # The deal lists what each bet cost, so the bets themselves would only repeat it.
        elif not (dealt and step.move.type in ("bet", "bets")):
            yield _item(step, "", place)


def _struck_out(told: _Round, not_undone: set[int]) -> Iterator[Item]:
    standing = set(map(_play, told.in_force))
    for step in told.as_entered:
        if _play(step) not in standing:
            yield _item(step, "corrected" if step.seq in not_undone else "undone", step.seq)


def _notes(log: GameLog, told: _Round, not_undone: set[int]) -> Iterator[Item]:
    for entry in told.corrections:
        effect = commentary.correction_effect(log.table_before(entry), entry.steps[-1].after)
        line = Line("", f"The banker corrects this round. {effect}")
        yield Item(line, [], "" if entry.seq in not_undone else "undone", entry.seq + 0.5)


def _item(step: Step, mark: Mark, place: float) -> Item:
    details = _counted(step) if step.move.type == "count" else _paid(step)
    return Item(commentary.tell(step), details, mark, place)


def _paid(step: Step) -> list[str]:
    """Each transfer that the step's sentence does not spell out."""
    paid: dict[Account, list[str]] = defaultdict(list)
    for source, to, chips, why in step.transfers:
        if why == "ante":
            paid[source].append(f"{chips:,} in the centre")
        elif why == "stake":
            paid[source].append(f"{chips:,} on {card_sign(str(to))}")
        elif why == "cards":
            paid[source].append(f"{chips:,} to {who(step.after, to)} for the cards left")
    return [f"{who(step.after, payer)}: {', '.join(parts)}" for payer, parts in paid.items()]


def _counted(step: Step) -> list[str]:
    """A count says where the chips are, and not who paid whom."""
    return [
        f"{heading(step.after, place)}: {now:,}, {up_or_down(now - was)}"
        for place, was in counting.to_count(step.before).items()
        if (now := step.after.chips[place]) != was
    ]

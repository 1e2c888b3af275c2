"""Every chip that moved and why, round by round, including what was undone or corrected."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.rules import counting, moves, people
from companion.rules.chips import Account
from companion.rules.log import Entry, GameLog
from companion.rules.steps import Step
from companion.rules.table import Table
from companion.wording import commentary
from companion.wording.commentary import Line
from companion.wording.sentence import joined, say
from companion.wording.words import card_sign, heading, up_or_down, who

Mark = Literal["", "undone", "corrected", "correction", "settled again"]


class Item(NamedTuple):
    """One line of the history."""

    line: Line
    details: list[str]
    mark: Mark
    position: float
    """Orders the lines of a round. It is the number of a move in the log, or between two."""

    @property
    def in_force(self) -> bool:
        return self.mark not in ("undone", "corrected")


class Chapter(NamedTuple):
    """The history of one round, or of all the rounds that one count stands for."""

    round: int
    title: str
    items: list[Item]
    """Newest first."""
    closing: Table | None
    """The table at the end of the round. None if it has not ended."""


@dataclass
class _RoundLog:
    """The parts of the log that concern one round, each newest first."""

    in_force: list[Step] = field(default_factory=list)
    as_entered: list[Step] = field(default_factory=list)
    """Every play as it was first entered, even if it has been undone or corrected since."""
    corrections: list[Entry] = field(default_factory=list)


class History:
    """A game's log, sorted into rounds. Only the chapters that are asked for are put in words."""

    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._rounds = _by_round(log)
        self._not_undone = {entry.seq for entry in log.not_undone()}
        self.round_numbers = sorted(self._rounds, reverse=True)
        """The rounds in which anything happened, latest first."""

    def chapter(self, number: int) -> Chapter:
        return _chapter(self._log, number, self._rounds[number], self._not_undone)


def _by_round(log: GameLog) -> dict[int, _RoundLog]:
    rounds: dict[int, _RoundLog] = defaultdict(_RoundLog)
    for step in log.steps():
        rounds[step.round].in_force.append(step)
    for entry in log.entries():
        if isinstance(entry.move, moves.Correct):
            rounds[entry.move.round].corrections.append(entry)
        for step in reversed(entry.steps):
            # A correction's steps also include the older plays that it settled again.
            if step.seq == entry.seq:
                rounds[step.round].as_entered.append(step)
    return rounds


def _chapter(log: GameLog, number: int, round_log: _RoundLog, not_undone: set[int]) -> Chapter:
    items = [
        *_plays_in_force(round_log),
        *_plays_struck_out(round_log, not_undone),
        *_correction_notes(log, round_log, not_undone),
    ]
    items.sort(key=lambda item: item.position, reverse=True)
    closing = next((step.after for step in round_log.in_force if step.ends_round), None)
    return Chapter(number, _title(log.table, number, closing), items, closing)


def _title(table: Table, number: int, closing: Table | None) -> str:
    if closing and closing.rounds_played > number:
        return f"Rounds {number:,} to {closing.rounds_played:,}"
    if table.phase == "finished" and number == table.round:
        return "After the last round"
    return f"Round {number:,}"


def _identity(step: Step) -> tuple[int, int]:
    """Return a key that stays the same when a correction settles this play again.

    The number in the log is not enough, since all the plays that a correction adds share its own.
    """
    return step.seq, id(step.move)


def _plays_in_force(round_log: _RoundLog) -> Iterator[Item]:
    first_transfers = {_identity(step): step.transfers for step in round_log.as_entered}
    corrections = {entry.seq for entry in round_log.corrections}
    dealt = any(step.move.type == "deal" for step in round_log.in_force)
    position = float("inf")
    for step in round_log.in_force:
        # A correction's plays were entered late, but are listed where they happened.
        position = min(position, step.seq)
        if first_transfers.get(_identity(step), step.transfers) != step.transfers:
            yield _item(step, "settled again", position)
        elif step.seq in corrections:
            yield _item(step, "correction", position)
        elif dealt and step.move.type in ("bet", "bets"):
            # The deal lists what each bet cost, so the bets themselves would only repeat it.
            continue
        else:
            yield _item(step, "", position)


def _plays_struck_out(round_log: _RoundLog, not_undone: set[int]) -> Iterator[Item]:
    in_force = {_identity(step) for step in round_log.in_force}
    for step in round_log.as_entered:
        if _identity(step) not in in_force:
            yield _item(step, "corrected" if step.seq in not_undone else "undone", step.seq)


def _correction_notes(log: GameLog, round_log: _RoundLog, not_undone: set[int]) -> Iterator[Item]:
    for entry in round_log.corrections:
        effect = commentary.correction_effect(log.table_before(entry), entry.steps[-1].after)
        line = Line("", say("The banker corrects this round. {}", effect))
        just_above_its_plays = entry.seq + 0.5
        yield Item(line, [], "" if entry.seq in not_undone else "undone", just_above_its_plays)


def _item(step: Step, mark: Mark, position: float) -> Item:
    move = step.move
    details = _count_details(step, move) if move.type == "count" else _payment_details(step)
    return Item(commentary.tell(step), list(details), mark, position)


def _payment_details(step: Step) -> list[str]:
    """List, by payer, the antes, stakes and payments for cards that the commentary leaves out."""
    paid: dict[Account, list[str]] = defaultdict(list)
    for source, to, chips, why in step.transfers:
        if why == "ante":
            paid[source].append(f"{chips:,} in the centre")
        elif why == "stake":
            paid[source].append(f"{chips:,} on {card_sign(str(to))}")
        elif why == "cards":
            paid[source].append(say("{:,} to {} for the cards left", chips, who(step.after, to)))
    return [
        say("{}: {}", who(step.after, payer), joined(", ", parts)) for payer, parts in paid.items()
    ]


def _count_details(step: Step, count: moves.Count) -> Iterator[str]:
    """Yield each stack, pot or loan that a count changed, and who was absent from it.

    Who paid whom is not known.
    """
    before, after = step.before, step.after
    for account, chips in counting.to_count(before).items():
        now = after.chips[account]
        if now != chips:
            yield say("{}: {:,}, {}", heading(after, account), now, up_or_down(now - chips))
    for player in before.present:
        was = people.topped_up_by(before, player)
        now = people.topped_up_by(after, after.player(player.id))
        if now != was:
            yield say("{} has borrowed {:,}, not {:,}", who(after, player.id), now, was)
        if count.rounds and player.id in (count.absent or ()):
            yield say("{} did not play", who(after, player.id))

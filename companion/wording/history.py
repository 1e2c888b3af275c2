"""Every chip that moved and why, round by round, including what was undone or corrected."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal, NamedTuple

from companion.rules import counting, moves, people
from companion.rules.chips import Account
from companion.rules.log import Entry, GameLog
from companion.rules.steps import Step
from companion.rules.table import Table
from companion.wording import commentary
from companion.wording.commentary import Line
from companion.wording.sentence import join_texts, say
from companion.wording.words import card_sign, heading, up_or_down, who

Mark = Literal["", "undone", "corrected", "correction", "settled again"]


class Item(NamedTuple):
    """One line of the history."""

    line: Line
    details: list[str]
    mark: Mark
    position: int
    """The key that orders a round's lines. It is the number of a move in the log."""

    @property
    def in_force(self) -> bool:
        return self.mark not in ("undone", "corrected")


class Chapter(NamedTuple):
    """The history of one round, or of several rounds that were played without the app."""

    round: int
    title: str
    items: list[Item]
    """The lines of the history, newest first."""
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
    """A game's log, grouped by round. A round's text is built only when `chapter` is called."""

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
    # Undo can go back past whole rounds. What it took from those is listed with the round in hand.
    current = log.table.round
    for step in log.steps():
        rounds[step.round].in_force.append(step)
    for entry in log.entries():
        if isinstance(entry.move, moves.Correct):
            rounds[min(entry.move.round, current)].corrections.append(entry)
        for step in reversed(entry.steps):
            # A correction's steps also include the older plays that it settled again.
            if step.seq == entry.seq:
                rounds[min(step.round, current)].as_entered.append(step)
    return rounds


def _chapter(log: GameLog, number: int, round_log: _RoundLog, not_undone: set[int]) -> Chapter:
    # A correction has the same position as its plays, and stays above them by being listed first.
    items = [
        *_correction_notes(log, round_log, not_undone),
        *_plays_in_force(round_log, log.table),
        *_plays_struck_out(round_log, not_undone, log.table),
    ]
    items.sort(key=lambda item: item.position, reverse=True)
    closing = next((step.after for step in round_log.in_force if step.ends_round), None)
    closing = closing.with_names_from(log.table) if closing else None
    return Chapter(number, _title(log.table, number, closing), items, closing)


def _title(table: Table, number: int, closing: Table | None) -> str:
    if closing and closing.rounds_played > number:
        return f"Rounds {number:,} to {closing.rounds_played:,}"
    if table.phase == "finished" and number == table.round:
        return "After the last round"
    return f"Round {number:,}"


def _identity(step: Step) -> tuple[int, str]:
    """Return a key that identifies a play, and stays the same when a correction replays it.

    `seq` alone will not do, since all the plays that one correction adds have the same `seq`.
    """
    return step.seq, step.move.model_dump_json()


def _in_todays_names(step: Step, today: Table) -> Step:
    """Return the step with the players' present names, unless the step is a join or a rename."""
    if step.move.type in ("join", "rename"):
        return step
    before, after = step.before.with_names_from(today), step.after.with_names_from(today)
    return replace(step, before=before, after=after)


def _plays_in_force(round_log: _RoundLog, today: Table) -> Iterator[Item]:
    first_transfers = {_identity(step): step.transfers for step in round_log.as_entered}
    corrections = {entry.seq for entry in round_log.corrections}
    deal = next((step for step in round_log.in_force if step.move.type == "deal"), None)
    # A correction's plays were entered late, but are listed where they happened.
    positions = accumulate((step.seq for step in round_log.in_force), min)
    for step, position in zip(round_log.in_force, positions, strict=True):
        mark: Mark = ""
        if first_transfers.get(_identity(step), step.transfers) != step.transfers:
            mark = "settled again"
        elif step.seq in corrections:
            mark = "correction"
        if mark or not (deal and _is_replaced_by(deal, step.move)):
            yield _item(_in_todays_names(step, today), mark, position)


def _is_replaced_by(deal: Step, move: moves.Play) -> bool:
    """Return whether the history can omit this move, because the deal's line lists the final bets.

    That is so for any bet or cleared bet, and for a sit-out by a player who then bet after all.
    """
    if move.type == "sit_out":
        return move.player in deal.after.bets
    return move.type in ("bet", "bets", "clear_bet")


def _plays_struck_out(round_log: _RoundLog, not_undone: set[int], today: Table) -> Iterator[Item]:
    in_force = {_identity(step) for step in round_log.in_force}
    for step in round_log.as_entered:
        if _identity(step) in in_force:
            continue
        if step.seq in not_undone:
            yield _item(_in_todays_names(step, today), "corrected", step.seq)
        else:
            # Its players may have gone with it, if their joining was undone too.
            yield _item(step, "undone", step.seq)


def _correction_notes(log: GameLog, round_log: _RoundLog, not_undone: set[int]) -> Iterator[Item]:
    for entry in round_log.corrections:
        is_undone, after = entry.seq not in not_undone, entry.steps[-1].after
        after = after if is_undone else after.with_names_from(log.table)
        effect = commentary.correction_effect(log.table_before(entry), after)
        line = Line("", say("The banker corrects this round. {}", effect))
        yield Item(line, [], "undone" if is_undone else "", entry.seq)


def _item(step: Step, mark: Mark, position: int) -> Item:
    move = step.move
    details = _count_details(step, move) if move.type == "count" else _payment_details(step)
    return Item(commentary.tell(step), list(details), mark, position)


def _payment_details(step: Step) -> list[str]:
    """Return a line for each player on what they paid in this step: ante, stake or cards left."""
    paid: dict[Account, list[str]] = defaultdict(list)
    for source, to, chips, why in step.transfers:
        if why == "ante":
            paid[source].append(f"{chips:,} in the centre")
        elif why == "stake":
            paid[source].append(f"{chips:,} on {card_sign(str(to))}")
        elif why == "cards":
            paid[source].append(say("{:,} to {} for the cards left", chips, who(step.after, to)))
    return [
        say("{}: {}", who(step.after, payer), join_texts(", ", parts))
        for payer, parts in paid.items()
    ]


def _count_details(step: Step, count: moves.Count) -> Iterator[str]:
    """Yield a line for each stack, pot or loan that the banker's recount of the chips changed.

    If it covers rounds played without the app, also yield a line for each player who missed them.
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

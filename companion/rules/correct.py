"""Restating a completed round, and settling everything after it again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from companion.rules import betting, moves
from companion.rules.errors import Illegal
from companion.rules.play import objection
from companion.rules.steps import Step, newest_first, take_step
from companion.rules.table import Table


class LaterMoveConflict(Illegal):
    """The correction is sound in itself, but something that came later would be impossible."""


class PastRound(NamedTuple):
    table: Table
    """As it stood at the end of the hand, with the bets and the horses of the time."""
    statement: moves.Correct
    """The correction that would change nothing."""


def past_round(head: Step | None, number: int) -> PastRound:
    last = next(step for step in _since_deal(head, number) if step.ends_round)
    went_out = last.move if isinstance(last.move, moves.WentOut) else None
    statement = moves.Correct(
        round=number,
        winner=went_out.player if went_out else None,
        horses={horse: claim.player for horse, claim in last.before.claims.items()},
        cards_left=went_out.cards_left if went_out else None,
    )
    return PastRound(last.before, statement)


def correct(head: Step | None, move: moves.Correct, seq: int) -> list[Step]:
    """The new steps from the corrected round's deal onwards, in order."""
    deal, *rest = _since_deal(head, move.round)
    replay = _Replay(deal, seq)
    if move.bets is not None:
        replay.restate_bets(move.bets)
    replay.add(deal.move, deal)
    for step in rest:
        if step.round > move.round:
            replay.again(step)
        elif isinstance(step.move, moves.Horse):
            if player := move.horses.get(step.move.horse):
                replay.add(moves.Horse(player=player, horse=step.move.horse), step)
        elif step.ends_round:
            replay.restate_ending(move, step)
        else:
            replay.again(step)
    return replay.steps


def _since_deal(head: Step | None, number: int) -> list[Step]:
    if head is None or not 1 <= number <= head.after.rounds_played:
        raise Illegal(f"Round {number} has not been completed, so it cannot be corrected.")
    if not head.after.can_correct(number):
        raise Illegal(f"The chips have been counted up since round {number}, which settled it.")
    steps = []
    for step in newest_first(head):
        steps.append(step)
        if step.round == number and step.move.type == "deal":
            break
    return steps[::-1]


class _Replay:
    """A new chain of steps, which branches off just before an old one."""

    def __init__(self, branch: Step, seq: int) -> None:
        self.head = branch.previous
        self.table = branch.before
        self.seq = seq
        self.steps: list[Step] = []

    def add(self, move: moves.Play, old: Step | None = None) -> None:
        """Make a play. If it is just what `old` said, it keeps that one's place in the log."""
        seq = self.seq
        if old and (move is old.move or move == old.move):
            move, seq = old.move, old.seq
        self.head = take_step(self.head, self.table, move, seq, again=True)
        self.table = self.head.after
        self.steps.append(self.head)

    def restate_bets(self, bets: Sequence[moves.Backing]) -> None:
        self.add(moves.Bets(bets=tuple(bets)))
        settled = self.table.sitting_out | {bet.player for bet in bets}
        for player in betting.able_to_play(self.table):
            if player.id not in settled:
                self.add(moves.SitOut(player=player.id))

    def restate_ending(self, move: moves.Correct, old: Step) -> None:
        for horse, player in move.horses.items():
            if horse not in self.table.claims:
                self.add(moves.Horse(player=player, horse=horse))
        if move.winner is not None:
            self.add(moves.WentOut(player=move.winner, cards_left=move.cards_left), old)
        elif move.cards_left is None:
            self.add(moves.Abandon(), old)
        else:
            raise Illegal("Nobody pays for cards left when nobody went out.")

    def again(self, old: Step) -> None:
        """Carry over a play that the correction does not mention."""
        move = old.move
        match move.type:
            case "bets":
                self._possible_bets(move, old)
            case "bet" | "sit_out" | "close":
                self._if_possible(old)
            case "horse" if old.before.phase == "finished":
                self._if_possible(old)
            case "deal" | "horse" | "went_out" | "abandon" | "end" | "change" | "count":
                self._without_fail(old)
            case "pay" | "top_up" | "join" | "leave" | "come_back" | "rename":
                self._without_fail(old)
            case _:
                assert_never(move)

    def _if_possible(self, old: Step) -> None:
        with suppress(Illegal):
            self.add(old.move, old)

    def _without_fail(self, old: Step) -> None:
        try:
            if old.move.type == "deal":
                self._seat_the_same_players(old.before)
            self.add(old.move, old)
        except Illegal as cause:
            when = "after round" if old.before.phase == "finished" else "in round"
            number = old.round - (old.before.phase == "finished")
            sentence = f"That would rule out something that happened {when} {number}. {cause}"
            raise LaterMoveConflict(sentence) from None

    def _possible_bets(self, move: moves.Bets, old: Step) -> None:
        possible = tuple(
            bet for bet in move.bets if not objection(self.table, moves.Bets(bets=(bet,)))
        )
        if possible:
            self.add(moves.Bets(bets=possible), old)

    def _seat_the_same_players(self, dealt: Table) -> None:
        if self.table.phase == "finished":
            raise Illegal("The game would have been over by then.")
        for player in dealt.in_round:
            if player.id not in self.table.bets:
                raise Illegal(f"{player.name} would have had no chips to bet with.")
        for player in betting.undecided(self.table):
            self.add(moves.SitOut(player=player.id))

"""Correcting a round that is over.

The game is played again from that round's deal: first the round as the correction states it, and
then every later move as it was.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from companion.rules import betting, moves
from companion.rules.errors import Illegal
from companion.rules.play import objection
from companion.rules.steps import Step, newest_first, take_step
from companion.rules.table import Table


class LaterMoveConflict(Illegal):
    """The correction is refused because it would make a later move impossible."""


class PastRound(NamedTuple):
    table: Table
    """The table just before the round ended, but with the players' current names."""
    statement: moves.Correct
    """What happened in the round, in the form of a `Correct` move."""


def past_round(last_step: Step | None, number: int) -> PastRound:
    steps = _steps_since_deal(last_step, number)
    last = next(step for step in steps if step.ends_round)
    went_out = last.move if isinstance(last.move, moves.WentOut) else None
    statement = moves.Correct(
        round=number,
        winner=went_out.player if went_out else None,
        horses={horse: claim.player for horse, claim in last.before.claims.items()},
        cards_left=went_out.cards_left if went_out else None,
    )
    return PastRound(last.before.with_names_from(steps[-1].after), statement)


def correct(last_step: Step | None, move: moves.Correct, seq: int) -> list[Step]:
    """Return the new steps, from the corrected round's deal to the present, oldest first."""
    deal, *rest = _steps_since_deal(last_step, move.round)
    replay = _Replay(deal, seq, today=rest[-1].after)
    if move.bets is not None:
        replay.restate_bets(move.bets)
    replay.add(deal.move, deal)
    for step in rest:
        if step.round > move.round:
            replay.carry_over(step)
        elif isinstance(step.move, moves.Horse):
            if player := move.horses.get(step.move.horse):
                replay.add(moves.Horse(player=player, horse=step.move.horse), step)
        elif step.ends_round:
            replay.restate_ending(move, step)
        else:
            replay.carry_over(step)
    return replay.steps


def _steps_since_deal(last_step: Step | None, number: int) -> list[Step]:
    """Return the deal of this round and every step after it, oldest first."""
    if last_step is None or not 1 <= number <= last_step.after.rounds_played:
        raise Illegal(f"Round {number} has not been completed, so it cannot be corrected.")
    if not last_step.after.can_correct(number):
        raise Illegal(f"The chip counts have been fixed since round {number}, which settled it.")
    steps = []
    for step in newest_first(last_step):
        steps.append(step)
        if step.round == number and step.move.type == "deal":
            break
    return steps[::-1]


class _Replay:
    """The new steps that a correction is building, to replace `first` and every step after it."""

    def __init__(self, first: Step, seq: int, today: Table) -> None:
        self.today = today
        self.last_step = first.previous
        self.table = first.before
        self.seq = seq
        self.steps: list[Step] = []

    def add(self, move: moves.Play, old: Step | None = None) -> None:
        """Play a move and append its step.

        `old` is the step being replaced, if any. If the move is unchanged, the new step keeps the
        old `seq`.
        """
        seq = self.seq
        if old and (move is old.move or move == old.move):
            move, seq = old.move, old.seq
        try:
            self.last_step = take_step(self.last_step, self.table, move, seq, again=True)
        except Illegal as refusal:
            # Somebody may have been renamed since, and the refusal should use today's name.
            in_todays_names = objection(self.table.with_names_from(self.today), move)
            raise Illegal(in_todays_names or str(refusal)) from None
        self.table = self.last_step.after
        self.steps.append(self.last_step)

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

    def carry_over(self, old: Step) -> None:
        """Replay a step that the correction does not change.

        If the step is now impossible, a bet, a sitting out or a move of the face-up deal is
        dropped. Any other step raises `LaterMoveConflict`.
        """
        move = old.move
        match move.type:
            case "bets":
                self._add_possible_bets(move, old)
            case "bet" | "sit_out" | "clear_bet" | "close":
                self._add_if_possible(old)
            case "horse" if old.before.phase == "finished":
                self._add_if_possible(old)
            case "deal" | "horse" | "went_out" | "abandon" | "end" | "change" | "count":
                self._add_or_refuse(old)
            case "pay" | "top_up" | "hand_back" | "join" | "leave" | "come_back" | "rename":
                self._add_or_refuse(old)
            case _:
                assert_never(move)

    def _add_if_possible(self, old: Step) -> None:
        with suppress(Illegal):
            self.add(old.move, old)

    def _add_or_refuse(self, old: Step) -> None:
        try:
            if old.move.type == "deal":
                self._seat_the_same_players(old.before)
            self.add(old.move, old)
        except Illegal as cause:
            if old.before.phase == "finished":
                when = f"after round {old.before.rounds_played}"
            else:
                when = f"in round {old.round}"
            sentence = f"That would rule out something that happened {when}. {cause}"
            raise LaterMoveConflict(sentence) from None

    def _add_possible_bets(self, move: moves.Bets, old: Step) -> None:
        possible = tuple(
            bet for bet in move.bets if not objection(self.table, moves.Bets(bets=(bet,)))
        )
        if possible:
            self.add(moves.Bets(bets=possible), old)

    def _seat_the_same_players(self, dealt: Table) -> None:
        """Prepare to replay a deal with the same players as the original.

        Raise `Illegal` if any of them now has no bet. Make everyone else sit out.
        """
        if self.table.phase == "finished":
            raise Illegal("The game would have been over by then.")
        for player in dealt.in_round:
            if player.id not in self.table.bets:
                name = self.today.player(player.id).name
                raise Illegal(f"{name} would have had no chips to bet with.")
        for player in betting.still_to_choose(self.table):
            self.add(moves.SitOut(player=player.id))

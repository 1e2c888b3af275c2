"""Short instructions on how to play, for people who are new to the game."""

from typing import NamedTuple

from companion.rules import hand
from companion.rules.table import Table
from companion.wording.commentary import Line
from companion.wording.sentence import say
from companion.wording.words import who

_ROUNDS_TAUGHT = 3
_WHAT_A_BET_IS = Line("A bet is a prize", " for whoever plays that card.")
_THE_RUN = (
    " play your lowest in any suit (aces high). The next card up follows."
    " No one has it? Last player goes again."
)
_TWO_WAYS_TO_WIN = Line("Win chips", " by playing a horse’s card, or by emptying your hand first.")


class Coaching(NamedTuple):
    steps: tuple[Line, ...] = ()
    """The three steps of playing a round, to be shown as a numbered list."""
    note: Line | None = None
    """An extra line. Before the deal it explains bets. After the deal it gives any house rules."""


def coaching(table: Table, is_first_game: bool = True) -> Coaching:
    """Return the instructions to show now. They are empty after the first few rounds.

    In any game but the evening's first, they give only the house rules.
    """
    if table.round > _ROUNDS_TAUGHT or table.phase == "finished":
        return Coaching()
    leader, house_rules = hand.leader(table), table.terms.house_rules
    if leader is None or table.last_dealer is None:
        return Coaching(note=_WHAT_A_BET_IS if is_first_game else None)
    note = Line("House rules:", f" {house_rules}") if house_rules else None
    if not is_first_game:
        return Coaching(note=note)
    hands = hand.hands_dealt(table)
    deal = f" deal the whole pack into {hands} hands. One is a dummy that nobody sees."
    steps = (
        Line(say("{}:", who(table, table.last_dealer)), deal),
        Line(say("{}:", who(table, leader.id)), _THE_RUN),
        _TWO_WAYS_TO_WIN,
    )
    return Coaching(steps, note)

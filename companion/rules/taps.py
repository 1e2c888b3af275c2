"""What becomes of a tap, which may arrive late, twice, or from a screen that is behind."""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple, assert_never

from companion.rules import moves, offers, undoing
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import Strict
from companion.rules.night import Entry, Night, Origin
from companion.rules.table import Hand, Table


class SameAgain(Strict):
    """Last round's bets, for whoever is still to choose when the tap arrives."""

    type: Literal["same_again"] = "same_again"


Fact = moves.Move | SameAgain
Wish = Fact | Callable[[Night], Fact | None]
"""A sheet's move may depend on the game as it stands, and may turn out to be no move at all."""


def parse_fact(data: object) -> Fact:
    return SameAgain() if data == {"type": "same_again"} else moves.parse_move(data)


def from_a_phone(fact: Fact, seat: int) -> Fact:
    """The fact, if it is one that the phone in this seat may state."""
    if not isinstance(fact, moves.Bet | moves.SitOut):
        raise Illegal("A phone can only bet or sit out. The rest is for the banker.")
    if fact.player != seat:
        raise Illegal("A phone can bet only for its own seat.")
    return fact


class Tap(NamedTuple):
    screen: str
    number: int
    hand: Hand
    seen: int
    """The version on the screen when the tap was made."""
    wish: Wish
    queued: bool = False
    """Whether the screen's previous tap was still waiting for its answer."""
    seat: int | None = None
    """The player whose phone it was. None for a banker."""

    @property
    def by(self) -> Origin:
        return Origin(self.screen, self.number, self.seat)


class Verdict(NamedTuple):
    outcome: Literal[
        "recorded",
        "nothing new",
        "entered elsewhere",
        "wrong hand",
        "overtaken",
        "no slip",
        "refused",
    ]
    fact: Fact | None = None
    rival: Entry | None = None
    """The move that overtook it, unless that was the game itself going back to an older copy."""
    refusal: Refusal | None = None

    @property
    def counts(self) -> bool:
        """Whether the game is now as the tap would have it."""
        return self.outcome in ("recorded", "nothing new")


class Answered(NamedTuple):
    """The latest tap of a screen to have had its verdict."""

    number: int
    verdict: Verdict


def decide(night: Night, tap: Tap, last: Answered | None) -> tuple[Night, Verdict]:
    """The night after this tap, and what to tell its screen. The first test that fits decides."""
    since = night.since(tap.seen)
    if any(entry.by == tap.by for entry in since) or (last and tap.number < last.number):
        return night, Verdict("nothing new")
    if last and tap.number == last.number:
        # Or a slow copy could be recorded after the screen had been told that it was not.
        return night, last.verdict
    rivals = [entry for entry in since if not _is_from(entry, tap)]
    fact = None
    try:
        fact = tap.wish(night) if callable(tap.wish) else tap.wish
        if fact and (verdict := _too_late(night, tap, fact, rivals)):
            return night, verdict
        move = _as_move(night.table, fact) if fact else None
        if move is None:
            return night, Verdict("nothing new")
        return _made(night, move, tap.by), Verdict("recorded", fact)
    except Refusal as refusal:
        return night, Verdict("refused", fact, refusal=refusal)


def _too_late(night: Night, tap: Tap, fact: Fact, rivals: list[Entry]) -> Verdict | None:
    twins = (e for e in rivals if e.move == fact and night.table_before(e).hand == tap.hand)
    if any(_still_stands(night, twin) for twin in twins):
        return Verdict("entered elsewhere", fact)
    reach = _reach(fact)
    if reach.hand and night.table.hand != tap.hand:
        return Verdict("wrong hand", fact)
    if tap.seen > night.version:
        return Verdict("overtaken", fact)
    for rival in rivals:
        if (reach.whole_game and not rival.seat) or reach.sets & _set_by(rival):
            return Verdict("overtaken", fact, rival)
    if fact.type == "undo" and tap.queued and not _previous_tap_counted(night, tap):
        return Verdict("no slip", fact)
    return None


def _set_by(entry: Entry) -> frozenset[object]:
    """Nothing, for a phone's bet that an Undo only lifted and put back."""
    lifted = entry.target.seat if entry.target else entry.by and entry.by.number is None
    return frozenset() if lifted else _reach((entry.target or entry).move).sets


def _made(night: Night, move: moves.Move, by: Origin) -> Night:
    if move.type == "undo":
        return undoing.undo(night, by)
    return undoing.redo(night, by) if move.type == "redo" else night.after(move, by)


def _as_move(table: Table, fact: Fact) -> moves.Move | None:
    """None for a choice that has been made already."""
    if fact.type == "same_again":
        return offers.same_again(table)
    return None if _already_chosen(table, fact) else fact


def _already_chosen(table: Table, move: moves.Move) -> bool:
    if table.phase != "betting":
        return False
    if move.type == "bet":
        return (move.player, move.horse) in table.bets.items()
    return move.type == "sit_out" and move.player in table.sitting_out


def _is_from(entry: Entry, tap: Tap) -> bool:
    return entry.by is not None and entry.by.screen == tap.screen


def _previous_tap_counted(night: Night, tap: Tap) -> bool:
    own = (entry.by.number for entry in night.log() if entry.by and _is_from(entry, tap))
    return next((number for number in own if number is not None), None) == tap.number - 1


def _still_stands(night: Night, entry: Entry) -> bool:
    """Whether this move has been neither undone, corrected, nor replaced by a later choice."""
    if entry.move.type == "correct":
        return night.top is entry
    sets, number = _reach(entry.move).sets, night.table_before(entry).round
    for step in takewhile(lambda step: step.round >= number, night.steps()):
        if step.seq == entry.seq:
            return True
        if step.round == number and sets & _reach(step.move).sets:
            break
    return False


class _Reach(NamedTuple):
    """What a fact takes for granted."""

    hand: bool = False
    """That the game is in the hand that the screen showed."""
    sets: frozenset[object] = frozenset()
    """That nobody else has just set these things, which it overwrites."""
    whole_game: bool = False
    """That nobody else has done anything."""


def _reach(fact: Fact) -> _Reach:
    match fact.type:
        case "bet" | "sit_out":
            return _Reach(hand=True, sets=frozenset({("bet", fact.player)}))
        case "bets":
            return _Reach(hand=True, sets=frozenset(("bet", bet.player) for bet in fact.bets))
        case "same_again" | "deal" | "horse" | "went_out" | "abandon" | "end":
            return _Reach(hand=True)
        case "undo" | "redo" | "correct":
            return _Reach(whole_game=True)
        case "rename":
            return _Reach(sets=frozenset({("name", fact.player)}))
        case "leave" | "come_back":
            return _Reach(sets=frozenset({("seat", fact.player)}))
        case "change":
            return _Reach(sets=frozenset(fact.changed))
        case "pay" | "top_up" | "join":
            return _Reach()
        case _:
            assert_never(fact)

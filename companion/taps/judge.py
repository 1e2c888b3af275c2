"""What becomes of a tap, which may arrive late, twice, or from a screen that is behind."""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple, assert_never

from companion.rules import betting, offers
from companion.rules.errors import Illegal, Refusal
from companion.rules.log import Entry, GameLog, Origin
from companion.rules.table import Hand
from companion.taps import undoing
from companion.taps.actions import Action

Wish = Action | Callable[[GameLog], Action | None]
"""A sheet's move may depend on the game as it stands, and may turn out to be no move at all."""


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
    action: Action | None = None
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


def decide(log: GameLog, tap: Tap, last: Answered | None) -> tuple[GameLog, Verdict]:
    """The night after this tap, and what to tell its screen. The first test that fits decides."""
    since = log.since(tap.seen)
    if any(entry.by == tap.by for entry in since) or (last and tap.number < last.number):
        return log, Verdict("nothing new")
    if last and tap.number == last.number:
        # Or a slow copy could be recorded after the screen had been told that it was not.
        return log, last.verdict
    rivals = [entry for entry in since if not _is_from(entry, tap)]
    action = None
    try:
        action = tap.wish(log) if callable(tap.wish) else tap.wish
        if action and (verdict := _too_late(log, tap, action, rivals)):
            return log, verdict
        after = _stated(log, action, tap.by) if action else log
        return after, Verdict("nothing new" if after is log else "recorded", action)
    except Refusal as refusal:
        return log, Verdict("refused", action, refusal=refusal)


def _too_late(log: GameLog, tap: Tap, action: Action, rivals: list[Entry]) -> Verdict | None:
    said = action.payments[0] if action.type == "payments" else action
    twins = (e for e in rivals if e.move == said and log.table_before(e).hand == tap.hand)
    if any(_still_stands(log, twin) for twin in twins):
        return Verdict("entered elsewhere", action)
    if _reach(action).hand and log.table.hand != tap.hand:
        return Verdict("wrong hand", action)
    if tap.seen > log.version:
        return Verdict("overtaken", action)
    for rival in rivals:
        if _overtakes(rival, action):
            return Verdict("overtaken", action, rival)
    if action.type == "undo" and tap.queued and not _previous_tap_counted(log, tap):
        return Verdict("no slip", action)
    return None


def _overtakes(rival: Entry, action: Action) -> bool:
    move = (rival.target or rival).move
    if move.type == "count" or (_reach(action).whole_game and not rival.seat):
        return True
    # An undone join frees its id, so the screen must have meant whoever had it before.
    if rival.move.type == "join" and len(rival.steps[-1].after.players) in _players_in(action):
        return True
    lifted_by_an_undo = rival.target.seat if rival.target else rival.continues
    adds_up = action.type == "add_chip" and move.type == "bet" and rival.by is not None
    return not (lifted_by_an_undo or adds_up) and bool(_reach(action).sets & _reach(move).sets)


def _players_in(action: Action) -> set[object]:
    parts = [action, *(getattr(action, "bets", None) or ()), *getattr(action, "payments", ())]
    fields = ("player", "to", "after", "dealer")
    return {getattr(part, field, None) for part in parts for field in fields}


def _stated(log: GameLog, action: Action, by: Origin) -> GameLog:
    """The night with this fact in it, which is the same night if it is there already."""
    table = log.table
    match action.type:
        case "undo":
            return undoing.undo(log, by)
        case "redo":
            return undoing.redo(log, by)
        case "same_again":
            if bets := offers.same_again(table):
                return log.after(bets, by)
            if betting.undecided(table):
                raise Illegal("Those still to bet have no bet from last round to repeat.")
            return log
        case "add_chip":
            return log.after(offers.one_more_chip(table, action.player, action.horse), by)
        case "payments":
            for payment in action.payments:
                log, by = log.after(payment, by), by.continued
            return log
        case _:
            after = log.after(action, by)
            return log if action.type in ("bet", "sit_out") and after.table == table else after


def _is_from(entry: Entry, tap: Tap) -> bool:
    return entry.by is not None and entry.by.screen == tap.screen


def _previous_tap_counted(log: GameLog, tap: Tap) -> bool:
    own = (entry.by.number for entry in log.entries() if entry.by and _is_from(entry, tap))
    return next((number for number in own if number is not None), None) == tap.number - 1


def _still_stands(log: GameLog, entry: Entry) -> bool:
    """Whether this move has been neither undone, corrected, nor replaced by a later choice."""
    if entry.move.type == "correct":
        return log.top is entry
    sets, number = _reach(entry.move).sets, log.table_before(entry).round
    for step in takewhile(lambda step: step.round >= number, log.steps()):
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


def _reach(action: Action) -> _Reach:
    match action.type:
        case "bet" | "add_chip" | "sit_out":
            return _Reach(hand=True, sets=frozenset({("bet", action.player)}))
        case "bets":
            return _Reach(hand=True, sets=frozenset(("bet", bet.player) for bet in action.bets))
        case "same_again" | "deal" | "horse" | "went_out" | "abandon" | "close":
            return _Reach(hand=True)
        case "end":
            return _Reach(hand=True, sets=frozenset({"rounds"}))
        case "count":
            return _Reach(hand=True, whole_game=True)
        case "undo" | "redo" | "correct":
            return _Reach(whole_game=True)
        case "rename":
            return _Reach(sets=frozenset({("name", action.player)}))
        case "leave" | "come_back":
            return _Reach(sets=frozenset({("seat", action.player)}))
        case "change":
            return _Reach(sets=frozenset(action.changed))
        case "pay" | "payments" | "top_up" | "join":
            return _Reach()
        case _:
            assert_never(action)

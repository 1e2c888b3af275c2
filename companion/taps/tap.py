"""A tap on a screen, and the verdict that it gets."""

from typing import Literal, NamedTuple

from companion.rules.errors import Refusal
from companion.rules.log import Entry, Origin
from companion.rules.table import Hand
from companion.taps.actions import Action


class Phone(NamedTuple):
    id: str
    """The id in this browser's cookie."""
    player: int
    """The id of the player whose page the phone is showing."""


class Tap(NamedTuple):
    screen: str
    """The id of the page that was tapped, which is new each time that the page loads."""
    number: int
    """A screen numbers its taps in order. A tap that is sent again keeps its number."""
    hand: Hand
    """The round and phase that were on the screen."""
    seen: int
    """The version of the game that was on the screen."""
    action: Action
    queued: bool = False
    """Whether this tap was made while the screen's previous tap was waiting for its answer."""
    phone: Phone | None = None
    """The phone that made the tap, or None if a banker made it."""
    device: str | None = None
    """The id of the browser, which stays the same when the page is reloaded."""

    @property
    def origin(self) -> Origin:
        seat = self.phone.player if self.phone else None
        return Origin(self.screen, self.number, seat, self.device)


class Verdict(NamedTuple):
    outcome: Literal[
        "recorded",
        "nothing new",
        "entered elsewhere",
        "wrong hand",
        "overtaken",
        "game went back",
        "undo not needed",
        "refused",
    ]
    other_move: Entry | None = None
    """The move from another screen that conflicted with this tap or duplicated it, if any."""
    refusal: Refusal | None = None


class Answered(NamedTuple):
    """The last tap that was judged for one screen, and its verdict."""

    number: int
    verdict: Verdict
    matched: frozenset[int] = frozenset()
    """The `seq` of each move that a tap from this screen was found to duplicate.

    Such a tap is told "Already entered". Each move is matched only once, so that a real second
    payment of the same amount is still recorded.
    """


def remember(last: Answered | None, tap: Tap, verdict: Verdict) -> Answered:
    """Return the screen's `Answered` record, updated with this tap and its verdict."""
    if last and tap.number <= last.number:
        return last
    matched = last.matched if last else frozenset()
    if verdict.outcome == "entered elsewhere" and verdict.other_move:
        matched |= {verdict.other_move.seq}
    return Answered(tap.number, verdict, matched)

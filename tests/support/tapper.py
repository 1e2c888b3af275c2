"""A screen at a `CardGame`, which sees nothing new until it is told to look."""

from companion.game.game import Game
from companion.game.seating import Seating
from companion.rules.ending import needs_face_up_deal
from companion.taps.actions import parse_action
from companion.taps.judge import judge
from companion.taps.tap import Phone, Tap, remember
from companion.wording.answers import answer


def game_of(log):
    """A game with this log, in which phones may bet."""
    decided = log.table.phase == "finished" and not needs_face_up_deal(log.table)
    return Game(1, "ABCDEF", None, log, seating=Seating(open=True), decided=decided)


class Tapper:
    def __init__(self, evening, name, seat=None, device=None):
        self.evening, self.name, self.taps, self.last = evening, name, 0, None
        self.phone = Phone(name, seat) if seat else None
        self.device = device or name
        self.look()

    def look(self):
        self.shown = self.evening.log
        return self

    def tap(self, kind, name=None, /, queued=False, **fields):
        """What the screen is told, if anything."""
        if name:
            fields["player"] = self.evening.id(name)
        self.taps += 1
        action = parse_action({"type": kind, **fields})
        hand, seen = self.shown.table.hand, self.shown.version
        tap = Tap(self.name, self.taps, hand, seen, action, queued, self.phone, self.device)
        game, verdict = judge(game_of(self.evening.log), tap, self.last)
        self.evening.log, self.last = game.log, remember(self.last, tap, verdict)
        return answer(game.log, tap, verdict)

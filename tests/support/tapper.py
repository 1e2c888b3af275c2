"""A screen at an `Evening`, which sees nothing new until it is told to look."""

from companion.taps.actions import parse_action
from companion.taps.judge import Tap, decide
from companion.wording.answers import answer


class Tapper:
    def __init__(self, evening, name, seat=None):
        self.evening, self.name, self.seat, self.taps = evening, name, seat, 0
        self.look()

    def look(self):
        self.shown = self.evening.log
        return self

    def tap(self, kind, name=None, /, queued=False, **fields):
        """What the screen is told, if anything."""
        if name:
            fields["player"] = self.evening.id(name)
        self.taps += 1
        action, shown = parse_action({"type": kind, **fields}), self.shown
        tap = Tap(self.name, self.taps, shown.table.hand, shown.version, action, queued, self.seat)
        self.evening.log, verdict = decide(self.evening.log, tap, None)
        return answer(self.evening.log, tap.hand, verdict)

"""A screen at an `Evening`, which sees nothing new until it is told to look."""

from companion.reports.answers import answer
from companion.rules.night import Origin
from companion.rules.taps import Tap, decide, parse_fact


class Tapper:
    def __init__(self, evening, name):
        self.evening, self.name, self.taps = evening, name, 0
        self.look()

    def look(self):
        self.shown = self.evening.night
        return self

    def tap(self, kind, name=None, /, queued=False, **fields):
        """What the screen is told, if anything."""
        if name:
            fields["player"] = self.evening.id(name)
        self.taps += 1
        by, fact = Origin(self.name, self.taps), parse_fact({"type": kind, **fields})
        tap = Tap(by, self.shown.table.hand, self.shown.version, fact, queued)
        self.evening.night, verdict = decide(self.evening.night, tap, None)
        return answer(self.evening.night, tap.hand, verdict)

"""An evening's standings and payments, for its page, its picture and a group chat."""

from datetime import date
from itertools import cycle, islice
from typing import NamedTuple

from companion.game.evening import Evening
from companion.results.exports import file_name
from companion.results.picture import Panel, Picture
from companion.results.prizes import Entrant
from companion.rules.fields import MOST_IN_GAME
from companion.rules.names import name_key
from companion.wording import evening as wording
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.results import Settlement


class EveningResults(NamedTuple):
    day: date
    headline: Line
    entrants: list[Entrant]
    """Best first."""
    settlements: list[Settlement]
    """One for each currency."""

    @classmethod
    def of(cls, evening: Evening, day: date) -> "EveningResults":
        return cls(day, wording.headline(evening), _entrants(evening), wording.settlements(evening))

    @property
    def note(self) -> str:
        return wording.CURRENCIES_DIFFER if len(self.settlements) > 1 else ""

    def picture(self) -> Picture:
        return Picture(
            file=file_name("Newmarket evening", self.day.isoformat(), "png"),
            title="Tonight at Newmarket",
            subtitle=words.date(self.day),
            headline=self.headline,
            entrants=self.entrants,
            panels=[Panel(each.heading, each.lines, each.note) for each in self.settlements],
        )

    def chat_text(self) -> str:
        lines = [f"Newmarket, {words.date(self.day)}", f"{self.headline}.", ""]
        for entrant in self.entrants:
            place = f"{entrant.place}. " if entrant.place else ""
            figures = ", ".join(filter(None, [entrant.score.lower(), entrant.detail]))
            lines.append(f"{place}{words.isolated(entrant.name)}: {figures}")
        if self.note:
            lines += ["", self.note]
        for settlement in self.settlements:
            lines += ["", *settlement.as_text()]
        return "\n".join(lines) + "\n"


def _entrants(evening: Evening) -> list[Entrant]:
    """Return everyone, best first, in the silks of the latest game or else in spare ones."""
    if not evening.counted:
        return []
    latest = evening.counted[max(evening.counted)]
    silks = {name_key(player.name): player.id for player in latest.players}
    spare = islice(cycle(range(1, MOST_IN_GAME + 1)), len(silks), None)
    return [
        Entrant(
            person.place,
            person.name,
            *wording.score_and_detail(person),
            silks.get(key) or next(spare),
        )
        for key, person in evening.people().items()
    ]

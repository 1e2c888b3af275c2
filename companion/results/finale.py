"""The end of the night: an evening's standings and payments, for a screen, a picture or a chat."""

from datetime import date
from itertools import cycle
from typing import NamedTuple

from companion.evening.evening import Evening, Person
from companion.game.silks import EVERY_SET
from companion.results.exports import file_name
from companion.results.picture import Panel, Picture
from companion.results.prizes import Entrant
from companion.rules.names import name_key
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.payments import Settlement, settlements
from companion.wording.sentence import named, say
from companion.wording.totals import score_and_detail, who_is_top


class Finale(NamedTuple):
    day: date
    headline: Line
    entrants: list[Entrant]
    """Everyone in the evening's standings, best first."""
    settlements: list[Settlement]
    """The list of payments for each currency."""

    @classmethod
    def of(cls, evening: Evening) -> "Finale":
        return cls(evening.date, headline(evening), _entrants(evening), settlements(evening))

    def picture(self) -> Picture:
        return Picture(
            file=file_name("Newmarket evening", self.day.isoformat(), "png"),
            title="Tonight at Newmarket",
            subtitle=words.date(self.day),
            headline=self.headline,
            entrants=self.entrants,
            panels=[Panel.of(settlement) for settlement in self.settlements],
        )

    def chat_text(self) -> str:
        lines = [f"Newmarket, {words.date(self.day)}", f"{self.headline}.", ""]
        for entrant in self.entrants:
            figures = ", ".join(filter(None, [entrant.score.lower(), entrant.detail]))
            lines.append(say("{}. {}: {}", entrant.place, named(entrant.name), figures))
        for settlement in self.settlements:
            lines += ["", *settlement.as_text()]
        return "\n".join(lines) + "\n"


def name_of_finale(evening: Evening) -> str | None:
    """Return the label of the button that opens the evening's page, or None if none is needed."""
    if any(game.summary.for_money for game in evening.counted) or evening.payments:
        return "Settle up"
    return "Tonight" if len(evening.counted) > 1 else None


def headline(evening: Evening) -> Line:
    """Say who is top. Nobody is said to have won, since another game may follow."""
    if not evening.counted:
        return Line("", "No game has been finished yet")
    return who_is_top(evening.standings, f" after {words.counted(len(evening.counted), 'game')}")


def silks_of(evening: Evening) -> dict[Person, int]:
    """Map each person in the evening to a set of silks, normally the set that they wore last.

    If somebody else wore that set later, they get a set that they wore earlier, or a spare set.
    """
    silks: dict[Person, int] = {}
    for sitting in reversed(evening.sittings):
        worn = sitting.game.silks.of(sitting.player)
        is_free = worn not in silks.values() and not sitting.game.removed_at
        if is_free and sitting.person not in silks:
            silks[sitting.person] = worn
    spare = cycle([each for each in EVERY_SET if each not in silks.values()] or EVERY_SET)
    return {person: silks.get(person) or next(spare) for person in evening.people}


def _entrants(evening: Evening) -> list[Entrant]:
    silks, entrants = silks_of(evening), []
    currency = evening.standings.currency
    for row in evening.standings.rows:
        score, tie_break = score_and_detail(row, evening.rank_by)
        details = [tie_break] if row.won or evening.rank_by == "wins" else []
        # A chip may be worth more in one game than another, so the chips do not show the money.
        if currency and row.pence:
            details.append(words.won_or_lost(row.pence, currency))
        name, detail = row.member.name, ", ".join(details)
        entrants.append(Entrant(row.place, name, score.capitalize(), detail, silks[name_key(name)]))
    return entrants

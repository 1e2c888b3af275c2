"""What "Save picture" shows. The browser draws it, since it has the fonts for every script."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game.game import Game
from companion.results.chart import Chart
from companion.results.exports import file_name
from companion.results.prizes import Entrant
from companion.rules import settle
from companion.rules.standings import unclaimed
from companion.wording import results as wording
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.payments import ALL_SQUARE, Settlement


class Panel(NamedTuple):
    """A box of text in the picture. Each line has words on the left and an amount on the right."""

    heading: str
    lines: Sequence[tuple[str, str]]
    note: str = ""

    @classmethod
    def of(cls, settlement: Settlement) -> "Panel":
        """Return a panel that lists the payments still to be made."""
        lines = [(line.sentence, line.amount) for line in settlement.left]
        if settlement.is_all_square:
            lines = [(ALL_SQUARE, "")]
        return cls(settlement.heading, lines, " ".join(settlement.remarks))


class Picture(NamedTuple):
    file: str
    """The name to save it under."""
    title: str
    subtitle: str
    headline: Line
    entrants: Sequence[Entrant]
    """Everyone in the picture, best first."""
    panels: Sequence[Panel] = ()
    horses: Sequence[str] = ()
    chart: Chart | None = None
    has_podium: bool = True
    """Whether to draw a podium. There is none while the places may still change."""
    numbered: bool = False
    """Whether the rows below the podium show their places, as a league's do."""

    def as_json(self) -> dict[str, object]:
        """Return the picture as the JSON data that static/js/picture.js draws."""
        return {
            "file": self.file,
            "title": words.isolated(self.title),
            "subtitle": self.subtitle,
            "headline": {"names": self.headline.lead, "rest": self.headline.rest.lstrip(", ")},
            "entrants": [self._entrant_as_json(entrant) for entrant in self.entrants],
            "numbered": self.numbered,
            "panels": [panel._asdict() for panel in self.panels],
            "horses": [
                {"rank": words.rank_sign(card), "sign": words.suit_sign(card), "suit": card[1]}
                for card in self.horses
            ],
            "chart": _chart_as_json(self.chart) if self.chart else None,
        }

    def _entrant_as_json(self, entrant: Entrant) -> dict[str, object]:
        return entrant._asdict() | {
            "name": words.isolated(entrant.name),
            "ordinal": words.ordinal(entrant.place) if entrant.place else "",
            "on_podium": self.has_podium and entrant.on_podium,
            "award": entrant.award._asdict() if entrant.award else None,
        }


def picture_of(
    game: Game,
    entrants: Sequence[Entrant],
    chart: Chart | None,
    settlements: Sequence[Settlement],
) -> Picture:
    table, decided = game.table, game.decided
    return Picture(
        file=file_name(table.terms.title, game.date.isoformat(), "png"),
        title=table.terms.title or "Newmarket",
        subtitle=f"{words.date(game.date)} · {wording.rounds_played(table)}",
        headline=wording.headline(table, decided),
        entrants=entrants,
        panels=[*_shares(game), *map(Panel.of, settlements)],
        horses=table.terms.horses,
        chart=chart,
        has_podium=decided,
    )


def _shares(game: Game) -> list[Panel]:
    """Return a panel that shows how any unclaimed chips were shared out."""
    table, chips = game.table, unclaimed(game.table)
    if not (chips and game.decided and settle.applies(table)):
        return []
    value = words.money(settle.unclaimed_worth(table), table.terms.currency)
    heading = f"Sharing out {words.counted(chips, 'unclaimed chip')}, worth {value}"
    return [Panel(heading, wording.sums_with_shares(table))]


def _chart_as_json(chart: Chart) -> dict[str, object]:
    return chart._asdict() | {"series": [series._asdict() for series in chart.series]}

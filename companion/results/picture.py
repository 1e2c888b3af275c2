"""What "Save picture" shows. The browser draws it, since it has the fonts for every script."""

import textwrap
from datetime import datetime

from companion.results.chart import Chart
from companion.results.exports import file_name
from companion.results.figures import Results
from companion.rules.standings import leaders
from companion.wording import words
from companion.wording.results import Headline, rounds_played

_LETTERS_A_LINE = 30


def picture_of(
    results: Results, started: datetime, headline: Headline, chart: Chart | None
) -> dict[str, object]:
    table = results.table
    return {
        "file": file_name(table.terms.title, words.iso_date(started), "png"),
        "title": words.isolated(table.terms.title or "Newmarket"),
        "when": f"{words.date(started)} · {rounds_played(table)}",
        "horses": [(horse[0], words.suit_sign(horse), horse[1]) for horse in table.terms.horses],
        "winners": _in_lines([row.player.name for row in leaders(table)]),
        "rest": headline.rest.lstrip(", "),
        "rows": [
            (
                row.place,
                words.isolated(row.player.name),
                words.up_or_down(row.net),
                f"{row.chips:,}",
            )
            for row in (each.standing for each in results.rows)
        ],
        "chart": _as_json(chart) if chart else None,
    }


def _in_lines(names: list[str]) -> list[str]:
    """List the names in lines that fit the picture, never breaking a line inside a name."""
    whole = words.listed(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names)
    return textwrap.wrap(whole, _LETTERS_A_LINE, break_on_hyphens=False)


def _as_json(chart: Chart) -> dict[str, object]:
    caption = chart.caption
    if chart.gaps:
        caption += ". Shaded rounds were played without the app."
    series = [each._asdict() for each in chart.series]
    return chart._asdict() | {"caption": caption, "series": series}

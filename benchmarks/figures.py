"""Measured figures, and the Markdown tables that they are printed in."""

from collections.abc import Iterable
from typing import NamedTuple

PLAYERS = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal"]


class Row(NamedTuple):
    measure: str
    figure: str
    beside: str = ""
    """The figure that it is compared with, from the same run."""
    ratio: str = ""


def ms(seconds: float) -> str:
    decimals = 1 if seconds < 0.1 else 0
    return f"{seconds * 1000:,.{decimals}f} ms"


def kilobytes(size: float) -> str:
    return f"{size / 1000:.1f} KB"


def megabytes(size: float) -> str:
    return f"{size / 1_000_000:.0f} MB"


def ratio(measure: str, figure: float, base: float, base_name: str, unit=ms) -> Row:
    """Return a row that sets a figure beside another."""
    return Row(measure, unit(figure), f"{base_name}: {unit(base)}", f"{figure / base:.2f}×")


def compared(measure: str, by_version: dict[str, float], unit=ms) -> Row:
    """Return a row for the first version's figure, beside the second's if there is one."""
    (_, ours), *others = by_version.items()
    if not others:
        return Row(measure, unit(ours))
    name, theirs = others[0]
    return ratio(measure, ours, theirs, f"`{name}`", unit)


def print_table(heading: str, rows: Iterable[Row]) -> None:
    print(f"\n## {heading}\n\n| measure | figure | beside | ratio |\n|---|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)

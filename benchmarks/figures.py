"""A measured figure beside its goal, and the table that they are printed in."""

import os
import platform
from collections.abc import Iterable

PLAYERS = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal"]

Row = tuple[str, str, str, bool]
"""The measure, the figure, the goal, and whether it is met."""


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def ratio(measure: str, took: float, base: float, of: str, most: float) -> Row:
    figure = f"{ms(took)}, {took / base:.2f}× {of} ({ms(base)})"
    return measure, figure, f"{most:g}×", took <= most * base


def report(rows: Iterable[Row]) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Users' Pythons keep their bytecode.
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| measure | figure | goal, at most | met |\n|---|---|---|---|")
    for *cells, met in rows:
        print("|", " | ".join([*cells, "yes" if met else "NO"]), "|", flush=True)

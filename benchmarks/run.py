"""Drive the real server on loopback, and print the tables of docs/performance.md."""

import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks.backups import backup_figures
from benchmarks.club import club_figures
from benchmarks.evening import evening_figures
from benchmarks.figures import Row, print_table
from benchmarks.laptop import laptop_figures
from benchmarks.screens import screen_figures
from benchmarks.taps import tap_figures
from benchmarks.versions import THIS_CHECKOUT, Version, install


def _league_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    """Leagues are measured against the floor, and never against another commit."""
    return club_figures(quick)


PARTS = {
    "screens": screen_figures,
    "taps": tap_figures,
    "evening": evening_figures,
    "leagues": _league_figures,
    "laptop": laptop_figures,
    "backups": backup_figures,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--against", metavar="COMMIT", help="Measure this commit too, in turns with ours.")
@click.option("--quick", is_flag=True, help="Only check that it runs. The figures mean little.")
def main(parts: tuple[str, ...], against: str | None, quick: bool) -> None:
    """Measure the parts that are named, or all of them."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Users' Pythons keep their bytecode.
    versions = [THIS_CHECKOUT, install(against)] if against else [THIS_CHECKOUT]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            print_table(part.capitalize(), PARTS[part](versions, Path(folder), quick))


if __name__ == "__main__":
    main()

"""Damage a database in many places, one at a time, and count what comes of each."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import click

from tests.support.damage import KINDS, ClubFolder

WEEKS = 30


@click.command()
@click.argument("kinds", nargs=-1, type=click.Choice(KINDS))
@click.option("--each", default=110, help="The most files to damage in each way.")
def main(kinds: tuple[str, ...], each: int) -> None:
    """Try the kinds of damage that are named, or all of them."""
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        club, copy = ClubFolder(Path(scratch, "data"), WEEKS), Path(scratch, "copy")
        for kind in kinds or KINDS:
            for damage in club.damages(kind, each):
                try:
                    outcome = club.outcome(damage, copy)
                except Exception as error:
                    outcome = "FAILED"
                    print(f"A {kind} at byte {damage.offset}: {error!r}", flush=True)
                counts[kind, outcome] += 1
                shutil.rmtree(copy)
    print("| damage | outcome | files |\n|---|---|---|")
    for (kind, outcome), count in sorted(counts.items()):
        print(f"| {kind} | {outcome} | {count} |")


if __name__ == "__main__":
    main()

"""Damage a database in many places, one at a time, and count what comes of each."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import click

from tests.support.damage import KINDS, ClubFolder

WEEKS = 30


@click.command()
@click.argument("each", default=120)
def main(each: int) -> None:
    """Damage EACH files in each of three ways."""
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        club, copy = ClubFolder(Path(scratch, "data"), WEEKS), Path(scratch, "copy")
        for kind in KINDS:
            for seed in range(each):
                damage = club.damage(kind, Random(seed))
                try:
                    outcome = club.outcome(damage, copy)
                except Exception as error:
                    outcome = "FAILED"
                    print(f"A {kind} at byte {damage.offset} (seed {seed}): {error!r}", flush=True)
                counts[kind, outcome] += 1
                shutil.rmtree(copy)
    print("| damage | outcome | files |\n|---|---|---|")
    for (kind, outcome), count in sorted(counts.items()):
        print(f"| {kind} | {outcome} | {count} |")


if __name__ == "__main__":
    main()

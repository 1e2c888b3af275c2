"""Rewrite tested-versions.txt with the newest of all that a launcher installs.

`make versions` runs this. It writes nothing unless every version has a wheel for each system and
Python below, since a host's laptop has no compiler.
"""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
"""The two launchers ask uv for one of these."""
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def resolve(requirements: list[str], *options: str) -> list[str]:
    """Return `name==version` for these requirements and all that they need, using only wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary", ":all:"]
    bare = ["--quiet", "--no-header", "--no-annotate"]
    output = subprocess.check_output(
        [*command, *bare, *options], input="\n".join(requirements), text=True
    )
    return [line.partition(" ;")[0] for line in output.splitlines()]


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"], "uv"]
    everywhere = ["--universal", "--fork-strategy", "fewest", "--python-version", PYTHONS[0]]
    versions = resolve(wanted, *everywhere)
    for python, system in product(PYTHONS, SYSTEMS):
        needed = resolve(versions, "--python-version", python, "--python-platform", system)
        if unlisted := set(needed) - set(versions):
            sys.exit(f"Python {python} on {system} also needs {', '.join(unlisted)}.")
    (ROOT / "tested-versions.txt").write_text("\n".join(versions) + "\n", "utf-8")


if __name__ == "__main__":
    main()

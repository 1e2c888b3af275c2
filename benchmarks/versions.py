"""The versions of the app that one run measures: this checkout, and perhaps another commit."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import PLAYERS
from tests.support.server import NEWMARKET, ROOT, Server


class Version(NamedTuple):
    name: str
    command: list[str]
    """What runs its `newmarket` command."""

    def server(self, folder: Path) -> Server:
        """Return a server, not yet started, with a data folder of its own inside this folder."""
        return Server(folder / self.name, [*self.command, "serve"])

    def store_game(self, server: Server, rounds_played: int) -> str:
        """Import a game for eight that is about to begin another round, and return its code."""
        at = "2026-01-09T20:00:00Z"
        moves = [move for number in range(rounds_played) for move in one_round(number % 8 + 1)]
        record = {
            "format": "newmarket-record",
            "version": 1,
            "code": f"G{rounds_played:05}",
            "started": at,
            "setup": {"players": PLAYERS, "rounds": rounds_played + 99, "starting_chips": 100},
            "moves": [move | {"at": at} for move in moves],
        }
        file = server.folder.with_suffix(".json")
        file.write_text(json.dumps(record))
        command = [*self.command, "import", file, "--data-dir", server.folder]
        subprocess.run(command, check=True, capture_output=True)
        return record["code"]


THIS_CHECKOUT = Version("checkout", NEWMARKET)


def one_round(winner: int) -> list[dict[str, object]]:
    """Return the moves of a round: eight bets, the deal, two horses and going out."""
    return [
        *({"type": "bet", "player": player, "horse": "QD"} for player in range(1, 9)),
        {"type": "deal"},
        {"type": "horse", "player": winner, "horse": "QD"},
        {"type": "horse", "player": 3, "horse": "AH"},
        {"type": "went_out", "player": winner},
    ]


def install(commit: str) -> Version:
    """Install a commit in a virtual environment under `.cache/`, unless it is there already."""
    find = ["git", "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}"]
    found = subprocess.run(find, cwd=ROOT, capture_output=True, text=True)
    if found.returncode:
        sys.exit(f"This repository has no commit called {commit}.")
    full_hash = found.stdout.strip()
    home = ROOT / ".cache" / full_hash
    newmarket = home / "bin" / "newmarket"
    if not newmarket.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        pip = [home / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, f"git+{ROOT.as_uri()}@{full_hash}"], check=True)
    return Version(full_hash[:7], [str(newmarket)])

"""The manual stays true."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import get_args

from companion.cli import newmarket
from companion.rules.moves import Move
from companion.rules.setup import Setup

ROOT = Path(__file__).parents[1]
INTERFACE = (ROOT / "docs" / "interface.md").read_text("utf-8")
RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")


def test_the_api_example_prints_what_the_manual_says(server):
    program, printed = re.findall(r"```\w+\n(.*?)```", INTERFACE, re.DOTALL)
    settings = {"NEWMARKET_URL": f"http://127.0.0.1:{server.port}", "NEWMARKET_KEY": server.key}
    environment = os.environ | settings | {"no_proxy": "*"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output == printed


def test_every_default_and_command_is_in_the_manual():
    defaults = Setup(players=("A", "B", "C")).model_dump(exclude={"players"})
    for name, value in defaults.items():
        assert f"| `{name}` | `{json.dumps(value, ensure_ascii=False)}` |" in RULES
    for name in newmarket.commands:
        assert f"| `newmarket {name}" in INTERFACE


def test_the_table_of_moves_has_every_move_with_just_its_fields():
    table = RULES.partition("## Moves")[2].partition("\n#")[0]
    documented = defaultdict(set)
    for kinds, fields in re.findall(r"^\| (`.*?) \|(.*?)\|", table, re.MULTILINE)[1:]:
        for kind in re.findall(r"`(\w+)`", kinds):
            documented[kind] |= set(re.findall(r"`(\w+)`", fields))
    assert documented == {
        kind.model_fields["type"].default: kind.model_fields.keys() - {"type"}
        for kind in get_args(Move)
    }

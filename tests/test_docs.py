"""The manual stays true."""

import json
import os
import re
import subprocess
import sys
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


def test_every_default_move_and_command_is_in_the_manual():
    defaults = Setup(players=("A", "B", "C")).model_dump(exclude={"players"})
    for name, value in defaults.items():
        assert f"| `{name}` | `{json.dumps(value, ensure_ascii=False)}` |" in RULES
    for kind in get_args(Move):
        assert f"`{kind.model_fields['type'].default}`" in RULES
    for name in newmarket.commands:
        assert f"`newmarket {name}" in INTERFACE


def test_links_between_the_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"

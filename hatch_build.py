"""At install, fetch the spare copy of htmx into static/, from where the wheel takes it too."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent


# The base class is given no type arguments, as releases of hatchling disagree on how many it takes.
class SpareCopy(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        htmx = runpy.run_path(str(ROOT / "companion" / "htmx.py"))
        htmx["fetch_spare"](ROOT / "static")

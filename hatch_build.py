"""At install, fetch the spare copy of htmx into static/, from where the wheel takes it too."""

import base64
import hashlib
import runpy
import shutil
import subprocess
import tarfile
import tempfile
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
HTMX = runpy.run_path(str(ROOT / "companion" / "htmx.py"))
SPARE: Path = ROOT / "static" / HTMX["SPARE"]


class SpareCopy(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in (_already_here, _from_npm, _from_the_cdn):
            try:
                files = source()
            except (OSError, HTTPException, subprocess.SubprocessError, tarfile.TarError):
                continue
            if {name: _integrity(content) for name, content in files.items()} == HTMX["FILES"]:
                for name, content in files.items():
                    (SPARE / name).parent.mkdir(parents=True, exist_ok=True)
                    (SPARE / name).write_bytes(content)
                return
        # The app works without it, and says so when it starts.
        shutil.rmtree(SPARE, ignore_errors=True)


def _already_here() -> dict[str, bytes]:
    return {name: (SPARE / name).read_bytes() for name in HTMX["FILES"]}


def _from_npm() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [shutil.which("npm") or "npm", "pack", "--silent", HTMX["PACKAGE"]]
        packed = subprocess.check_output(command, cwd=folder, text=True, timeout=60)
        with tarfile.open(Path(folder, packed.strip())) as archive:
            found = {name: archive.extractfile(f"package/dist/{name}") for name in HTMX["FILES"]}
            return {name: file.read() for name, file in found.items() if file}


def _from_the_cdn() -> dict[str, bytes]:
    return {name: urlopen(HTMX["CDN"] + name, timeout=20).read() for name in HTMX["FILES"]}


def _integrity(content: bytes) -> str:
    return "sha384-" + base64.b64encode(hashlib.sha384(content).digest()).decode()

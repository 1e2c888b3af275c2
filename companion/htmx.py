"""The release of htmx that the pages use, and its spare copy for a room with no internet.

The build runs this file too, so it imports only the standard library.
"""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

PACKAGE = "htmx.org@4.0.1"
CDN = f"https://cdn.jsdelivr.net/npm/{PACKAGE}/dist/"
SPARE = "vendor/"
"""Where the spare copy is, inside `static/`."""
FILES = {
    "htmx.min.js": "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn",
    "ext/hx-sse.min.js": "sha384-v8HvucQ+ohQhMg0arboXc5049yNR46QKMjphs7YDch+Wm7zpfK5XVS01f26mQDJV",
}


def has_spare(static: Path) -> bool:
    try:
        return _are_genuine({name: (static / SPARE / name).read_bytes() for name in FILES})
    except OSError:
        return False


def fetch_spare(static: Path) -> None:
    """Download the spare copy of htmx into `static`, if possible. The app works without it."""
    for source in (_from_npm, _from_the_cdn, _from_the_cdn_with_curl):
        if has_spare(static):
            return
        with suppress(OSError, HTTPException, subprocess.SubprocessError, tarfile.TarError):
            files = source()
            if _are_genuine(files):
                for name, content in files.items():
                    (static / SPARE / name).parent.mkdir(parents=True, exist_ok=True)
                    (static / SPARE / name).write_bytes(content)


def _from_npm() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [shutil.which("npm") or "npm", "pack", "--silent", PACKAGE]
        packed = subprocess.check_output(command, cwd=folder, text=True, timeout=60)
        with tarfile.open(Path(folder, packed.strip())) as archive:
            found = {name: archive.extractfile(f"package/dist/{name}") for name in FILES}
            return {name: file.read() for name, file in found.items() if file}


def _from_the_cdn() -> dict[str, bytes]:
    return {name: urlopen(CDN + name, timeout=20).read() for name in FILES}


def _from_the_cdn_with_curl() -> dict[str, bytes]:
    """Download the files with curl, for when an antivirus or a proxy intercepts https.

    The system's curl trusts their certificates, and Python may not.
    """
    curl = ["curl", "--silent", "--fail", "--location", "--max-time", "20"]
    return {name: subprocess.check_output([*curl, CDN + name]) for name in FILES}


def _are_genuine(files: dict[str, bytes]) -> bool:
    return {name: _integrity(content) for name, content in files.items()} == FILES


def _integrity(content: bytes) -> str:
    return "sha384-" + base64.b64encode(hashlib.sha384(content).digest()).decode()

"""What the launchers have uv run: install this folder's app the first time, then start it.

Installing it, not running it in place, is what keeps the games in the user's own data folder.
Later starts ask nothing of the network, even after this folder has been moved. They pass
-S, so that no library that this Python happens to have is used in place of the app's own.
"""

import hashlib
import os
import runpy
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Not every file: a file manager leaves its own about, and the build adds static/vendor/.
SOURCES = (
    *("pyproject.toml", "companion/**/*.py", "templates/**/*.html"),
    *("static/css/*.css", "static/js/*.js", "static/icons/icon*"),
)


def edition() -> str:
    """A name that changes with the app's source, and with the Python that is to run it."""
    digest = hashlib.sha256(f"{sys.implementation.cache_tag} {sysconfig.get_platform()}".encode())
    for pattern in SOURCES:
        for file in sorted(HERE.glob(pattern)):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def install(target: Path) -> None:
    """All or nothing, since the window may be closed, or a second one opened, half-way."""
    print("Setting up Newmarket Companion. This takes a minute, and happens once.", flush=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "app")
        # uv would link to its cache, which a OneDrive folder or a memory stick does not allow.
        options = ["--quiet", "--link-mode", "copy", "--python", sys.executable, "--target"]
        uv = os.environ.get("UV", "uv")
        if subprocess.run([uv, "pip", "install", *options, draft, "."], cwd=HERE).returncode:
            sys.exit("The parts that the app needs could not be fetched.")
        if not target.exists():
            draft.rename(target)


def main() -> None:
    target = HERE / ".cache" / f"app-{edition()}"
    try:
        if not target.exists():
            install(target)
    except OSError as error:
        sys.exit(f"The app could not be set up in {HERE} ({error.strerror}): move it elsewhere.")
    # In place of this folder, whose own copy would keep the games beside itself.
    sys.path[0] = str(target)
    runpy.run_module("companion", run_name="__main__")


if __name__ == "__main__":
    main()

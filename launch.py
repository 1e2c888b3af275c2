"""Install this folder's app if this is its first start, then start it. The launchers run this.

The app is installed, and not run in place, so that it keeps the games in the user's own data
folder. Later starts need no network, even after this folder has been moved. The launchers pass
-S, so that no library that this Python happens to have is used in place of a tested one.
"""

import hashlib
import os
import runpy
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
VERSIONS = "tested-versions.txt"
# Not every file: a file manager leaves its own about, and the build adds static/vendor/.
SOURCES = (
    "pyproject.toml",
    VERSIONS,
    "companion/**/*.py",
    "templates/**/*.html",
    "static/css/*.css",
    "static/js/*.js",
    "static/icons/*.png",
    "static/icons/*.svg",
)
# Words in uv's message, and what to do about each. The first that fits is given.
ADVICE = {
    ("certificate",): (
        "The download could not be trusted. Check this computer's date and time. If they are "
        "right, an antivirus or a workplace network is in the way: try on another network, or "
        "pause the antivirus's https scanning for this one start."
    ),
    ("no space left", "not enough space"): "The disk is full. Free 200 MB, and start again.",
    ("error sending request", "failed to fetch", "failed to download", "timed out"): (
        "The first start needs the internet. Connect to it, and start again."
    ),
    ("denied", "read-only", "used by another process"): (
        "A file could not be written. Move this folder into your own, such as Documents, and "
        "start again."
    ),
    ("has no wheels", "build backend returned an error"): (
        "One of the app's parts could not be built for this computer. It needs 64-bit Windows, "
        "macOS or Linux."
    ),
}
OTHER_ADVICE = "Download the newest ZIP, and start that. If it fails too, report the lines above."


def edition() -> str:
    """Return a name that changes with the app's source, and with the Python that is to run it."""
    digest = hashlib.sha256(f"{sys.implementation.cache_tag} {sysconfig.get_platform()}".encode())
    for pattern in SOURCES:
        for file in sorted(HERE.glob(pattern)):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def install(target: Path) -> None:
    """Install into a draft, then rename it, since the window may be closed half-way through."""
    print("Setting up Newmarket Companion. This takes a minute, and happens once.", file=sys.stderr)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "app")
        command = [os.environ.get("UV", "uv"), "pip", "install", "--quiet", "."]
        command += ["--python", sys.executable, "--target", str(draft)]
        command += ["--constraint", VERSIONS, "--build-constraint", VERSIONS]
        # uv would link to its cache, which a OneDrive folder or a memory stick does not allow.
        command += ["--link-mode", "copy"]
        uv = subprocess.run(
            command, cwd=HERE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
        )
        if uv.returncode:
            sys.exit(f"{uv.stderr}\nThe app could not be set up. {advice_for(uv.stderr)}")
        rename_patiently(draft, target)


def advice_for(message: str) -> str:
    # uv wraps its lines, and draws a rule down their side.
    words = " ".join(message.lower().replace("│", " ").split())
    for signs, advice in ADVICE.items():
        if any(sign in words for sign in signs):
            return advice
    return OTHER_ADVICE


def rename_patiently(draft: Path, target: Path) -> None:
    """Rename the draft, waiting up to ten seconds for an antivirus to let go of its new files."""
    deadline = time.monotonic() + 10
    # A second window may finish the same install first.
    while not target.exists():
        try:
            draft.rename(target)
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def main() -> None:
    target = HERE / ".cache" / f"app-{edition()}"
    try:
        if not target.exists():
            install(target)
    except OSError as error:
        sys.exit(f"The app could not be set up in {HERE}: {error}. {advice_for(str(error))}")
    # Python would otherwise import this folder's own copy, which keeps the games beside itself.
    sys.path[0] = str(target)
    runpy.run_module("companion", run_name="__main__")


if __name__ == "__main__":
    main()

"""Where the app's own files and the user's data are, in a checkout and when installed."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package. A checkout has them beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
_ROOT = _PACKAGE if _INSTALLED else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"


def data_dir(chosen: str | Path | None = None) -> Path:
    if folder := chosen or os.environ.get("NEWMARKET_DATA_DIR"):
        return Path(folder).expanduser().resolve()
    if _INSTALLED:
        return platformdirs.user_data_path("newmarket-companion", appauthor=False)
    return _ROOT / "instance"

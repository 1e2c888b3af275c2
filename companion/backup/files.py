"""Saving a backup without leaving a half-written file, or overwriting data that is needed."""

import glob
import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.backup import archive
from companion.backup.importing import would_add_anything
from companion.rules.errors import Refusal
from companion.storage.errors import move_patiently
from companion.storage.games import Games


def why_keep(games: Games, file: Path) -> str | None:
    """Return why this file must not be deleted or overwritten, or None if nothing would be lost."""
    if not file.is_file() or not file.stat().st_size:
        return None
    try:
        backup = archive.read_backup(file.read_bytes())
    except Refusal:
        return "cannot be read as a backup"
    if would_add_anything(games, backup):
        return "holds games or results that the database lacks"
    return None


def check_replaceable(games: Games, file: Path) -> None:
    """Raise a `Refusal` if writing a backup over this file would lose something."""
    if reason := why_keep(games, file):
        raise Refusal(f"{file} {reason}, so it was left as it is: name another file.")


def write_whole(file: Path, content: bytes) -> None:
    """Write a file atomically: write a temporary draft, then move it over any old file."""
    delete_drafts(file.parent, glob.escape(file.name))
    draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as opened:
            if file.exists():
                shutil.copymode(file, draft)
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
        move_patiently(draft, file)
    finally:
        with suppress(OSError):
            draft.unlink()


def delete_drafts(folder: Path, pattern: str) -> None:
    """Delete the temporary files left by `write_whole`, for file names that match this glob."""
    for draft in folder.glob(f".{pattern}.[0-9]*.tmp"):
        with suppress(OSError):
            draft.unlink()

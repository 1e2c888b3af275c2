"""The banker's key and the secret that signs cookies, each in a file for its owner only."""

import os
import tempfile
from pathlib import Path

from filelock import FileLock

from companion import codes
from companion.storage.errors import StorageError, in_words

_SECRET_LENGTH = 52


class Keys:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with in_words(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def banker_key(self) -> str:
        """Read from disk each time, so that a new key takes effect while the server runs."""
        return self._read("banker.key", codes.KEY_LENGTH)

    def new_banker_key(self) -> str:
        with in_words(self._folder):
            self._write("banker.key", codes.KEY_LENGTH)
        return self.banker_key()

    def cookie_secret(self) -> str:
        return self._read("cookie.key", _SECRET_LENGTH)

    def _read(self, name: str, length: int) -> str:
        file = self._folder / name
        with in_words(self._folder):
            if not file.exists():
                with FileLock(self._folder / "keys.lock"):
                    if not file.exists():
                        self._write(name, length)
            key = file.read_text("ascii", errors="replace").strip()
        if not codes.is_valid(key, length):
            raise StorageError(f"The file {file} is damaged: delete it, and a new key is made.")
        return key

    def _write(self, name: str, length: int) -> None:
        # mkstemp makes the file private from the first, and the rename is all or nothing.
        handle, draft = tempfile.mkstemp(dir=self._folder, prefix=name)
        try:
            with os.fdopen(handle, "w") as file:
                file.write(codes.make(length) + "\n")
                file.flush()
                os.fsync(handle)
            Path(draft).replace(self._folder / name)
        finally:
            Path(draft).unlink(missing_ok=True)

"""The banker's key and the secret that signs cookies, each in a file for its owner only."""

import os
from pathlib import Path

from filelock import FileLock

from companion import codes
from companion.storage.errors import StorageError, as_storage_error

_SECRET_LENGTH = 52


class Keys:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last_read: dict[str, str] = {}
        with as_storage_error(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def banker_key(self) -> str:
        """Return the key. It is read each time, so a new one takes effect in a running app."""
        return self._read("banker.key", codes.KEY_LENGTH)

    def new_banker_key(self, chosen: str | None = None) -> str:
        with as_storage_error(self.folder):
            _write(self.folder / "banker.key", chosen or codes.make(codes.KEY_LENGTH))
        return self.banker_key()

    def cookie_secret(self) -> str:
        return self._read("cookie.key", _SECRET_LENGTH)

    def _read(self, name: str, length: int) -> str:
        """Return the key in this file, making one if there has never been one.

        A file that is deleted under the running app does not lock the banker out: the key that
        it last held stays in use, so that they can still download a backup.
        """
        file = self.folder / name
        with as_storage_error(self.folder):
            key = _text(file) or self._last_read.get(name) or self._create(file, length)
        if not codes.is_valid(key, length):
            raise StorageError(f"The file {file} is damaged: delete it, and start the app again.")
        self._last_read[name] = key
        return key

    def _create(self, file: Path, length: int) -> str:
        with FileLock(self.folder / "keys.lock"):
            # Another process may have made one while this one waited for the lock.
            if not _text(file):
                _write(file, codes.make(length))
            return _text(file)


def _text(file: Path) -> str:
    try:
        return file.read_text("ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def _write(file: Path, key: str) -> None:
    """Overwrite the file in one write, as Windows will not rename over one that is being read."""
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT, 0o600), "w") as opened:
        opened.write(key + "\n")
        opened.truncate()
        os.fsync(opened.fileno())

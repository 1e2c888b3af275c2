"""The banker's key and the secrets that sign sign-in links and cookies, each in a private file."""

import os
from pathlib import Path

from filelock import FileLock
from itsdangerous import TimestampSigner

from companion import codes
from companion.storage.errors import as_storage_error

_SECRET_LENGTH = 52
_TICKET_SECONDS = 10 * 60


class Keys:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last_read: dict[str, str] = {}
        with as_storage_error(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def banker_key(self) -> str:
        """Return the banker's key. Its file is read each time, so a new key needs no restart."""
        return self._read("banker.key", codes.KEY_LENGTH)

    def new_banker_key(self, sparing: str = "") -> str:
        """Make and return a new key. This signs out every device but the one with id `sparing`."""
        key = codes.make(codes.KEY_LENGTH)
        with as_storage_error(self.folder), FileLock(self.folder / "keys.lock"):
            _write(self.folder / "spared.key", f"{key} {sparing}")
            _write(self.folder / "banker.key", key)
        return key

    def spares(self, device: str) -> bool:
        """Return whether this device was left signed in when the key was last replaced."""
        with as_storage_error(self.folder):
            return _text(self.folder / "spared.key").split() == [self.banker_key(), device]

    def ticket(self) -> str:
        """Return a token for a sign-in link. It lasts ten minutes, and does not reveal the key."""
        return self._ticket_signer().sign("banker").decode()

    def accepts(self, ticket: str) -> bool:
        return self._ticket_signer().validate(ticket, max_age=_TICKET_SECONDS)

    def cancel_tickets(self) -> None:
        with as_storage_error(self.folder):
            _write(self.folder / "ticket.key", codes.make(_SECRET_LENGTH))

    def cookie_secret(self) -> str:
        return self._read("cookie.key", _SECRET_LENGTH)

    def _ticket_signer(self) -> TimestampSigner:
        return TimestampSigner(self.banker_key(), salt=self._read("ticket.key", _SECRET_LENGTH))

    def _read(self, name: str, length: int) -> str:
        """Return the key in this file.

        If the file is missing or damaged, return the key last read from it, so that the banker
        stays signed in and can still download a backup. If none has been read yet, make a new key.
        """
        file = self.folder / name
        with as_storage_error(self.folder):
            key = _text(file)
            if not codes.is_valid(key, length):
                key = self._last_read.get(name) or self._create(file, length)
        self._last_read[name] = key
        return key

    def _create(self, file: Path, length: int) -> str:
        with FileLock(self.folder / "keys.lock"):
            # Another process may have made one while this one waited for the lock.
            if not codes.is_valid(_text(file), length):
                _write(file, codes.make(length))
            return _text(file)


def _text(file: Path) -> str:
    try:
        return file.read_text("ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def _write(file: Path, key: str) -> None:
    """Overwrite the key's file in place, since Windows cannot replace a file that is being read."""
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT, 0o600), "w") as opened:
        opened.write(key + "\n")
        opened.truncate()
        os.fsync(opened.fileno())

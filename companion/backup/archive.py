"""Writing and reading a backup's zip file: every game's record, and a list of contents."""

import io
import json
import zlib
from datetime import UTC, datetime
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import FailFast, StrictBool, StrictInt

from companion.backup.contents import VERSION, Backup, SavedGame, player_of
from companion.leagues.types import GameCode
from companion.results import record
from companion.rules import fields
from companion.rules.errors import Refusal
from companion.storage.dates import local

MOST_BYTES_UNPACKED = 256 * 1024 * 1024
MOST_FILES = 100_000

_CONTENTS = "backup.json"
_DAMAGED = "The backup is cut short or damaged. Copy it across again, or use another."
_START_OF_ZIP = b"PK"
_START_OF_INDEX_ENTRY = b"PK\x01\x02"
_ENCRYPTED_FLAG = 1


class _ListedGame(fields.Strict):
    """All that a `SavedGame` holds besides its record."""

    code: GameCode
    removed: StrictBool = False
    successor: GameCode | None = None
    phones_bet: StrictBool | None = None
    by_phone: Annotated[tuple[StrictInt, ...], FailFast()] = ()
    same_tap: Annotated[tuple[StrictInt, ...], FailFast()] = ()


class _Contents(fields.Strict):
    format: Literal["newmarket-backup"]
    version: Annotated[int, fields.whole("The version", 1, VERSION)]
    games: Annotated[tuple[_ListedGame, ...], FailFast()]
    leagues: list[object]


def file_name() -> str:
    return f"Newmarket-backup-{local(datetime.now(UTC)):%Y-%m-%d}.zip"


def write_backup(backup: Backup) -> bytes:
    contents = _Contents(
        format="newmarket-backup",
        version=backup.version,
        games=tuple(_listed(saved) for saved in backup.games),
        leagues=[*backup.leagues],
    )
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        _add(archive, _CONTENTS, contents.model_dump_json(exclude_defaults=True).encode())
        for each in backup.games:
            _add(archive, _record_name(each.record.code), record.write_record(each.record))
    return file.getvalue()


def is_zip(file: bytes) -> bool:
    return file.startswith(_START_OF_ZIP)


def read_backup(file: bytes) -> Backup:
    """Return what a zip file holds. This checks its form, but not that its moves are legal."""
    files = _unpack(file)
    found = [path for path in files if path.name == _CONTENTS]
    if not found:
        raise Refusal(
            f"That zip file is not a backup, as it has no {_CONTENTS}. "
            "Choose the one that “Download a backup” saves."
        )
    if len(found) > 1:
        raise Refusal("That zip file holds more than one backup. Import them one at a time.")
    contents = _parse_contents(files[found[0]])
    # A backup that was unzipped and zipped again has everything inside a folder.
    folder = found[0].parent
    if len({each.code for each in contents.games}) < len(contents.games):
        raise Refusal(f"The backup’s {_CONTENTS} lists a game twice.")
    games = [
        _read_game(listed, files.get(folder / _record_name(listed.code)))
        for listed in contents.games
    ]
    return Backup(games, contents.leagues, contents.version)


def _listed(saved: SavedGame) -> _ListedGame:
    details = saved._asdict()
    return _ListedGame(code=details.pop("record").code, **details)


def _record_name(code: str) -> str:
    return f"games/{code}.json"


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    # A zip file can hold no date before 1980, and an unset clock gives one.
    now = local(datetime.now(UTC)).timetuple()[:6]
    entry = ZipInfo(name, max(now, (1980, 1, 1, 0, 0, 0)))
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, content, ZIP_DEFLATED)


def _unpack(file: bytes) -> dict[PureWindowsPath, bytes]:
    """Return every file in the zip, so that damage is found before any slow work is done.

    The keys are Windows paths because those accept either slash, and some zip programs use `\\`.
    """
    if file.count(_START_OF_INDEX_ENTRY) > MOST_FILES:
        raise Refusal(f"That zip file has more than {MOST_FILES:,} files, the most in a backup.")
    try:
        with ZipFile(io.BytesIO(file)) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > MOST_BYTES_UNPACKED:
                raise Refusal("That backup unpacks to more than 256 MiB, the most that one can.")
            return {PureWindowsPath(entry.filename): _read(archive, entry) for entry in entries}
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise Refusal(_DAMAGED) from None


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise Refusal("That zip file has a password. Unzip it, and zip it again without one.")
    # The other methods cannot be made to stop at the size that the index promised.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("That zip file is packed in an unusual way. Zip it again as an ordinary one.")
    with archive.open(entry) as packed:
        return packed.read(entry.file_size + 1)


def _parse_contents(file: bytes) -> _Contents:
    if len(file) > record.MOST_BYTES or record.has_too_many_brackets(file):
        raise Refusal(f"The backup’s {_CONTENTS} holds far more than any backup’s does.")
    try:
        data = json.loads(file)
    except (RecursionError, ValueError):
        raise Refusal(_DAMAGED) from None
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is int and version > VERSION:
        raise Refusal("That backup comes from a newer Newmarket Companion. Upgrade to open it.")
    try:
        # Unknown fields are ignored, since pydantic would keep an error in memory for each.
        return fields.parse(partial(_Contents.model_validate, extra="ignore"), data)
    except Refusal as cause:
        raise Refusal(f"The backup’s {_CONTENTS} is not right. {cause}") from None


def _read_game(listed: _ListedGame, file: bytes | None) -> SavedGame:
    name = _record_name(listed.code)
    if file is None:
        raise Refusal(f"The backup is not whole: {name} is missing.")
    try:
        read = record.read_record(file)
    except Refusal as cause:
        raise Refusal(f"The backup’s {name} cannot be read. {cause}") from None
    if read.code != listed.code:
        raise Refusal(f"The backup’s {name} holds another game, {read.code}.")
    if not all(player_of(read, seq) for seq in listed.by_phone):
        raise Refusal(f"The backup’s {_CONTENTS} gives a phone a move that is not in {name}.")
    return SavedGame(read, **listed.model_dump(exclude={"code"}))

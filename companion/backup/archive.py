"""Writing and reading a backup's zip file, which has every game's record and `backup.json`."""

import io
import json
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import FailFast, TypeAdapter

from companion.backup.contents import Backup, LeftOut, SavedGame
from companion.backup.manifest import VERSION, GameDetails, Manifest, SavedLeague
from companion.backup.version_1 import Version1League
from companion.backup.version_3 import with_aliases_in_games
from companion.rules import fields
from companion.rules.errors import Refusal, explained
from companion.storage.dates import local, now
from companion.storage.record import Record, read_record, refuse_if_newer, write_record

# The app would run out of memory before it could write a backup as large as this.
_MOST_BYTES_UNPACKED = 2 * 1024**3

_MANIFEST = "backup.json"
_LEFT_OUT = "left-out.json"
_DAMAGED = "The backup is cut short or damaged. Copy it across again, or use another."
_START_OF_ZIP = b"PK"
_ENCRYPTED_FLAG = 1

_LeftOutFile = Annotated[list[LeftOut], FailFast()]
Model = TypeVar("Model", bound=fields.Strict)


def file_name() -> str:
    return f"Newmarket-backup-{local(now()):%Y-%m-%d}.zip"


def write_backup(backup: Backup) -> bytes:
    """Return the zip file. The same games and leagues always give the same bytes."""
    manifest = Manifest(
        format="newmarket-backup",
        version=VERSION,
        games=tuple(game.details for game in backup.games),
        leagues=[each.model_dump(mode="json", exclude_defaults=True) for each in backup.leagues],
    )
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        _add(archive, _MANIFEST, manifest.model_dump_json(exclude_defaults=True).encode())
        for record, _ in backup.games:
            _add(archive, _record_name(record.code), write_record(record))
        if backup.left_out:
            _add(
                archive,
                _LEFT_OUT,
                json.dumps([each._asdict() for each in backup.left_out]).encode(),
            )
    return file.getvalue()


def is_zip(file: bytes) -> bool:
    return file.startswith(_START_OF_ZIP)


def read_backup(file: bytes, read: Callable[[bytes], Record] = read_record) -> Backup:
    """Return what a zip file holds. This checks its form, but not that its moves are legal."""
    files = _unpack(file)
    found = [path for path in files if path.name == _MANIFEST]
    if not found:
        raise Refusal(
            f"That zip file is not a backup, as it has no {_MANIFEST}. "
            "Choose the one that “Download a backup” saves."
        )
    if len(found) > 1:
        raise Refusal("That zip file holds more than one backup. Import them one at a time.")
    manifest = _read_manifest(files[found[0]])
    # A backup that was unzipped and zipped again has everything inside a folder.
    folder = found[0].parent
    games = [
        _read_game(details, files.get(folder / _record_name(details.code)), read)
        for details in manifest.games
    ]
    with explained("A league in the backup is not right."):
        leagues = [_read_league(data, manifest.version, games) for data in manifest.leagues]
    codes = [each.code for each in manifest.games] + [each.code for each in leagues]
    codes += [league.code + result.code for league in leagues for result in league.results]
    if len(set(codes)) < len(codes):
        raise Refusal(f"The backup’s {_MANIFEST} lists a game, league or result twice.")
    if manifest.version < 4:
        games, leagues = with_aliases_in_games(games, leagues)
    return Backup(games, leagues, manifest.version, _read_left_out(files.get(folder / _LEFT_OUT)))


def _record_name(code: str) -> str:
    return f"games/{code}.json"


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    entry = ZipInfo(name)
    entry.external_attr = 0o644 << 16  # Once it is unzipped, anyone may read it.
    archive.writestr(entry, content, ZIP_DEFLATED)


def _unpack(file: bytes) -> dict[PureWindowsPath, bytes]:
    """Return every file in the zip, so that damage is found before any slow work is done.

    The keys are Windows paths because those accept either slash, and some zip programs use `\\`.
    """
    try:
        with ZipFile(io.BytesIO(file)) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > _MOST_BYTES_UNPACKED:
                raise Refusal("That zip file unpacks to more than 2 GiB, which no backup does.")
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


def _read_manifest(file: bytes) -> Manifest:
    try:
        data = json.loads(file)
    except (RecursionError, ValueError):
        raise Refusal(_DAMAGED) from None
    if isinstance(data, dict):
        refuse_if_newer(data, VERSION, "backup")
    with explained(f"The backup’s {_MANIFEST} is not right."):
        return _parse(Manifest, data)


def _read_game(
    details: GameDetails, file: bytes | None, read: Callable[[bytes], Record]
) -> SavedGame:
    name = _record_name(details.code)
    if file is None:
        raise Refusal(f"The backup is not whole: {name} is missing.")
    with explained(f"The backup’s {name} cannot be read."):
        game = SavedGame(read(file), details)
    if game.record.code != details.code:
        raise Refusal(f"The backup’s {name} holds another game, {game.record.code}.")
    if not all(map(game.player_of, details.by_phone)):
        raise Refusal(f"The backup’s {_MANIFEST} gives a phone a move that is not in {name}.")
    return game


def _read_left_out(file: bytes | None) -> list[LeftOut]:
    try:
        return TypeAdapter(_LeftOutFile).validate_python(json.loads(file)) if file else []
    except (RecursionError, ValueError):
        raise Refusal(_DAMAGED) from None


def _read_league(data: object, version: int, games: Sequence[SavedGame]) -> SavedLeague:
    if version == 1:
        return _parse(Version1League, data).upgraded(games)
    return _parse(SavedLeague, data)


def _parse(model: type[Model], data: object) -> Model:
    # Unknown fields are ignored, since pydantic would keep an error in memory for each.
    return fields.parse(partial(model.model_validate, extra="ignore"), data)

"""The full record of a game as JSON, written out and read back."""

import json
from datetime import UTC, date, datetime

from companion import codes
from companion.rules.errors import Refusal
from companion.rules.log import MOST_MOVES
from companion.rules.moves import Move, dump_move
from companion.rules.setup import parse_setup
from companion.storage.dates import YEARS
from companion.storage.rows import parse_stored_move
from companion.storage.types import Record

FORMAT = "newmarket-record"
VERSION = 1
MOST_BYTES = 32 * 1024 * 1024

_NOT_A_RECORD = (
    "That is not a game’s record or a backup. Choose the .json file that “Full record” saves, "
    "or a backup’s .zip file. If a backup has been unzipped, zip its folder again."
)

# Parsing takes many times a file's size in memory, and pydantic keeps an error for every wrong
# value. So a file that holds more than any game could is refused before it is parsed.
_MOST_BRACKETS = 20 * MOST_MOVES  # The largest move, a correction with eight bets, has 20.
_MOST_CHARACTERS_IN_A_MOVE_OR_SETUP = 16 * 1024

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_record(record: Record) -> bytes:
    """Return the JSON with one move to a line, which keeps a long game readable and small."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "code": record.code,
        "started": _format_time(record.started),
        "date": record.date.isoformat() if record.date else None,
        "setup": record.setup.model_dump(mode="json"),
    }
    fields = [f' "{name}": {_to_json(value)}' for name, value in head.items() if value is not None]
    moves = [
        "  " + _to_json({"at": _format_time(at), **dump_move(move)}) for at, move in record.moves
    ]
    fields.append(' "moves": [\n' + ",\n".join(moves) + "\n ]")
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def read_record(file: bytes) -> Record:
    """Return the record in a file. This checks its form, but not that its moves are legal."""
    try:
        return _parse_record(_load_json(file))
    except RecursionError:
        raise Refusal("That file nests too deeply to be a game’s record.") from None


def has_too_many_brackets(file: bytes) -> bool:
    return file.count(b"{") + file.count(b"[") > _MOST_BRACKETS


def _parse_record(data: dict[str, object]) -> Record:
    if missing := [name for name in ("code", "started", "setup", "moves") if name not in data]:
        raise Refusal(f"The record has no “{missing[0]}”.")
    code, moves = data["code"], data["moves"]
    if not isinstance(code, str) or not codes.is_valid(codes.tidy(code), codes.CODE_LENGTH):
        raise Refusal("The record’s code must be six letters and digits.")
    if not isinstance(moves, list):
        raise Refusal("The record’s moves must be a list.")
    if len(moves) > MOST_MOVES:
        raise Refusal(f"The record has more than {MOST_MOVES:,} moves, the most in a game.")
    try:
        started = _parse_time(data["started"])
    except Refusal as cause:
        raise Refusal(f"The record’s “started” is not right. {cause}") from None
    try:
        _check_length(_to_json(data["setup"]))
        setup = parse_setup(data["setup"])
    except Refusal as cause:
        raise Refusal(f"The record’s setup is not right. {cause}") from None
    timed_moves = [_parse_move(number, move) for number, move in enumerate(moves, 1)]
    return Record(codes.tidy(code), started, setup, timed_moves, _parse_date(data.get("date")))


def _load_json(file: bytes) -> dict[str, object]:
    if len(file) > MOST_BYTES:
        raise Refusal("That file is larger than 32 MiB, the most that a record can be.")
    if has_too_many_brackets(file):
        raise Refusal("That file holds far more than any game’s record does.")
    try:
        data = json.loads(file)
    except UnicodeDecodeError:
        raise Refusal(f"{_NOT_A_RECORD} A record must be saved as UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc:
            raise Refusal(_NOT_A_RECORD) from None
        raise Refusal(f"The record is cut short or damaged, at line {error.lineno}.") from None
    except ValueError:
        raise Refusal("That file holds too long a number.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(_NOT_A_RECORD)
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise Refusal("The record’s version must be a whole number, such as 1.")
    if version > VERSION:
        raise Refusal("That record comes from a newer Newmarket Companion. Upgrade to open it.")
    return data


def _parse_move(number: int, data: object) -> tuple[datetime, Move]:
    try:
        at = data.pop("at", None) if isinstance(data, dict) else None
        text = _to_json(data)
        _check_length(text)
        # `parse_stored_move` caches by text, and a game repeats the same moves.
        move = parse_stored_move(text)
        return _parse_time(at), move
    except Refusal as cause:
        raise Refusal(f"Move {number} cannot be read. {cause}") from None


def _check_length(text: str) -> None:
    if len(text) > _MOST_CHARACTERS_IN_A_MOVE_OR_SETUP:
        raise Refusal("It is far too long.")


def _format_time(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")


def _parse_date(text: object) -> date | None:
    if text is None:
        return None
    try:
        day = date.fromisoformat(text) if isinstance(text, str) else None
    except ValueError:
        day = None
    if day is None or day.year not in YEARS:
        raise Refusal("The record’s date must be written like 2026-12-26.")
    return day


def _parse_time(text: object) -> datetime:
    try:
        moment = datetime.fromisoformat(text) if isinstance(text, str) else None
    except ValueError:
        moment = None
    if moment is None or not 1970 <= moment.year < 3000:
        raise Refusal("Its time must be written like 2026-12-26T19:30:00Z.")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)

"""A record: one whole game with the time of each move, and the JSON file that holds it."""

import datetime as dt
import json
from functools import lru_cache, partial
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, FailFast

from companion import codes
from companion.rules import fields
from companion.rules.errors import Refusal, explained
from companion.rules.log import MOST_MOVES, GameLog
from companion.rules.moves import Move, dump_move, parse_move
from companion.rules.setup import Setup, parse_setup
from companion.storage.dates import YEARS

FORMAT = "newmarket-record"
VERSION = 2
"""The format version of new records.

Version 1 can still be read. Its `count` moves lack the fields `bought` and `absent`.
"""

_NOT_A_RECORD = (
    "That is not a game’s record or a backup. Choose the .json file that “Full record” saves, "
    "or a backup’s .zip file. If a backup has been unzipped, zip its folder again."
)
# Parsing takes many times a file's size in memory, and pydantic keeps an error for every wrong
# value. So a file that holds more than any game could is refused before it is parsed.
_MOST_BRACKETS = 20 * MOST_MOVES  # The largest move, a correction with eight bets, has 20.
_LONGEST_MOVE_OR_SETUP = 16 * 1024

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Record(NamedTuple):
    code: str
    started: dt.datetime
    setup: Setup
    moves: list[tuple[dt.datetime, Move]]
    date: dt.date | None = None
    """The game's date. If it is None, the local date of `started` is used when storing it."""

    def replay(self) -> GameLog:
        """Return the game's log, or raise an `Illegal` that names the move which is not allowed."""
        return GameLog.begin(self.setup).replay(move for _, move in self.moves)

    def agrees_with(self, other: "Record") -> bool:
        """Return whether the two logs have the same moves, as far as the shorter one goes."""
        pairs = zip(self.moves, other.moves, strict=False)
        return all(ours is theirs or ours == theirs for (_, ours), (_, theirs) in pairs)

    def time_of(self, seq: int) -> dt.datetime:
        at, _ = self.moves[seq - 1]
        return at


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
    lines = [f' "{name}": {_to_json(value)}' for name, value in head.items() if value is not None]
    moves = [
        "  " + _to_json({"at": _format_time(at), **dump_move(move)}) for at, move in record.moves
    ]
    lines.append(' "moves": [\n' + ",\n".join(moves) + "\n ]")
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_record(file: bytes) -> Record:
    """Return the record in a file. This checks its form, but not that its moves are legal."""
    try:
        data = _load_json(file)
        with explained("The record is not right."):
            read = fields.parse(partial(_RecordFile.model_validate, extra="ignore"), data)
        with explained("The record’s setup is not right."):
            _check_length(_to_json(read.setup))
            setup = parse_setup(read.setup)
        moves = [_timed_move(number, line) for number, line in enumerate(read.moves, 1)]
    except RecursionError:
        raise Refusal("That file nests too deeply to be a game’s record.") from None
    return Record(read.code, read.started, setup, moves, read.date)


@lru_cache(maxsize=2048)
def move_from_json(text: str) -> Move:
    """Parse a move from JSON. This is cached, since the same few hundred moves keep recurring."""
    _check_length(text)
    return parse_move(json.loads(text))


def _parse_time(text: Any) -> dt.datetime:
    try:
        moment = dt.datetime.fromisoformat(text)
        if 1970 <= moment.year < YEARS.stop:
            return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    except (TypeError, ValueError):
        pass
    raise ValueError("A time must be written like 2026-12-26T19:30:00Z.")


def _parse_date(text: Any) -> dt.date:
    try:
        if (day := dt.date.fromisoformat(text)).year in YEARS:
            return day
    except (TypeError, ValueError):
        pass
    raise ValueError("Its date must be written like 2026-12-26.")


def _parse_code(text: object) -> str:
    if isinstance(text, str) and codes.is_valid(codes.tidy(text), codes.CODE_LENGTH):
        return codes.tidy(text)
    raise ValueError("Its code must be six letters and digits.")


def _few_enough(moves: object) -> object:
    if isinstance(moves, list) and len(moves) > MOST_MOVES:
        raise ValueError(f"It has more than {MOST_MOVES:,} moves, the most in a game.")
    return moves


class _RecordFile(fields.Strict):
    """The top level of a record's JSON. The setup and the moves are validated later, by `rules`."""

    version: Annotated[int, fields.whole("Its version", 1, VERSION)]
    code: Annotated[str, BeforeValidator(_parse_code)]
    started: Annotated[dt.datetime, BeforeValidator(_parse_time)]
    date: Annotated[dt.date, BeforeValidator(_parse_date)] | None = None
    setup: object
    moves: Annotated[list[dict[str, object]], FailFast(), BeforeValidator(_few_enough)]


def _load_json(file: bytes) -> dict[str, object]:
    if file.count(b"{") + file.count(b"[") > _MOST_BRACKETS:
        raise Refusal("That file holds far more than any game’s record does.")
    try:
        data = json.loads(file)
    except ValueError as error:
        if FORMAT.encode() not in file.replace(b"\0", b""):
            raise Refusal(_NOT_A_RECORD) from None
        where = f", at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"The record is cut short, damaged or not saved as UTF-8{where}.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(_NOT_A_RECORD)
    refuse_if_newer(data, VERSION, "record")
    return data


def refuse_if_newer(data: dict[str, object], latest: int, kind_of_file: str) -> None:
    """Raise a `Refusal` if a file's version is later than the latest that this release knows."""
    version = data.get("version")
    if isinstance(version, int) and version > latest:
        raise Refusal(
            f"That {kind_of_file} comes from a newer Newmarket Companion. Upgrade to open it."
        )


def _timed_move(number: int, line: dict[str, object]) -> tuple[dt.datetime, Move]:
    try:
        return _parse_time(line.pop("at", None)), move_from_json(_to_json(line))
    except (Refusal, ValueError) as cause:
        raise Refusal(f"Move {number} cannot be read. {cause}") from None


def _check_length(text: str) -> None:
    if len(text) > _LONGEST_MOVE_OR_SETUP:
        raise Refusal("It is far too long.")


def _format_time(moment: dt.datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")

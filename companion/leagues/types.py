"""A stored league: its nights, and the banker's word on who is who.

Members have no rows. They are worked out from the players' names, so only what a name cannot
tell is stored, and no move has to keep a league in step.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import FailFast, StrictInt, StringConstraints, TypeAdapter

from companion import codes
from companion.rules.fields import LeagueName, Name, Strict, parse
from companion.rules.names import check_typed
from companion.storage.types import Summary

CODE_LENGTH = 10
MEMBER_ID_LENGTH = 10

GameCode = Annotated[str, StringConstraints(pattern=f"^[{codes.ALPHABET}]{{{codes.CODE_LENGTH}}}$")]
LeagueCode = Annotated[str, StringConstraints(pattern=f"^[{codes.ALPHABET}]{{{CODE_LENGTH}}}$")]
MemberId = Annotated[str, StringConstraints(pattern=f"^[0-9a-f]{{{MEMBER_ID_LENGTH}}}$")]


class Tie(Strict):
    """Which member one night's player is."""

    name: Name
    """What the player was called when this was said."""
    member: MemberId
    split_to: MemberId | None = None
    """Who they are instead, until the banker takes the split back."""
    joined: StrictInt = 0
    """Where in the log a latecomer joined. If that is undone, their id goes to somebody else."""


class Merger(Strict):
    """Two members joined into one, with their names at the time."""

    member: MemberId
    name: Name
    into: MemberId
    into_name: Name


Ties = Mapping[int, Tie]
"""By player's id."""

TIES: TypeAdapter[Ties] = TypeAdapter(Ties, config={"defer_build": True})


class League(NamedTuple):
    id: int
    code: str
    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Fixture:
    """One game of a league. While it is unchanged, reading it again gives the same object."""

    code: str
    started: datetime
    summary: Summary
    ties: Ties


class LeagueRecord(Strict):
    """A whole league, as a backup holds it."""

    code: LeagueCode
    name: LeagueName
    games: Annotated[dict[GameCode, Annotated[dict[int, Tie], FailFast()]], FailFast()]
    """By game's code, with those that have been removed."""
    mergers: Annotated[tuple[Merger, ...], FailFast()]


class _Naming(Strict):
    name: LeagueName


def parse_name(data: object) -> str:
    """A league's name, from a form's fields or the API's body."""
    name = parse(_Naming.model_validate, data).name
    check_typed(name)
    return name

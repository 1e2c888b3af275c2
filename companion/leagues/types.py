"""What is stored of a league: its name, its games and its aliases.

Members are not stored. They are worked out from the players' names and the aliases, so no move
has to keep a league up to date.
"""

from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import StringConstraints

from companion import codes
from companion.rules.fields import LeagueName, Name, Strict, parse
from companion.rules.names import check_typed
from companion.storage.types import Summary

CODE_LENGTH = 10

GameCode = Annotated[str, StringConstraints(pattern=f"^[{codes.ALPHABET}]{{{codes.CODE_LENGTH}}}$")]


class League(NamedTuple):
    id: int
    code: str
    name: str


class LeagueGame(NamedTuple):
    code: str
    started: datetime
    summary: Summary


class Alias(NamedTuple):
    """The banker's word that a name means a certain member."""

    name: str
    member: str
    game: str = ""
    """The code of the one game that it applies to. Empty if it applies to every game."""


class _LeagueNaming(Strict):
    name: LeagueName


class _MemberNaming(Strict):
    name: Name


def parse_league_name(data: object) -> str:
    """Return the league's name from a form's fields or the body of an API request."""
    name = parse(_LeagueNaming.model_validate, data).name
    check_typed(name)
    return name


def parse_member_name(typed: str) -> str:
    """Return a member's name, which has the same limits as a player's."""
    name = parse(_MemberNaming.model_validate, {"name": typed}).name
    check_typed(name)
    return name

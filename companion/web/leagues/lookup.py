"""Finding the league that an address names, and its members."""

from companion.leagues.members import Members
from companion.leagues.types import League
from companion.web.services import services


def find_league(code: str) -> League:
    return services().leagues.find(code)


def members_of(league: League) -> Members:
    return services().leagues.members(league)

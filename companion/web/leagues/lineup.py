"""What the setup form and the bank's sheets ask of a league about the names at a table."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from companion.leagues.members import Roll
from companion.leagues.types import Fixture, League
from companion.rules.names import same_name
from companion.storage.types import Game
from companion.web.services import find_game, roll_of, services
from companion.wording import words

_RECENT_GAMES = 10
_AN_EVENING = timedelta(hours=12)


def all_leagues() -> list[League]:
    return services().leagues.all()


def league_of(game: Game) -> League | None:
    return services().leagues.of(game)


def enter(league: League, game: Game) -> None:
    services().leagues.enter(league, {game.code: {}})


def last_game(league: League) -> Game | None:
    games = services().leagues.fixtures(league)
    return find_game(games[-1].code) if games else None


def regulars(league: League | None) -> list[str]:
    """Return the names of a league's members, or with no league of the recent players.

    Whoever played last comes first.
    """
    if league:
        roll = roll_of(league)
    else:
        listings = [each for each in services().games.listings() if not each.removed]
        recent = sorted(listings, key=lambda each: each.started)[-_RECENT_GAMES:]
        roll = Roll([Fixture(each.code, each.started, each.summary, {}) for each in recent])
    members = sorted(roll.members, key=lambda m: m.appearances[-1].fixture.started, reverse=True)
    return list(dict.fromkeys(member.name for member in members))


def notes(league: League | None, names: Sequence[str]) -> list[str]:
    """Return what to say beside each of the names typed for one table. Most notes are empty."""
    if not league:
        return ["" for _ in names]
    roll = roll_of(league)
    return [_note(roll, name) if name.strip() else "" for name in names]


def _note(roll: Roll, name: str) -> str:
    members = roll.called(name)
    if not members:
        return "New to the league"
    latest = members[0].appearances[-1].fixture
    if not latest.summary.results and datetime.now(UTC) - latest.started < _AN_EVENING:
        return "Playing at another table"
    if not same_name(members[0].name, name):
        return f"Counts for {words.isolated(members[0].name)}"
    return ""

"""What the setup form and the bank's sheets ask of a league about the names at a table."""

from collections.abc import Sequence

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.leagues.aliases import Aliases
from companion.leagues.members import Roster
from companion.leagues.types import League, LeagueGame
from companion.rules.fields import tidy
from companion.rules.names import same_name
from companion.web.common.services import find_game, services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import roster_of, tables_in_play
from companion.wording.words import isolated

_RECENT_GAMES = 10


def last_game(league: League) -> Game | None:
    games = [game for game in services().leagues.games(league) if game.listing]
    return find_game(games[-1].code) if games else None


def regulars(league: League | None) -> list[str]:
    """Return the names of a league's members or, with no league, of the recent players.

    Whoever played last comes first.
    """
    roster = roster_of(league) if league else Roster(_recent_games(), Aliases())
    order = {game.code: number for number, game in enumerate(roster.games)}
    by_last_game = sorted(
        roster.members, key=lambda each: order[each.appearances[-1].game.code], reverse=True
    )
    return [member.name for member in by_last_game]


def notes(league: League | None, names: Sequence[str]) -> list[str]:
    """Return what to say beside each of the names typed for a new game. Most notes are empty."""
    if not league:
        return ["" for _ in names]
    roster = roster_of(league)
    players = [tidy(name) for name in names if tidy(name)]
    # After Back, the game that this same form started is not "another table".
    others = [game for game in tables_in_play(league) if list(game.players) != players]
    notes_in_order = iter(_notes(roster, None, players, others))
    return [next(notes_in_order) if tidy(name) else "" for name in names]


def absent_members(game: Game) -> list[str] | None:
    """Return the members who could join a game, or None if it is in no league."""
    if league := services().leagues.of(game):
        members = roster_of(league).members
        return [member.name for member in members if not member.appearance_in(game.code)]
    return None


@blueprint.get("/games/<code>/league/note")
def name_note(code: str) -> ResponseReturnValue:
    """Reply with the note for a name that is being typed for a latecomer, or for `?player=`."""
    game, name = find_game(code), tidy(request.args.get("name", ""))
    league, note = services().leagues.of(game), ""
    if league and name:
        renamed = request.args.get("player", type=int)
        players = [*(each.name for each in game.table.players if each.id != renamed), name]
        others = [each for each in tables_in_play(league) if each.code != game.code]
        note = _notes(roster_of(league), game.code, players, others)[-1]
    return render_template("leagues/name_note.html", note=note)


def _notes(
    roster: Roster, game: str | None, players: Sequence[str], other_tables: list[LeagueGame]
) -> list[str]:
    unfinished = [table.code for table in other_tables if not table.finished]
    notes = []
    for name, member_name in zip(players, roster.aliases.members_in(game, players), strict=True):
        member = roster.named(member_name)
        if member is None:
            notes.append("New to the league")
        elif any(member.appearance_in(table) for table in unfinished):
            notes.append("Playing at another table")
        elif not same_name(member.name, name):
            notes.append(f"Counts for {isolated(member.name)}")
        else:
            notes.append("")
    return notes


def _recent_games() -> list[LeagueGame]:
    recent = services().games.listings()[:_RECENT_GAMES]
    return [LeagueGame.played(each) for each in reversed(recent)]

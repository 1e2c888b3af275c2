"""Checking the names at a table against a league's members, for the setup form and the sheets."""

from collections.abc import Sequence
from datetime import date

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.evening.evening import Person
from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.game.game import Game
from companion.leagues.types import League
from companion.rules.fields import tidy
from companion.rules.names import name_key, same_name
from companion.web.common.services import find_game, services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import names_in, tables_in_play
from companion.wording.words import isolated

_RECENT_GAMES = 10


def known_to(league: League | None) -> Roster:
    """Return a league's members or, with no league, the players of the last few games."""
    if league:
        return names_in(league)
    recent = services().games.listings()[:_RECENT_GAMES]
    return Roster(map(Scorecard.of, reversed(recent)), services().evenings.every_games_aliases())


def regulars(roster: Roster) -> list[str]:
    """Return the members' names, starting with those who played most recently."""
    order = {game.code: number for number, game in enumerate(roster.games)}
    by_last_game = sorted(
        roster.members, key=lambda each: order[each.appearances[-1].game.code], reverse=True
    )
    return [member.name for member in by_last_game]


def played_on_other_dates(roster: Roster, day: date) -> set[Person]:
    """Return the members who played in a game that counts, on a date other than `day`."""
    regulars = (m for m in roster.members if any(game.date != day for game, _ in m.played))
    return {name_key(member.name) for member in regulars}


def absent_members(game: Game) -> list[str] | None:
    """Return the members who could join a game, or None if it is in no league."""
    if league := services().leagues.of(game):
        members = names_in(league).members
        return [member.name for member in members if not member.appearance_in(game.code)]
    return None


@blueprint.get("/games/<code>/league/note")
def name_note(code: str) -> ResponseReturnValue:
    """Reply with a note, such as "New to the league", about the name that is being typed.

    The name is a latecomer's, unless `?player=` gives the id of a player who is being renamed.
    """
    game, name = find_game(code), tidy(request.args.get("name", ""))
    league, note = services().leagues.of(game), ""
    if league and name:
        renamed = request.args.get("player", type=int)
        players = [*(each.name for each in game.table.players if each.id != renamed), name]
        note = notes(league, names_in(league), game.code, players)[-1]
    return render_template("leagues/name_note.html", note=note)


def notes(league: League, roster: Roster, game: str, players: Sequence[str]) -> list[str]:
    """Return a note for each player's name, such as "New to the league", or "" for no note.

    Names are matched to members using the aliases of the game whose code is `game`.
    """
    # After Back, the game that this same form started is not "another table".
    unfinished = [
        table.code
        for table in tables_in_play(league)
        if not table.finished and table.code != game and table.players != tuple(players)
    ]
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

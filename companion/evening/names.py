"""What to ask and what to store when a name changes in the course of an evening."""

from collections.abc import Sequence

from companion.evening.aliases import Alias
from companion.evening.evening import Evening, Person, Sitting
from companion.rules.names import name_key, same_name


def is_in_doubt(evening: Evening, sitting: Sitting, new_name: str) -> bool:
    """Return whether the banker must be asked if a renamed player is still the same person.

    This is true if the player is also in another of the evening's games, and the new name does not
    belong to anybody in the evening.
    """
    games = {each.game.code for each in evening.sittings_of(sitting.person)} - {sitting.game.code}
    plays_elsewhere = any(not evening.games[code].removed_at for code in games)
    return plays_elsewhere and is_new(evening, sitting, new_name)


def is_new(evening: Evening, sitting: Sitting, name: str) -> bool:
    """Return whether a player's new name belongs to nobody in the evening so far."""
    person = name_key(evening.aliases[sitting.game.code].follow(name))
    return bool(person) and person not in evening.people and not same_name(name, sitting.name)


def same_person(
    evening: Evening, person: Person, new_name: str, game: str, is_a_regular: bool
) -> list[Alias]:
    """Return the aliases which say that a player with a new name is still the same person.

    Usually the person takes the new name in all the evening's games. A regular, who has played in
    the league on other dates, keeps the old name, and the new one becomes an alias for it.
    """
    if is_a_regular:
        return [Alias(new_name, evening.people[person], game)]
    return [*renamed(evening, person, new_name), *somebody_else(new_name, game)]


def somebody_else(name: str, game: str) -> list[Alias]:
    """Return the change of aliases that makes `name` a separate person in this game.

    It is an alias from the name to itself. Storing it deletes the game's alias for that name.
    """
    return [Alias(name, name, game)]


def renamed(evening: Evening, person: Person, name: str) -> list[Alias]:
    """Return the aliases that give a person this name in every game of the evening."""
    return [Alias(each.name, name, each.game.code) for each in evening.sittings_of(person)]


def game_shared_by(evening: Evening, one: Person, other: Person) -> str | None:
    """Return the code of a game that both people played in, or None if there is no such game."""

    def games_of(person: Person) -> list[str]:
        return [
            each.game.code
            for each in evening.sittings_of(person)
            if each.game.code in evening.numbers and (not each.result or each.result.played)
        ]

    return next((code for code in games_of(one) if code in games_of(other)), None)


def owner_at_table(evening: Evening, game: str, name: str, players: Sequence[str]) -> str | None:
    """Return the player whom this game's aliases make the same person as `name`, or None.

    A player who is actually called `name` is not returned.
    """
    aliases = evening.aliases[game]
    for player in players:
        is_same_person = same_name(aliases.in_game(game, player), aliases.in_game(game, name))
        if is_same_person and not same_name(player, name):
            return player
    return None


def own_aliases(evening: Evening) -> list[Alias]:
    """Return the aliases that belong to the evening's games, and not to a league."""
    return [
        alias
        for code, aliases in evening.aliases.items()
        for alias in aliases
        if alias.game == code
    ]

"""What to ask and what to store when a name changes in the course of an evening."""

from collections.abc import Sequence

from companion.evening.aliases import Alias
from companion.evening.evening import Evening, Person, Sitting
from companion.rules.names import name_key, same_name


def is_in_doubt(evening: Evening, sitting: Sitting, new_name: str) -> bool:
    """Return whether a new name could be either a correction, or somebody else in the chair.

    That matters only if the player is in another game too, and nobody in the evening has the name.
    """
    games = {each.game.code for each in evening.sittings_of(sitting.person)} - {sitting.game.code}
    plays_elsewhere = any(not evening.games[code].removed_at for code in games)
    return plays_elsewhere and is_new(evening, sitting, new_name)


def is_new(evening: Evening, sitting: Sitting, name: str) -> bool:
    """Return whether this name, given to the player in this seat, is nobody's in the evening."""
    person = name_key(evening.aliases[sitting.game.code].follow(name))
    return bool(person) and person not in evening.people and not same_name(name, sitting.name)


def same_person(
    evening: Evening, person: Person, new_name: str, game: str, is_a_regular: bool
) -> list[Alias]:
    """Return the aliases that keep somebody one person when a game gives them a new name.

    They take that name in every game. A regular, who has games in the league on other dates, stays
    that member instead.
    """
    if is_a_regular:
        return [Alias(new_name, evening.people[person], game)]
    return [*renamed(evening, person, new_name), *somebody_else(new_name, game)]


def somebody_else(name: str, game: str) -> list[Alias]:
    """Return what makes a name stand for itself in a game, whatever it meant there before."""
    return [Alias(name, name, game)]


def renamed(evening: Evening, person: Person, name: str) -> list[Alias]:
    """Return the aliases that give a person this name in every game of the evening."""
    return [Alias(each.name, name, each.game.code) for each in evening.sittings_of(person)]


def game_shared_by(evening: Evening, one: Person, other: Person) -> str | None:
    """Return the code of a game in which both sat, if there is one to show that they are two."""

    def games_of(person: Person) -> list[str]:
        return [
            each.game.code
            for each in evening.sittings_of(person)
            if each.game.code in evening.numbers and (not each.result or each.result.played)
        ]

    return next((code for code in games_of(one) if code in games_of(other)), None)


def owner_at_table(evening: Evening, game: str, name: str, players: Sequence[str]) -> str | None:
    """Return which of a game's players its aliases have made the same person as this name."""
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

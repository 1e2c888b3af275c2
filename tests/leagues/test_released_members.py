"""Turning a released league's ties and mergers into aliases leaves every member their games."""

import hashlib
from collections import defaultdict
from random import Random

from companion.evening.aliases import Alias, Aliases
from companion.leagues.types import parse_member_name
from companion.rules.names import name_key
from companion.storage.migrations.released_members import ReleasedGame, as_aliases, members_of

NAMES = ["Ann", "Bob", "Bobby", "John", "John 2", "John B", "O'Dea", "O’Dea", "W" * 24]


def released_id(name):
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:10]


def random_league(luck):
    ids = [released_id(name) for name in NAMES] + ["0" * 10, "1" * 10]
    games = []
    for number in range(luck.randint(1, 8)):
        players = dict(enumerate(luck.sample(NAMES, luck.randint(3, 5)), 1))
        ties = {
            player: {
                "name": name if luck.random() < 0.8 else luck.choice(NAMES),
                "member": released_id(name) if luck.random() < 0.6 else luck.choice(ids),
                "split_to": luck.choice(ids) if luck.random() < 0.2 else None,
            }
            for player, name in players.items()
            if luck.random() < 0.5
        }
        removed, counts = luck.random() < 0.15, luck.random() < 0.8
        games.append(ReleasedGame(f"GAME{number}", removed, counts, players, ties))
    mergers = [
        {"member": released_id(name), "name": name, "into": luck.choice(ids)}
        for name in luck.sample(NAMES, luck.randint(0, 3))
    ]
    return games, mergers


def seats_by_member(games, aliases):
    aliases, seats = Aliases(Alias(*each) for each in aliases), defaultdict(set)
    for game in games:
        members = aliases.members_in(game.code, [*game.players.values()])
        for player, member in zip(game.players, members, strict=True):
            seats[name_key(parse_member_name(member))].add((game.code, player))
    return seats


def test_every_member_of_a_random_league_keeps_exactly_their_games():
    for seed in range(1000):
        games, mergers = random_league(Random(seed))
        listed = [game for game in games if not game.removed]
        before = {
            frozenset((seat.game.code, seat.player) for seat in seats)
            for seats in members_of(listed, mergers).values()
        }
        after = seats_by_member(listed, as_aliases(games, mergers))
        assert {frozenset(seats) for seats in after.values()} == before, seed


def game(code, *names, removed=False, split=None):
    ties = {1: {"name": names[0], "member": released_id(names[0]), "split_to": split}}
    return ReleasedGame(code, removed, True, dict(enumerate(names, 1)), ties)


def test_the_earliest_namesake_keeps_the_name_and_the_others_get_free_numbers():
    games = [
        game("FIRST", "John", "John 2"),
        game("SECOND", "John", split="0" * 10),
        game("REMOVED", "John", split="1" * 10, removed=True),
    ]
    assert as_aliases(games, []) == [("John", "John 3", "SECOND"), ("John", "John 4", "REMOVED")]


def test_a_merger_becomes_one_alias_even_if_its_game_has_left_the_league():
    merger = {"member": released_id("Bobby"), "name": "Bobby", "into": released_id("Bob")}
    for games in ([game("A", "Bob"), game("B", "Bobby")], [game("A", "Bob")]):
        assert as_aliases(games, [merger]) == [("Bobby", "Bob", "")]

import pytest

from companion.evening.aliases import Alias, Aliases


@pytest.mark.parametrize(
    ("aliases", "players", "members"),
    [
        ([("bobby", "Bob"), ("Bob", "Robert")], ["BOBBY", "Ann"], ["Robert", "Ann"]),
        ([("Ann", "Bob", "GAME"), ("Bob", "Ann", "GAME")], ["Ann", "Bob"], ["Bob", "Ann"]),
        ([("John", "Jon", "GAME"), ("John", "Jack"), ("Jon", "Jonny")], ["John"], ["Jonny"]),
        ([("John", "John B", "OTHER")], ["John"], ["John"]),
        ([("A", "C"), ("B", "C"), ("D", "E")], ["A", "B", "D"], ["A", "B", "E"]),
        ([("John", "John B", "GAME")], ["John", "John B"], ["John", "John B"]),
        ([("A", "B"), ("B", "A")], ["A"], ["A"]),
        ([], ["O'Dea", "O’Dea", "O'Dea 2"], ["O'Dea", "O’Dea 3", "O'Dea 2"]),
    ],
    ids=[
        "the league's are followed to the end",
        "a game's apply all at once",
        "a game's come first",
        "another game's do nothing",
        "two players never become one",
        "nor by a game's alias",
        "a loop does nothing",
        "names that only the API can seat together are numbered",
    ],
)
def test_whom_a_games_players_count_for(aliases, players, members):
    assert Aliases(Alias(*each) for each in aliases).members_in("GAME", players) == members

"""Joining members, splitting nights off, and taking either back."""

from tests.support.club import Club, swept, table_in
from tests.support.visitor import text_of


def rename(club, game, player, name):
    club.banker.api(f"/{game}/moves", {"type": "rename", "player": player, "name": name})


def test_two_members_are_joined_and_parted_and_no_log_changes(club, banker):
    games = [club.play(swept(name, "Ann", "Cai")) for name in ("Bob", "Bobby", "Bob")]
    records = [banker.get(f"/watch/{game}/record.json").data for game in games]
    before, [bob], [bobby] = club.state, club.ids("Bob"), club.ids("Bobby")
    for _ in range(2):
        assert club.post(f"/members/{bob}/join", other=bobby).status_code == 303
    assert club.played[0] == ("Bob", 3)
    assert club.page(f"/members/{bobby}").location.endswith(bob)
    assert "Has also played as Bobby." in text_of(club.page(f"/members/{bob}"))
    assert text_of(club.page("/manage")).count("Take back") == 1
    club.take_back()
    assert (club.state, club.ids("Bobby")) == (before, [bobby])
    assert [banker.get(f"/watch/{game}/record.json").data for game in games] == records


def test_a_join_holds_for_later_nights_and_in_that_league_alone(club, banker):
    other = Club(banker, "Family")
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
        other.play(swept(name, "Dev", "Eve"))
    club.join("Bob", "Bobby")
    club.play(swept("BOBBY", "Ann", "Cai"))
    assert (club.played[0], other.played[:2]) == (("Bob", 3), [("Bob", 1), ("Bobby", 1)])
    assert table_in(banker.get("/league"))[1].startswith("2 Bob 2 2")


def test_joins_chain_and_each_is_taken_back_alone(club):
    for name in ("Bob", "Bobby", "Robert"):
        club.play(swept(name, "Ann", "Cai"))
    club.join("Bob", "Bobby")
    club.join("Robert", "Bob")
    assert club.played[0] == ("Robert", 3)
    club.take_back()
    assert club.played[:2] == [("Bob", 2), ("Robert", 1)]


def test_two_who_sat_in_one_game_are_never_one(club):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    refused = club.join("Ann", "Bob")
    assert refused.status_code == 422 and "sat in one game on 9 January" in text_of(refused)
    offered = text_of(club.page(f"/members/{club.ids('Bob')[0]}"))
    assert "Choose a memberBobby The name to keep" in offered
    club.join("Bob", "Bobby")
    together = club.play(swept("Bobby", "Bob", "Ann"))
    assert club.played[:2] == [("Bob", 3), ("Bobby", 1)]
    assert club.split(together, "Bobby", to=club.ids("Bob")[0]).status_code == 422


def test_a_night_is_split_off_and_put_back(club):
    games = [club.play(swept("John", "Ann", "Cai")) for _ in range(4)]
    before, [john] = club.state, club.ids("John")
    for _ in range(2):
        other = club.split(games[0], "John").location.rpartition("/")[2]
    assert club.ids("John") == [john, other]
    club.split(games[2], "John", to=other)
    club.play(swept("john", "Ann", "Cai"))
    assert table_in(club.page())[:2] == [
        "1 john since 16 January 2026 3 3 up 12 up 4",
        "2 John since 9 January 2026 2 2 up 8 up 4",
    ]
    club.take_back()
    club.take_back()
    assert club.played[0] == ("john", 5) and len(club.played) == len(before["members"])


def test_two_of_one_name_who_began_on_one_day_are_still_told_apart(club):
    day = club.next_night
    club.play(swept("John", "Ann", "Cai"), day)
    club.split(club.play(swept("John", "Dev", "Eve"), day), "John")
    assert [row[:12] for row in table_in(club.page())[:2]] == ["1 John no. 1", "1 John no. 2"]


def test_the_bankers_word_survives_a_players_rename(club):
    first, second = (club.play(swept(name, "John", "Cai")) for name in ("Bob", "Bobby"))
    club.join("Bob", "Bobby")
    club.split(second, "John")
    ids = (club.ids("Bob"), set(club.ids("John")))
    rename(club, second, 1, "Robert")
    rename(club, second, 2, "John S")
    rename(club, first, 2, "John B")
    assert (club.ids("Robert"), {*club.ids("John S"), *club.ids("John B")}) == ids
    club.play(swept("Robert", "John S", "Cai"))
    assert dict(club.played) == {"Robert": 3, "John B": 1, "John S": 2, "Cai": 3}


def test_a_rename_to_another_members_name_mends_a_slip(club):
    club.play(swept("Ann", "Bob", "Cai"))
    rename(club, club.play(swept("Anne", "Bob", "Cai")), 1, "Ann")
    assert club.played[0] == ("Ann", 2)


def test_a_join_keeps_the_name_that_the_banker_chose_though_the_slip_came_last(club):
    for name in ("Katherine", "Kathrine"):
        club.play(swept(name, "Ann", "Cai"))
    [right], [slip] = club.ids("Katherine"), club.ids("Kathrine")
    club.post(f"/members/{slip}/join", other=right, keep="other")
    assert club.played[0] == ("Katherine", 2) and club.regular("Katherine")

"""Merging two members, renaming one, moving one of their games, and taking any of it back."""

from tests.support.card_game import CardGame
from tests.support.club import Club, swept, table_in
from tests.support.visitor import text_of, value_of


def rename_player(club, game, player, name):
    club.banker.api(f"/{game}/moves", {"type": "rename", "player": player, "name": name})


def test_two_members_are_merged_and_parted_and_no_log_changes(club, banker):
    games = [club.play(swept(name, "Ann", "Cai")) for name in ("Bob", "Bobby", "Bob")]
    records = [banker.get(f"/watch/{game}/record.json").data for game in games]
    before = club.state
    for _ in range(2):
        assert club.merge("Bob", "Bobby").status_code == 303
    assert club.played[0] == ("Bob", 3)
    assert club.page(club.member("Bobby")).location == club.path + club.member("Bob")
    assert "Has also played as Bobby." in text_of(club.page(club.member("Bob")))
    assert text_of(club.page("/manage")).count("Take back: Bobby is Bob.") == 1
    club.take_back()
    assert club.state == before
    assert [banker.get(f"/watch/{game}/record.json").data for game in games] == records


def test_a_merge_holds_for_later_games_and_in_that_league_alone(club, banker):
    other = Club(banker, "Family")
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
        other.play(swept(name, "Dev", "Eve"))
    club.merge("Bob", "Bobby")
    club.play(swept("BOBBY", "Ann", "Cai"))
    assert (club.played[0], other.played[:2]) == (("Bob", 3), [("Bob", 1), ("Bobby", 1)])
    assert table_in(banker.get("/league"))[1].startswith("2 Bob 2 2")


def test_the_name_that_is_kept_is_the_one_chosen_however_many_are_merged(club):
    for name in ("Bob", "Bobby", "Bobby T"):
        club.play(swept(name, "Ann", "Cai"))
    club.merge("Bobby", "Bobby T")
    club.merge("Bobby", "Bob", keep="other")
    assert club.played[0] == ("Bob", 3)
    club.take_back()
    assert club.played[:2] == [("Bobby", 2), ("Bob", 1)]


def test_two_who_sat_in_one_game_are_never_one(club):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    refused = club.merge("Ann", "Bob")
    assert refused.status_code == 422 and "sat in one game on 9 January" in text_of(refused)
    offered = text_of(club.page(f"{club.member('Bob')}/name"))
    assert "Choose a member Bobby The name to keep" in offered
    club.merge("Bob", "Bobby")
    together = club.play(swept("Bobby", "Bob", "Ann"))
    assert club.played[:2] == [("Bob", 3), ("Bobby", 1)]
    assert "Bob had another seat" in text_of(club.reassign(together, "Bobby", "Bob"))
    assert "Bobby means Bob. Take that back" in text_of(club.rename("Bobby", "Robert"))


def test_a_renamed_member_keeps_their_games_and_their_old_address(club):
    club.play(swept("Cleo", "Ann", "Cai"))
    for _ in range(2):
        assert club.rename("Cleo", " Cleopatra ").location.endswith(club.member("Cleopatra"))
    club.play(swept("Cleo", "Ann", "Cai"))
    assert club.played[0] == ("Cleopatra", 2)
    assert club.page(club.member("Cleo")).location.endswith(club.member("Cleopatra"))
    assert "Take back" in text_of(club.page("/manage"))
    club.rename("Cleopatra", "Cleo")
    assert club.played[0] == ("Cleo", 2) and "Take back" not in text_of(club.page("/manage"))


def test_renaming_back_keeps_the_games_played_under_the_later_names(club):
    club.play(swept("Cleo", "Ann", "Cai"))
    for old, new in (("Cleo", "Cleopatra"), ("Cleopatra", "Pat")):
        club.rename(old, new)
        club.play(swept(new, "Ann", "Cai"))
    club.rename("Pat", "Cleo")
    assert club.played[0] == ("Cleo", 3)


def test_a_name_that_is_taken_is_refused_with_an_offer_to_merge(club):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    refused = club.rename("Bobby", "bob")
    assert (refused.status_code, value_of(refused, "name")) == (422, "bob")
    assert "Bob is another member" in text_of(refused) and "Merge with Bob" in text_of(refused)
    played_together = text_of(club.rename("Bobby", "Ann"))
    assert "Ann is another member" in played_together and "Merge with" not in played_together
    for name, cause in (("", "cannot be empty"), ("x" * 25, "at most")):
        assert cause in text_of(club.rename("Bobby", name))


def test_a_game_is_given_to_another_john_who_keeps_his_own_name(club):
    games = [club.play(swept("John", "Ann", "Cai")) for _ in range(4)]
    before = club.state
    club.reassign(games[0], "John", "John Smith")
    club.reassign(games[2], "John", "john smith")
    csv = club.page("/standings.csv").data.decode("utf-8-sig").splitlines()
    assert csv[1:3] == ["1,John,2,2,8,4,", "1,John Smith,2,2,8,4,"]
    assert "The John of 9 January 2026 · John’s table was John Smith" in text_of(
        club.page("/manage")
    )
    club.take_back()
    assert "Take back" in text_of(club.page("/manage"))
    club.reassign(games[0], "John Smith", "John")
    assert club.state == before and "Take back" not in text_of(club.page("/manage"))


def test_a_games_alias_goes_with_it_to_any_league(club, banker):
    game = club.play(swept("John", "Ann", "Cai"))
    club.reassign(game, "John", "John B")
    other = Club(banker, "Family")
    banker.post(f"/games/{game}/league", league=other.code)
    assert other.played[0] == ("John B", 1) and club.page("/manage").status_code == 200
    assert "John B" in text_of(banker.get("/league"))
    banker.post(f"/games/{game}/league", league=club.code)
    assert club.played[0] == ("John B", 1)


def test_giving_away_a_game_that_has_just_left_the_league_gets_a_sentence(club, banker):
    games = [club.play(swept("John", "Ann", "Cai")) for _ in range(2)]
    for game, cause in zip(games, ("no longer counts for John", "no longer in this"), strict=True):
        banker.post(f"/games/{game}/league", league="")
        refused = club.reassign(game, "John", "John B")
        assert refused.status_code == 422 and cause in text_of(refused)


def test_removing_one_game_changes_who_played_no_other(club, banker):
    first = club.play(swept("Dee", "Bob", "Cai"))
    club.sweep(club.set_up("Ann", "Bob", "Cai"))
    rename_player(club, club.sweep(club.set_up("Ann", "Bob", "Cai"), winner=2), 1, "Dee")
    banker.post(f"/games/{first}/remove")
    wins = {member["name"]: member["won"] for member in club.state["members"]}
    assert wins == {"Ann": 1, "Bob": 1, "Cai": 0, "Dee": 0}


def note(club, game, name, player=""):
    return text_of(club.banker.get(f"/games/{game}/league/note?name={name}&player={player}"))


def test_a_latecomers_sheet_says_whom_the_name_will_count_for(club, banker):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    club.merge("Bob", "Bobby")
    club.set_up("Ann", "Dev", "Eve")
    game = club.play(CardGame("Cai", "Fay", "Gus"))
    notes = [note(club, game, name) for name in ("Hal", "bobby", "Ann", "Bob", "")]
    assert notes == ["New to the league", "Counts for Bob", "Playing at another table", "", ""]
    sheet = banker.get(f"/bank/{game}/join").text
    assert '<option value="Bob">' in sheet and '<option value="Cai">' not in sheet


def test_renaming_a_player_renames_nobody_else(club, banker):
    club.play(swept("Ann", "Bob", "Dee"))
    game = club.play(CardGame("Ann", "Bob", "Cai"))
    assert (note(club, game, "dee", 1), note(club, game, "Annie", 1)) == ("", "New to the league")
    banker.send(game, "/players/1/rename", name="Annie")
    banker.send(game, "/players/2/rename", name="Robert")
    assert [*banker.chips(game)] == ["Annie", "Robert", "Cai"]
    assert club.played == [("Ann", 1), ("Bob", 1), ("Dee", 1)]


def test_a_member_can_be_given_their_capitals(club):
    club.play(swept("Jj", "Ann", "Cai"))
    for spelling in ("JJ", "jJ"):
        club.rename("Jj", spelling)
        assert club.played[0] == (spelling, 1)
    club.play(swept("Jj", "Ann", "Cai"))
    assert club.played[0] == ("jJ", 2)
    club.take_back()
    assert club.played[0] == ("Jj", 2)

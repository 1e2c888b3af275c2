"""Previewing a paste, adding it and removing it."""

import re

from tests.support import names
from tests.support.club import Club, swept, table_in
from tests.support.visitor import text_of, value_of

TWO_GAMES = "Date,Ann,Bob,Dee\n2024-03-04,3,-3,\n2024-03-25,-1,-1,5\n"


def preview(club, text, **fields):
    return club.post("/results", results=text, **fields)


def test_a_preview_stores_nothing_and_says_what_would_be_added(club):
    club.play(swept("Ann", "Bob", "Cai"))
    before = club.state
    said = text_of(preview(club, f"Our club\n{TWO_GAMES}"))
    assert "2 results, 4 March 2024 to 25 March 2024" in said
    assert "25 March 2024 Dee up 5, Ann down 1, Bob down 1" in said
    assert "New to the league: Dee." in said and "Row 1, above the headings" in said
    assert "Nobody is ever down" not in said and club.state == before
    assert "Nobody is ever down" in text_of(preview(club, "Date,Ann,Bob\n2024-03-04,13,7"))
    assert "the future" not in said
    assert "the future" in text_of(preview(club, TWO_GAMES.replace("2024-03-25", "2124-03-25")))


def test_a_past_result_counts_like_a_game_but_the_api_lists_only_games(club, player):
    game = club.play(swept("Ann", "Bob", "Cai"))
    assert "Added 2 past results." in text_of(club.banker.get(club.paste(TWO_GAMES).location))
    assert club.state["games"] == [game]
    assert table_in(club.page())[:2] == ["1 Ann 3 2 up 6 up 4", "2 Dee 1 1 up 5 up 5"]
    latest = club.past_results()[0]
    club.reassign(latest, "Dee", "Cai")
    assert dict(club.played) == {"Ann": 3, "Bob": 3, "Cai": 2}
    assert "Won by Cai" in text_of(club.page())
    seen = text_of(player.get(f"{club.path}/results/{latest}"))
    assert "1 Dee up 5" in seen and "Remove" not in seen


def test_a_result_that_the_league_has_is_not_added_again(club):
    club.play(swept("Bobby", "Ann", "Cai"))
    club.rename("Bobby", "Bob")
    played = "Date,Game,Bob,Ann,Cai\n9 January 2026,Retitled,4,-2,-2\n"
    assert "Nothing to add Skipped: 1 result that the league has" in text_of(preview(club, played))

    fingerprint = value_of(preview(club, TWO_GAMES), "add")
    for _ in range(2):
        assert preview(club, TWO_GAMES, add=fingerprint).status_code == 303
    assert dict(club.played)["Dee"] == 1
    # Two games of one evening may end alike, and only the first of these is known.
    club.paste(TWO_GAMES + "2024-03-25,-1,-1,5")
    assert dict(club.played)["Dee"] == 2


def test_only_what_was_previewed_is_added(club):
    fingerprint = value_of(preview(club, TWO_GAMES), "add")
    edited = preview(club, TWO_GAMES.replace(",5", ",50"), add=fingerprint)
    assert "nothing was added" in text_of(edited) and club.played == []


def test_the_preview_asks_for_the_order_of_dates_and_which_columns_are_players(club):
    text = "Date,Kitty,Ann,Bob\n4/3/2024,£2,3,-3"
    assert "Which date is “4/3/2024”?" in text_of(preview(club, text))
    refused = preview(club, text, order="month_first")
    assert "for Kitty is money" in text_of(refused)
    assert 'value="month_first" checked' in refused.text
    assert re.findall(r'name="player" value="(\w+)" checked', refused.text) == [
        "Kitty",
        "Ann",
        "Bob",
    ]
    club.paste(text, order="month_first", column=["Kitty", "Ann", "Bob"], player=["Ann", "Bob"])
    assert len(table_in(club.page("?date=2024-04-03"))) == 2


def test_a_refused_paste_stays_in_the_box(club):
    for text, fields, cause in (
        (f"{TWO_GAMES}March,1,-1,</textarea>", {}, "Row 4: “March” is not a date"),
        (TWO_GAMES, {"started_with": "ten"}, "must be a whole number"),
        (TWO_GAMES + "x" * 2**20, {}, "more than 1 MiB"),
    ):
        refused = preview(club, text, **fields)
        assert refused.status_code == 422 and cause in text_of(refused)
        assert " ".join(text.split()) in text_of(refused)
    assert "more than 1 MiB" in text_of(preview(club, "x" * 5 * 2**20))
    assert club.played == []


def test_a_result_is_removed_alone_or_with_its_paste_and_can_be_pasted_again(club):
    club.paste("Date,Eve,Fay\n2023-01-02,1,-1")
    club.paste(TWO_GAMES + "2024-04-01,1,-1")
    assert "3 results, 4 March 2024 to 1 April 2024" in text_of(club.page("/manage"))
    page = club.page(f"/results/{club.past_results()[0]}")
    alone, whole_paste = re.findall(r'name="code" value="(\w+)"', page.text)
    club.post("/results/remove", code=alone)
    assert dict(club.played)["Ann"] == 2
    assert club.page(f"/results/{alone}").location == club.path
    club.post("/results/remove", code=whole_paste)
    assert club.played == [("Eve", 1), ("Fay", 1)]
    club.paste(TWO_GAMES)
    assert dict(club.played)["Ann"] == 2


def test_pasted_text_stays_text_and_survives_the_games_file(club, banker):
    everyone = [*names.LIKE_CODE, *names.UNUSUAL]
    headings = "\t".join(name.replace('"Ace"', '"""Ace"""') for name in everyone)
    text = f"Date\tGame\t{headings}\n2024-03-04\t=<i>Final</i>\t" + "\t".join(map(str, range(16)))
    pages = [preview(club, text)]
    club.paste(text)
    pages += [club.page(), club.page(f"/results/{club.past_results()[0]}"), club.page("/live")]
    for page in pages:
        assert all(name in text_of(page) for name in everyone) and "<b>Bob" not in page.text
    file = club.page("/games.csv").text
    assert "2024-03-04,'=<i>Final</i>,'=1+1," in file
    copy = Club(banker, "Copy")
    copy.paste(file)
    assert copy.page("/games.csv").text == file

"""Previewing a paste, adding it and removing it."""

import io
import re
from datetime import UTC, datetime
from html import unescape

from tests.support import names
from tests.support.club import Club, swept, table_in
from tests.support.forms import fields_of
from tests.support.visitor import text_of, value_of

TWO_GAMES = "Date,Ann,Bob,Dee\n2024-03-04,3,-3,\n2024-03-25,-1,-4,5\n"


def can_add(page):
    return 'name="add"' in page.text


def test_a_preview_stores_nothing_and_shows_the_sheet_and_what_would_be_added(club):
    club.play(swept("Ann", "Bob", "Cai"))
    before = club.state
    page = club.preview(f"Our club\n{TWO_GAMES}")
    menus = [value for name, value in fields_of(page).items() if name[:-1] == "column_"]
    assert menus == ["date", "players_chips", "players_chips", "players_chips"]
    said = text_of(page)
    assert "2 results, 4 March 2024 to 25 March 2024" in said
    assert "25 March 2024 Dee up 5, Ann down 1, Bob down 4" in said
    assert "New to the league: Dee." in said and "Row 1, above the headings" in said
    assert can_add(page) and club.state == before


def test_a_past_result_counts_like_a_game_but_the_api_lists_only_games(club, player):
    game = club.play(swept("Ann", "Bob", "Cai"))
    assert "Added 2 past results." in text_of(club.banker.get(club.paste(TWO_GAMES).location))
    assert club.state["games"] == [game]
    assert table_in(club.page())[:2] == ["1 Ann 3 2 up 6", "2 Dee 1 1 up 5"]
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
    assert "Nothing to add Skipped: 1 result that the league has" in text_of(club.preview(played))

    page = club.preview(TWO_GAMES)
    for _ in range(2):
        assert club.add_these(page).status_code == 303
    assert dict(club.played)["Dee"] == 1


def test_only_what_was_previewed_is_added(club):
    page = club.preview(TWO_GAMES)
    for change in ({"results": TWO_GAMES.replace("3,-3", "9,-9")}, {"column_3": "ignore"}):
        sent = fields_of(page) | change | {"add": value_of(page, "add")}
        assert "nothing was added" in text_of(club.post("/results", **sent))
    assert club.played == []


def test_add_these_waits_for_the_menus_and_for_every_answer(club):
    text = "Tag;Spieler;Stand\n4/3/2024;Ann;13\n4/3/2024;Bob;7"
    steps = [{}, {"column_1": "player", "column_2": "net"}, {"order": "month_first"}]
    answers = {}
    for step in steps:
        answers |= step
        assert not can_add(club.preview(text, **answers))
    club.paste(text, **answers, started_with="10")
    assert table_in(club.page("?date=2024-04-03")) == [
        "1 Ann 1 1 up 3",
        "2 Bob 1 0 down 3",
    ]


def mended(club, page, text):
    """Preview other text in the form as this page has it."""
    return club.post("/results", **fields_of(page) | {"results": text})


def test_the_menus_and_answers_stay_while_the_text_is_mended(club):
    text = "Tag;Spieler;Stand\n4/3/2024;Ann;3\n;Bob;-3\n5/3/2024;Ann;1\n;Bob;-1"
    page = club.preview(text, column_1="player", column_2="net", order="day_first")
    for slip, cause in ((";-1x", "not a whole number"), (";-1;1", "more cells")):
        page = mended(club, page, text.replace(";-1", slip))
        assert cause in text_of(page)
    page = mended(club, page, text)
    assert can_add(page) and "5 March 2024 Ann up 1, Bob down 1" in text_of(page)
    assert "Use the menus" in text_of(mended(club, page, text.replace("Stand", "Gewinn")))


def test_a_menu_that_was_not_touched_follows_the_mended_text(club):
    page = club.preview("Date,Ann,Bob,Cai,Dee\n2024-03-04,1,-1,,")
    page = mended(club, page, "Date,Ann,Bob,Cai,Dee\n2024-03-04,1,-1,2,-2")
    assert "Cai up 2, Ann up 1" in text_of(page)


def test_an_answer_does_not_cover_a_doubt_that_has_arisen_since(club):
    answered = club.preview("Date,Ann,Bob\n2024-03-04,1,-2", sums="right")
    assert can_add(answered)
    assert not can_add(mended(club, answered, "Date,Ann,Bob\n2024-03-04,15,5"))


def test_the_preview_says_who_is_read_as_away_and_ends_with_the_table(club):
    said = text_of(club.preview(TWO_GAMES.replace("-3,", "-3, - ")))
    assert "Read as away: Dee in 1 game." in said
    assert said.endswith("Player Games Chips Dee 1 up 5 Ann 2 up 2 Bob 2 down 7 Add these")


def test_each_row_in_doubt_is_listed_beside_what_the_league_has(club):
    club.paste("Date,Ann,Bob\n2024-03-04,1,-1\n2024-03-04,3,-3")
    corrected = "Date,Ann,Bob\n2024-03-04,2,-2\n2024-03-04,4,-4\n2024-04-01,9,-9"
    asked = club.preview(corrected)
    assert not can_add(asked)
    assert re.findall(r'/results/(\w+)"', asked.text) == sorted(club.past_results())
    assert "Ann up 2, Bob down 2 In the league: 4 March 2024 Ann up 1" in text_of(asked)
    club.paste(corrected, lookalikes="leave")
    assert dict(club.played)["Ann"] == 3
    club.paste(corrected, lookalikes="other")
    assert dict(club.played)["Ann"] == 5


def test_a_row_that_is_in_the_sheet_before_and_after_its_correction_is_in_doubt(club):
    club.paste("Date,Ann,Bob\n2024-03-04,1,-1")
    edit = f"/results/{club.past_results()[0]}/edit"
    club.post(edit, **fields_of(club.page(edit)) | {"chips_1": "2", "chips_2": "-2"})
    both = club.preview("Date,Ann,Bob\n2024-03-04,1,-1\n2024-03-04,2,-2")
    assert "They are other games" in text_of(both)


def test_a_date_that_the_league_has_is_never_added_to_unasked(club):
    club.play(swept("Ann", "Bob", "Cai"))
    assert "They are other games" in text_of(club.preview("Date,Eve,Fay\n2026-01-09,1,-1"))
    assert can_add(club.preview("Date,Eve,Fay\n2026-01-10,1,-1"))


def test_the_same_chips_on_another_date_are_in_doubt_only_in_a_sheet_pasted_before(club):
    sheet = "Date,Ann,Bob\n2024-03-04,1,-1\n{}-03-11,3,-3"
    club.paste(sheet.format(2014))
    assert "In the league: 11 March 2014" in text_of(club.preview(sheet.format(2024)))
    assert can_add(club.preview("Date,Ann,Bob\n2024-05-06,3,-3"))


def test_a_row_that_was_corrected_or_removed_is_skipped_and_listed_even_after_a_restore(
    club, banker, elsewhere
):
    first = TWO_GAMES + "2024-04-01,1,-1,\n"
    club.paste(TWO_GAMES)
    club.paste(first)
    removed, reassigned, edited = club.past_results()
    club.post("/results/remove", code=removed)
    club.reassign(reassigned, "Dee", "Cai")
    edit = f"/results/{edited}/edit"
    club.post(edit, **fields_of(club.page(edit)) | {"date": "2024-03-05", "name_1": "Eve"})
    elsewhere.post("/import", record=(io.BytesIO(banker.get("/backup.zip").data), "backup.zip"))
    for league in (club, Club(elsewhere, code=club.code)):
        page = league.preview(first + "2024-04-08,7,-7,")
        said = text_of(page)
        assert "A result of 4 March 2024, which has since been corrected" in said
        assert "A result of 1 April 2024, which has since been removed" in said
        league.add_these(page)
        assert dict(league.played) == {"Ann": 2, "Bob": 3, "Cai": 1, "Eve": 1}


def test_an_edit_points_out_places_that_do_not_follow_the_chips(club, banker):
    club.paste("Date,Player,Place,Net\n2024-03-04,Ann,1,2\n,Bob,2,2\n,Cai,3,-4")
    edit = f"/results/{club.past_results()[0]}/edit"
    saved = club.post(edit, **fields_of(club.page(edit)) | {"chips_1": "-4", "chips_3": "2"})
    assert "The places do not follow the chips" in text_of(banker.get(saved.location))


def test_an_edit_keeps_the_code_and_the_aliases_and_can_be_undone(club, banker):
    club.paste(TWO_GAMES)
    latest, _ = codes = club.past_results()
    club.reassign(latest, "Dee", "Cai")
    club.reassign(latest, "Bob", "Rob")
    before, edit = club.state, f"/results/{latest}/edit"
    changes = {"date": "2024-03-26", "chips_1": "−1", "chips_2": "5", "name_3": "Eve"}
    saved = banker.get(club.post(edit, **fields_of(club.page(edit)) | changes).location)
    assert table_in(club.page("?date=2024-03-26")) == [
        "1 Ann 1 1 up 5",
        "2 Cai 1 0 down 1",
        "3 Eve 1 0 down 4",
    ]
    assert club.past_results() == codes and club.page("/manage").text.count("Take back") == 1
    banker.post(unescape(re.findall(r'action="([^"]*/edit[^"]*)"', saved.text)[-1]))
    assert club.state == before


def test_an_edit_that_is_refused_keeps_what_was_typed(club):
    club.paste(TWO_GAMES)
    edit = f"/results/{club.past_results()[0]}/edit"
    before = club.state
    for change, cause in (
        ({"date": "2999-01-01"}, "in the future"),
        ({"chips_1": "£2"}, "is money"),
        ({"name_2": "DEE"}, "in the game twice"),
        ({"name_4": "Eve"}, "not a whole number"),
        ({"place_1": "2"}, "has no place"),
    ):
        refused = club.post(edit, **fields_of(club.page(edit)) | change)
        assert cause in text_of(refused) and change.items() <= fields_of(refused).items()
    assert club.state == before


def test_a_refused_paste_stays_in_the_box(club):
    for text, cause in (
        (f"{TWO_GAMES}2024-04-01,1,-1,</textarea>", "Row 4: “</textarea>” for Dee is not"),
        (TWO_GAMES + "x" * 2**20, "more than 1 MiB"),
    ):
        refused = club.preview(text)
        assert refused.status_code == 422 and cause in text_of(refused)
        assert fields_of(refused)["results"].split() == text.split()
    assert "must be a whole number" in text_of(club.preview(TWO_GAMES, started_with="ten"))
    assert "more than 1 MiB" in text_of(club.post("/results", results="x" * 5 * 2**20))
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
    headings = "\t".join(everyone)
    text = f"Date\tGame\t{headings}\n2024-03-04\t=<i>Final</i>\t" + "\t".join(
        map(str, range(-15, 16, 2))
    )
    pages = [club.preview(text)]
    club.paste(text)
    pages += [club.page(), club.page(f"/results/{club.past_results()[0]}"), club.page("/live")]
    for page in pages:
        assert all(name in text_of(page) for name in everyone) and "<b>Bob" not in page.text
    file = club.page("/games.csv").text
    assert "2024-03-04,'=<i>Final</i>,'=1+1," in file
    copy = Club(banker, "Copy")
    copy.paste(file)
    assert copy.page("/games.csv").text == file


def test_the_games_file_reads_back_whatever_its_titles_and_names(club, banker):
    for title, winner in (("1", "Total"), ("", "'=Ann"), ("2024-03-04", "Date"), ("-", "7")):
        club.play(swept(winner, "n/a", "Cai", title=title), on=datetime(2026, 1, 9, tzinfo=UTC))
    file = club.page("/games.csv").text
    copy = Club(banker, "Copy")
    copy.paste(file)
    assert copy.page("/games.csv").text == file and copy.played == club.played

"""Removing takes one tap, and Undo or the "Removed" page brings anything back."""

import re

from tests.support.club import Club, swept
from tests.support.visitor import text_of

SEASON = "Date,Ann,Dev\n2024-03-04,3,-3\n2024-03-11,-1,1\n2024-03-18,5,-5"


def press(banker, page, label):
    """Press the first button with this label, which is alone in its form."""
    form = rf'<form method="post" action="([^"]*)">\s*<input[^>]*>\s*<button[^>]*>{label}'
    return banker.post(re.search(form, page.text)[1])


def undo(banker, reply):
    return press(banker, banker.get(reply.location), "Undo")


def test_a_game_is_removed_in_one_tap_and_undo_puts_it_back(banker, club):
    game = club.play(swept("Ann", "Bob", "Cai"))
    assert 'href="/removed"' not in banker.get("/").text
    assert 'form="remove">Remove this game' in banker.get(f"/watch/{game}/results").text
    removed = banker.post(f"/games/{game}/remove")
    assert club.played == []
    undo(banker, removed)
    assert club.state["games"] == [game]
    assert "Brought back the game of Ann, Bob and Cai." in text_of(banker.get("/"))
    banker.post(f"/games/{game}/remove")
    assert 'href="/removed">Removed' in banker.get("/").text


def test_a_league_comes_back_whole_less_any_game_that_has_joined_another(banker, club):
    first, second = (club.play(swept(name, "Cai", "Dev")) for name in ("Bob", "Bobby"))
    club.merge("Bob", "Bobby")
    club.paste(SEASON)
    whole = club.state
    undo(banker, press(banker, club.page("/manage"), "Remove this league"))
    assert club.state == whole

    club.post("/remove")
    assert (club.page().status_code, banker.get(f"/api{club.path}").status_code) == (404, 404)
    Club(banker, "Pub").post("/games", game=first)
    press(banker, banker.get("/removed"), "Bring back")
    assert club.state["games"] == [second]
    assert dict(club.played) == {"Ann": 3, "Bob": 1, "Cai": 1, "Dev": 4}


def test_undoing_the_removal_of_a_paste_leaves_out_a_result_removed_before(banker, club):
    club.paste(SEASON)
    latest, *others = club.past_results()
    banker.get(club.post("/results/remove", code=latest).location)
    removed = club.post("/results/remove", code=latest[:-5] + "00000")
    assert club.played == []
    undo(banker, removed)
    assert club.past_results() == others


def test_the_removed_page_names_everything_newest_first(banker, club):
    game = club.play(swept("Ann", "Bob", "Cai", title="Boxing Day"))
    club.paste(SEASON)
    latest = club.past_results()[0]
    club.post("/results/remove", code=latest)
    banker.post(f"/games/{game}/remove")
    Club(banker, "Pub").post("/remove")
    club.post("/results/remove", code=latest[:-5] + "00000")
    assert re.search(
        "2 past results 4 March 2024 to 11 March 2024, in Friday club. Bring back"
        ".* Pub A league of 0 games. Bring back"
        ".* Boxing Day, 9 January 2026 Ann, Bob and Cai. Won by Ann. Bring back"
        r".* A past result, 18 March 2024 Ann \+5 and Dev −5, in Friday club. Bring back",
        text_of(banker.get("/removed")),
    )

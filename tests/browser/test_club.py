"""A club night: regulars at setup, the television and a member's phone."""

import pytest
from playwright.sync_api import expect

from tests.support import names, tour
from tests.support.card_game import CardGame
from tests.support.chromium import PHONE, SCOREBOARD, TABLET
from tests.support.club import move_game, served_league, swept

SIX = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay"]


def test_six_regulars_are_seated_without_typing(tablet, laptop):
    league = served_league(laptop, "Regulars", swept(*SIX))
    tablet.open("/new").page.get_by_label("League").select_option(label="Regulars")
    order = ["Fay", "Ann", "Eve", "Bob", "Dev", "Cai"]
    for seated, name in enumerate(order):
        expect(tablet.page.locator(".regular")).to_have_count(6 - seated)
        tablet.tap(name)
    code = tablet.start().code
    assert [each["name"] for each in laptop.state(code)["players"]] == order
    assert laptop.request(f"/api/leagues/{league}")[1]["games"][-1] == code


def test_one_television_follows_every_table_on_one_stream(device, laptop):
    tables = [CardGame(*(f"{name} {n}" for name in SIX), rounds=1) for n in range(2)]
    league = served_league(laptop, "Two tables", *tables)
    games = laptop.request(f"/api/leagues/{league}")[1]["games"]
    television, streams = device(SCOREBOARD), []
    page = television.page
    page.on("request", lambda request: "/stream" in request.url and streams.append(request))
    television.open(f"/leagues/{league}/live").is_live().says("No game has finished yet")
    for number, game in enumerate(games):
        laptop.move(game, "pay", player=1, to=2, chips=number + 1)
        expect(page.locator(f"#table-{game}")).to_contain_text(f"1 Bob {number} {11 + number}")

    for move in tables[1].round("Bob 1", QD="Bob 1").moves:
        laptop.move(games[1], move.pop("type"), **move)
    expect(page.locator(".table")).to_have_count(1)
    expect(page.locator("#standings")).to_contain_text("1 Bob 1 1 +12")
    move_game(laptop, "DELETE", league, games[0])
    television.says("Top tonight, after 1 game")
    assert len(streams) == 1
    device(TABLET).sign_in().open(f"/leagues/{league}/manage").tap("Remove this league")
    television.says("The banker has removed this league")


# True if neither the page nor a panel overflows, and the standings end above the QR code.
NOTHING_IS_CUT_OFF = """() => {
  const page = document.documentElement;
  const fits = (box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
  const code = document.querySelector(".corner .qr").getBoundingClientRect();
  const standings = document.querySelector("#standings table").getBoundingClientRect();
  return [page, ...document.querySelectorAll(".table, .leaders li, #standings")].every(fits)
    && standings.bottom <= code.top && code.bottom <= innerHeight && code.right <= innerWidth;
}"""


@pytest.mark.parametrize("letters", ["WX", "WXYZ"])
def test_full_tables_fit_a_television(device, laptop, letters):
    tables = [[f"{table}{name[:-1]}" for name in names.LONG] for table in letters]
    finished = [swept(*players) for players in tables]
    playing = [
        CardGame(*players, title=tour.TITLE, starting_chips=500)
        .bets(**dict.fromkeys(players, "QD"))
        .deal()
        for players in tables
    ]
    league = served_league(laptop, "Full house", *finished, *playing)
    television = device(SCOREBOARD).open(f"/leagues/{league}/live")
    expect(television.page.locator(".leaders li")).to_have_count(8 * len(letters))
    expect(television.page.locator("#standings tbody tr")).to_have_count(8 * len(letters))
    for size in (SCOREBOARD, (960, 540)):
        television.resize(size)
        assert television.page.evaluate(NOTHING_IS_CUT_OFF), size


def test_a_sheet_says_that_a_name_is_new_to_the_league_as_it_is_typed(tablet, laptop):
    league = served_league(laptop, "Typed", swept("Ann", "Bob", "Dee"), CardGame())
    tablet.board(laptop.request(f"/api/leagues/{league}")[1]["games"][-1])
    tablet.tap_name("Ann").tap("Rename").fill("Name", "Annie")
    tablet.says("New to the league")


def test_a_member_scans_the_code_and_finds_their_page(device, laptop):
    league = served_league(laptop, "Scanned", swept("Ann", "Bob", "Cai"))
    link = device((TABLET[0], 1400)).sign_in().open(f"/leagues/{league}").scan()
    phone = device(PHONE)
    phone.page.goto(link)
    with phone.page.expect_download() as saving:
        phone.button("Save picture").tap()
    assert saving.value.suggested_filename == "Scanned-league.png"
    phone.says("1 game").follow("Bob").says("2nd of 3 in Scanned").says("down 2")


def test_back_after_adding_a_sheet_shows_its_page_again(tablet, laptop):
    tablet.open(f"/leagues/{served_league(laptop, 'Pasted')}/results")
    tablet.fill("Results", "Date,Ann,Bob\n2024-03-04,9,-9\n2024-03-11,2,-2").tap("Preview")
    tablet.choose("What are the figures?", "Each game’s own")
    tablet.tap("Add these").says("Added 2 past results").page.go_back()
    tablet.says("Add past results to Pasted")


# True if each name on the podium is whole and on one line, and the list reaches its panel's foot.
NAMES_ARE_WHOLE = """() => {
  const isWhole = (name) => {
    const letters = document.createRange();
    letters.selectNodeContents(name);
    return letters.getClientRects().length === 1 && name.scrollWidth <= name.clientWidth;
  };
  const foot = (part) => document.querySelector(part).getBoundingClientRect().bottom;
  return [...document.querySelectorAll(".podium bdi")].every(isWhole)
    && foot("#standings") - foot("#standings table") < innerHeight / 30;
}"""


def test_a_tie_for_third_splits_no_name_on_the_television(device, laptop):
    winners = [*["Bartholomew"] * 3, *["Wilhelmina"] * 2, "Hamish", "Konstantinos"]
    league = served_league(laptop, "Tied", *(swept(name, "Ann", "Bob") for name in winners))
    television = device(SCOREBOARD).open(f"/leagues/{league}/live")
    expect(television.page.locator(".place-3 bdi")).to_have_text(["Hamish", "Konstantinos"])
    for size in (SCOREBOARD, (960, 540)):
        assert television.resize(size).page.evaluate(NAMES_ARE_WHOLE), size

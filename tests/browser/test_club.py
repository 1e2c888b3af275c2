"""A club night: regulars at setup, the television and a member's phone."""

from playwright.sync_api import expect

from tests.support.chromium import PHONE, SCOREBOARD, TABLET
from tests.support.club import move_game, served_league, swept
from tests.support.evening import Evening

SIX = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay"]


def test_six_regulars_are_seated_without_typing(tablet, laptop):
    league = served_league(laptop, "Regulars", swept(*SIX))
    tablet.open("/new").page.get_by_label("League").select_option(label="Regulars")
    expect(tablet.page.locator(".regular")).to_have_count(6)
    order = ["Fay", "Ann", "Ann", "Eve", "Bob", "Dev", "Cai"]
    code = tablet.tap(*order).start().code
    assert [each["name"] for each in laptop.state(code)["players"]] == [*dict.fromkeys(order)]
    assert laptop.request(f"/api/leagues/{league}")[1]["games"][-1] == code


def test_one_television_follows_six_tables_on_one_stream(device, laptop):
    tables = [Evening(*(f"{name} {n}" for name in SIX), rounds=1) for n in range(6)]
    league = served_league(laptop, "Six tables", *tables)
    games = laptop.request(f"/api/leagues/{league}")[1]["games"]
    television, streams = device(SCOREBOARD), []
    page = television.page
    page.on("request", lambda request: "/stream" in request.url and streams.append(request))
    television.open(f"/leagues/{league}/live").is_live().says("No game has finished yet")
    for number, game in enumerate(games):
        laptop.move(game, "pay", player=1, to=2, chips=number + 1)
        expect(page.locator(f"#table-{game}")).to_contain_text(f"1 Bob {number} {11 + number}")
    assert page.evaluate("document.documentElement.scrollHeight") == SCOREBOARD[1]

    for move in tables[5].round("Bob 5", QD="Bob 5").moves:
        laptop.move(games[5], move.pop("type"), **move)
    expect(page.locator(".table")).to_have_count(5)
    expect(page.locator("#season")).to_contain_text("1 Bob 5 1 up 16")
    move_game(laptop, "DELETE", league, games[0])
    expect(page.locator(".table")).to_have_count(4)
    assert len(streams) == 1
    device(TABLET).sign_in().open(f"/leagues/{league}/remove").tap("Remove the league")
    television.says("The banker has removed this league")


def test_a_member_scans_the_code_and_finds_their_page(device, laptop):
    league = served_league(laptop, "Scanned", swept("Ann", "Bob", "Cai"))
    link = device((TABLET[0], 1000)).sign_in().open(f"/leagues/{league}").scan()
    phone = device(PHONE)
    phone.page.goto(link)
    phone.says("1 game").follow("Bob").says("2nd of 3 in Scanned").says("down 2")

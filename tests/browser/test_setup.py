"""What only a browser shows of the setup page and the Settings sheet."""

from playwright.sync_api import expect

from tests.support import names
from tests.support.chromium import TABLET, UPRIGHT, viewport
from tests.support.club import served_league, swept

CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.matches(".sr, .regular")).length"""
WORDS = """() => {
    document.querySelectorAll(".regulars, .sr, .card, option").forEach((each) => each.remove());
    return document.body.innerText.match(/[\\p{L}\\d]\\S*/gu).length;
}"""
SCROLLS = "() => document.documentElement.scrollHeight > innerHeight"


def open_setup(tablet, query=""):
    tablet.open(f"/new{query}").page.wait_for_selector("#setup[data-htmx-powered]")
    return tablet.page


def test_setup_is_one_short_screen_whatever_the_table(tablet, laptop):
    league = served_league(laptop, "Big club", swept(*names.LONG[:4]), swept(*"ABCDEFGH"))
    page = open_setup(tablet, f"?league={league}")
    boxes = page.locator(".seat input:visible")
    expect(boxes).to_have_count(3)
    for letter in "ABCDEFG":
        regular = page.locator(f".regular[value={letter}]")
        tablet.touch(regular)
        expect(regular).to_have_count(0)
    expect(boxes).to_have_count(8)
    tablet.says("With seven")
    for size in (UPRIGHT, TABLET):
        page.set_viewport_size(viewport(size))
        assert not page.evaluate(SCROLLS)
    tablet.fill("Player 8", "H").says("A full table")
    assert not page.evaluate(SCROLLS)
    assert page.evaluate(CONTROLS) <= 20 and page.evaluate(WORDS) <= 70


def test_the_form_follows_each_change_and_back_finds_it_as_it_was(tablet, laptop):
    page = open_setup(tablet)
    for box, name in enumerate(("Ann", "Bob", "Cai", "Dev", "Eve"), 1):
        page.get_by_label(f"Player {box}", exact=True).press_sequentially(name)
    tablet.fill("A chip is worth", "10c")
    page.get_by_role("radio", name="€").check()
    tablet.press("Make it 20 each").says("20 chips each, at 10c a chip")
    page.reload()
    tablet.says("20 chips each, at 10c a chip")
    tablet.touch(page.get_by_text("Change", exact=True))
    tablet.choose("Kind of game", "Michigan").says("1 on every horse")
    tablet.choose("Where the stake goes", "One horse").says("Your own game")
    expect(page.get_by_role("radio", name="Michigan")).not_to_be_checked()
    tablet.choose("Kind of game", "Spread stakes").says("4 or more")
    expect(page.get_by_role("radio", name="Spread", exact=True)).to_be_checked()
    tablet.choose("Horses", "King of hearts")
    expect(page.get_by_role("radio", name="Ace of clubs")).to_be_checked()
    tablet.fill("Starting chips", "45")
    page.keyboard.press("Enter")
    first = tablet.says("45 chips each").start().code

    page.go_back()
    tablet.says("45 chips each").says("Spread stakes").fill("Number of rounds", "3")
    tablet.press("Start game").says("already have a game").press("Replace it")
    page.wait_for_url("**/bank/*")
    setup = laptop.game_log(tablet.code).setup
    assert (setup.players[4], setup.rounds, setup.starting_chips) == ("Eve", 3, 45)
    assert (setup.horses, setup.staking, setup.per_card) == (("AC", "KH", "QD", "JS"), "spread", 0)
    assert tablet.code in tablet.open(f"/watch/{first}").page.content()


def test_a_suggestion_survives_typing_that_overtakes_its_reply(tablet, laptop):
    page = open_setup(tablet)
    for box, name in enumerate("ABCDE", 1):
        tablet.fill(f"Player {box}", name)
    tablet.says("With five")
    page.route("**/new/redraw", lambda route: None, times=1)
    tablet.press("Make it 20 each").fill("Player 6", "F").says("20 chips each")


def test_the_settings_sheet_has_the_same_horse_picker(tablet, laptop):
    code = laptop.new_game()
    page = tablet.board(code).menu("Settings").page
    tablet.touch(page.get_by_label("Four of a kind"))
    expect(page.get_by_role("radio", name="King of spades")).to_be_checked()
    tablet.choose("Horses", "Queen of hearts")
    expect(page.get_by_role("radio", name="Queen of spades")).to_be_checked()
    tablet.fill("Our house rules", "Aces are low").tap("Save")
    terms = laptop.game_log(code).table.terms
    assert (terms.horses, terms.house_rules) == (("QH", "QC", "QD", "QS"), "Aces are low")


def test_a_burst_of_typing_changes_the_address_once_since_safari_limits_that(tablet):
    box = tablet.open("/new").page.get_by_label("Player 1", exact=True)
    changes = box.evaluate(
        """(box) => new Promise((done) => {
            let count = 0;
            history.replaceState = () => setTimeout(() => done(count), 0, ++count);
            for (const letter of "Annabel") {
                box.value += letter;
                const typing = {bubbles: true, inputType: "insertText"};
                box.dispatchEvent(new InputEvent("input", typing));
            }
        })"""
    )
    assert changes == 1

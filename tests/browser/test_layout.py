from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support import names
from tests.support.card_game import CardGame
from tests.support.chromium import PHONE, SMALL_PHONE, TABLET, UPRIGHT

PLACES = """() => [...document.querySelectorAll(".grid button, #undo")]
    .map((button) => button.getBoundingClientRect())"""


def test_nothing_moves_between_taps(tablet, laptop):
    def places():
        return [tablet.resize(size).page.evaluate(PLACES) for size in (UPRIGHT, PHONE, TABLET)]

    first, second, *_, last = names.LONG
    code = laptop.new_game(*names.LONG)
    tablet.board(code)
    at_the_start = places()
    laptop.move(code, "bets", bets=[{"player": id, "horse": "KC"} for id in range(2, 8)])
    bets = [f"{first} bets on Ace of hearts", f"{last} sits out"]
    for name in [*bets, "Deal", f"{first} played Ace of hearts", f"{second} went out"]:
        tablet.tap(name)
        assert places() == at_the_start, name
    tablet.says("Round 2")


def test_notices_cover_no_button_and_waiting_taps_are_always_in_sight(tablet, laptop):
    tablet.board(laptop.new_game(*names.LONG))
    at_the_start = tablet.page.evaluate(PLACES)
    tablet.tap("Deal", "Undo").page.context.set_offline(True)
    tablet.press(f"{names.LONG[0]} sits out").says("1 tap waiting").says("Out of touch")
    tablet.says("nothing to undo").says("and 1 more")
    for size in (PHONE, UPRIGHT, TABLET):
        parts = "#live button, .pot, .link-notice, .message"
        assert tablet.resize(size).layout_faults(parts) == [], size
    for to in (0, 9999):
        tablet.resize(SMALL_PHONE).page.evaluate(f"scrollTo(0, {to})")
        expect(tablet.page.locator("#queue")).to_be_in_viewport(ratio=1)
    tablet.resize(TABLET)
    assert tablet.page.evaluate(PLACES) == at_the_start


def test_five_players_fit_a_phone_on_its_side(tablet, laptop):
    night = CardGame(*names.LONG[:5]).round(names.LONG[0])
    tablet.resize((844, 390)).board(laptop.host(night))
    for name in ("Same again", "Deal"):
        assert tablet.tap(name).layout_faults("#live button, .horses .pot, .strip") == []
        assert tablet.page.evaluate("document.documentElement.scrollHeight") == 390


def test_a_tall_sheet_says_so_until_its_end_and_a_refusal_scrolls_to_its_field(tablet, laptop):
    def colour_at_the_foot():
        return Image.open(BytesIO(tablet.page.screenshot())).getpixel((40, PHONE[1] - 12))

    night = CardGame(*names.LONG).round(names.LONG[0])
    tablet.resize(PHONE).board(laptop.host(night)).menu("Fix the chip counts")
    band = colour_at_the_foot()
    tablet.page.evaluate("sheet.scrollTo(0, 9999)")
    assert colour_at_the_foot() != band
    tablet.fill("Rounds finished without the app", "2").tap("Carry on from here")
    expect(tablet.page.locator("#dealer-problem")).to_be_in_viewport()


def test_a_narrow_phone_shows_what_its_list_is_ranked_by_and_cuts_no_words(tablet, laptop):
    night = CardGame(*names.LONG).move("top_up", names.LONG[1], chips=10)
    code = laptop.host(night.bets(**dict.fromkeys(names.LONG, "QD")).deal())
    tablet.board(code).let_phones_bet().resize(SMALL_PHONE).watch(code, "?me=2")
    laptop.move(code, "went_out", player=1)
    expect(tablet.page.locator("#row-2 .net")).to_be_visible()
    tablet.says("and 7 others")
    for part in (".moment", ".status"):
        assert tablet.page.locator(part).evaluate("(it) => it.scrollHeight <= it.clientHeight")

from tests.support import names
from tests.support.chromium import PHONE, TABLET, UPRIGHT
from tests.support.evening import Evening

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


def test_notices_take_the_place_of_the_news_and_cover_nothing(tablet, laptop):
    tablet.board(laptop.new_game(*names.LONG))
    at_the_start = tablet.page.evaluate(PLACES)
    tablet.tap("Deal", "Undo").page.context.set_offline(True)
    tablet.press(f"{names.LONG[0]} sits out").says("1 tap waiting").says("Out of touch")
    tablet.says("nothing to undo").says("and 1 more")
    for size in (PHONE, UPRIGHT, TABLET):
        parts = "#live button, .pot, .link-notice, .message"
        assert tablet.resize(size).layout_faults(parts) == [], size
    assert tablet.page.evaluate(PLACES) == at_the_start


def test_five_players_fit_a_phone_on_its_side(tablet, laptop):
    night = Evening(*names.LONG[:5]).round(names.LONG[0])
    tablet.resize((844, 390)).board(laptop.host(night))
    for name in ("Same again", "Deal"):
        assert tablet.tap(name).layout_faults("#live button, .horses .pot, .strip") == []
        assert tablet.page.evaluate("document.documentElement.scrollHeight") == 390

from tests.support import names
from tests.support.chromium import PHONE, TABLET, UPRIGHT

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

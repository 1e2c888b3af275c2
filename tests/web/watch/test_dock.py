"""What a phone's dock says, and what the board says about the phones."""

import json
import re
from html import unescape

import pytest

from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, text_of


def with_phones(banker, night):
    code = banker.host(night)
    banker.send(code, "/phones/bets", open="yes")
    return code


def page(phone, code, me):
    return text_of(phone.get(f"/watch/{code}?me={me}"))


def send(phone, code, me, **action):
    """Open the phone's page as this player, and post a tap to that page's own form."""
    form = re.search(r'id="taps"[^>]* action="(.*?)"', phone.get(f"/watch/{code}?me={me}").text)
    fields = {"tap_action": json.dumps({"player": me, **action}), **phone.looking_at(code)}
    return phone.post(unescape(form[1]), **fields)


def board(banker, code):
    return text_of(banker.get(f"/bank/{code}"))


@pytest.mark.parametrize(
    ("night", "words"),
    [
        (CardGame(), "Tap a horse to bet."),
        (CardGame(staking="every_horse"), "Are you in?"),
        (CardGame().bets(Bob="QD"), "Your bet is in: Q♦"),
        (CardGame(starting_chips=1).bets(Bob="QD"), "Ante only"),
        (CardGame(staking="spread", stake=3).bets(Bob={"QD": 1}), "2 more to place"),
        (CardGame(staking="spread", stake=3), "3 to place"),
        (CardGame().move("sit_out", "Bob"), "You are sitting this round out."),
        (CardGame().bets(Ann="AH", Bob="AH", Cai="AH").deal(), "You are in this round."),
        (CardGame().move("pay", "Bob", to=1, chips=10), "You have no chips."),
        (
            CardGame().move("pay", "Bob", to=1, chips=10).bets(Ann="AH", Cai="AH").deal(),
            "You have no chips.",
        ),
    ],
)
def test_the_dock_tells_the_truth(banker, player, night, words):
    shown = page(player, with_phones(banker, night), 2)
    assert words in shown
    assert ("Your bet is in" in shown) == ("Your bet is in" in words)


def test_the_qr_codes_caption_says_whether_phones_can_bet(banker, night):
    assert "Scan for your chips" in board(banker, banker.host(night))
    assert "Scan to bet" in board(banker, with_phones(banker, night))


def test_clear_starts_a_spread_bet_again_and_the_board_waits(banker, player):
    night = CardGame(staking="spread").bets(Ann={"AH": 1}, Cai={"AH": 1})
    code = with_phones(banker, night)
    assert "Clear" not in page(player, code, 2)
    send(player, code, 2, type="add_chip", horse="QD")
    assert "Clear" in page(player, code, 2) and "Ready to deal" in board(banker, code)
    assert 'aria-label="Clear Bob’s bet"' in banker.get(f"/bank/{code}").text

    send(player, code, 2, type="clear_bet")
    assert "Tap a horse to bet" in page(player, code, 2)
    assert "Waiting for Bob" in board(banker, code)


def test_a_bet_that_undo_took_is_told_on_the_phone_and_the_board(banker, player, night):
    code = with_phones(banker, night.round("Ann"))
    send(player, code, 2, type="bet", horse="KC")
    banker.tap(code, {"type": "undo"})
    assert "Undo took your bet back in round 2" in page(player, code, 2)
    banker.tap(code, {"type": "went_out", "player": 3})
    assert "Bet again" in page(player, code, 2) and "Bob must bet again" in board(banker, code)


def test_a_freed_seat_is_told_on_the_board_and_on_that_phone_alone(app, banker, player, night):
    code = with_phones(banker, night)
    send(player, code, 2, type="bet", horse="KC")
    banker.send(code, "/players/2/free")
    assert "No phone holds Bob’s seat now" in board(banker, code)
    assert "no longer holds Bob’s seat" in page(player, code, 2)
    assert "no longer holds" not in page(Visitor(app), code, 2)


def test_two_phones_that_take_their_seats_together_are_told_in_the_plural(app, banker, night):
    code = with_phones(banker, night.bets(Ann="AH", Bob="AH"))
    for me in (1, 2):
        send(Visitor(app), code, me, type="bet", horse="AH")
    assert "Ann and Bob are betting from phones" in board(banker, code)


def test_a_phone_is_told_why_its_dock_has_gone(banker, player, night):
    code = with_phones(banker, night)
    send(player, code, 2, type="bet", horse="KC")
    on = page(player, code, 2), board(banker, code)
    banker.send(code, "/phones/bets", open="no")
    off = page(player, code, 2), board(banker, code)
    assert ["Tell the banker your bet" in phone for phone, _ in (on, off)] == [False, True]
    assert ["Bob is betting from a phone" in news for _, news in (on, off)] == [True, False]


def test_a_spread_bet_stays_with_its_browser_through_a_reload(app, banker):
    code, other = banker.host(CardGame(staking="spread", stake=4)), Visitor(app).sign_in()
    chip = {"type": "add_chip", "player": 1, "horse": "QD"}
    for browser in (banker, other, banker):
        browser.get(f"/bank/{code}")
        reply = browser.tap(code, chip)
        assert ("begun on another screen" in reply.text) == (browser is other)
    assert banker.state(code)["horses"]["QD"] == 2

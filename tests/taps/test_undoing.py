"""The board's Undo, when players are betting from their phones."""

import pytest

from companion.rules.hand import form
from companion.taps import undoing
from companion.wording import commentary
from tests.support.evening import Evening
from tests.support.tapper import Tapper


@pytest.fixture
def banker(night):
    return Tapper(night, "banker")


def phone_bets(night, name, horse):
    phone = Tapper(night, name, seat=night.id(name))
    assert phone.tap("bet", name, horse=horse) is None
    return phone


def test_undo_takes_the_bankers_move_and_leaves_the_phones_bets(night, banker):
    banker.tap("bet", "Ann", horse="AH")
    bobs = phone_bets(night, "Bob", "QD")
    phone_bets(night, "Cai", "KC")
    assert banker.tap("undo") is None
    assert night.horses == {"AH": 0, "KC": 1, "QD": 1, "JS": 0}
    assert str(commentary.latest(night.log)) == "Undone: Ann bets on the Ace of hearts."
    assert "nothing to undo" in banker.tap("undo") and "nothing to redo" in banker.tap("redo")
    assert bobs.tap("bet", "Bob", horse="JS") is None


def test_bets_for_the_next_round_go_when_the_last_is_reopened_and_both_are_told(night):
    phone_bets(night.round("Ann"), "Bob", "QD")
    assert Tapper(night, "banker").tap("undo") is None
    assert (night.table.hand, undoing.to_redo(night.log)) == ((1, "playing"), None)
    assert str(commentary.latest(night.log)).endswith("Bets from phones went with it: Bob.")
    assert str(commentary.latest(night.log, me=2)).endswith("Your latest bet went with it.")


def test_a_bet_that_the_undone_move_made_possible_goes_and_the_others_stay(night):
    night.move("pay", "Bob", to=1, chips=10).move("top_up", "Bob", chips=5)
    for name in ("Bob", "Ann"):
        phone_bets(night, name, "QD")
    Tapper(night, "banker").tap("undo")
    assert list(night.table.bets) == [1]
    assert str(commentary.latest(night.log)).endswith("went with it: Bob.")


def test_same_again_never_overrides_a_phone(night):
    banker = Tapper(night.round("Ann", backing="AH", AH="Bob"), "banker")
    phone_bets(night, "Bob", "JS")
    assert (banker.tap("same_again"), night.horses["AH"], night.horses["JS"]) == (None, 2, 1)


def test_a_horses_form(night):
    night.round("Ann", QD="Bob", AH="Cai").round("Ann", AH="Cai")
    assert [form(night.table, horse) for horse in ("AH", "QD", "JS")] == [1, 2, None]


def test_a_phones_chip_stays_without_the_bankers_chip_that_was_under_it():
    night = Evening(staking="spread", stake=2)
    banker = Tapper(night, "banker")
    banker.tap("add_chip", "Ann", horse="QD")
    phone = Tapper(night, "Ann", seat=1)
    assert [phone.tap("add_chip", "Ann", horse=horse) for horse in ("KC", "QD")] == [None, None]
    assert banker.tap("undo") is None
    assert night.horses == {"AH": 0, "KC": 1, "QD": 1, "JS": 0}


def test_payments_made_at_one_tap_are_undone_and_redone_at_one_tap(night, banker):
    banker.tap("payments", payments=[{"player": n, "to": 2, "chips": n} for n in (1, 3)])
    banker.tap("undo")
    assert night.chips == {"Ann": 10, "Bob": 10, "Cai": 10}
    assert str(commentary.latest(night.log)) == "Undone: Ann pays 1 to Bob. Cai pays 3 to Bob."
    banker.tap("redo")
    assert night.chips == {"Ann": 9, "Bob": 14, "Cai": 7}

"""The verdict on a tap. Each test is a way in which Wi-Fi or a second screen can mislead."""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import moves
from companion.rules.log import GameLog
from companion.taps.actions import parse_action
from companion.taps.judge import judge
from companion.taps.tap import Answered, Tap, remember
from companion.wording.answers import answer
from tests.support.evening import Evening
from tests.support.strategies import DICE, any_move
from tests.support.tapper import Tapper, game_of


@pytest.fixture
def a(night):
    return Tapper(night, "a")


@pytest.fixture
def b(night):
    return Tapper(night, "b")


@pytest.fixture
def dealt(night):
    return night.bets(Ann="AH", Bob="AH", Cai="AH").deal()


def test_a_screens_own_taps_never_overtake_its_next(night, a):
    assert [a.tap("bet", "Ann", horse=horse) for horse in ("QD", "KC", "QD")] == [None] * 3
    assert night.horses["QD"] == 1
    assert [a.tap("undo", queued=True), a.tap("undo", queued=True)] == [None, None]
    assert (night.horses["QD"], night.log.version) == (1, 5)


def test_a_fact_from_two_screens_counts_once_and_says_so(dealt, a, b):
    a.tap("horse", "Bob", horse="AH")
    assert b.tap("horse", "Bob", horse="AH") == (
        "Already entered on another screen: Bob played Ace of hearts."
    )
    a.tap("undo")
    assert (b.tap("horse", "Bob", horse="AH"), dealt.chips["Bob"]) == (None, 11)


def test_the_same_fact_in_another_round_is_not_a_repeat(dealt, a, b):
    dealt.went_out("Ann").bets(Ann="AH", Bob="AH", Cai="AH").deal().horse("Bob", "AH")
    assert b.tap("horse", "Bob", horse="AH") == (
        "Round 1 is over, so ‘Bob played Ace of hearts’ was not recorded."
    )


def test_a_bet_that_another_screen_has_changed_is_refused_by_name(night, a, b):
    for horse in ("QD", "KC"):
        a.tap("bet", "Ann", horse=horse)
    assert "Ann changes bet from the Queen" in b.tap("bet", "Ann", horse="QD")
    assert b.tap("bet", "Bob", horse="QD") is None
    assert b.look().tap("bet", "Ann", horse="QD") is None


def test_a_tap_for_a_newcomer_who_was_undone_does_not_land_on_the_next(night):
    behind = Tapper(night.move("join", name="Dan"), "behind")
    night.move("undo").move("join", name="Eve")
    assert "Eve joins" in behind.tap("top_up", player=4, chips=10)
    assert "Eve joins" in behind.tap("pay", "Ann", to=4, chips=1)
    assert (behind.tap("bet", "Ann", horse="QD"), night.chips["Eve"]) == (None, 10)


def test_same_again_says_when_there_is_nothing_to_repeat(night, a):
    assert "no bet from last round" in a.tap("same_again")
    night.round("Ann")
    assert [a.look().tap("same_again") for _ in range(2)] == [None, None]


def test_an_old_menu_does_not_reopen_a_game_that_has_been_ended(night, a, b):
    a.tap("end")
    assert "The banker ends the game" in b.tap("change", rounds=1)
    assert night.table.phase == "finished"


@pytest.mark.parametrize("kind", ["undo", "redo"])
def test_any_move_from_elsewhere_overtakes_undo_and_redo(dealt, b, kind):
    dealt.horse("Bob", "AH")
    assert "got in first. Bob takes 3" in b.tap(kind)


def test_undo_after_a_slip_that_never_counted_undoes_nothing(dealt, a):
    a.tap("horse", "Bob", horse="AH")
    assert "Bob has already played" in a.tap("horse", "Cai", horse="AH")
    assert "Nothing was undone" in a.tap("undo", queued=True)
    assert dealt.chips["Bob"] == 11


def test_a_screen_that_is_ahead_of_a_restored_game_is_refused(night):
    before = night.log
    ahead = Tapper(night.bets(Ann="AH"), "a")
    night.log = before
    assert "older copy" in ahead.tap("bet", "Bob", horse="AH")


def test_a_payment_belongs_to_no_hand(dealt, b):
    dealt.went_out("Ann")
    assert (b.tap("pay", "Bob", to=3, chips=1), dealt.chips["Cai"]) == (None, 9)


def test_chips_from_two_screens_add_up_until_there_are_none_left():
    night = Evening(staking="spread", starting_chips=4)
    a, b = Tapper(night, "a"), Tapper(night, "b")
    assert [screen.tap("add_chip", "Ann", horse="QD") for screen in (a, b, a)] == [None] * 3
    assert "no more chips" in b.tap("add_chip", "Ann", horse="AH")
    a.look().tap("sit_out", "Ann")
    assert "got in first" in b.tap("add_chip", "Ann", horse="AH")


def test_a_count_elsewhere_overtakes_even_a_payment(dealt, b):
    dealt.count(Ann=9, Bob=7)
    assert "The chips are counted up" in b.tap("pay", "Bob", to=1, chips=1)


@dataclass
class Device:
    name: str
    shown: GameLog
    waiting: list = field(default_factory=list)
    made: int = 0
    last: Answered | None = None


@settings(max_examples=200)
@given(st.data(), st.booleans())
def test_delayed_repeated_and_lost_taps_each_count_once_or_are_refused_in_words(data, per_card):
    night = Evening(starting_chips=40, per_card=int(per_card)).log
    devices = [Device("a", night), Device("b", night)]
    in_the_air, heard = [], {}

    def deliver(device, tap):
        nonlocal night
        before = night
        game, verdict = judge(game_of(night), tap, device.last)
        night, device.last = game.log, remember(device.last, tap, verdict)
        if night is not before and isinstance(tap.action, moves.Horse | moves.WentOut | moves.Deal):
            assert before.table.hand == tap.hand
        if not answer(night, tap, verdict) and tap.origin not in {e.by for e in night.entries()}:
            # Silence with nothing recorded is only for an old copy, or a choice that stands.
            assert tap.origin in heard or tap.action.type in ("bet", "sit_out")
        return answer(night, tap, verdict)

    def hear(device):
        tap = device.waiting[0]
        heard[tap.origin], device.shown = deliver(device, tap), night
        device.waiting.pop(0)

    events = ["tap", "tap", "answer", "answer", "lose the reply", "delay", "arrive", "push"]
    for device, event in data.draw(
        st.lists(st.tuples(st.sampled_from(devices), st.sampled_from(events)), min_size=30)
    ):
        if event == "tap":
            device.made += 1
            table = device.shown.table
            action = parse_action(any_move(data.draw(DICE), table))
            seen, queued = device.shown.version, bool(device.waiting)
            device.waiting.append(Tap(device.name, device.made, table.hand, seen, action, queued))
        elif event == "push":
            device.shown = night
        elif event == "arrive" and in_the_air:
            deliver(*in_the_air.pop(data.draw(st.integers(0, len(in_the_air) - 1))))
        elif event == "delay" and device.waiting:
            in_the_air.append((device, device.waiting[0]))
        elif event == "lose the reply" and device.waiting:
            deliver(device, device.waiting[0])
        elif device.waiting:
            hear(device)
    for device in devices:
        while device.waiting:
            hear(device)
    for late in in_the_air:
        deliver(*late)

    counted = Counter(entry.by for entry in night.entries())
    assert set(counted.values()) <= {1}
    assert not [by for by, words in heard.items() if words and by in counted]
    for device in devices:
        order = [by.number for by in counted if by.screen == device.name]
        assert order == sorted(order, reverse=True)

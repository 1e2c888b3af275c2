"""What a sheet says beforehand about everything else that its action would change."""

from companion.taps.actions import parse_action
from companion.wording import consequences
from tests.support.card_game import CardGame
from tests.support.tapper import game_of


def told(night, kind, **fields):
    return consequences.of(game_of(night.log), parse_action({"type": kind, **fields}))


def test_an_action_with_no_side_effects_or_that_is_refused_says_nothing(night):
    assert told(night, "pay", player=1, to=2, chips=1) == []
    assert told(night, "pay", player=1, to=2, chips=99) == []


def test_a_missed_horse_for_someone_who_has_left_changes_their_debt():
    night = CardGame("Ann", "Bob", "Cai", "Dev", chip_value=10).round("Ann").move("leave", "Dev")
    assert told(night, "missed_horse", round=1, player=4, horse="QD") == [
        "Dev has left and owes 20p for this game, but then is owed 20p."
    ]


def test_a_missed_horse_takes_chips_from_whoever_has_won_it_face_up():
    night = CardGame(rounds=1).round("Ann").horse("Cai", "QD")
    assert told(night, "missed_horse", round=1, player=2, horse="QD") == [
        "Others’ chips change too: Cai down 3.",
        "Ann and Bob would come first.",
    ]


def test_paying_a_last_chip_says_who_would_be_out_and_that_the_game_would_end():
    night = CardGame(format="elimination").move("leave", "Cai")
    assert told(night, "pay", player=2, to=1, chips=10) == [
        "Bob would be out of the game.",
        "That ends the game.",
    ]


def test_new_horses_say_where_the_pots_go(night):
    assert told(night.round("Ann"), "change", horses=["AH", "KC", "QS", "JD"]) == [
        "The Queen of spades would take over 3 chips from the Queen of diamonds."
    ]


def test_another_staking_says_that_it_hands_the_bets_back(night):
    assert told(night.bets(Ann="AH"), "change", staking="spread") == [
        "This round’s bets would be handed back to Ann."
    ]


def test_changes_after_the_end_say_what_becomes_of_the_result():
    night = CardGame(rounds=1, chip_value=10).round("Ann", QD="Ann")
    assert told(night, "change", rounds=2)[0] == "That reopens the game."
    assert told(night, "pay", player=1, to="AH", chips=1) == [
        "There would be chips on a horse again. The game would not count, in its evening or "
        "its league, until you tap who gets them in a face-up deal, or leave them unclaimed.",
    ]


def test_a_correction_to_a_game_for_money_says_whose_money_would_change():
    night = CardGame(rounds=1, chip_value=10).round("Ann", QD="Ann")
    said = told(night, "correct", round=1, winner=2, horses={"QD": 1})
    assert said[-1] == "This game’s money would be: Ann +10p, Bob +10p."

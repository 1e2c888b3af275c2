from companion.wording.coaching import coaching
from tests.support.evening import Evening


def dealt(night):
    return night.bets(Ann="AH", Bob="AH", Cai="AH").deal()


def said(night):
    return " ".join(map(str, coaching(night.table)))


def test_the_first_round_counts_the_hands_of_those_who_are_in():
    night = dealt(Evening("Ann", "Dev", "Bob", "Cai").move("sit_out", "Dev"))
    assert said(night) == (
        "Ann: deal the whole pack into 4 hands, one a dummy that nobody sees. "
        "Bob plays first: pick a suit, and play your lowest card in it. "
        "Whoever has the next card up plays it. "
        "After an ace, or if nobody has it, the last to play starts again. "
        "Play a horse to win its chips, and all your cards to win the round."
    )


def test_after_three_rounds_it_only_names_the_dealer_and_who_plays_first():
    night = Evening(starting_chips=20).round("Ann").round("Bob")
    assert "deal the whole pack" in said(dealt(night))
    assert said(dealt(night.went_out("Cai"))) == "Ann deals. Bob plays first."


def test_house_rules_stand_in_for_how_to_lead():
    night = dealt(Evening(house_rules="Start from the two of diamonds."))
    assert said(night).endswith("Bob plays first. House rules: Start from the two of diamonds.")


def test_there_is_nothing_to_say_before_the_deal_or_once_a_horse_is_played(night):
    assert said(night) == said(dealt(night).horse("Bob", "AH")) == ""

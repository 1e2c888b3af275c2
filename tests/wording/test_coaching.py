from companion.wording.coaching import coaching, reminder
from tests.support.evening import Evening
from tests.support.visitor import text_of


def dealt(night):
    return night.bets(Ann="AH", Bob="AH", Cai="AH").deal()


def said(night):
    return " ".join(map(str, coaching(night.table)))


def test_the_first_round_counts_the_hands_of_those_who_are_in():
    night = dealt(Evening("Ann", "Dev", "Bob", "Cai").move("sit_out", "Dev"))
    assert said(night) == (
        "Ann: deal the whole pack into 4 hands, one a dummy that nobody sees. "
        "Bob plays first: pick a suit, and play your lowest card in it. "
        "Aces are high. Whoever has that suit’s next card plays it. "
        "If nobody has the next card, the last to play picks a suit. "
        "Play a horse to win its chips. Empty your hand to win the round."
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


def test_the_reminder_is_for_the_first_hands_of_a_game_with_the_usual_rules():
    night = Evening(starting_chips=20).round("Ann").round("Bob")
    assert not reminder(night.table)
    assert reminder(dealt(night).table)
    assert not reminder(dealt(night.went_out("Cai")).table)
    assert not reminder(dealt(Evening(house_rules="Aces are low.")).table)


def test_in_mid_hand_each_screen_says_how_to_go_on_and_never_to_start_again(banker, night):
    code = banker.host(dealt(night))
    starting = ("deal the whole pack", "plays first")
    assert all(words in text_of(banker.get(f"/bank/{code}")) for words in starting)
    horse = {"type": "horse", "player": 2, "horse": "AH"}
    for move, told in ((horse, "Bob takes 3"), ({"type": "undo"}, "Undone")):
        banker.api(f"/{code}/moves", move)
        for path in (f"/bank/{code}", f"/watch/{code}", f"/watch/{code}/race"):
            page = text_of(banker.get(path))
            assert told in page and "If nobody has the next card" in page
            assert not any(words in page for words in starting)

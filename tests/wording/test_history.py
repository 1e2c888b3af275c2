import re
from dataclasses import replace

from hypothesis import given

from companion.wording import commentary
from companion.wording.history import History
from tests.support.card_game import CardGame
from tests.support.strategies import nights


def told(night, number):
    chapter = History(night.log).chapter(number)
    return [(item.mark, str(item.line).split(".")[0]) for item in chapter.items]


def test_undone_and_corrected_entries_stay_and_later_rounds_are_settled_again(night):
    night.round("Ann").move("undo").went_out("Bob").round("Ann", QD="Ann")
    night.correct(1, "Cai", QD="Bob")
    assert told(night, 1) == [
        ("", "The banker corrects this round"),
        ("correction", "Cai goes out and takes 3 from the centre"),
        ("correction", "Bob takes 3 from the Queen of diamonds"),
        ("corrected", "Bob goes out and takes 3 from the centre"),
        ("undone", "Ann goes out and takes 3 from the centre"),
        ("", "Ann deals round 1"),
    ]
    assert ("settled again", "Ann takes 3 from the Queen of diamonds") in told(night, 2)
    assert [mark for mark, _ in told(night.move("undo"), 1)] == [*["undone"] * 3, "", "undone", ""]


def test_the_deal_and_the_cards_left_list_who_paid_what():
    night = CardGame(per_card=1).bets(Ann="AH", Bob="KC", Cai="KC").deal()
    out, deal = History(night.went_out("Ann", Bob=2, Cai=1).log).chapter(1).items
    assert out.details[0] == "Bob: 2 to Ann for the cards left"
    assert deal.details[1] == "Bob: 1 in the centre, 1 on K♣\ufe0e"


def test_history_comes_in_pages_newest_first(banker):
    night = CardGame(rounds=23, starting_chips=99)
    for _ in range(23):
        night.round("Ann")
    history = f"/watch/{banker.host(night)}/history"
    for page, rounds in ((1, range(23, 13, -1)), (99, (3, 2, 1))):
        shown = re.findall(r"<h2>Round (\d+)", banker.get(f"{history}?page={page}").text)
        assert shown == [*map(str, rounds)]


@given(nights())
def test_every_step_that_moved_a_chip_is_in_the_history(states):
    night = states[-1]
    history = History(night)
    items = [item for number in history.round_numbers for item in history.chapter(number).items]
    shown = [item.line for item in items if item.in_force]
    for step in night.steps():
        if step.transfers and step.move.type != "join":
            today = {
                it: getattr(step, it).with_names_from(night.table) for it in ("before", "after")
            }
            shown.remove(commentary.tell(replace(step, **today)))
    assert not [line for line in shown if " takes " in line.lead]


def test_the_commentary_says_what_stays_who_is_broke_and_that_a_bet_changed():
    night = CardGame(starting_chips=2).bets(Ann="AH", Bob="KC", Cai="AH").bets(Cai="KC")
    assert str(commentary.latest(night.log)) == (
        "Cai changes bet from the Ace of hearts to the King of clubs."
    )
    assert str(commentary.latest(night.deal().went_out("Ann").log)) == (
        "Ann goes out and takes 3 from the centre. "
        "1 stays on the Ace of hearts and 2 on the King of clubs. Bob and Cai are broke."
    )


def test_a_count_lists_what_was_borrowed_and_who_was_absent(night):
    night.move("top_up", "Ann", chips=10)
    night.count(1, bought={"Ann": 10, "Bob": 20}, absent=["Cai"])
    assert History(night.log).chapter(1).items[0].details == [
        "Ann has borrowed 0, not 10",
        "Bob has borrowed 10, not 0",
        "Cai did not play",
    ]


def test_a_sit_out_is_listed_only_if_it_stood_at_the_deal(night):
    night.move("sit_out", "Ann").move("sit_out", "Bob").bets(Ann="AH").round("Ann")
    assert [line for _, line in told(night, 1)][1:] == [
        "Ann deals round 1",
        "Bob sits this round out",
    ]


def test_what_was_undone_after_the_last_round_makes_no_round_of_its_own():
    night = CardGame(starting_chips=99)
    for _ in range(10):
        night.round("Ann")
    night.horse("Bob", "QD").move("undo").move("undo")
    assert History(night.log).round_numbers == [*range(10, 0, -1)]
    assert told(night, 10)[0][0] == "undone"


def test_a_round_that_is_corrected_after_a_rename_is_told_in_todays_names(night):
    night.round("Ann").move("rename", "Bob", name="Rob").correct(1, "Rob")
    assert ("correction", "Rob goes out and takes 3 from the centre") in told(night, 1)
    assert told(night, 2) == [("", "Bob is now called Rob")]

import pytest

from companion.rules import offers
from companion.rules.errors import Illegal
from tests.support.evening import Evening


def test_a_newcomer_takes_the_seat_asked_for_with_a_fresh_stack(night):
    night.round("Ann").move("join", name="Dev", after=1)
    assert [(p.id, p.name) for p in night.table.players][:3] == [(1, "Ann"), (4, "Dev"), (2, "Bob")]
    assert (night.chips["Dev"], night.dealer) == (10, "Dev")
    with pytest.raises(Illegal, match="already a player called Dev"):
        night.move("join", name="DEV")


def test_the_table_seats_eight_and_a_game_holds_sixteen():
    night = Evening(*"ABCDEFGH")
    with pytest.raises(Illegal, match="full"):
        night.move("join", name="I")
    for leaver, newcomer in zip("ABCDEFGH", "IJKLMNOP", strict=True):
        night.move("leave", leaver).move("join", name=newcomer)
    with pytest.raises(Illegal, match="full"):
        night.move("come_back", "A")
    with pytest.raises(Illegal, match="16 players"):
        night.move("leave", "P").move("join", name="Q")


def test_a_leaver_takes_back_their_bet_and_returns_with_their_chips(night):
    night.round("Cai").bets(Cai="AH").move("leave", "Cai")
    assert (night.chips["Cai"], night.status["Cai"], night.places["Cai"]) == (11, "gone", 1)
    night.round("Ann").move("come_back", "Cai")
    assert (night.chips["Cai"], night.status["Cai"]) == (11, "in")


def test_a_top_up_counts_against_the_net():
    night = Evening(starting_chips=2).round("Ann")
    assert offers.too_few_to_play(night.table)
    night.move("top_up", "Bob", chips=20)
    assert not offers.too_few_to_play(night.table)
    assert night.places == {"Ann": 1, "Bob": 2, "Cai": 2}


def test_a_payment_cannot_touch_the_chips_already_bet(night):
    night.bets(Ann="AH")
    with pytest.raises(Illegal, match="only 8"):
        night.move("pay", "Ann", to=2, chips=9)
    night.move("pay", "Ann", to="centre", chips=3).move("pay", "Ann", to="JS", chips=5)
    assert (night.chips["Ann"], night.centre, night.horses["JS"]) == (0, 4, 5)
    assert night.status["Ann"] == "in"


def test_paying_everything_drops_a_sit_out(night):
    night.move("sit_out", "Ann").move("pay", "Ann", to=2, chips=10)
    night.move("pay", "Bob", to=1, chips=1).bets(Bob="AH", Cai="AH")
    with pytest.raises(Illegal, match="Ann"):
        night.deal()


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("top_up", {"player": 1, "chips": 5}),
        ("join", {"name": "Eve"}),
        ("come_back", {"player": 4}),
    ],
)
def test_there_is_no_way_back_into_an_elimination_game(kind, fields):
    night = Evening("Ann", "Bob", "Cai", "Dev", format="elimination").round("Ann")
    night.move("leave", "Dev")
    with pytest.raises(Illegal, match="elimination"):
        night.move(kind, **fields)

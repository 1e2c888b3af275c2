import pytest

from companion.rules import offers, settle
from companion.rules.errors import Illegal
from companion.rules.standings import winners
from tests.support.card_game import CardGame


def test_a_newcomer_takes_the_seat_asked_for_with_a_fresh_stack(night):
    night.round("Ann").move("join", name="Dev", after=1)
    assert [(p.id, p.name) for p in night.table.players][:3] == [(1, "Ann"), (4, "Dev"), (2, "Bob")]
    assert (night.chips["Dev"], night.dealer) == (10, "Dev")
    with pytest.raises(Illegal, match="already a player called Dev"):
        night.move("join", name="Dev")


def test_the_table_seats_eight_and_a_game_holds_sixteen():
    night = CardGame(*"ABCDEFGH")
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
    night = CardGame(starting_chips=2).round("Ann")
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
    night = CardGame("Ann", "Bob", "Cai", "Dev", format="elimination").round("Ann")
    night.move("leave", "Dev")
    with pytest.raises(Illegal, match="elimination"):
        night.move(kind, **fields)


def test_a_top_up_can_be_handed_back_but_no_more(night):
    with pytest.raises(Illegal, match="no loan"):
        night.move("hand_back", "Bob", chips=1)
    night.move("top_up", "Bob", chips=5).round("Ann")
    with pytest.raises(Illegal, match="borrowed only 5"):
        night.move("hand_back", "Bob", chips=6)
    night.move("hand_back", "Bob", chips=5)
    assert (night.chips["Bob"], night.table.player(2).bought) == (8, 10)


def test_chips_that_are_bet_cannot_be_handed_back():
    night = CardGame(starting_chips=1).move("top_up", "Bob", chips=2).bets(Bob="AH")
    with pytest.raises(Illegal, match="only 1 to hand back"):
        night.move("hand_back", "Bob", chips=2)


def no_show(**setup):
    """Gus is seated but never comes, and the others leave nine chips on the Queen."""
    night = CardGame("Ann", "Bob", "Cai", "Gus", **setup)
    for winner in ("Ann", "Bob", "Cai"):
        night.move("sit_out", "Gus").round(winner)
    return night


def test_someone_who_never_played_comes_last_and_shares_no_money():
    night = no_show(chip_value=10)
    assert night.move("end").places == {"Ann": 1, "Bob": 1, "Cai": 1, "Gus": 4}
    assert settle.owed(night.table) == {1: 0, 2: 0, 3: 0, 4: 0}


@pytest.mark.parametrize(("counted", "place"), [({}, 4), ({"Gus": 11, "Ann": 6}, 1)])
def test_a_count_makes_a_player_of_someone_sitting_out_only_if_their_chips_moved(counted, place):
    assert no_show().count(2, **counted).move("end").places["Gus"] == place


def test_a_game_that_never_got_going_has_no_winner(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("abandon").move("end")
    assert winners(night.table) == []

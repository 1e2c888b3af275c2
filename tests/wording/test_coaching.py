from companion.wording.coaching import Coaching, coaching
from tests.support.card_game import CardGame
from tests.support.visitor import text_of


def dealt(night):
    return night.bets(Ann="AH", Bob="AH", Cai="AH").deal()


def test_the_steps_name_the_dealer_and_the_first_player_and_count_those_who_are_in():
    night = dealt(CardGame("Ann", "Dev", "Bob", "Cai").move("sit_out", "Dev"))
    deal, run, winning = map(str, coaching(night.table).steps)
    assert deal.startswith("Ann: deal the whole pack into 4 hands")
    assert run.startswith("Bob: play your lowest in any suit")
    assert winning.startswith("Win chips")


def test_while_bets_are_made_it_says_what_a_bet_is(night):
    steps, note = coaching(night.table)
    assert not steps and str(note).startswith("A bet is a prize for whoever plays that card")


def test_it_stops_after_three_rounds():
    night = CardGame(starting_chips=20).round("Ann").round("Bob")
    assert len(coaching(dealt(night).table).steps) == 3
    assert coaching(night.went_out("Cai").table) == coaching(dealt(night).table) == Coaching()


def test_house_rules_are_given_as_well_as_the_steps():
    steps, note = coaching(dealt(CardGame(house_rules="Aces are low.")).table)
    assert len(steps) == 3 and str(note) == "House rules: Aces are low."


def test_the_steps_stay_beside_the_news_all_through_the_hand(banker, night):
    code = banker.host(dealt(night).horse("Bob", "AH"))
    for path in (f"/bank/{code}", f"/watch/{code}"):
        page = text_of(banker.get(path))
        assert "Bob takes 3" in page and "Bob: play your lowest in any suit" in page


def test_an_evenings_second_game_has_the_house_rules_and_no_steps(banker):
    first = banker.host(CardGame(rounds=1).round("Ann", QD="Bob"))
    second = banker.host(dealt(CardGame(house_rules="Aces are low.")), after=first)
    alone = banker.host(dealt(CardGame(house_rules="Aces are low.")))
    pages = [text_of(banker.get(f"/bank/{code}")) for code in (alone, second)]
    assert ["deal the whole pack" in page for page in pages] == [True, False]
    assert all("House rules: Aces are low." in page for page in pages)

"""The race and the prize-giving, as the pages put them."""

import re

from tests.support.evening import Evening
from tests.support.visitor import text_of


def race_of(banker, player, evening):
    return player.get(f"/watch/{banker.host(evening)}/race")


def test_the_race_has_a_lane_each_in_seat_order_and_says_what_just_happened(banker, player):
    evening = Evening().bets(Ann="AH", Bob="QD", Cai="QD").deal().horse("Cai", "QD")
    page = text_of(race_of(banker, player, evening))
    assert re.search(r"Round 1 of 10 Cards in play .* Ann .*8 chips Bob .*Cai 10 chips \+2", page)
    assert re.search(r"Ace of hearts 1 Ann .*Queen of diamonds 0 ?, played Bob Cai", page)
    assert "Centre 3 Cai takes 2 from the Queen of diamonds." in page


def test_the_race_teaches_the_first_rounds(banker, player):
    evening = Evening().bets(Ann="AH", Bob="QD", Cai="QD").deal()
    assert "Ann: deal the whole pack into 4 hands" in text_of(race_of(banker, player, evening))


def test_after_a_top_up_the_race_says_why_the_biggest_stack_is_behind(banker, player):
    evening = Evening().round("Ann").move("top_up", "Bob", chips=50)
    assert "58 chips down 2" in text_of(race_of(banker, player, evening))


def test_a_game_with_no_ante_has_no_centre(banker, player):
    assert "Centre" not in text_of(race_of(banker, player, Evening(ante=0)))


def test_the_race_needs_a_games_code(player):
    assert player.get("/watch/AAAAAA/race").status_code == 404


def test_nobody_is_crowned_while_the_horses_could_still_change_the_result(banker, player):
    page = text_of(race_of(banker, player, Evening(rounds=1).round("Ann")))
    assert "Not over yet" in page and "wins" not in page


def test_ties_share_a_step_and_nobody_is_called_broke(banker, player):
    evening = Evening("Ann", "Bob", "Cai", "Dee", rounds=1, starting_chips=2)
    code = banker.host(evening.round("Ann", QD="Bob"))
    for reply in (player.get(f"/watch/{code}/race"), banker.get(f"/bank/{code}")):
        steps = re.findall(r'class="step place-(\d) shared-by-(\d)', reply.text)
        assert steps == [("1", "2"), ("3", "2")]
        assert "Ann and Bob win with 4 chips each" in text_of(reply)
        assert "Broke" not in text_of(reply)


def test_someone_who_never_played_has_no_rosette_and_no_award(banker, player):
    evening = Evening(rounds=1).move("sit_out", "Cai").round("Ann", QD="Ann")
    reply = race_of(banker, player, evening)
    assert reply.text.count('class="rosette"') == 2
    assert "Cai Did not play Scan" in text_of(reply)

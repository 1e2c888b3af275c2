"""The race and the prize-giving, as the pages put them."""

import re

from companion.web.common.services import services
from tests.support.card_game import CardGame
from tests.support.visitor import text_of


def race_of(banker, player, evening):
    return player.get(f"/watch/{banker.host(evening)}/race")


def test_the_race_has_a_lane_each_in_seat_order_and_says_what_just_happened(banker, player):
    evening = CardGame().bets(Ann="AH", Bob="QD", Cai="QD").deal().horse("Cai", "QD")
    page = text_of(race_of(banker, player, evening))
    assert re.search(r"Round 1 of 10 Cards in play Ann 8 chips Bob 8 chips Cai 10 chips \+2", page)
    assert re.search(r"Ace of hearts 1 K.*Queen of diamonds 0 ?, played J", page)
    assert "Centre 3 Cai takes 2 from the Queen of diamonds." in page


def test_the_race_teaches_the_first_rounds(banker, player):
    assert "A bet is a prize" in text_of(race_of(banker, player, CardGame()))
    evening = CardGame().bets(Ann="AH", Bob="QD", Cai="QD").deal()
    page = text_of(race_of(banker, player, evening))
    assert page.count("deal the whole pack into 4 hands") == 1 and "Win chips by" in page


def test_after_a_loan_a_lanes_large_figure_is_the_one_that_decides_its_place(banker, player):
    reply = race_of(banker, player, CardGame().round("Ann").move("top_up", "Bob", chips=50))
    assert re.findall(r'class="figure ?">(.*?)<', reply.text) == ["up 1", "down 2", "down 2"]
    assert "Bob down 2 58 chips" in text_of(reply)


def test_a_game_with_no_ante_has_no_centre(banker, player):
    assert "Centre" not in text_of(race_of(banker, player, CardGame(ante=0)))


def test_the_race_needs_a_games_code(player):
    assert player.get("/watch/AAAAAA/race").status_code == 404


def test_nobody_is_crowned_while_the_horses_could_still_change_the_result(banker, player):
    page = text_of(race_of(banker, player, CardGame(rounds=1).round("Ann")))
    assert "One last deal, for 3 chips!" in page and "wins" not in page


def test_ties_share_a_step(banker, player):
    evening = CardGame("Ann", "Bob", "Cai", "Dee", rounds=1, starting_chips=2)
    code = banker.host(evening.round("Ann", QD="Bob"))
    for reply in (player.get(f"/watch/{code}/race"), banker.get(f"/bank/{code}")):
        steps = re.findall(r'class="step place-(\d) shared-by-(\d)', reply.text)
        assert steps == [("1", "2"), ("3", "2")]
        assert "Ann and Bob win with 4 chips each" in text_of(reply)


def test_below_the_first_three_nobody_is_handed_a_place(banker, player):
    evening = CardGame("Ann", "Bob", "Cai", "Dee", "Eve", rounds=3)
    evening.round("Ann", QD="Ann").round("Ann", QD="Bob").round("Bob", QD="Cai")
    code = banker.host(evening)
    page = text_of(player.get(f"/watch/{code}/race"))
    assert re.findall(r"\b\d(?:st|nd|rd|th)\b", page) == ["1st", "2nd", "3rd"]
    for me, rosettes in (3, 1), (4, 0):
        assert player.get(f"/watch/{code}?me={me}").text.count('class="rosette"') == rosettes


def test_a_wide_tie_for_second_has_its_rosettes_below_the_podium(banker, player):
    reply = race_of(banker, player, CardGame(*"ABCDE", rounds=1).round("A", QD="A"))
    assert re.findall(r'class="step place-(\d)', reply.text) == ["1"]
    assert reply.text.count('aria-label="2nd"') == 4


def test_a_leagues_decided_race_names_the_live_page_but_not_its_code(app, banker, player):
    code = banker.host(CardGame(rounds=1).round("Ann", QD="Ann"))
    with app.app_context():
        league = services().leagues.create("Tuesdays")
        services().leagues.enter(league, [code])
    reply = player.get(f"/watch/{code}/race")
    assert "The league’s next games will be on its Live page." in text_of(reply)
    assert league.code not in reply.text


def test_someone_who_never_played_has_no_rosette_and_no_award(banker, player):
    evening = CardGame(rounds=1).move("sit_out", "Cai").round("Ann", QD="Ann")
    reply = race_of(banker, player, evening)
    assert reply.text.count('class="rosette"') == 2
    assert "Cai Did not play Scan" in text_of(reply)


def test_a_television_needs_only_the_address_and_the_code(banker, player):
    code = banker.host(CardGame())
    assert 'name="race">Show the race' in player.get("/").text
    assert player.get(f"/?code={code.lower()}&race=").location == f"/watch/{code}/race"


def test_the_race_and_a_leagues_game_lead_back_to_where_they_were_opened(club, player):
    code = club.play(CardGame(rounds=1).round("Ann", QD="Ann"))
    for start, page in ((f"/watch/{code}", "race"), (club.path, "results")):
        link = re.search(rf'href="(/watch/{code}/{page}.*?)"', player.get(start).text)[1]
        back = re.search(r'href="(.*?)">Back<', player.get(link).text)[1]
        assert player.get(back).location == start
    assert club.code not in player.get(f"/watch/{code}/results").text

from companion import demo
from companion.web.common.services import Services
from tests.support.club import Club
from tests.support.visitor import text_of


def test_the_demo_has_a_league_with_everything_that_can_befall_one(app, banker):
    services = Services.of(app)
    in_play = demo.stock(services.games, services.leagues)
    [league] = services.leagues.all()
    club = Club(banker, code=league.code)
    played = dict(club.played)
    assert (len(played), played["John B"], "Bobby" in played) == (21, 1, False)
    page = text_of(club.page())
    assert "A false start" in page and "Money" in page
    assert text_of(club.page("/manage")).count("19 results, 6 September") == 3
    assert "Practice" in text_of(banker.get("/removed"))
    assert [each.code for each in services.games.listings() if not each.summary.decided] == [
        in_play
    ]
    assert "Round 5 of 10" in text_of(banker.get(f"/bank/{in_play}"))

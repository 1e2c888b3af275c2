from companion import demo
from companion.web.services import Services
from tests.support.visitor import text_of


def test_the_demo_has_a_season_with_everything_that_can_befall_one(app, banker):
    services = Services.of(app)
    demo.stock(services.games, services.leagues)
    [league] = services.leagues.all()
    home = f"/leagues/{league.code}"
    played = [(each["name"], each["played"]) for each in banker.get(f"/api{home}").json["members"]]
    assert {("Bob", 10), ("John", 9), ("John B", 1)} < set(played) and len(played) == 11
    assert "A false start" in text_of(banker.get(home))
    assert "Practice" in text_of(banker.get("/?removed=1"))
    assert text_of(banker.get(f"{home}/live")).count("of 10 · playing") == 2

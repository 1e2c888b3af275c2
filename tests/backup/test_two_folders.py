"""Two data folders that began alike and went their own ways, merged in both directions."""

from datetime import UTC, date, datetime

from companion.backup.contents import from_database
from companion.backup.imports import import_file
from companion.web.services import Services
from tests.support.club import Club, swept
from tests.support.evening import Evening


def games_of(club):
    return Services.of(club.banker.app).games


def backup_of(club):
    return club.banker.get("/backup.zip").data


def bring_in(club, backup):
    return import_file(games_of(club), backup).report


def logs_of(club):
    return {saved.record.code: saved.record.moves for saved in from_database(games_of(club)).games}


def on(day):
    return datetime(2026, 3, day, 12, tzinfo=UTC)


def test_merging_both_ways_loses_nothing_and_says_just_what_differs(banker, elsewhere):
    home = Club(banker)
    first = home.play(swept("Ann", "Bob", "Cai", title="First"), on(1))
    second = home.play(swept("Bobby", "Ann", "Cai", title="Second"), on(2))
    third = home.play(Evening(title="Third", rounds=1), on(3))
    import_file(Services.of(elsewhere.app).games, backup_of(home))
    pub = Club(elsewhere, code=home.code)

    banker.post(f"/games/{first}/remove")
    home.post("/manage", name="Saturday club")
    home.paste("Date,Ann,Dev\n2024-03-04,5,-5")
    home.play(swept("Cai", "Ann", "Bob"), on(4))
    home.sweep(third)

    pub.merge("Bob", "Bobby")
    pub.paste("Date,Cai,Eve\n2024-03-11,-3,3")
    games_of(pub).set_date(games_of(pub).find(second), date(2026, 2, 2))
    for day in (5, 6):
        pub.play(swept("Eve", "Ann", "Cai"), on(day))

    logs = logs_of(pub) | logs_of(home)
    from_home, from_pub = backup_of(home), backup_of(pub)
    at_home, at_the_pub = bring_in(home, from_pub), bring_in(pub, from_home)

    assert at_home.changes == [
        "Added 2 games from the backup.",
        "Saturday club gained 1 past result.",
    ]
    assert at_home.notes == [
        f"Removed here, and still under “Removed games”: “First” ({first}).",
        f"The date differs in the backup, and stays as it is here: “Second” ({second}).",
        "Saturday club is called Friday club in the backup, and keeps the name that it has here.",
        "The backup’s Saturday club has an alias (Bobby is Bob), not added here.",
    ]
    assert at_the_pub.changes == [
        "Added 1 game from the backup.",
        "Brought 1 game up to date.",
        "Friday club gained 1 past result.",
    ]
    assert at_the_pub.notes == [
        f"Removed in the backup, but still in the list here: “First” ({first}).",
        f"The date differs in the backup, and stays as it is here: “Second” ({second}).",
        "Friday club is called Saturday club in the backup, and keeps the name that it has here.",
        "Friday club keeps an alias (Bobby is Bob), not in the backup.",
    ]
    assert logs_of(home) == logs_of(pub) == logs
    assert dict(home.played) == {"Ann": 6, "Cai": 6, "Bob": 2, "Bobby": 1, "Dev": 1, "Eve": 3}
    assert dict(pub.played) == {"Ann": 7, "Cai": 7, "Bob": 4, "Dev": 1, "Eve": 3}
    assert bring_in(home, backup_of(pub)) == (["Nothing was added."], at_home.notes)

    # Once each difference that was named is settled by hand, there is no other.
    banker.post(f"/games/{first}/restore")
    home.merge("Bob", "Bobby")
    games_of(home).set_date(games_of(home).find(second), date(2026, 2, 2))
    pub.post("/manage", name="Saturday club")
    assert home.state == pub.state
    for here, there in ((home, pub), (pub, home)):
        said = bring_in(here, backup_of(there))
        assert said == (["Everything in that backup is here already."], [])

"""Games that "Play again" links are added up, and settled once."""

from datetime import timedelta

import pytest

from companion.web.common.services import Services
from tests.support.evening import Evening
from tests.support.visitor import text_of
from tests.web.watch.test_results import picture_of


def won_by(winner, *names, **setup):
    """A game of one round for 10p a chip, in which the winner takes 2 from each of the others."""
    return Evening(*names, **{"rounds": 1, "chip_value": 10} | setup).round(winner, QD=winner)


def host_evening(banker, *games):
    codes = [None]
    for game in games:
        codes.append(banker.host(game, after=codes[-1]))
    return codes[1:]


def evening_page(visitor, code, query=""):
    return text_of(visitor.get(f"/watch/{code}/evening{query}"))


def payments(visitor, code):
    panels = picture_of(visitor.get(f"/watch/{code}/evening"))["panels"]
    return {panel["heading"]: [" ".join(line) for line in panel["lines"]] for panel in panels}


@pytest.fixture
def codes(banker):
    return host_evening(banker, won_by("Ann"), won_by("Bob"), won_by("Ann"))


def test_every_game_of_an_evening_leads_to_one_table_and_one_list(player, codes):
    for code in codes:
        page = evening_page(player, code)
        assert "Ann is top after 3 games" in page
        assert "Ann Up 6 Won 2 games 2nd Bob Level Won 1 game 3rd Cai Down 6" in page
        assert "Settle up for games 1, 2 and 3 Cai pays Ann 60p The games" in page
        assert "Game 2 Bob wins with 14 chips" in page


def test_the_text_for_a_group_chat_says_which_games_it_covers(player, codes):
    assert (
        "Ann is top after 3 games. 1. Ann: up 6, won 2 games 2. Bob: level, won 1 game "
        "3. Cai: down 6 Settle up for games 1, 2 and 3: Cai pays Ann 60p"
    ) in evening_page(player, codes[0])


@pytest.mark.parametrize("page", ["", "/results", "/evening"])
def test_each_phone_has_its_own_part(player, codes, page):
    parts = ["Cai pays you 60p", "You have nothing to pay or collect", "You pay Ann 60p"]
    for me, part in enumerate(parts, start=1):
        text = text_of(player.get(f"/watch/{codes[-1]}{page}?me={me}"))
        assert f"For games 1, 2 and 3 {part}" in text


def test_the_screens_give_a_total_from_the_second_game_on(banker):
    def totals(code):
        paths = ["/bank/{}", "/watch/{}", "/watch/{}/race", "/watch/{}/results"]
        pages = [banker.get(path.format(code), query_string={"me": 1}) for path in paths]
        return [f'href="/watch/{code}/evening' in page.text for page in pages]

    first = banker.host(won_by("Ann"))
    assert totals(first) == [False] * 4
    assert "Settle up at 10p a chip" in text_of(banker.get(f"/watch/{first}/results"))
    second = banker.host(won_by("Bob"), after=first)
    assert totals(second) == [True] * 4
    assert "Tonight:" in text_of(banker.get(f"/watch/{second}?me=0"))
    assert "Tonight: Ann and Bob are top after 2 games" in text_of(banker.get(f"/bank/{second}"))
    for page in ("results", "standings.txt"):
        assert "This game only, at 10p a chip" in text_of(banker.get(f"/watch/{second}/{page}"))


def test_only_decided_games_of_the_date_count(app, banker):
    games = Services.of(app).games
    yesterday, removed, _, counted, _ = host_evening(
        banker,
        won_by("Cai"),
        won_by("Cai"),
        Evening(chip_value=10).move("end"),
        won_by("Ann"),
        Evening(rounds=1, chip_value=10).round("Cai"),
    )
    games.set_date(games.find(yesterday), games.find(counted).date - timedelta(days=1))
    games.set_removed(games.find(removed), True)
    banker.host(won_by("Bob"))
    assert payments(banker, counted) == {
        "Settle up for game 1": ["Bob pays Ann 20p", "Cai pays Ann 20p"]
    }
    assert "Game 2 Not over, so not counted yet" in evening_page(banker, counted)
    assert "Cai is top after 1 game" in evening_page(banker, yesterday)


def test_an_evening_with_no_finished_game_says_so(banker):
    assert "No game has been finished yet" in evening_page(banker, banker.host(Evening()), "?me=1")


def test_a_name_is_one_person_in_any_seat_or_case(banker):
    _, last = host_evening(banker, won_by("Ann"), won_by("bob", "bob", "Cai", "ANN"))
    assert payments(banker, last) == {
        "Settle up for games 1 and 2": ["Cai pays ANN 20p", "Cai pays bob 20p"]
    }


def test_currencies_are_kept_apart_and_games_for_fun_are_left_out(banker):
    *_, last = host_evening(
        banker, won_by("Ann"), won_by("Bob", chip_value=0), won_by("Cai", currency="€")
    )
    assert payments(banker, last) == {
        "Settle up for game 1": ["Bob pays Ann 20p", "Cai pays Ann 20p"],
        "Settle up for game 3": ["Ann pays Cai 20c", "Bob pays Cai 20c"],
    }
    assert "different currencies, so they are not added up" in evening_page(banker, last)


def test_somebody_who_went_home_between_games_is_marked(banker):
    first, last = host_evening(banker, won_by("Ann", "Ann", "Bob", "Cai", "Dee"), won_by("Ann"))
    assert "Dee (left) pays Ann 20p" in payments(banker, last)["Settle up for games 1 and 2"]
    assert "may have paid, or been paid, at the door" in evening_page(banker, last)
    assert "You pay Ann 20p You left early" in text_of(banker.get(f"/watch/{first}?me=4"))


def test_a_leaver_is_told_their_debt_for_the_evening_so_far(banker):
    playing = Evening(chip_value=10).round("Bob", QD="Bob")
    _, code = host_evening(banker, won_by("Ann"), playing)
    told = [text_of(banker.get(f"/bank/{code}/players/{id}/leave")) for id in (1, 3)]
    assert "Ann is owed 20p for games 1 and 2" in told[0]
    assert "Cai owes 40p for games 1 and 2" in told[1]
    banker.api(f"/{code}/moves", {"type": "leave", "player": 3})
    assert "Cai owes 40p for games 1 and 2" in text_of(banker.get(f"/watch/{code}?me=3"))
    banker.post(f"/games/{code}/remove")
    assert "Cai owes 20p." in text_of(banker.get(f"/watch/{code}?me=3"))


def test_the_list_says_when_it_includes_unclaimed_chips(banker):
    closed = Evening(rounds=1, chip_value=10).round("Ann").move("close")
    _, code = host_evening(banker, won_by("Ann"), closed)
    assert "This includes a share of 30p in unclaimed chips." in evening_page(banker, code)


def test_nobody_wears_the_silks_of_somebody_who_took_their_seat(banker):
    _, code = host_evening(banker, won_by("Ann", "Ann", "Dee", "Bob", "Cai"), won_by("Ann"))
    entrants = picture_of(banker.get(f"/watch/{code}/evening"))["entrants"]
    assert {each["name"]: each["silks"] for each in entrants} == {
        "Ann": 1,
        "Bob": 2,
        "Cai": 3,
        "Dee": 4,
    }


def test_any_change_to_one_game_redraws_the_others(app, banker, codes):
    games = Services.of(app).games
    first, middle, last = codes
    changes = [
        lambda: banker.api(f"/{middle}/moves", {"type": "change", "chip_value": 5}),
        lambda: games.set_removed(games.find(middle), True),
        lambda: games.set_date(games.find(middle), games.find(middle).date - timedelta(days=1)),
        lambda: banker.api(f"/{middle}/moves", {"type": "undo"}),
    ]
    for change in changes:
        before = games.find(first).revision, games.find(last).revision
        change()
        assert games.find(first).revision > before[0] and games.find(last).revision > before[1]

import re
from types import SimpleNamespace

import pytest

from companion import network
from tests.support import names
from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, rows_of, text_of


def test_a_phone_remembers_its_player_and_speaks_to_them(banker, player, night):
    code = banker.host(night.bets(Ann="AH", Bob="AH", Cai="QD").deal().horse("Bob", "AH"))
    player.get(f"/watch/{code}?me=2")
    page = text_of(player.get(f"/watch/{code}"))
    assert "Bob, you have 10 chips · 1st of 3" in page and "You take 2 from the Ace" in page
    assert "you have" not in text_of(player.get(f"/watch/{code}?me=0"))


def test_the_list_is_in_seat_order_until_a_name_is_picked(banker, player, night):
    code = banker.host(night.round("Cai"))
    for me, order in ((0, ["Ann", "Bob", "Cai"]), (1, ["Cai", "Ann", "Bob"])):
        rows = rows_of(player.get(f"/watch/{code}?me={me}"))
        assert re.findall("Ann|Bob|Cai", str(rows)) == order


def test_the_front_page_finds_a_game_by_its_code(banker, player, night):
    code = banker.host(night)
    assert player.get(f"/?code={code[:3]}-{code[3:].lower()}").location == f"/watch/{code}"
    assert "no game with that code" in text_of(player.get("/?code=nope"))


@pytest.mark.parametrize("players", [names.UNUSUAL, names.LIKE_CODE])
def test_names_are_shown_as_typed_on_every_page(banker, players):
    night = CardGame(*players, rounds=1, chip_value=5, title=players[1]).round(players[1])
    code = banker.host(night.move("close"))
    pages = ["/", "/league", f"/bank/{code}", f"/bank/{code}/rounds/1"]
    for path in pages + [f"/watch/{code}{page}" for page in ("", "/history", "/results")]:
        reply = banker.get(path)
        assert all(name in text_of(reply) for name in players), path
        assert "<b><b>" not in reply.text and "<bdi><b>" not in reply.text


def test_money_appears_nowhere_without_a_chip_value(banker):
    code = banker.host(CardGame(rounds=1).round("Ann"))
    pages = ("?me=2", "/results", "/standings.txt", "/standings.csv", "/history")
    for path in [f"/bank/{code}", *(f"/watch/{code}{page}" for page in pages)]:
        assert not re.search(r"£|\dp\b|Owed|Settle", text_of(banker.get(path)))


def test_everyone_sees_the_same_payments_and_their_own_part_first(banker, player):
    code = banker.host(CardGame(rounds=1, chip_value=10).round("Ann", QD="Ann"))
    mine, theirs = (text_of(player.get(f"/watch/{code}/results?me={me}")) for me in (3, 1))
    assert mine.index("You pay Ann 20p") < mine.index("Bob pays Ann 20p Cai pays Ann 20p")
    assert "Bob pays Ann 20p Cai pays Ann 20p" in theirs


def test_the_rules_page_states_a_games_own_rules(banker, player):
    code = banker.host(CardGame(staking="every_horse", per_card=2, ante=3, format="elimination"))
    page = text_of(player.get(f"/rules?game={code}"))
    assert "Put 3 chips in the centre, and 1 on every horse" in page
    assert "2 chips for each card" in page and "Most chips" not in page


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=each) for each in addresses])


@pytest.fixture
def at_home(monkeypatch):
    adapters = [
        adapter("lo", "127.0.0.1", ("::1", 0, 0)),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("utun3", "10.8.0.2"),
        adapter("wlan0", "192.168.1.23"),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("config", "browsed", "expected"),
    [
        ({"PUBLIC_URL": "https://cards.test"}, "laptop.test:8000", "https://cards.test/watch/"),
        ({}, "laptop.test:8000", "http://laptop.test:8000/watch/"),
        ({}, "localhost:8000", "http://192.168.1.23:8000/watch/"),
        ({}, "127.0.0.1:8000", "http://192.168.1.23:8000/watch/"),
        ({}, "0.0.0.0:8000", "http://192.168.1.23:8000/watch/"),
        ({"LISTEN_HOST": "127.0.0.1"}, "localhost:8000", "Phones and tablets cannot join"),
    ],
)
def test_the_address_in_the_qr_code(tmp_path, at_home, night, config, browsed, expected):
    visitor = Visitor(app_in(tmp_path / "data", **config))
    bearer = {"Authorization": f"Bearer {visitor.key}"}
    board = visitor.get(f"http://{browsed}/bank/{visitor.host(night)}/phones", headers=bearer)
    assert expected in text_of(board) and "localhost" not in board.text


def test_the_banker_can_put_another_address_in_the_qr_code(banker, at_home, night):
    code = banker.host(night)
    assert "Use http://10.8.0.2" in banker.get(f"/bank/{code}/phones").text
    for base in ("http://10.8.0.2", "http://elsewhere.test"):
        banker.post(f"/bank/{code}/phones", base=base)
        assert f"http://10.8.0.2/watch/{code}" in text_of(banker.get(f"/bank/{code}/phones"))


def test_the_qr_sheet_helps_a_phone_that_cannot_connect(banker, night):
    sheet = text_of(banker.get(f"/bank/{banker.host(night)}/phones"))
    assert all(tip in sheet for tip in ("same Wi-Fi", "firewall", "hotspot", "another address"))


def test_a_translator_is_told_to_leave_names_and_codes_alone(banker):
    night = CardGame("Rose", "Will", "Penny", rounds=2, chip_value=5).round("Rose", QD="Will")
    code = banker.host(night.bets(Rose="AH"))
    pages = [f"/bank/{code}{page}" for page in ("", "/players/1/pay", "/phones", "/rounds/1")]
    for path in [
        "/",
        *pages,
        *(f"/watch/{code}{page}" for page in ("?me=1", "/history", "/results")),
    ]:
        body = re.sub(
            r"<textarea.*?</textarea>", "", banker.get(path).text.partition("<body")[2], flags=re.S
        )
        left = re.sub(r'<(\w+)[^>]*translate="no".*?</\1>', "", body, flags=re.S)
        assert not re.findall(f"Rose|Will|Penny|{code}", text_of(SimpleNamespace(text=left))), path


def test_a_phone_counts_no_absentee_and_tells_no_place_below_third_at_the_end(banker, player):
    night = (
        CardGame("Ann", "Bob", "Cai", "Dev", "Eve").move("sit_out", "Eve").round("Ann", QD="Bob")
    )
    phone = f"/watch/{banker.host(night.move('pay', 'Dev', to=3, chips=1))}?me=4"
    assert "you have 7 chips · 4th of 4" in text_of(player.get(phone))
    ended = player.get(f"/watch/{banker.host(night.move('end'))}?me=4")
    assert [row[0] for row in rows_of(ended)[1:]] == ["1", "1", "3", "", ""]


def test_history_and_how_to_play_lead_back_to_where_their_reader_came_from(banker, night):
    code = banker.host(night)
    for page in (f"/watch/{code}/history?page=1", f"/rules?game={code}"):
        assert f'href="/bank/{code}">Back' in banker.get(page).text
        assert f'href="/watch/{code}?me=2">Back' in banker.get(f"{page}&me=2").text
    assert f'href="/watch/{code}/results' in banker.get(f"/watch/{code}/history").text


def test_an_address_with_a_slash_at_its_end_leads_to_the_page(banker, player, night):
    code = banker.host(night)
    assert "Which one are you?" in text_of(player.get(f"/watch/{code}/"))
    assert banker.get(f"/bank/{code}/").status_code == 200
    assert (
        player.get(f"/bank/{code}/").status_code == player.get(f"/bank/{code}").status_code != 200
    )

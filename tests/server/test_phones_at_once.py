import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.card_game import CardGame
from tests.support.visitor import Visitor

PLAYERS = range(1, 9)


def test_eight_phones_betting_as_the_banker_deals_lose_nothing_and_double_nothing(app, banker):
    code = banker.host(CardGame(*"ABCDEFGH", starting_chips=99))
    banker.send(code, "/phones/bets", open="yes")
    taps = [(banker, f"/bank/{code}", {"type": "deal"})]
    for player in PLAYERS:
        phone, page = Visitor(app), f"/watch/{code}?me={player}"
        phone.get(page)
        taps.append((phone, page, {"type": "bet", "player": player, "horse": "QD"}))
    together = Barrier(len(taps), timeout=20)

    def send_twice(visitor, page, action):
        form = visitor.looking_at(code) | {"tap": 1, "tap_action": json.dumps(action)}
        together.wait()
        return [visitor.post(page, **form).status_code for _ in range(2)]

    everyone = {"type": "bets", "bets": [{"player": id, "horse": "AH"} for id in PLAYERS]}
    for _ in range(5):
        before = banker.api(f"/{code}/moves", everyone).json
        with ThreadPoolExecutor(len(taps)) as pool:
            sent = [pool.submit(send_twice, *tap) for tap in taps]
        deal, *bets = (each.result() for each in sent)
        counted = bets.count([303, 303])
        after = banker.state(code)
        assert (deal, counted + bets.count([409, 409])) == ([303, 303], 8)
        assert after["version"] - before["version"] == counted + 1
        assert after["horses"]["QD"] - before["horses"]["QD"] == counted
        banker.api(f"/{code}/moves", {"type": "abandon"})

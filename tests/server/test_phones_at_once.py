from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from benchmarks.clients import Client, Screen, signed_in

EIGHT = list("ABCDEFGH")


def test_eight_phones_betting_as_the_banker_deals_lose_nothing_and_double_nothing(server):
    code = server.new_game(*EIGHT, starting_chips=99)
    banker = Screen(signed_in(server.port, server.key), f"/bank/{code}")
    banker.post({"open": "yes"}, "/phones/bets")
    phones = [Screen(Client(server.port), f"/watch/{code}", f"?me={me}") for me in range(1, 9)]
    together = Barrier(9, timeout=20)

    def tap_twice(screen, action):
        together.wait()
        first = screen.tap(action)
        screen.taps -= 1
        return first, screen.tap(action)

    for _ in range(5):
        server.move(code, "bets", bets=[{"player": p, "horse": "AH"} for p in range(1, 9)])
        before = server.state(code)
        for screen in (banker, *phones):
            screen.look()
        facts = [{"type": "bet", "player": player, "horse": "QD"} for player in range(1, 9)]
        with ThreadPoolExecutor(9) as pool:
            *bets, deal = pool.map(tap_twice, [*phones, banker], [*facts, {"type": "deal"}])
        counted = bets.count((200, 200))
        after = server.state(code)
        assert (deal, counted + bets.count((409, 409))) == ((200, 200), 8)
        assert after["version"] - before["version"] == counted + 1
        assert after["horses"]["QD"] - before["horses"]["QD"] == counted
        server.move(code, "abandon")

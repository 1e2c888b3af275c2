from random import Random

from playwright.sync_api import expect

from companion.rules.cards import CARDS, USUAL_HORSES
from tests.support.card_game import CardGame
from tests.support.chromium import PHONE, TABLET
from tests.support.relay import FATES, Relay, one_in_four

PLAYERS = ("Ann", "Bob", "Cai", "Dev")


def test_a_night_with_a_quarter_of_its_posts_spoilt_ends_as_through_the_api(device, laptop):
    setup = {"rounds": 2, "starting_chips": 30}
    night, code = CardGame(*PLAYERS, **setup), laptop.new_game(*PLAYERS, **setup)
    luck = Random(1)

    with Relay(laptop, one_in_four()) as relay:
        tablet = device(TABLET, relay).sign_in().board(code)
        behind = device(TABLET, relay).sign_in()
        behind.page.route("**/stream*", lambda route: route.abort())
        for number in (1, 2):
            for name in (*PLAYERS, PLAYERS[0]):
                horse = luck.choice(USUAL_HORSES)
                night.bets(**{name: horse})
                tablet.press(f"{name} bets on {CARDS[horse]}")
            tablet.tap("Deal")
            behind.open(f"/bank/{code}").page.wait_for_function("() => window.taps._htmx")

            slip, taker, winner = luck.sample(PLAYERS, 3)
            night.deal().horse(taker, "QD").horse(winner, "AH").went_out(winner)
            tablet.press(f"{slip} played Queen of diamonds").touch(tablet.page.locator("#undo"))
            # By place, as a finger does, since the slip may be showing in that column.
            for name, column in ((taker, 3), (winner, 1)):
                tablet.touch(tablet.page.locator(f"#cell-{night.id(name)}-{column}"))
            tablet.tap(f"{winner} went out")
            behind.tap(f"{slip} went out").says(f"Round {number} is over")
        relay.deliver_late_posts()

    assert set(relay.spoilt) == set(FATES)
    expect(tablet.messages).to_have_count(0)
    tapped, sent = laptop.state(code), laptop.state(laptop.host(night))
    assert [tapped[part] for part in ("phase", "players", "horses", "centre")] == [
        sent[part] for part in ("phase", "players", "horses", "centre")
    ]


def test_a_phone_whose_connections_have_all_died_opens_a_new_one(device, laptop):
    code = laptop.new_game()
    with Relay(laptop) as relay:
        phone = device(PHONE, relay).watch(code)
        relay.drop_the_wifi()
        laptop.move(code, "pay", player=1, to=2, chips=1)
        phone.shows_chips(Ann=9)

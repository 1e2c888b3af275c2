"""Random taps from two bankers and two phones, which the Wi-Fi delays, repeats and loses."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from companion.rules import betting, moves
from companion.rules.log import GameLog
from companion.taps.actions import parse_action
from companion.taps.judge import judge
from companion.taps.tap import Answered, Phone, Tap, remember
from companion.wording import commentary
from companion.wording.answers import answer
from tests.support.card_game import CardGame
from tests.support.strategies import any_move
from tests.support.tapper import game_of

EVENTS = ["tap", "tap", "answer", "answer", "lose the reply", "delay", "arrive", "push"]
MAY_PASS_IN_SILENCE = ("bet", "sit_out", "clear_bet", "deal", "horse", "went_out")


@dataclass
class Device:
    name: str
    shown: GameLog
    phone: Phone | None = None
    waiting: list = field(default_factory=list)
    made: int = 0
    last: Answered | None = None

    def tap(self, data):
        self.made += 1
        hand, action = self.shown.table.hand, parse_action(data)
        seen, queued = self.shown.version, bool(self.waiting)
        tap = Tap(self.name, self.made, hand, seen, action, queued, self.phone, self.name)
        self.waiting.append(tap)


class Room:
    """The app, and the Wi-Fi between it and some devices."""

    def __init__(self, evening, luck):
        self.game, self.luck = game_of(evening.log), luck
        self.in_the_air, self.heard = [], {}

    def deliver(self, device, tap):
        before = self.game.log
        self.game, verdict = judge(self.game, tap, device.last)
        device.last = remember(device.last, tap, verdict)
        message = answer(self.game.log, tap, verdict)
        if self.game.log is not before:
            assert not self.game.removed
            check_it_was_safe_to_record(before, tap)
            check_the_advice_is_true(self.game.log)
        elif not message and tap.origin not in {entry.by for entry in before.entries()}:
            assert tap.origin in self.heard or tap.action.type in MAY_PASS_IN_SILENCE
        assert message is None or "round" in message.lower() or "reopened" in message
        return message

    def answer_next(self, device):
        tap = device.waiting.pop(0)
        self.heard[tap.origin] = self.deliver(device, tap)
        device.shown = self.game.log

    def happen(self, event, device):
        if event == "push":
            device.shown = self.game.log
        elif event == "arrive" and self.in_the_air:
            self.deliver(*self.in_the_air.pop(self.luck.randrange(len(self.in_the_air))))
        elif event == "delay" and device.waiting:
            self.in_the_air.append((device, device.waiting[0]))
        elif event == "lose the reply" and device.waiting:
            self.deliver(device, device.waiting[0])
        elif device.waiting:
            self.answer_next(device)

    def settle(self, devices):
        while busy := [device for device in devices if device.waiting]:
            self.happen(self.luck.choice(EVENTS), self.luck.choice(busy))
        for late in self.in_the_air:
            self.deliver(*late)


def check_it_was_safe_to_record(before, tap):
    if isinstance(tap.action, moves.Horse | moves.WentOut | moves.Deal):
        assert before.table.hand == tap.hand
    if tap.action.type == "add_chip":
        unseen = [
            e for e in before.since(tap.seen) if e.by.screen != tap.screen and not e.continues
        ]
        assert tap.action.player not in [e.move.player for e in unseen if e.move.type == "bet"]


def check_the_advice_is_true(log):
    table = log.table
    can_bet = betting.still_to_choose(table) if table.phase == "betting" else []
    for player in table.players:
        if "Bet again" in commentary.own_bet_lost(log, player.id):
            assert player in can_bet


def any_tap(luck, device):
    table = device.shown.table
    player = device.phone.player if device.phone else luck.randint(1, 3)
    chip = {"type": "add_chip", "player": player, "horse": luck.choice(table.terms.horses)}
    if device.phone:
        others = [{"type": kind, "player": player} for kind in ("sit_out", "clear_bet")]
        return luck.choice([chip, chip, chip, *others])
    payment = {"type": "pay", "player": player, "to": "centre", "chips": 1}
    return luck.choice(
        [chip, payment, {"type": "undo"}, *(any_move(luck, table) for _ in range(3))]
    )


@pytest.mark.parametrize("per_card", [0, 1])
def test_each_tap_counts_once_or_is_refused_in_words(per_card):
    recorded = Counter()
    for luck in map(Random, range(150)):
        evening = CardGame(staking="spread", starting_chips=40, per_card=per_card)
        room = Room(evening, luck)
        devices = [Device(name, evening.log) for name in ("tablet", "laptop")]
        devices += [Device(f"phone {n}", evening.log, Phone(str(n), n)) for n in (1, 2)]
        removed_at = luck.randrange(300)
        for moment in range(150):
            room.game = room.game._replace(removed=removed_at <= moment < removed_at + 20)
            event, device = luck.choice(EVENTS), luck.choice(devices)
            if event == "tap":
                device.tap(any_tap(luck, device))
            else:
                room.happen(event, device)
        room.settle(devices)

        entries = [entry for entry in room.game.log.entries() if not entry.continues]
        origins = [entry.by for entry in entries]
        assert len(set(origins)) == len(origins)
        assert not [by for by, message in room.heard.items() if message and by in origins]
        for device in devices:
            order = [by.number for by in origins if by.screen == device.name]
            assert order == sorted(order, reverse=True)
        recorded.update(entry.move.type for entry in entries)
    assert min(recorded[kind] for kind in ("bet", "clear_bet", "pay", "went_out", "undo")) > 0


def test_what_two_bankers_both_enter_is_paid_once_whichever_hand_each_is_looking_at():
    for luck in map(Random, range(200)):
        evening = CardGame(starting_chips=40).bets(Ann="AH", Bob="AH", Cai="AH").deal()
        tablet = Device("tablet", evening.log)
        if luck.random() < 0.5:
            evening.went_out("Ann")
        room, laptop = Room(evening, luck), Device("laptop", evening.log)
        payments = [(luck.randint(1, 2), luck.randint(1, 2)) for _ in range(luck.randint(1, 5))]
        for device in (tablet, laptop):
            for player, chips in payments:
                device.tap({"type": "pay", "player": player, "to": 3, "chips": chips})
        room.settle([tablet, laptop])
        assert room.game.table.chips[3] == 38 + sum(chips for _, chips in payments)


def test_a_spread_bet_entered_on_two_screens_at_once_is_never_doubled():
    for luck in map(Random, range(100)):
        evening = CardGame(staking="spread", stake=4, starting_chips=40)
        room, banker = Room(evening, luck), Device("tablet", evening.log)
        other = Device("other", evening.log, luck.choice([None, Phone("Ann’s", 1)]))
        for horse in luck.choices(evening.table.terms.horses, k=4):
            for device in (banker, other):
                device.tap({"type": "add_chip", "player": 1, "horse": horse})
                room.happen(luck.choice(EVENTS), luck.choice([banker, other]))
        room.settle([banker, other])
        assert sum(room.game.table.bets[1].values()) == 4
        assert any(room.heard.values())

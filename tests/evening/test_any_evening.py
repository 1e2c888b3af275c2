"""Whatever is played, renamed, paid, removed or reopened, the list clears the balances."""

import os
import random
from collections import Counter
from contextlib import suppress

from companion.evening import names, payments
from companion.evening.payments import Debt
from companion.evening.starting import start_game
from companion.rules import settle
from companion.rules.errors import Refusal
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup
from companion.web.common.services import Services

NAMES = ["Ann", "Bob", "Cai", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy"]
# A longer search: EVENINGS=2000 make test ARGS=tests/evening/test_any_evening.py
EVENINGS = int(os.environ.get("EVENINGS", "8"))


def unpaid(bill):
    return [debt for debt in bill.debts if not debt.paid_by]


class Room:
    """A league's evening in which things happen at random."""

    def __init__(self, app, seed):
        self.services, self.luck = Services.of(app), random.Random(seed)
        self.league = self.services.leagues.create("Club")
        self.codes = []
        self.start()

    @property
    def evening(self):
        return self.services.evenings.of(self.codes[0])

    @property
    def some_game(self):
        return self.services.games.find(self.luck.choice(self.codes))

    def move(self, game, kind, **fields):
        def play(game):
            return game.with_log(game.log.after(parse_move({"type": kind, **fields}))), None

        with suppress(Refusal):
            self.services.games.update(game.code, play)

    def start(self):
        luck = self.luck
        money = {"chip_value": luck.choice([0, 7, 10, 10]), "currency": luck.choice("££££€")}
        setup = parse_setup(
            {"players": luck.sample(NAMES, luck.randint(3, 5)), "rounds": 2, **money}
        )
        game = start_game(self.services.games, setup, league_id=self.league.id)
        self.codes.append(game.code)
        for _ in range(luck.choice([1, 2, 2, 2])):
            self.play(game)

    def play(self, game=None):
        game = self.services.games.find((game or self.some_game).code)
        players, luck = [player.id for player in game.table.present], self.luck
        bets = [{"player": each, "horse": luck.choice(["QD", "KC"])} for each in players]
        self.move(game, "bets", bets=bets)
        self.move(game, "deal")
        self.move(game, "horse", player=luck.choice(players or [1]), horse="QD")
        self.move(game, "went_out", player=luck.choice(players or [1]))
        self.move(game, "close")

    def change_the_table(self):
        kind, fields = self.luck.choice(
            [
                ("undo", {}),
                ("change", {"rounds": 3}),
                ("leave", {"player": 1}),
                ("join", {"name": self.luck.choice(NAMES)}),
                ("rename", {"player": 2, "name": self.luck.choice(NAMES)}),
            ]
        )
        self.move(self.some_game, kind, **fields)

    def remove_or_bring_back(self):
        game = self.some_game
        self.services.games.set_removed(game.code, not game.removed)

    def make_one_or_take_back(self):
        evening = self.evening
        if (aliases := names.own_aliases(evening)) and self.luck.random() < 0.3:
            self.services.evenings.change_aliases(take_back=[self.luck.choice(aliases)])
        elif evening.people:
            person = self.luck.choice(list(evening.people))
            self.services.evenings.change_aliases(
                names.renamed(evening, person, self.luck.choice(NAMES))
            )

    def pay(self):
        evening, luck = self.evening, self.luck
        if evening.currencies:
            sides = luck.sample(list(evening.people), 2)
            paid = Debt(*sides, luck.randint(1, 60), luck.choice(evening.currencies))
            self.services.evenings.add_payment(self.some_game.code, paid, luck.random() < 0.3, "")

    def undo_a_payment(self):
        if made := self.evening.payments:
            self.services.evenings.undo_payment(self.codes[0], self.luck.choice(made)[1].code)

    def tick(self):
        if left := self.left():
            line = left.pop(self.luck.randrange(len(left)))
            assert self.services.evenings.tick(self.codes[0], [line])
            assert self.left() == left

    def left(self):
        return [debt for bill in payments.bills(self.evening) for debt in unpaid(bill)]

    def counted_apart(self, currency):
        """What each person is due, from each game's own log and the stored payments."""
        evening, due = self.evening, Counter()
        for game in map(self.services.games.find, self.codes):
            if game.decided and not game.removed and game.table.got_going:
                for player, pence in settle.owed(game.table).items():
                    if game.table.terms.currency == currency:
                        due[evening.sitting(game.code, player).person] += pence
        for _, payment in evening.payments:
            if payment.currency == currency:
                due[evening.person_at(payment.payer)] += payment.pence
                due[evening.person_at(payment.payee)] -= payment.pence
        return due


def test_the_list_always_clears_the_balances(app):
    lines_seen = waits_seen = 0
    for seed in range(EVENINGS):
        room = Room(app, seed)
        things = [room.start, room.play, room.change_the_table, room.remove_or_bring_back]
        things += [room.make_one_or_take_back, room.pay, room.undo_a_payment, room.tick, room.tick]
        for _ in range(14):
            room.luck.choice(things)()
            for bill in payments.bills(room.evening):
                due = room.counted_apart(bill.currency)
                assert due == payments.balances(room.evening, bill.currency), seed
                assert sum(due.values()) == 0, seed
                for payer, payee, pence, *_ in unpaid(bill):
                    assert due[payer] <= -pence < 0 < pence <= due[payee], seed
                    due[payer] += pence
                    due[payee] -= pence
                assert not any(due[person] for person in due if person not in bill.waiting), seed
                lines_seen += len(unpaid(bill))
                waits_seen += len(bill.waiting)
    assert lines_seen > 10 * EVENINGS and waits_seen

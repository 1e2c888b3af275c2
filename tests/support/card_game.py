"""One game played by name, so that a test reads like an evening at the table."""

from companion.rules import betting
from companion.rules.log import GameLog
from companion.rules.moves import dump_move, parse_move
from companion.rules.setup import parse_setup
from companion.rules.standings import standings


class CardGame:
    def __init__(self, *names, **setup):
        players = list(names or ("Ann", "Bob", "Cai"))
        self.log = GameLog.begin(parse_setup({"players": players, **setup}))

    @property
    def table(self):
        return self.log.table

    def id(self, name):
        return next(player.id for player in self.table.players if player.name == name)

    def move(self, kind, name=None, /, **fields):
        if name:
            fields["player"] = self.id(name)
        self.log = self.log.after(parse_move({"type": kind, **fields}))
        return self

    def bets(self, **horses):
        for name, horse in horses.items():
            self.move("bet", name, **{"stakes" if isinstance(horse, dict) else "horse": horse})
        return self

    def deal(self):
        return self.move("deal")

    def horse(self, name, horse):
        return self.move("horse", name, horse=horse)

    def went_out(self, name, /, **cards_left):
        return self.move("went_out", name, cards_left=self._by_id(cards_left))

    def round(self, winner, backing="QD", **played):
        """Everyone who has yet to choose backs one horse; `played` maps horses to players."""
        self.bets(**{player.name: backing for player in betting.still_to_choose(self.table)}).deal()
        for horse, name in played.items():
            self.horse(name, horse)
        return self.went_out(winner)

    def correct(self, number, winner, bets=None, cards_left=None, **played):
        return self.move(
            "correct",
            round=number,
            winner=winner and self.id(winner),
            horses={horse: self.id(name) for horse, name in played.items()},
            bets=bets and [{"player": self.id(name), "horse": h} for name, h in bets.items()],
            cards_left=self._by_id(cards_left or {}),
        )

    def count(self, rounds=0, bought=None, absent=None, **changed):
        """Everything as the app has it, but for the stacks and pots named."""
        held, name = self.table.chips, {p.id: p.name for p in self.table.present}
        return self.move(
            "count",
            chips={str(who): changed.get(name[who], held[who]) for who in name},
            horses={horse: changed.get(horse, held[horse]) for horse in self.table.terms.horses},
            centre=changed.get("centre", held["centre"]),
            rounds=rounds,
            bought=self._by_id(bought or {}),
            absent=absent and [self.id(name) for name in absent],
        )

    def _by_id(self, counts):
        return {str(self.id(name)): count for name, count in counts.items()} or None

    @property
    def chips(self):
        return {row.player.name: row.chips for row in standings(self.table)}

    @property
    def places(self):
        return {row.player.name: row.place for row in standings(self.table)}

    @property
    def status(self):
        return {row.player.name: row.status for row in standings(self.table)}

    @property
    def horses(self):
        return {horse: betting.shown(self.table)[horse] for horse in self.table.terms.horses}

    @property
    def centre(self):
        return betting.shown(self.table)["centre"]

    @property
    def dealer(self):
        dealer = betting.dealer(self.table)
        return dealer and self.table.player(dealer).name

    @property
    def moves(self):
        """The log as it would be sent to the API."""
        return [dump_move(entry.move) for entry in self.log.entries()][::-1]

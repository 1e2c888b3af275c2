"""Somebody who joins in mid-game: which member of the game's league they are."""

from companion.leagues.members import Roll, new_member_id
from companion.leagues.types import Tie
from companion.rules.errors import Refusal
from companion.rules.fields import tidy
from companion.storage.types import Game
from companion.web import forms
from companion.web.services import find_game, roll_of, services


class Newcomer:
    def __init__(self, game: Game, form: forms.Form) -> None:
        self._game, self._name = game, tidy(form.get("name", ""))
        self._answer = form.get("member", "")
        self._league = services().leagues.of(game)
        roll = roll_of(self._league) if self._league else Roll([])
        self.absent = [each for each in roll.members if game.code not in each.games]
        self.could_be = [each for each in roll.called(self._name) if each in self.absent]

    def check(self) -> None:
        if len(self.could_be) > 1 and not self._member_id():
            raise Refusal(f"The league has more than one {self._name}. Which is this?", "member")

    def tell_the_league(self) -> None:
        """Once the sheet has been answered, and only if it seated them."""
        if not (self._league and (member := self._member_id())):
            return
        game = find_game(self._game.code)
        for player in game.table.players:
            if player.name == self._name and player.id > len(self._game.table.players):
                tie = Tie(name=player.name, member=member, joined=game.log.joined(player.id) or 0)
                services().leagues.tie(self._league, {game.code: {player.id: tie}})

    def _member_id(self) -> str | None:
        if len(self.could_be) > 1 and self._answer == "new":
            return new_member_id()
        meant = [e for e in self.could_be if e.id == self._answer or len(self.could_be) == 1]
        return meant[0].id_as(self._name) if meant else None

"""Working out who is who on the "Play again" form, and which names to ask the banker about."""

from typing import NamedTuple

from companion.evening.evening import Sitting
from companion.evening.next_table import NextTable
from companion.evening.people import Roster, id_of
from companion.game.game import Game
from companion.rules.errors import Malformed
from companion.web.common import forms
from companion.web.common.services import evening_of
from companion.web.leagues import lineup
from companion.web.lobby import setup_form
from companion.wording.words import same_person_question


class Doubt(NamedTuple):
    """A name typed over a player's on the "Play again" form. It may be the same person or not."""

    name: str
    replaced: Sitting

    @property
    def field(self) -> str:
        """The answer's form field. It includes the typed name, so editing that asks again."""
        return f"same_{id_of(self.name)}_{self.replaced.player}"

    @property
    def question(self) -> str:
        return same_person_question(self.name, self.replaced.name)


class Lineup(NamedTuple):
    table: NextTable
    doubts: dict[int, Doubt]
    """The names to ask about, by the number of their box on the form."""

    def check_answered(self, form: forms.Form) -> None:
        """Raise `Malformed` if any of the questions has not been answered."""
        left = [each for each in self.doubts.values() if form.get(each.field) not in ("yes", "no")]
        if left:
            raise Malformed({each.field: each.question for each in left})


def lineup_of(form: forms.Form, previous: Game, league: Roster | None) -> Lineup:
    """Match the names on the "Play again" form to people, and find any names to ask about.

    `league` is the roster of the league that is chosen on the form, if any.
    """
    typed, evening = setup_form.names(form), evening_of(previous)
    regulars = lineup.played_on_other_dates(league, previous.date) if league else set()
    table = NextTable(evening, previous, list(typed.values()), regulars)
    doubts = {}
    for box, player in enumerate(previous.table.seated, 1):
        replaced = evening.sitting(previous.code, player.id)
        if replaced and box in typed and table.is_in_doubt(typed[box], replaced):
            doubts[box] = Doubt(typed[box], replaced)
    same_as = {
        each.name: each.replaced.person for each in doubts.values() if form.get(each.field) == "yes"
    }
    return Lineup(table._replace(same_as=same_as), doubts)

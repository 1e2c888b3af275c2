"""The setup form's league, the buttons for its regulars, and which member is in each box."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from companion.leagues.members import Member, Roll, new_member_id
from companion.leagues.types import Fixture, League, Tie, Ties
from companion.rules.errors import Malformed
from companion.rules.fields import MOST_AT_TABLE, tidy
from companion.rules.names import check_typed, name_key, same_name
from companion.storage.types import Game
from companion.web import forms
from companion.web.services import roll_of, services

BOXES = range(1, MOST_AT_TABLE + 1)

_SHOWN_AT_FIRST = 16
_RECENT_GAMES = 10
_AN_EVENING = timedelta(hours=12)


class Regular(NamedTuple):
    id: str
    name: str
    note: str
    numbered: str
    """For a member with a namesake: what goes in the box if both are seated."""


class Lineup:
    """A setup form's boxes, read against the league that it has chosen."""

    def __init__(self, form: forms.Form) -> None:
        self.leagues = services().leagues.all()
        self.league = chosen_league(self.leagues, form.get("league", ""))
        self._roll = roll_of(self.league) if self.league else _recent_players()
        self.prefix = _prefix(self.league)
        self._form = form
        self._names = {box: name for box in BOXES if (name := tidy(form.get(f"player_{box}", "")))}
        self._picked: dict[int, Member] = {}
        for box in self._names:
            if (member := self._picked_for(box)) and member not in self._picked.values():
                self._picked[box] = member

    def regulars(self) -> tuple[list[Regular], list[Regular]]:
        """Those who played most lately, and then the rest, each in alphabetical order."""
        members = self._roll.members
        lately = sorted(members, key=lambda m: m.appearances[-1].fixture.started, reverse=True)
        first = set(lately[:_SHOWN_AT_FIRST])
        namesakes: Counter[str] = Counter()
        shown: list[Regular] = []
        folded: list[Regular] = []
        for member in members:
            name = member.name
            namesakes[name_key(name)] += 1
            numbered = f"{name} {namesakes[name_key(name)]}" if member.note else ""
            regular = Regular(self.prefix + member.id, name, member.note, numbered)
            (shown if member in first else folded).append(regular)
        return shown, folded

    def with_regular(self, pressed: str) -> dict[str, str]:
        """The fields that a regular's button changes."""
        box = next((box for box in BOXES if box not in self._names), None)
        regulars = {each.id: each for some in self.regulars() for each in some}
        regular = regulars.get(pressed)
        if not box or not regular or self._member(pressed) in self._picked.values():
            return {}
        taken = [seat for seat, name in self._names.items() if same_name(regular.name, name)]
        if taken and not regular.numbered:
            return {}
        fields = {f"member_{box}": pressed}
        fields[f"player_{box}"] = regular.numbered if taken else regular.name
        for seat in taken:
            namesake = regulars.get(self._form.get(f"member_{seat}", ""))
            if namesake and namesake.numbered:
                fields[f"player_{seat}"] = namesake.numbered
        return fields

    def doubts(self) -> dict[int, list[Member]]:
        """By box, the members that a typed name could be, where the name does not settle it."""
        typed_in = (box for box in self._names if box not in self._picked)
        return {box: fits for box in typed_in if self._in_doubt(fits := self._fits(box))}

    def problems(self) -> dict[str, str]:
        problems = {
            f"member_{box}": f"The league has more than one {self._names[box]}. Which is this?"
            if fits[1:]
            else f"{self._names[box]} is playing at another table. Is this the same person?"
            for box, fits in self.doubts().items()
        }
        if self._form.get("league") and not self.league:
            problems["league"] = "That league has been removed. Choose another, or none."
        for box, name in self._names.items():
            earlier = [other for seat, other in self._names.items() if seat < box]
            try:
                check_typed(name, earlier, f"player_{box}")
            except Malformed as refusal:
                problems |= refusal.problems
        return problems

    def ties(self) -> Ties:
        """For the game that this form starts. A name that is new to the league needs none."""
        ties: dict[int, Tie] = {}
        seated: list[Member] = []
        for player, (box, name) in enumerate(self._names.items(), 1):
            if self._is_another(box):
                ties[player] = Tie(name=name, member=new_member_id())
            elif fits := [member for member in self._fits(box) if member not in seated]:
                ties[player] = Tie(name=name, member=fits[0].id_as(name))
                seated += fits
        return ties

    def _member(self, value: str) -> Member | None:
        ours = value.startswith(self.prefix)
        return self._roll.get(value.removeprefix(self.prefix)) if ours else None

    def _picked_for(self, box: int) -> Member | None:
        """An initial may be added to a regular's name, but another name is another person."""
        if not (member := self._member(self._form.get(f"member_{box}", ""))):
            return None
        entered = name_key(self._names[box]) + " "
        return member if any(entered.startswith(key + " ") for key in member.spellings) else None

    def _fits(self, box: int) -> list[Member]:
        if box in self._picked:
            return [self._picked[box]]
        if not self.league or self._is_another(box):
            return []
        return [e for e in self._roll.called(self._names[box]) if e not in self._picked.values()]

    def _is_another(self, box: int) -> bool:
        """Whether the banker, asked which member this is, has said none of them."""
        answered = self._form.get(f"member_{box}") == "new"
        return answered and self._in_doubt(self._roll.called(self._names[box]))

    def _in_doubt(self, fits: list[Member]) -> bool:
        return len(fits) > 1 or any(self._elsewhere(e.appearances[-1].fixture) for e in fits)

    def _elsewhere(self, fixture: Fixture) -> bool:
        """Whether it is under way tonight, and is not this same table set up once more."""
        summary, age = fixture.summary, datetime.now(UTC) - fixture.started
        same_table = summary.players == tuple(self._names.values())
        return not summary.results and age < _AN_EVENING and not same_table


def chosen_league(leagues: list[League], code: str) -> League | None:
    return next((each for each in leagues if each.code == code), None)


def carried_over(game: Game) -> dict[str, str]:
    """The fields that keep a game's league, and the members at its table, for "Play again"."""
    if not (league := services().leagues.of(game)):
        return {}
    members = roll_of(league).in_game(game.code)
    return {"league": league.code} | {
        f"member_{box}": _prefix(league) + members[player.id][0].id
        for box, player in enumerate(game.table.seated, 1)
        if player.id in members
    }


def _prefix(league: League | None) -> str:
    """Goes before a member's id, since the form may change its league after a box is filled."""
    return f"{league.id if league else ''}-"


def _recent_players() -> Roll:
    listings = [each for each in services().games.listings() if not each.removed]
    recent = sorted(listings, key=lambda each: each.started)[-_RECENT_GAMES:]
    return Roll([Fixture(each.code, each.started, each.summary, {}) for each in recent])

"""The prize-giving: everyone's place, score and award, and the game replayed as a race."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.game.silks import Silks
from companion.results import track
from companion.results.awards import Award, awards_of
from companion.results.figures import results_of
from companion.rules.log import GameLog
from companion.rules.standings import shown_place, standings, winners
from companion.rules.table import Table
from companion.wording import results as wording
from companion.wording.commentary import Line

PLACES_ON_THE_PODIUM = 3
# A tie of more players than this is a wide one.
_NARROW_TIE = 3


class Entrant(NamedTuple):
    """Somebody in a list of results: a player in a game, or a member of a league."""

    place: int | None
    """Their place, or None if they never played or the game never got going."""
    name: str
    score: str
    """The text of the score that decides their place, such as "35 chips"."""
    detail: str = ""
    silks: int | None = None
    """The number of the set of silks that they wear."""
    award: Award | None = None
    player: int | None = None
    """Their player id in the game, or None if the results are for an evening or a league."""

    @property
    def on_podium(self) -> bool:
        return self.place is not None and self.place <= PLACES_ON_THE_PODIUM


class PrizeGiving(NamedTuple):
    headline: Line
    entrants: dict[int, Entrant]
    """The players by id, best first."""
    notes: list[str]
    replay: list[track.Frame]
    """The frames of an animation that replays the game as a race. Empty if nobody won."""


def on_steps(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Return the entrants to show on the podium, leaving off a big tie for second or third."""
    placed = [entrant for entrant in entrants if entrant.on_podium]
    places = [entrant.place for entrant in placed]
    return [one for one in placed if one.place == 1 or places.count(one.place) <= _NARROW_TIE]


def prize_giving(log: GameLog, silks: Silks) -> PrizeGiving:
    """Return everything that the prize-giving shows. The game's result must be decided."""
    table = log.table
    results = results_of(log)
    notes = [wording.unclaimed_note(table), wording.unknown_rounds_note(results.unknown_rounds)]
    headline = wording.headline(table, decided=True)
    if len(winners(table)) > _NARROW_TIE:
        headline = headline._replace(lead=f"{len(winners(table))} players")
    return PrizeGiving(
        headline=headline,
        entrants=entrants_of(table, silks, awards_of(log)),
        notes=[note for note in notes if note],
        replay=track.replay(results) if winners(table) else [],
    )


def entrants_of(table: Table, silks: Silks, awards: Mapping[int, Award]) -> dict[int, Entrant]:
    """Map each player's id to their `Entrant`, best player first."""
    entrants = {}
    for row in standings(table):
        player = row.player
        score, detail = wording.score_and_detail(table, row)
        place = shown_place(table, row)
        award = awards.get(player.id)
        entrants[player.id] = Entrant(
            place, player.name, score, detail, silks.of(player.id), award, player.id
        )
    return entrants

"""What adding a sheet's results to a league would do."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.leagues import repeats
from companion.leagues.paste.questions import Questions
from companion.leagues.types import PastResult
from companion.rules.names import alphabetical, name_key
from companion.wording import words


class Preview(NamedTuple):
    new: list[PastResult]
    """The results that would be added."""
    already_here: int
    lookalikes: dict[PastResult, Scorecard]
    """The results that may be corrections, each with the league's game that it is like."""
    newcomers: list[str]
    """The names that mean no member yet."""


def preview_of(results: Sequence[PastResult], roster: Roster, questions: Questions) -> Preview:
    new = repeats.worth_adding(results, roster.games, roster.aliases)
    already_here = len(results) - len(new)
    lookalikes = repeats.lookalikes(results, roster.games, roster.aliases)
    if lookalikes:
        question = (
            f"The sheet has {words.counted(len(lookalikes), 'result')} that the league may have "
            "already, with other chips or another date. “Edit” puts in what the sheet says."
        )
        options = {"leave": "Leave them out", "other": "They are other games"}
        if questions.ask("lookalikes", question, options) != "other":
            new = [result for result in new if result not in lookalikes]
    names = {name_key(score.name): score.name for result in new for score in result.scores}
    newcomers = [name for name in names.values() if not roster.meant_by(name)]
    return Preview(new, already_here, lookalikes, sorted(newcomers, key=alphabetical))

"""Previewing what a pasted spreadsheet would add to a league."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.evening.people import Roster
from companion.leagues.comparing import Compared, to_add
from companion.leagues.paste.questions import Questions
from companion.leagues.types import PastResult
from companion.rules.names import alphabetical, name_key
from companion.wording import words


class PlayerTotal(NamedTuple):
    name: str
    games: int
    net: int


class Preview(NamedTuple):
    new: list[PastResult]
    """The results that would be added."""
    doubtful: list[Compared]
    with_doubtful: bool
    """Whether to add the pasted results that look like corrections of games in the league.

    It is true once the banker has answered that they are separate games.
    """
    skipped: list[str]
    """Notes for the banker on the pasted results that the league already has, and will not add."""
    newcomers: list[str]
    """The names that do not belong to any member yet."""
    table: list[PlayerTotal]
    """Each player's pasted totals, best first, for the banker to check against the spreadsheet."""


def preview_of(compared: Sequence[Compared], roster: Roster, questions: Questions) -> Preview:
    """Return a preview of adding the pasted results to the league.

    If any of them look like corrections of games in the league, ask the banker about them.
    """
    doubtful, with_doubtful = [each for each in compared if each.may_be], False
    if doubtful:
        question = (
            f"The league may have {len(doubtful):,} of these results already, in another form. "
            "If the sheet has corrections, leave them out here and make them in the league."
        )
        options = {"leave": "Leave them out", "other": "They are other games"}
        about = [(each.result.date, each.result.scores) for each in doubtful]
        with_doubtful = questions.ask("lookalikes", question, options, about) == "other"
    new = to_add(compared, with_doubtful)
    names = {name_key(score.name): score.name for result in new for score in result.scores}
    newcomers = sorted((n for n in names.values() if not roster.meant_by(n)), key=alphabetical)
    table = _table_of([each.result for each in compared])
    return Preview(new, doubtful, with_doubtful, _known_in_words(compared), newcomers, table)


def _known_in_words(compared: Sequence[Compared]) -> list[str]:
    """Return notes on the pasted results that the league already has.

    A result that has since been corrected or removed gets its own note. The rest are counted.
    """
    notes, unchanged = [], 0
    for result, held, _ in compared:
        if held and (held.removed or held.is_corrected):
            since = "removed. “Removed” brings it back" if held.removed else "corrected"
            notes.append(f"A result of {words.date(result.date)}, which has since been {since}")
        elif held:
            unchanged += 1
    if unchanged:
        notes.insert(0, f"{words.counted(unchanged, 'result')} that the league has already")
    return notes


def _table_of(results: Sequence[PastResult]) -> list[PlayerTotal]:
    names: dict[str, str] = {}
    games: Counter[str] = Counter()
    chips: Counter[str] = Counter()
    for result in results:
        for name, net, _ in result.scores:
            player = names.setdefault(name_key(name), name)
            games[player] += 1
            chips[player] += net
    return [PlayerTotal(player, games[player], net) for player, net in chips.most_common()]

"""Wording for standings over several games, used by both evenings and leagues."""

from companion.evening.standings import MemberTotals, RankBy, Standings
from companion.wording.commentary import Line
from companion.wording.sentence import named
from companion.wording.words import counted, listed, up_or_down

_MOST_LEADERS_NAMED = 3


def who_is_top(standings: Standings, ending: str) -> Line:
    """Return "Ann is top" or "Ann and Bob are top", followed by `ending`."""
    names: list[str] = [named(row.member.name) for row in standings.rows if row.place == 1]
    verb = "is" if len(names) == 1 else "are"
    if len(names) > _MOST_LEADERS_NAMED:
        names = [*names[:2], f"{len(names) - 2} others"]
    return Line(listed(names), f" {verb} top{ending}")


def score_and_detail(row: MemberTotals, rank_by: RankBy) -> tuple[str, str]:
    """Return the score that a person is ranked by, and the tie-break: ("2 wins", "up 3")."""
    wins, chips = counted(row.won, "win"), up_or_down(row.net)
    return (wins, chips) if rank_by == "wins" else (chips, wins)

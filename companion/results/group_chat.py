"""The standings as a message for a group chat."""

from collections.abc import Sequence

from companion.game.game import Game
from companion.results.figures import Results
from companion.rules.standings import Standing, did_not_play, shown_place, unclaimed
from companion.rules.table import Table
from companion.wording import results as wording
from companion.wording import words
from companion.wording.payments import Settlement
from companion.wording.sentence import named, say


def chat_text(game: Game, results: Results, settlements: Sequence[Settlement]) -> str:
    """Return a game's standings, followed by the payments that are left for its evening."""
    table, decided = game.table, game.decided
    finished = table.phase == "finished"
    title = named(table.terms.title or "Newmarket")
    lines = [
        say("{}, {} ({})", title, words.date(game.date), wording.rounds_played(table)),
        f"{wording.headline(table, decided)}.",
        "",
    ]
    lines += [_standing_line(table, row.standing) for row in results.rows]
    if finished and not decided:
        lines += ["", words.face_up_deal_to_come(table)]
    elif finished and unclaimed(table):
        shared = ", shared by those still at the table" if table.terms.chip_value else ""
        lines.append(f"Unclaimed: {unclaimed(table):,}{shared}")
    if results.unknown_rounds:
        lines += ["", wording.unknown_rounds_note(results.unknown_rounds)]
    for settlement in settlements:
        lines += ["", *settlement.as_text()]
    return "\n".join(lines) + "\n"


def _standing_line(table: Table, row: Standing) -> str:
    net = words.up_or_down(row.net) + wording.loan_note(table, row)
    line = say("{}: {:,} ({})", named(row.player.name), row.chips, net)
    if place := shown_place(table, row):
        return f"{place}. {line}"
    return f"{line}, did not play" if did_not_play(table, row) else line

"""The standings as a message for a group chat."""

from datetime import datetime

from companion.rules import settle
from companion.rules.standings import standings, unclaimed
from companion.rules.table import Table
from companion.wording import words
from companion.wording.results import headline, payment_lines, rounds_played


def chat_text(table: Table, started: datetime, decided: bool) -> str:
    terms = table.terms
    finished = table.phase == "finished"
    title = words.isolated(terms.title or "Newmarket")
    lines = [
        f"{title}, {words.date(started)} ({rounds_played(table)})",
        f"{headline(table, decided)}.",
        "",
    ]
    for row in standings(table):
        name = words.isolated(row.player.name)
        lines.append(f"{row.place}. {name}: {row.chips:,} ({words.up_or_down(row.net)})")
    if finished and not decided:
        lines += ["", words.not_over_yet(table)]
    elif finished and unclaimed(table):
        shared = ", shared by those still at the table" if terms.chip_value else ""
        lines.append(f"Unclaimed: {unclaimed(table):,}{shared}")
    if settle.applies(table):
        heading = "Settle up" if decided else "If the horses go unclaimed,"
        lines += ["", f"{heading} at {words.money(terms.chip_value, terms.currency)} a chip:"]
        payments = [f"{line.sentence} {line.amount}" for line in payment_lines(table)]
        lines += payments or ["Nobody owes anything."]
    return "\n".join(lines) + "\n"

"""The standings as CSV and as an Excel workbook."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from companion.results.figures import Results
from companion.rules import settle
from companion.wording.words import decimal

Cell = str | int | Decimal | None
Rows = Sequence[Sequence[Cell]]


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte-order mark, which is how Excel knows to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_never_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _never_a_formula(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


def standings_csv(results: Results) -> bytes:
    return as_csv(_standings(results))


def workbook(results: Results) -> bytes:
    import xlsxwriter  # Here, to keep it out of the start-up time.

    sheets = {"Standings": _standings(results), "Rounds": _rounds(results)}
    if settle.applies(results.table):
        sheets["Settle up"] = _payments(results)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold, pence = book.add_format({"bold": True}), book.add_format({"num_format": "0.00"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(down, across, cell, None if down else bold)
                    elif cell is not None:
                        style = pence if isinstance(cell, Decimal) else None
                        sheet.write_number(down, across, cell, style)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return file.getvalue()


def _standings(results: Results) -> Rows:
    header = ["Place", "Player", "Chips", "Bought", "Net", "Rounds won", "Horses won", "Status"]
    rows: list[list[Cell]] = [[*header, "Owed"] if settle.applies(results.table) else [*header]]
    for standing, rounds_won, horses_won, owed in results.rows:
        place, player, chips, status = standing
        rows.append(
            [place, player.name, chips, player.bought, standing.net, rounds_won, horses_won, status]
        )
        if owed is not None:
            rows[-1].append(Decimal(decimal(owed)))
    return rows


def _rounds(results: Results) -> Rows:
    players = results.table.players
    rows: list[list[Cell]] = [["Round", *(player.name for player in players)]]
    for table, counted in results.stages[1:]:
        number = f"Counted after {table.rounds_played}" if counted else table.rounds_played
        rows.append([number, *(table.chips.get(player.id) for player in players)])
    if results.moved_since:
        rows.append(["End", *(results.table.chips[player.id] for player in players)])
    return rows


def _payments(results: Results) -> Rows:
    table = results.table
    rows: list[list[Cell]] = [["From", "To", f"Amount ({table.terms.currency})"]]
    for payer, payee, pence in settle.payments(table):
        rows.append([table.player(payer).name, table.player(payee).name, Decimal(decimal(pence))])
    return rows

"""The standings as CSV and as an Excel workbook."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from companion.results.figures import Results
from companion.rules import settle
from companion.rules.standings import shown_place
from companion.wording.words import decimal

Cell = str | int | Decimal | None
Rows = Sequence[Sequence[Cell]]


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Return the rows as CSV. It starts with a byte-order mark, so that Excel reads UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_never_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _never_a_formula(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    if isinstance(cell, str) and cell.lstrip("'").startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def standings_csv(results: Results, decided: bool) -> bytes:
    return as_csv(_standings(results, decided))


def workbook(results: Results, decided: bool) -> bytes:
    import xlsxwriter  # Imported here, so that the app starts sooner.

    sheets = {"Standings": _standings(results, decided), "Rounds": _rounds(results)}
    if decided and settle.applies(results.table):
        sheets["Settle up"] = _payments(results)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        two_decimals = book.add_format({"num_format": "0.00"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell, bold if row == 0 else None)
                    elif isinstance(cell, Decimal):
                        sheet.write_number(row, column, cell, two_decimals)
                    elif cell is not None:
                        sheet.write_number(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return file.getvalue()


def _standings(results: Results, decided: bool) -> Rows:
    header = ["Place", "Player", "Chips", "Bought", "Net", "Rounds won", "Horses won", "Status"]
    if decided and settle.applies(results.table):
        header.append("Owed")
    rows: list[list[Cell]] = [list(header)]
    for standing, rounds_won, horses_won, owed in results.rows:
        row: list[Cell] = [
            shown_place(results.table, standing),
            standing.player.name,
            standing.chips,
            standing.player.bought,
            standing.net,
            rounds_won,
            horses_won,
            standing.status,
        ]
        if decided and owed is not None:
            row.append(Decimal(decimal(owed)))
        rows.append(row)
    return rows


def _rounds(results: Results) -> Rows:
    players = results.table.players
    rows: list[list[Cell]] = [["Round", *(player.name for player in players)]]
    for table, counted in results.stages[1:]:
        number = f"Counted after {table.rounds_played}" if counted else table.rounds_played
        rows.append([number, *(table.chips.get(player.id) for player in players)])
    if results.changed_after_last_round:
        rows.append(["End", *(results.table.chips[player.id] for player in players)])
    return rows


def _payments(results: Results) -> Rows:
    table = results.table
    rows: list[list[Cell]] = [["From", "To", f"Amount ({table.terms.currency})"]]
    for payer, payee, pence in settle.payments(table):
        rows.append([table.player(payer).name, table.player(payee).name, Decimal(decimal(pence))])
    return rows

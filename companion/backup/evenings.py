"""Importing what a backup holds of its evenings: the payments, and the games' own aliases."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, select

from companion.backup.contents import SavedGame
from companion.evening import alias_rows
from companion.evening.aliases import Alias, Aliases
from companion.storage import payments
from companion.storage.evening_models import PaymentRow
from companion.storage.payments import RecordedPayment, Seat


def payments_lacking(
    connection: Connection, games: Sequence[SavedGame]
) -> list[tuple[str, RecordedPayment]]:
    """Return the file's payments that are not here, or are undone only there, oldest first.

    Each comes after the code that its game has in the file.
    """
    rows = connection.execute(select(PaymentRow.code, PaymentRow.undone))
    is_undone = {row.code: row.undone for row in rows}
    lacking = {
        payment.code: (details.code, payment)
        for _, details in games
        for payment in details.payments
        if payment.code not in is_undone or (payment.undone and not is_undone[payment.code])
    }
    return sorted(lacking.values(), key=lambda each: each[1].at)


def import_payments(
    connection: Connection, games: Sequence[SavedGame], codes: Mapping[str, str]
) -> tuple[int, int]:
    """Add the payments that are missing and undo those that the file has undone.

    `codes` has each game's code here, by its code in the file. Return how many payments that stand
    were added, and how many were undone.
    """

    def here(seat: Seat) -> Seat:
        return seat.model_copy(update={"game": codes.get(seat.game, seat.game)})

    known = set(connection.scalars(select(PaymentRow.code)))
    added = undone = 0
    for game, payment in payments_lacking(connection, games):
        if payment.code in known:
            payments.undo(connection, payment.code)
            undone += 1
        else:
            sides = {"payer": here(payment.payer), "payee": here(payment.payee)}
            payments.add(connection, codes[game], payment.model_copy(update=sides))
            added += 0 if payment.undone else 1
    return added, undone


def import_aliases(
    connection: Connection,
    games: Sequence[SavedGame],
    codes: Mapping[str, str],
    changed: Collection[str],
) -> None:
    """Add the missing aliases of each game that is of the same date as one of the `changed` games.

    The file knows more of that evening, in which a later game may have mended a name in an earlier
    one. In any other evening, an alias that is missing here has been taken back.
    """
    dates = {record.date for record, details in games if codes[details.code] in changed}
    here = Aliases(alias_rows.read(connection))
    aliases = [
        Alias(name, member, codes[details.code])
        for record, details in games
        if record.date in dates
        for name, member in details.aliases
    ]
    alias_rows.change(connection, [each for each in aliases if not here.get(each.name, each.game)])

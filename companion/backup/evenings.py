"""Importing a backup's payments, and the aliases that apply to a single game."""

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
    """Return the file's payments that the database lacks, or has not yet marked as undone.

    They are pairs of a game's code in the file and a payment, oldest first.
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
    """Add the payments that are missing, and undo those that are undone in the file.

    `codes` maps each game's code in the file to its code in the database. Return the number of
    payments added, not counting undone ones, and the number undone.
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
    """Add the file's missing aliases to the games on any date that has a `changed` game.

    `changed` has the codes of the games that this import added or extended. For their dates the
    file is ahead of the database, so its aliases may be newer. On other dates, a missing alias was
    taken back by the banker, and must not return.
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

"""Payments that have been made: their types, and reading and writing their rows."""

from typing import Annotated

from pydantic import AwareDatetime, StrictBool, StrictInt, StringConstraints
from sqlalchemy import ColumnElement, Connection, insert, select, update

from companion import codes
from companion.rules.fields import Currency, Name, PlayerId, Strict, whole
from companion.storage.evening_models import PaymentRow
from companion.storage.models import GameRow

CODE_LENGTH = 12
_MOST_PENCE = 10**18


class Seat(Strict):
    """Identifies one player in one game, even if they are renamed later."""

    game: Annotated[str, StringConstraints(pattern=codes.pattern(codes.CODE_LENGTH))]
    player: PlayerId
    joined: StrictInt
    """The number of the move that added the player, or 0 if they were there at the start.

    A player's id alone does not identify them, because undoing a join frees the id for reuse.
    """
    name: Name
    """The player's name when the payment was made. Used if they can no longer be found."""


class RecordedPayment(Strict):
    """Money that has changed hands. It moves no chips, and changes no result."""

    code: Annotated[str, StringConstraints(pattern=codes.pattern(CODE_LENGTH))]
    at: AwareDatetime
    payer: Seat
    payee: Seat
    pence: Annotated[int, whole("A payment", 1, _MOST_PENCE)]
    currency: Currency
    undone: StrictBool = False


_PAYMENTS = (
    select(GameRow.code.label("game"), *PaymentRow.__table__.c[*RecordedPayment.model_fields])
    .join_from(PaymentRow, GameRow)
    .order_by(PaymentRow.id)
)


def read(connection: Connection, *only: ColumnElement[bool]) -> list[tuple[str, RecordedPayment]]:
    """Return (game's code, payment) for each payment that meets the conditions, oldest first."""
    rows = connection.execute(_PAYMENTS.where(*only)).mappings()
    return [(row["game"], RecordedPayment.model_validate(row, extra="ignore")) for row in rows]


def add(connection: Connection, game: str, payment: RecordedPayment) -> None:
    """Store a payment with the game that has this code."""
    game_id = select(GameRow.id).filter_by(code=game).scalar_subquery()
    connection.execute(insert(PaymentRow).values(game_id=game_id, **payment.model_dump()))


def undo(connection: Connection, code: str) -> None:
    """Mark the payment that has this code as undone. Payments are never deleted."""
    connection.execute(update(PaymentRow).filter_by(code=code).values(undone=True))

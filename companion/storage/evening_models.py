"""The database tables for payments and for players' aliases. A change here needs a migration."""

import datetime as dt

from sqlalchemy import JSON, BigInteger, ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from companion.storage.models import Base, UtcDateTime


class GameAliasRow(Base):
    """An alias: the banker's note that a name in one game stands for a certain person."""

    __tablename__ = "game_aliases"
    __table_args__ = (UniqueConstraint("game_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    name: Mapped[str] = mapped_column(Text)
    member: Mapped[str] = mapped_column(Text)


class PaymentRow(Base):
    """Money that has changed hands. `storage/payments.py` describes the columns."""

    __tablename__ = "payments"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    code: Mapped[str] = mapped_column(String(12), unique=True)
    at: Mapped[dt.datetime] = mapped_column(UtcDateTime)
    payer: Mapped[dict[str, object]] = mapped_column(JSON)
    payee: Mapped[dict[str, object]] = mapped_column(JSON)
    pence: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str] = mapped_column(Text)
    undone: Mapped[bool]

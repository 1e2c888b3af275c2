"""The tables. A change here needs a migration."""

import datetime as dt

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    String,
    Text,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class UtcDateTime(TypeDecorator[dt.datetime]):
    """A datetime that is stored in UTC, and read back with its time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, dialect: Dialect) -> dt.datetime | None:
        return value and value.astimezone(dt.UTC).replace(tzinfo=None)

    def process_result_value(
        self, value: dt.datetime | None, dialect: Dialect
    ) -> dt.datetime | None:
        return value and value.replace(tzinfo=dt.UTC)


class Base(DeclarativeBase):
    pass


db = SQLAlchemy(model_class=Base)


class GameRow(Base):
    __tablename__ = "games"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(6), unique=True)
    started: Mapped[dt.datetime] = mapped_column(UtcDateTime, index=True)
    date: Mapped[dt.date] = mapped_column(server_default="1970-01-01", index=True)
    """The day on which the game was played. The banker can correct this, but not `started`."""
    setup: Mapped[str] = mapped_column(Text)
    """The setup as JSON. Defaults are written out, so that a new default cannot alter the game."""
    token: Mapped[str | None] = mapped_column(String(64), unique=True)
    """Identifies the form that started the game, so that resending it makes no duplicate."""
    successor: Mapped[str | None] = mapped_column(String(6))
    """The code of the game that "Play again" led to."""
    removed_at: Mapped[dt.datetime | None] = mapped_column(UtcDateTime)
    summary: Mapped[str | None] = mapped_column(Text)
    """The game's `Summary` as JSON. If it is null, it is rebuilt from the log."""
    amended: Mapped[int] = mapped_column(server_default="0")
    """Counts changes that are not moves, such as a new date, so that live pages know to redraw."""
    phones_bet: Mapped[bool] = mapped_column(server_default="0")
    silks: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    """The number of the set of silks that each player wears, or null for the usual order."""


NOT_REMOVED = GameRow.removed_at.is_(None)


class SeatRow(Base):
    """A phone's claim to bet for a player."""

    __tablename__ = "seats"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    player: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    joined: Mapped[int]
    phone: Mapped[str] = mapped_column(String(32))
    since: Mapped[int]
    freed: Mapped[int | None]


class MoveRow(Base):
    """One line of a game's log. It is never changed or deleted, except to repair damage."""

    __tablename__ = "moves"
    __table_args__ = (Index("ix_moves_tap", "game_id", "screen", "tap", unique=True),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[dt.datetime] = mapped_column(UtcDateTime)
    move: Mapped[str] = mapped_column(Text)
    screen: Mapped[str | None] = mapped_column(String(64))
    tap: Mapped[int | None] = mapped_column(BigInteger)
    """The number of the tap that made the move. Each screen numbers its own taps."""
    seat: Mapped[int | None]
    """The id of the player whose phone made the move. Null if a banker made it."""
    device: Mapped[str | None] = mapped_column(String(32))
    """The id of the browser that made the move."""


class CheckRow(Base):
    """A note that a game's log or a backup has passed a slow check, which need not be repeated."""

    __tablename__ = "checks"

    digest: Mapped[bytes] = mapped_column(primary_key=True)

"""The leagues' tables. A change here needs a migration."""

import datetime as dt
from typing import Literal

from sqlalchemy import JSON, ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from companion.storage.models import Base, UtcDateTime


class LeagueRow(Base):
    __tablename__ = "leagues"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(10), unique=True)
    name: Mapped[str] = mapped_column(Text)
    season_starts: Mapped[int] = mapped_column(server_default="1")
    rank_by: Mapped[Literal["wins", "chips"]] = mapped_column(Text, server_default="wins")
    removed_at: Mapped[dt.datetime | None] = mapped_column(UtcDateTime)


class LeagueGameRow(Base):
    """The league that a game is in. A game is in one at most."""

    __tablename__ = "league_games"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), index=True)


class AliasRow(Base):
    """An alias: the banker's note that a name stands for a certain member."""

    __tablename__ = "league_aliases"
    __table_args__ = (UniqueConstraint("league_id", "game", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"))
    name: Mapped[str] = mapped_column(Text)
    member: Mapped[str] = mapped_column(Text)
    game: Mapped[str] = mapped_column(Text)
    """The code of the past result that the alias is limited to, or "" for the whole league."""


class PastResultRow(Base):
    """A past result. Its columns are described in `leagues.types.PastResult`."""

    __tablename__ = "league_results"
    __table_args__ = (UniqueConstraint("league_id", "code"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"))
    code: Mapped[str] = mapped_column(String(12))
    paste: Mapped[str] = mapped_column(String(12))
    date: Mapped[dt.date]
    title: Mapped[str] = mapped_column(Text)
    scores: Mapped[list[tuple[str, int, int]]] = mapped_column(JSON)
    """Each player's name, net chips and place."""
    pasted_date: Mapped[dt.date | None]
    pasted_scores: Mapped[list[tuple[str, int, int]] | None] = mapped_column(
        JSON(none_as_null=True)
    )
    twins: Mapped[int] = mapped_column(server_default="0")
    removed_at: Mapped[dt.datetime | None] = mapped_column(UtcDateTime)
    removed_alone: Mapped[bool] = mapped_column(server_default="0")

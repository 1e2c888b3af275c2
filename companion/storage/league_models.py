"""The leagues' tables. A change here needs a migration."""

from sqlalchemy import ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from companion.storage.models import Base


class LeagueRow(Base):
    __tablename__ = "leagues"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(10), unique=True)
    name: Mapped[str] = mapped_column(Text)


class LeagueGameRow(Base):
    """The league that a game is in. A game is in one at most."""

    __tablename__ = "league_games"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    league_id: Mapped[int | None] = mapped_column(
        ForeignKey("leagues.id", ondelete="CASCADE"), index=True
    )
    """Null once the banker has taken the game out, so that an import does not put it back."""


class AliasRow(Base):
    """The banker's word that a name means a certain member."""

    __tablename__ = "league_aliases"
    __table_args__ = (UniqueConstraint("league_id", "game", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"))
    name: Mapped[str] = mapped_column(Text)
    member: Mapped[str] = mapped_column(Text)
    game: Mapped[str] = mapped_column(Text)
    """The code of the one game that it applies to. Empty if it applies to every game."""

"""A chain is one table's games in order. Each game's row names the one that followed it."""

from sqlalchemy import Connection, select

from companion.storage import rows
from companion.storage.models import NOT_REMOVED, GameRow


def games_after(connection: Connection, code: str) -> list[str]:
    """Return the codes of the games after this one, removed or not, oldest first."""
    chain = [code]
    while True:
        following = connection.scalar(select(GameRow.successor).where(GameRow.code == chain[-1]))
        if following is None or following in chain:
            return chain[1:]
        chain.append(following)


def newest_after(connection: Connection, code: str) -> str | None:
    """Return the code of the newest game after this one that has not been removed."""
    for later in reversed(games_after(connection, code)):
        if connection.scalar(select(GameRow.id).where(GameRow.code == later, NOT_REMOVED)):
            return later
    return None


def amend_games_before(connection: Connection, code: str) -> None:
    """Make the screens of every game before this one notice a change, as they may lead to it."""
    earlier = select(GameRow.code).where(GameRow.successor == code).cte(recursive=True)
    earlier = earlier.union(select(GameRow.code).where(GameRow.successor == earlier.c.code))
    for each in connection.scalars(select(earlier.c.code)).all():
        rows.amend(connection, each)

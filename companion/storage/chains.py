"""A chain is one table's games in order. Each game's row names the one that followed it."""

from sqlalchemy import ColumnElement, Connection, select, update

from companion.storage.models import NOT_REMOVED, GameRow


def games_after(connection: Connection, code: str) -> list[str]:
    """Return the codes of the games after this one, removed or not, oldest first."""
    chain = [code]
    while True:
        following = connection.scalar(select(GameRow.successor).where(GameRow.code == chain[-1]))
        if following is None or following in chain:
            return chain[1:]
        chain.append(following)


def last_of_chain(connection: Connection, code: str) -> str:
    """Return the code of the last game in this game's chain, removed or not."""
    later = games_after(connection, code)
    return later[-1] if later else code


def newest_after(connection: Connection, code: str) -> str | None:
    """Return the code of the newest game after this one that has not been removed."""
    for later in reversed(games_after(connection, code)):
        if connection.scalar(select(GameRow.id).where(GameRow.code == later, NOT_REMOVED)):
            return later
    return None


def in_chain_of(connection: Connection, code: str) -> ColumnElement[bool]:
    """Return a condition that holds for this game, and for every game before or after it."""
    last = last_of_chain(connection, code)
    chain = select(GameRow.code).where(GameRow.code == last).cte(recursive=True, nesting=True)
    chain = chain.union(select(GameRow.code).where(GameRow.successor == chain.c.code))
    return GameRow.code.in_(select(chain.c.code))


def amend_the_others(connection: Connection, code: str) -> None:
    """Make the screens of the chain's other games redraw, since they may link to this one."""
    others = update(GameRow).where(in_chain_of(connection, code), GameRow.code != code)
    connection.execute(others.values(amended=GameRow.amended + 1))

"""Chains of games linked by "Play again". Each game's row holds the code of the next game."""

from sqlalchemy import ColumnElement, Connection, select, update

from companion.storage.models import NOT_REMOVED, GameRow


def games_after(connection: Connection, code: str) -> list[str]:
    """Return the codes of the later games in this game's chain, removed or not, oldest first."""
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
    """Return the code of the last game later in this chain that is not removed, or None."""
    for later in reversed(games_after(connection, code)):
        if connection.scalar(select(GameRow.id).where(GameRow.code == later, NOT_REMOVED)):
            return later
    return None


def in_chain_of(connection: Connection, code: str) -> ColumnElement[bool]:
    """Return an SQL condition that matches every game in this game's chain, including itself."""
    last = last_of_chain(connection, code)
    chain = select(GameRow.code).where(GameRow.code == last).cte(recursive=True, nesting=True)
    chain = chain.union(select(GameRow.code).where(GameRow.successor == chain.c.code))
    return GameRow.code.in_(select(chain.c.code))


def amend_the_others(connection: Connection, code: str) -> None:
    """Make the screens of the chain's other games redraw, since they may link to this one."""
    others = update(GameRow).where(in_chain_of(connection, code), GameRow.code != code)
    connection.execute(others.values(amended=GameRow.amended + 1))

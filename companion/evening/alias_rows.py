"""Reading and writing the aliases that belong to a game, in the caller's transaction."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from companion.evening.aliases import Alias
from companion.rules.names import same_name
from companion.storage import evenings
from companion.storage.evening_models import GameAliasRow
from companion.storage.models import GameRow

_ALIASES = (
    select(GameAliasRow.name, GameAliasRow.member, GameRow.code)
    .join_from(GameAliasRow, GameRow)
    .order_by(GameAliasRow.id)
)


def read(connection: Connection, *games: ColumnElement[bool]) -> list[Alias]:
    """Return the aliases of the games that meet the given conditions, oldest first."""
    return [Alias(*row) for row in connection.execute(_ALIASES.where(*games))]


def change(
    connection: Connection, add: Iterable[Alias] = (), take_back: Iterable[Alias] = ()
) -> None:
    """Store the aliases in `add`, delete those in `take_back`, and make live pages redraw.

    A new alias replaces any alias that its game has for the same name. A new alias that maps a name
    to itself only deletes the old alias, and is not stored.
    """
    changed = set()
    for alias in take_back:
        _delete(connection, alias)
        changed.add(alias.game)
    for alias in add:
        for earlier in read(connection, GameRow.code == alias.game):
            if same_name(earlier.name, alias.name):
                _delete(connection, earlier)
        if not same_name(alias.name, alias.member):
            connection.execute(insert(GameAliasRow).values(_columns(alias)))
        changed.add(alias.game)
    if changed:
        evenings.amend_around(connection, GameRow.code.in_(changed))


def _delete(connection: Connection, alias: Alias) -> None:
    connection.execute(delete(GameAliasRow).filter_by(**_columns(alias)))


def _columns(alias: Alias) -> dict[str, object]:
    game_id = select(GameRow.id).filter_by(code=alias.game).scalar_subquery()
    return {"game_id": game_id, "name": alias.name, "member": alias.member}

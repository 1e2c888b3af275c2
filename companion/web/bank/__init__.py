"""The banker's board at a table, and its sheets."""

# Importing each of these adds its routes to the blueprint.
from companion.web.bank import (
    board,
    corrections,
    count,
    join,
    menu,
    names,
    payments,
    players,
    settings,
)
from companion.web.bank.blueprint import blueprint

__all__ = [
    "blueprint",
    "board",
    "corrections",
    "count",
    "join",
    "menu",
    "names",
    "payments",
    "players",
    "settings",
]

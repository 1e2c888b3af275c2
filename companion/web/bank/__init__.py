"""For the banker at a table: the board, its sheets and corrections."""

from companion.web.bank import board, corrections, count, join, menu, players, settings

BLUEPRINTS = (
    board.blueprint,
    corrections.blueprint,
    count.blueprint,
    join.blueprint,
    menu.blueprint,
    players.blueprint,
    settings.blueprint,
)

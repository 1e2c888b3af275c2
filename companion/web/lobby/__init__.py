"""The banker’s pages away from a table: the games, setting one up, and hosting."""

from companion.web.lobby import backups, front_page, hosting, new_game, removing

BLUEPRINTS = (
    front_page.blueprint,
    hosting.blueprint,
    new_game.blueprint,
    removing.blueprint,
    backups.blueprint,
)

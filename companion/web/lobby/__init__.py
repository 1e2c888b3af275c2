"""The banker's pages away from a table: the games, setting one up, backups and devices."""

# Importing each of these adds its routes to the blueprint.
from companion.web.lobby import backups, front_page, hosting, new_game, removing
from companion.web.lobby.blueprint import blueprint

__all__ = ["backups", "blueprint", "front_page", "hosting", "new_game", "removing"]

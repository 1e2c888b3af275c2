"""The banker’s pages away from a table: the games, setting one up, and hosting."""

from companion.web.lobby import front_page, hosting, new_game

BLUEPRINTS = (front_page.blueprint, hosting.blueprint, new_game.blueprint)

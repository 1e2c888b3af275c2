"""The JSON API."""

# Importing each of these adds its routes to the blueprint.
from companion.web.api import games, leagues
from companion.web.api.blueprint import blueprint

__all__ = ["blueprint", "games", "leagues"]

"""The leagues' pages, for their members and for the banker who runs them."""

# Importing each of these adds its routes to the blueprint.
from companion.web.leagues import (
    aliases,
    all_games,
    lineup,
    manage,
    past_results,
    pasting,
    public,
    television,
)
from companion.web.leagues.blueprint import blueprint

__all__ = [
    "aliases",
    "all_games",
    "blueprint",
    "lineup",
    "manage",
    "past_results",
    "pasting",
    "public",
    "television",
]

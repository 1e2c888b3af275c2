"""The leagues' pages, for their members and for the banker who runs them."""

from companion.web.leagues import (
    aliases,
    all_games,
    api,
    lineup,
    manage,
    past_results,
    public,
    television,
)

# Importing `api` adds its routes to the blueprint of the JSON API.
__all__ = ["BLUEPRINTS", "api"]

BLUEPRINTS = (
    aliases.blueprint,
    all_games.blueprint,
    lineup.blueprint,
    manage.blueprint,
    past_results.blueprint,
    public.blueprint,
    television.blueprint,
)

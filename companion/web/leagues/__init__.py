"""The leagues' pages, for their members and for the banker who runs them."""

from companion.web.leagues import all_games, manage, public, television, who_is_who

BLUEPRINTS = (
    all_games.blueprint,
    manage.blueprint,
    public.blueprint,
    television.blueprint,
    who_is_who.blueprint,
)

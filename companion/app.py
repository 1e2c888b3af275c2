"""The application factory."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_wtf import CSRFProtect

from companion import paths
from companion.storage.database import open_database
from companion.storage.games import Games
from companion.storage.keys import Keys
from companion.storage.leagues import Leagues
from companion.web import api, errors, pages
from companion.web.access import guard, sign_in
from companion.web.bank import board, corrections, count, menu, players, settings
from companion.web.channels import Channels
from companion.web.lobby import front_page, hosting, league, new_game, secretary, who_is_who
from companion.web.screens import Screens
from companion.web.services import Services
from companion.web.watch import club_night, history, named_league, results, view

_BLUEPRINTS = (
    *(sign_in, front_page, hosting, new_game, league, secretary, who_is_who),
    *(board, menu, players, settings, count, corrections),
    *(view, history, results, named_league, club_night, api),
)


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Build the app, and create or migrate its database.

    `config` takes Flask's own settings, and two more: `DATA_DIR`, the folder for the database
    and the keys, and `PUBLIC_URL`, the address to put in QR codes.
    """
    build = pages.build_id()
    app = Flask(
        "companion",
        template_folder=paths.TEMPLATES,
        static_folder=paths.STATIC,
        static_url_path=f"/static/{build}",
    )
    folder = paths.data_dir((config or {}).get("DATA_DIR"))
    keys = Keys(folder)
    app.config.update(
        BUILD=build,
        PUBLIC_URL=None,
        LISTEN_HOST="0.0.0.0",
        MAX_CONTENT_LENGTH=64 * 1024,
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 60 * 60,
        WTF_CSRF_TIME_LIMIT=None,  # A night is longer than the default hour.
        **guard.cookie_settings(keys),
    )
    app.config.update(config or {})
    app.json = DefaultJSONProvider(app)
    app.json.sort_keys = False  # The horses keep their order.
    games = Games(open_database(app, folder), folder)
    Services(games, keys, Channels(), Screens(), Leagues(games)).attach(app)

    pages.init_app(app)
    errors.init_app(app)
    # Requests meet these in order: the guard, then the blueprints' own hooks, then CSRF.
    guard.init_app(app)
    for module in _BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    CSRFProtect(app).exempt(api.blueprint)
    return app

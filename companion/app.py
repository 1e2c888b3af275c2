"""The application factory."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_wtf import CSRFProtect

from companion import paths
from companion.backup.automatic import AutomaticBackups
from companion.evening.store import Evenings
from companion.leagues.store import Leagues
from companion.storage.database import open_database
from companion.storage.games import Games
from companion.storage.keys import Keys
from companion.web import api, bank, leagues, lobby, watch
from companion.web.access import guard, sign_in
from companion.web.common import errors, headers, hosted, templating, uploads
from companion.web.common.services import Services
from companion.web.live import updates


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Build the app, and create or migrate its database.

    `config` takes Flask's own settings, and two more: `DATA_DIR`, the folder for the database
    and the keys, and `PUBLIC_URL`, the address to put in QR codes. The app's own server also sets
    `BEHIND_PROXY`, `LISTEN_HOST` and `STOP`, a function that stops it. The demo sets `DEMO_GAME`,
    the code of the game that it opens on.
    """
    build = headers.static_hash()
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
        BEHIND_PROXY=False,
        DEMO_GAME=None,
        LISTEN_HOST="0.0.0.0",
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 60 * 60,
        WTF_CSRF_TIME_LIMIT=None,  # A game lasts longer than the default hour.
        **guard.cookie_settings(keys),
    )
    app.config.update(config or {})
    app.json = DefaultJSONProvider(app)
    app.json.sort_keys = False  # The horses keep their order.
    games = Games(open_database(app, folder), folder)
    Services(games, keys, Leagues(games), AutomaticBackups(games), Evenings(games)).attach(app)

    # Requests meet the limit on their size first, then the guard, and then CSRF.
    for part in (templating, headers, hosted, errors, updates, uploads, guard):
        part.init_app(app)
    for audience in (sign_in, lobby, bank, watch, leagues, api):
        app.register_blueprint(audience.blueprint)
    CSRFProtect(app).exempt(api.blueprint)
    return app

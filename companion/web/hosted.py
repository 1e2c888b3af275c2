"""What differs when the app is kept running at an https address, and not on a laptop."""

from flask import Flask


def init_app(app: Flask) -> None:
    app.jinja_env.globals["hosted"] = is_hosted(app)


def is_hosted(app: Flask) -> bool:
    return (app.config["PUBLIC_URL"] or "").startswith("https://")

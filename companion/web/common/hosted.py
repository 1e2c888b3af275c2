"""What differs when the app is kept running on a server behind a proxy, and not on a laptop."""

from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix


def init_app(app: Flask) -> None:
    app.jinja_env.globals["hosted"] = is_hosted(app)
    app.response_class = _SecureCookieResponse
    if app.config["BEHIND_PROXY"]:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
        # This check compares the referrer with the Host header, which a proxy may have changed.
        app.config["WTF_CSRF_SSL_STRICT"] = False


def is_hosted(app: Flask) -> bool:
    public_url = app.config["PUBLIC_URL"] or ""
    return app.config["BEHIND_PROXY"] or public_url.startswith("https://")


class _SecureCookieResponse(Response):
    """Marks every cookie `Secure` if the browser is using https."""

    def set_cookie(self, *arguments: Any, **options: Any) -> None:
        if _browser_uses_https():
            options["secure"] = True
        super().set_cookie(*arguments, **options)


def _browser_uses_https() -> bool:
    # This depends on the request: a laptop with a tunnel is also reached over http on its Wi-Fi.
    public = urlsplit(current_app.config["PUBLIC_URL"] or "")
    through_the_proxy = current_app.config["BEHIND_PROXY"] or request.host == public.netloc
    return request.is_secure or (public.scheme == "https" and through_the_proxy)

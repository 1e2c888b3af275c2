"""Answering each failure with a sentence: in JSON for the API, a message for htmx, or a page."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import (
    BadHost,
    HTTPException,
    RequestEntityTooLarge,
    SecurityError,
    TooManyRequests,
)

from companion.rules.errors import Refusal, Stale
from companion.storage.errors import GameDamaged, NotFound, StorageError
from companion.web.common.replies import wants_fragment
from companion.web.common.services import services
from companion.web.common.uploads import limit_of_request

NO_COOKIES = (
    "This browser is blocking cookies, which the app needs to know who is tapping. "
    "Allow them for this address, then try again."
)
_SENTENCES = {
    401: "Only the banker can do that, and the banker’s key was missing or wrong.",
    404: "There is nothing at this address.",
    405: "This address cannot be used in that way.",
    500: "Something went wrong in the app. What was recorded is safe: look before you try again.",
}
_HEADINGS = {404: "Not found", 429: "Wait a minute", 500: "Sorry", 503: "Trouble with the database"}


def init_app(app: Flask) -> None:
    # A slash at the end of an address is no failure.
    app.url_map.strict_slashes = False

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        return _reply(409 if isinstance(refusal, Stale) else 422, str(refusal))

    @app.errorhandler(NotFound)
    def not_found(error: NotFound) -> Response:
        return _reply(404, str(error), may_be_restored=True)

    @app.errorhandler(TooManyRequests)
    def throttled(error: TooManyRequests) -> Response:
        return _reply(429, error.description)

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> Response:
        return _reply(413, limit_of_request().refusal)

    @app.errorhandler(StorageError)
    def storage_failed(error: StorageError) -> Response:
        app.logger.error("%s", error)
        return _reply(503, str(error))

    @app.errorhandler(GameDamaged)
    def game_damaged(error: GameDamaged) -> Response:
        backups = services().backups
        if not backups.searching and all(each.code != error.code for each in backups.left_out):
            backups.search_again()
        return _reply(503, str(error), may_be_restored=True)

    @app.errorhandler(CSRFError)
    def form_expired(_: CSRFError) -> Response:
        if not request.cookies:
            return _reply(400, NO_COOKIES)
        return _reply(400, "That page is out of date, so nothing changed. Reload it and try again.")

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> Response:
        status = error.code or 500
        sentence = _SENTENCES.get(status, "That request could not be understood.")
        response = _reply(status, sentence)
        response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
        return response


def _reply(status: int, sentence: str, may_be_restored: bool = False) -> Response:
    """Return an error response as JSON, an htmx message or a page, to suit the request.

    With `may_be_restored`, the error page reloads itself once the missing game is back.
    """
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=sentence), status)
    # With a nonsensical Host header there is no way to make a page's links.
    if isinstance(request.routing_exception, BadHost | SecurityError):
        return Response(sentence, status, mimetype="text/plain")
    if wants_fragment():
        return make_response(render_template("_trouble.html", sentence=sentence), status)
    heading = _HEADINGS.get(status, "That did not work")
    reloads = may_be_restored and request.method == "GET"
    page = render_template("error.html", heading=heading, sentence=sentence, reloads=reloads)
    return make_response(page, status)

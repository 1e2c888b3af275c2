"""Turning away an address that is guessing at codes."""

from collections.abc import Callable

from flask import Flask, Response, request
from limits import RateLimitItemPerMinute
from limits.strategies import RateLimiter
from werkzeug.exceptions import TooManyRequests

from companion import codes

_UNKNOWN_CODES = RateLimitItemPerMinute(30, namespace="unknown codes")
_EACH_CODE = RateLimitItemPerMinute(1, namespace="each code")


class TooManyCodes(TooManyRequests):
    """Told apart from too many wrong keys, so that each has its own sentence."""


def init_app(app: Flask, counts: RateLimiter, is_banker: Callable[[], bool]) -> None:
    @app.before_request
    def refuse_a_guesser() -> None:
        """Right codes too, or the refusal would tell them from wrong ones."""
        if _tried() and not counts.test(_UNKNOWN_CODES, _address()) and not is_banker():
            raise TooManyCodes

    @app.after_request
    def count_a_miss(response: Response) -> Response:
        # A phone that keeps asking for one old code is not guessing.
        missed = response.status_code == 404 and _tried() and not is_banker()
        if missed and counts.hit(_EACH_CODE, _address(), _tried()):
            counts.hit(_UNKNOWN_CODES, _address())
        return response


def _address() -> str:
    return request.remote_addr or ""


def _tried() -> str:
    """The codes that this request names, in its path or its query."""
    in_path = [value for name, value in (request.view_args or {}).items() if name.endswith("code")]
    in_query = [request.args.get(name, "") for name in ("code", "game")]
    return "".join(codes.tidy(typed)[:20] for typed in (*in_path, *in_query))

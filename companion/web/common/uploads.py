"""Letting a few views take a larger request than the rest."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from flask import Flask, current_app, request

View = TypeVar("View", bound=Callable[..., object])


class Limit(NamedTuple):
    bytes: int
    refusal: str


USUAL = Limit(64 * 1024, "That is more than 64 KiB, the most that can be sent at once.")

_MOST_FORM_FIELDS = 2000
_limits: dict[object, Limit] = {}


def accepts(limit: Limit) -> Callable[[View], View]:
    """Return a decorator that sets a view's limit on request size, in place of the default."""

    def register(view: View) -> View:
        _limits[view] = limit
        return view

    return register


def limit_of_request() -> Limit:
    return _limits.get(current_app.view_functions.get(request.endpoint or ""), USUAL)


def init_app(app: Flask) -> None:
    """Enforce the limits on request size. Call this before anything that reads a request's form."""
    app.config["MAX_FORM_PARTS"] = _MOST_FORM_FIELDS

    @app.before_request
    def apply_limit() -> None:
        request.max_content_length = request.max_form_memory_size = limit_of_request().bytes

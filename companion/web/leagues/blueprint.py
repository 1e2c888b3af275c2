"""The blueprint to which this package's modules add their routes."""

from flask import Blueprint, request

from companion.web.live.updates import wake_televisions

blueprint = Blueprint("leagues", __name__)


@blueprint.before_request
def _wake_televisions_after_a_change() -> None:
    if request.method != "GET":
        wake_televisions()

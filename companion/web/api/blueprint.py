"""The blueprint to which this package's modules add their routes."""

from flask import Blueprint

blueprint = Blueprint("api", __name__, url_prefix="/api")

"""The blueprint to which this package's modules add their routes."""

from flask import Blueprint

blueprint = Blueprint("lobby", __name__)

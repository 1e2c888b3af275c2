"""The pages of a game that are open to anyone who has its code."""

# Importing each of these adds its routes to the blueprint.
from companion.web.watch import evening, history, phone, race, results
from companion.web.watch.blueprint import blueprint

__all__ = ["blueprint", "evening", "history", "phone", "race", "results"]

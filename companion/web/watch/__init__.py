"""The pages of a game that are open to anyone who has its code."""

from companion.web.watch import history, results, view

BLUEPRINTS = (history.blueprint, results.blueprint, view.blueprint)

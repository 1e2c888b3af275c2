"""The pages of a game that are open to anyone who has its code."""

from companion.web.watch import history, race, results, view

BLUEPRINTS = (history.blueprint, race.blueprint, results.blueprint, view.blueprint)

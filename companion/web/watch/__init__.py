"""What a code shows to anyone who has it."""

from companion.web.watch import history, results, view

BLUEPRINTS = (history.blueprint, results.blueprint, view.blueprint)

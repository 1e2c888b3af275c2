PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BIOME := npm exec --yes --prefer-offline --cache .cache/npm -- @biomejs/biome@2.6.12

.PHONY: run demo test lint format bench screenshots versions browser-kit

run: .venv/app
	$(BIN)/newmarket serve $(ARGS)

demo: .venv/app
	$(BIN)/newmarket demo $(ARGS)

# The tests start many servers, which are much quicker with their bytecode kept.
test: .venv/dev browser-kit
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
ifneq ($(CI)$(shell command -v npm),)
	$(BIOME) ci --error-on-warnings
else
	@echo "The scripts and styles were not checked, because Biome needs npm."
endif

format: .venv/dev
	$(BIN)/ruff format .
	$(BIOME) check --write

bench: .venv/dev
	$(BIN)/python -m benchmarks.run $(ARGS)

screenshots: .venv/dev
	$(BIN)/python -m docs.screenshots

# Renews what the launchers install, and puts the same versions in .venv for `make test` to try.
versions: .venv/dev
	$(PIP_INSTALL) --upgrade uv
	$(BIN)/python scripts/renew_versions.py
	$(PIP_INSTALL) --requirement tested-versions.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/app: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) --editable '.[dev]'
	touch $@ .venv/app

# The browser tests run axe. Without npm, the one that needs it skips.
browser-kit: .cache/axe-core-4.14.1.tgz

.cache/%.tgz:
	mkdir -p .cache
	-cd .cache && npm pack --silent $$(echo $* | sed 's/-\([0-9]\)/@\1/')

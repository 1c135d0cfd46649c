# make run [LAN=1] [PORT=8000]   serve Boxcars
# make dev [PORT=8000]           serve from .dev-data, with debug pages, starting again after each edit
# make test [ARGS="-k dice"]     run the tests, on SQLite
# make test-postgres             run them on a throwaway PostgreSQL, with those of several processes
# make test-deployment           install Boxcars afresh, and serve it behind nginx and Caddy
# make test-engines              play one evening in WebKit, in Firefox, and in Chromium with Back cached
# make test-faults               run the fault tests at full length, on both databases
# make bench [ARGS=roll]         measure the real server on loopback
# make pictures                  retake the manual's screenshots, and redraw the icons
# make lint                      check style, types, layers, migrations and scripts; needs Node 26

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
SOURCES := config characters skills rolls templates static
WITH_POSTGRES := $(BIN)/python -m tests.postgres

.PHONY: run dev test test-postgres test-deployment test-engines test-faults bench pictures lint chromium

run: .venv/.runtime
	@$(BIN)/boxcars serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

# Unfinished migrations must not meet a real table's data.
dev: .venv/.runtime
	@BOXCARS_DATA="$${BOXCARS_DATA:-.dev-data}" $(BIN)/watchfiles --target-type command \
		"$(BIN)/python manage.py serve --settings config.development --port $(or $(PORT),8000)" $(SOURCES)

test: chromium
	$(PYTEST) $(ARGS)

test-postgres: chromium
	$(WITH_POSTGRES) $(PYTEST) -m "(postgres or (database and not sqlite)) and not deployment" $(ARGS)

test-deployment: chromium
	@$(BIN)/python -m tests.programs nginx caddy git initdb
	$(PYTEST) -m deployment $(ARGS)

test-engines: .venv/.development
	@$(BIN)/python -m tests.programs WebKitWebDriver Xvfb firefox-esr geckodriver chromium chromedriver
	$(BIN)/pytest -m engines tests/engines $(ARGS)

test-faults: .venv/.development
	$(WITH_POSTGRES) $(BIN)/pytest --full -m "" -s tests/hosting/test_crashes.py tests/hosting/test_downloads.py $(ARGS)

bench: chromium
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: chromium
	$(BIN)/python -m tests.browser.pictures

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings
	npx --yes @biomejs/biome@2.6.13 check --error-on-warnings

chromium: .venv/.development
	@$(BIN)/python -m tests.browser.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("Boxcars needs Python 3.15 or newer. Name one with: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Boxcars into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/.development: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Boxcars and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.runtime

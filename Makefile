# make run [LAN=1] [PORT=8000]   serve Boxcars
# make test [ARGS="-k dice"]     run every test
# make lint                      check style, types, layers and migrations

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint chromium

run: .venv/.runtime
	@$(BIN)/boxcars serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

test: chromium
	$(BIN)/pytest $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

chromium: .venv/.development
	@$(BIN)/python -m tests.browser.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Boxcars needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Boxcars into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/.development: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Boxcars and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.runtime

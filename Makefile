PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test check lint wheel-check snapshots screenshots translations

play: .venv/.play
	@$(BIN)/gomoku $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

check: lint test

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 gomoku_tui
	$(BIN)/lint-imports

wheel-check: .venv/.dev
	$(BIN)/python -m tools.check_wheel

snapshots: .venv/.dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

screenshots: snapshots
	cp 'tests/ui/__snapshots__/test_snapshots/test_screen[game-80x24].svg' docs/images/game.svg
	cp 'tests/ui/__snapshots__/test_snapshots/test_screen[game-chinese].svg' docs/images/game-zh.svg
	cp 'tests/ui/__snapshots__/test_snapshots/test_study[review-80x24].svg' docs/images/review.svg

translations: .venv/.dev
	$(BIN)/python -m tools.translations

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.play

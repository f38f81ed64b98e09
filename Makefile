PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -n auto --dist worksteal

# Release 1.0, and where `make compat` installs it.
V1_COMMIT := 1fb84a1382782fdcb2bcacbb422204ef1829dfb0
V1 := .compat/v1

.PHONY: play test test-all check lint wheel-check compat has-v1 snapshots translations

play: .venv/.play
	@$(BIN)/gomoku $(ARGS)

test: .venv/.dev
	$(PYTEST) -p tests.quick $(ARGS)

test-all: .venv/.dev
	$(PYTEST) $(ARGS)

check: lint test-all

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 gomoku_tui
	$(BIN)/lint-imports

wheel-check: .venv/.dev
	$(BIN)/python -m tools.check_wheel

compat: .venv/.dev $(V1)/.installed
	$(BIN)/pytest tests/compat/against_release.py $(ARGS)

has-v1:
	@git cat-file -e $(V1_COMMIT)

snapshots: .venv/.dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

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

$(V1)/.installed: | has-v1 $(BIN)/python
	$(BIN)/python -m venv --clear --without-pip $(V1)
	git archive --prefix=source/ $(V1_COMMIT) | tar -x -C $(V1)
	$(BIN)/python -I -m pip --python $(V1)/bin/python install --quiet --disable-pip-version-check \
		--no-compile -c $(V1)/source/constraints.txt $(V1)/source
	@touch $@

# `make` sets everything up and prints the headline results. `make test` runs the tests.

PYTHON ?= python3
BIN := .venv/bin
QUIETLY := sh scripts/quietly.sh
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal
C_SOURCES = $(shell find examples hw sim sw synth tests \( -name '*.[ch]' -o -name '*.cpp' \) \
                    -not -path '*/generated/*')

.PHONY: headline setup tools technology sg13g2 lint format generate figures test test-quick test-long clean
.NOTPARALLEL:

headline: technology
	@$(BIN)/python -m scripts.headline

setup: tools .venv/installed

tools:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "csram needs Python 3.11 or later; name one with: make PYTHON=python3.11" >&2; exit 2; }
	@$(PYTHON) -m scripts.install_packages

technology: setup
	@$(BIN)/python -m scripts.get_technology

sg13g2: setup
	@$(BIN)/python -m scripts.get_technology sg13g2

# The installation copies hw/ into .venv, and FuseSoC must not take that copy for the sources.
.venv/installed: pyproject.toml | tools
	@echo "Installing Python packages into .venv" >&2
	@$(QUIETLY) build/venv.log $(PYTHON) -m venv .venv
	@touch .venv/FUSESOC_IGNORE
	@$(QUIETLY) build/pip.log $(BIN)/python -m pip install --editable '.[dev]'
	@$(QUIETLY) build/spike.log $(BIN)/python -m scripts.install_spike
	@touch $@

# The tests run Verilator's lint, once for each configuration.
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	@echo clang-format && $(BIN)/clang-format --dry-run --Werror $(C_SOURCES)

format: setup
	$(BIN)/ruff format .
	@echo clang-format && $(BIN)/clang-format -i $(C_SOURCES)

generate: setup
	$(BIN)/python -m csram.generate

# FIGURES names the groups to redo, as in `make figures FIGURES=cost`; by default, all.
figures: sg13g2
	$(BIN)/python -m scripts.figures $(FIGURES)

test: lint technology
	$(PYTEST)

test-quick: lint technology
	$(PYTEST) -m 'quick and not long'

test-long: sg13g2
	$(PYTEST) -m long

clean:
	rm -rf .venv build dist

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: play test check gallery manual bench soak wheels wine windows

play: .venv/installed
	$(BIN)/beetle play $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict --explicit-package-bases assets/workshop/art
	$(BIN)/mypy --strict --explicit-package-bases assets/workshop/case
	$(BIN)/lint-imports

gallery manual bench soak: .venv/installed-dev
	$(BIN)/python -m tests.$@ $(ARGS)

wheels wine: .venv/installed-dev
	$(INSTALL) uv
	$(BIN)/python -m tests.$@ $(ARGS)

windows: .venv/installed
	$(INSTALL) uv
	$(BIN)/python -m windows

# Waveshare's drivers declare two dependencies that need Linux and a compiler.
# The emulator stands in for both.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) pip
	$(INSTALL) --editable .
	$(INSTALL) --no-deps waveshare-epaper
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --group dev
	touch $@

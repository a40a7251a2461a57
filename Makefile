PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo install test lint bench accuracy panel models generate

demo: install ## Run on a simulated cohort
	$(BIN)/enhound demo --outdir enhound-demo

install: $(VENV)/.installed ## Install enhound into .venv

test: $(VENV)/.installed-test ## Run the tests
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.installed-lint ## Check style, types and the order of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-test ## Time each step against its peers; BENCH=NAME picks some
	$(BIN)/python benchmarks/run.py $(BENCH)

accuracy: install ## Measure the bundled models on ../shared/data
	$(BIN)/python benchmarks/accuracy.py

panel: install ## Run every real sample and tabulate the results; PANEL="K562 H1" picks some
	$(BIN)/python benchmarks/panel.py $(PANEL)

models: install ## Retrain the bundled models from ../shared/data
	$(BIN)/python tools/training/retrain.py

generate: $(VENV)/.installed-test ## Rewrite the front ends' files from the steps' declarations
	$(BIN)/python tools/generate.py

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

-include containers/containers.mk galaxy_wrappers/galaxy.mk tools/release.mk

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: run dashboard test lint config

run: $(READY)  ## Build everything for the generated demo shop
	$(BIN)/snakemake --cores all

dashboard: $(READY)  ## Browse the results
	$(BIN)/streamlit run dashboard/app.py

test: $(READY)  ## Run the tests
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(READY)  ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

config: $(READY)  ## Rewrite config.yaml after a change to a settings class
	$(BIN)/python -m workflow.write_config > config.yaml

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable ".[dev]"
	touch $@

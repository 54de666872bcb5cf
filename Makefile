PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: run dashboard test lint bench config lock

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

bench: $(READY)  ## Time each stage beside the stock way; both get the workflow's allocator settings
	MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=17179869184 $(BIN)/python -m benchmarks $(ARGS)

config: $(READY)  ## Rewrite config.yaml after a change to a settings class
	$(BIN)/python -m workflow.write_config > config.yaml

lock: $(READY)  ## Pin the versions that .venv holds
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@

# uv picks the interpreter that .python-version names, and fetches one if the machine has none.
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin
READY := .venv/installed

.PHONY: run dashboard test lint bench config lock

run: $(READY)  ## Build everything for the generated demo shop
	$(BIN)/moor run all

dashboard: $(READY)  ## Browse the results
	$(BIN)/streamlit run dashboard/app.py

test: $(READY)  ## Run the tests
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(READY)  ## Check style, types and the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)  ## Time each stage beside the stock way; both get the workflow's allocator settings
	MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=17179869184 \
		$(BIN)/python -W 'ignore:`torch.jit.script`' -m benchmarks $(ARGS)

config: $(READY)  ## Rewrite config.yaml after a change to a settings class
	$(BIN)/python -m workflow.write_config > config.yaml

lock: | $(UV)  ## Pin what pyproject.toml needs; ARGS=--upgrade moves to the latest releases
	$(UV) pip compile pyproject.toml --all-extras --universal --no-header --no-annotate \
		--python-version $$(cat .python-version) --quiet --output-file constraints.txt $(ARGS)

$(READY): .python-version pyproject.toml constraints.txt | $(UV)
	$(UV) venv --clear .venv
	$(UV) pip install --python .venv --compile-bytecode --constraint constraints.txt --editable ".[dev]"
	touch $@

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/pip install --quiet uv

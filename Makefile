PYTHON ?= python3
ADDRESS ?= 127.0.0.1
PORT ?= 8501
BIN := .venv/bin

.PHONY: run quick test test-all lint benchmark

run: .venv/app-installed
	$(BIN)/streamlit run app.py --server.address $(ADDRESS) --server.port $(PORT)

quick: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist worksteal -q -m "not slow" --ignore tests/ui

test: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist worksteal

test-all: .venv/tools-installed
	MLVIZ_TEST_ALL=1 $(BIN)/pytest -n 2 --dist worksteal

lint: .venv/tools-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.protocol_types
	node tools/old_browsers.js mlviz/web/styles/*.css
	node_modules/.bin/tsc
	node_modules/.bin/biome check --error-on-warnings

benchmark: .venv/tools-installed
	$(BIN)/python -m benchmarks.repaint
	$(BIN)/python -m benchmarks.distant
	$(BIN)/python -m benchmarks.survey page
	$(BIN)/python -m benchmarks.survey python
	$(BIN)/python -m benchmarks.survey command
	$(BIN)/python -m benchmarks.throughput
	$(BIN)/python -m benchmarks.hall
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.uploads
	$(BIN)/python -m benchmarks.estimates
	$(BIN)/python -m benchmarks.cold_start
	$(BIN)/python -m benchmarks.first_umap
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.plotting
	$(BIN)/python -m benchmarks.marking

.venv/app-installed: requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/tools-installed: .venv/app-installed requirements-dev.txt
	$(BIN)/pip install -r requirements-dev.txt
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

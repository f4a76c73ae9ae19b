PYTHON ?= python3
BIN := .venv/bin
# A process for each core, and so one thread for each process.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --dist worksteal

.PHONY: run test quick floors engines lint format bench messages types pictures

run: .venv/app.stamp
	$(BIN)/python -m svmviz

test: .venv/dev.stamp
	$(PYTEST)

quick: .venv/dev.stamp
	$(PYTEST) --ignore tests/browser -m "not slow"

# What a notebook uses, on the oldest libraries that pyproject.toml allows. Two tests are left out:
# scikit-learn 1.6 itself balances classes without their weights, and drops qid in a Pipeline's score.
floors: .venv-floors/stamp
	OMP_NUM_THREADS=1 .venv-floors/bin/python -m pytest -n auto --dist worksteal -m "not slow" \
	  -k "not as_its_peer_does and not (scores_within_queries and Pipeline)" \
	  tests/estimators tests/test_plot.py tests/reading tests/notebook tests/core/test_decks.py

# Firefox and WebKit. .ci/run installs them, and their drivers.
engines: .venv/engines.stamp
	SE_OFFLINE=true SE_AVOID_STATS=true xvfb-run -a -s "-screen 0 1400x1000x24" \
	  $(BIN)/python -m pytest tests/engines/check_engines.py

lint: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome check --error-on-warnings
	npx --no-install tsc

format: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx --no-install biome check --write

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks

messages: .venv/dev.stamp
	$(BIN)/python -m scripts.messages

types: .venv/dev.stamp
	$(BIN)/python -m scripts.view_types

pictures: .venv/dev.stamp
	$(BIN)/python -m scripts.pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "svmviz needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app.stamp: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	@touch $@

.venv/dev.stamp: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

.venv/engines.stamp: requirements-engines.txt .venv/dev.stamp
	$(BIN)/python -m pip install --quiet -r requirements-engines.txt
	@touch $@

.venv-floors/stamp: pyproject.toml requirements-dev.txt scripts/floors.py
	$(PYTHON) -m venv --clear .venv-floors
	$(PYTHON) scripts/floors.py > .venv-floors/requirements.txt
	.venv-floors/bin/python -m pip install --quiet --no-compile -r .venv-floors/requirements.txt
	@touch $@

node_modules/.stamp: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

PYTHON ?= python3
BIN := .venv/bin
# Those in unchecked.txt are older than biome and djlint. Take a file off it when you rewrite it.
PAGE_FILES = $(filter-out $(shell cat .ci/unchecked.txt), \
  $(shell find src examples -name '*.html' -o -name '*.js' -o -name '*.css'))
# The tests start many programs, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE
UNSERVED := probability dice engine games forecast files test_docs.py test_public_api.py

.PHONY: run test quick stress lint

run:
	$(PYTHON) start.py $(ARGS)

# Three workers for two cores, since a browser test spends part of its time waiting.
test: lint $(if $(CI),wheel-check)
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

quick: lint
	$(BIN)/pytest -n 2 --dist worksteal -m 'not slow' $(addprefix tests/,$(UNSERVED)) $(ARGS)

.PHONY: wheel-check
# In a new venv elsewhere. FROM=git installs the last commit in place of a wheel.
wheel-check:
	$(PYTHON) tests/install_check.py $(FROM)

stress: .venv/.dev
	CRASH_ROUNDS=200 $(BIN)/pytest -s tests/store -k kill_9

.PHONY: access
access: .venv/.dev
	$(BIN)/pytest -n 2 tests/browser/sweep.py

.PHONY: races
races: .venv/.dev
	SLOW_HANDS=400 $(BIN)/pytest -n 5 --dist worksteal tests/browser $(ARGS)
	SLOW_NETWORK=200 $(BIN)/pytest -n 4 --dist worksteal tests/browser $(ARGS)

.PHONY: pictures
pictures: .venv/.dev
	$(BIN)/python -m tests.pictures

.PHONY: fuzz
fuzz: .venv/.dev
	FUZZ_ROUNDS=300 $(BIN)/pytest -n 2 tests/fuzz tests/web/table/test_feed.py \
	  tests/web/test_hidden_ids.py
	$(BIN)/pip install --quiet --constraint constraints.txt schemathesis
	$(BIN)/python -m tests.fuzz.api

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tests.circles
	$(BIN)/biome check --error-on-warnings $(filter-out %.html,$(PAGE_FILES))
	$(BIN)/djlint --lint --quiet $(filter %.html,$(PAGE_FILES))

.PHONY: format
format: .venv/.dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(BIN)/biome check --write $(filter-out %.html,$(PAGE_FILES))

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

.PHONY: bench
bench: .venv/.dev .venv-d20/.ready .venv-release/.ready
	$(BIN)/python -m bench.odds
	$(BIN)/python -m bench.fights
	$(BIN)/python -m bench.rolls
	$(BIN)/python -m bench.estimates
	$(BIN)/python -m bench.forecasts
	$(BIN)/python -m bench.imports
	$(BIN)/python -m bench.campaign
	$(BIN)/python -m bench.maps

.PHONY: bench-load
bench-load: .venv/.dev .venv-release/.ready
	$(BIN)/python -m bench.load $(ARGS)

# The release, which the benchmarks run beside this version.
.venv-release/.ready:
	$(PYTHON) -m venv .venv-release
	git archive --prefix source/ 95288ce | tar -x -C .venv-release
	cd .venv-release/source && ../bin/pip install --quiet --constraint constraints.txt '.[dev]'
	touch $@

# d20 would overwrite Lark with an old one, so it lives apart.
.venv-d20/.ready:
	$(PYTHON) -m venv .venv-d20
	.venv-d20/bin/pip install --quiet d20==1.1.2
	touch $@

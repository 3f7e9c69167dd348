PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
TEST_DATABASE_URL ?= postgres://postgres@127.0.0.1:5432/postgres
TEST_REDIS_URL ?= redis://127.0.0.1:6379/15

BIN := .venv/bin
CATALOGUES := $(wildcard translations/*.po)
# More than there may be cores, since tests with real servers mostly wait. A file's tests share them.
TEST_PROCESSES ?= 3
PYTEST := $(BIN)/pytest -q -n $(TEST_PROCESSES) --dist loadfile --no-loadscope-reorder

.PHONY: install run chaos bench test test-services test-web test-outside test-lowest lint lint-web format format-web translations

install: .venv/installed

run: install
	$(BIN)/uno-api serve --host $(HOST) --port $(PORT)

# On SQLite, with nothing else installed.
test: .venv/installed-dev
	TEST_DATABASE_URL= TEST_REDIS_URL= $(PYTEST) -m "not services and not browser and not outside"

# On Postgres and Redis. The tests that need no database have run in `make test`.
test-services: .venv/installed-dev
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) TEST_REDIS_URL=$(TEST_REDIS_URL) \
		$(PYTEST) -m "(services or django_db) and not outside"

# In the Chromium and Firefox on the PATH, or those that CHROMIUM and FIREFOX name. One journey needs
# Postgres and redis-server. axe-core comes from npm.
test-web: .venv/installed-dev node_modules/installed
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) TEST_REDIS_URL= $(PYTEST) -m browser tests/web

# The wheel, the git URL of what is committed, Schemathesis and generated clients. The mobile ones
# need java, kotlinc and dart on the PATH, and the jars that tests/outside/test_mobile.py names.
test-outside: .venv/installed-dev examples/typescript/node_modules/installed
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) TEST_REDIS_URL= $(PYTEST) -m outside tests/outside tests/examples tests/translations

# With the oldest version of each dependency that pyproject.toml allows. Run it when one changes.
test-lowest: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct -e .
	$(BIN)/uv pip install --quiet --python .venv/lowest --group dev
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) TEST_REDIS_URL=$(TEST_REDIS_URL) \
		.venv/lowest/bin/pytest -q -m "not browser and not outside" $(TESTS)

# On an idle machine. benchmarks/README.md has the method.
bench: .venv/installed-dev benchmarks/peer/node_modules/installed
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/python -m benchmarks.throughput
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/python -m benchmarks.storage
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/python -m benchmarks.scale

# Play under faults, on a Postgres and a Redis of its own.
chaos: .venv/installed-dev
	$(BIN)/python -m tests.chaos $(if $(SEED),--seed $(SEED)) $(if $(DURATION),--seconds $(DURATION))

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# openapi-typescript is taken from the example, since it needs an older TypeScript than tsc here.
lint-web: .venv/installed-dev node_modules/installed examples/typescript/node_modules/installed
	$(BIN)/python -m django spectacular --settings tests.settings --format openapi-json \
		--file typings/schema.json
	examples/typescript/node_modules/.bin/openapi-typescript typings/schema.json -o typings/schema.d.ts
	npx biome ci --error-on-warnings
	npx tsc -p tsconfig.json
	npx tsc -p tsconfig.worker.json

# It needs GNU gettext. `make translations NEW=it` also starts a catalogue for Italian.
translations: .venv/installed-dev
	$(BIN)/python -m translations $(NEW)

format-web: node_modules/installed
	npx biome check --write

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

# --inexact keeps uv itself, which the lock file does not list.
.venv/installed: pyproject.toml uv.lock $(CATALOGUES) | $(BIN)/uv
	$(BIN)/uv sync --quiet --frozen --inexact --no-dev --python $(BIN)/python
	@touch $@

.venv/installed-dev: pyproject.toml uv.lock $(CATALOGUES) | $(BIN)/uv
	$(BIN)/uv sync --quiet --frozen --inexact --python $(BIN)/python
	@touch $@

benchmarks/peer/node_modules/installed: benchmarks/peer/package.json benchmarks/peer/package-lock.json
	npm ci --silent --ignore-scripts --prefix benchmarks/peer
	@touch $@

examples/typescript/node_modules/installed: examples/typescript/package.json examples/typescript/package-lock.json
	npm ci --silent --ignore-scripts --prefix examples/typescript
	@touch $@

node_modules/installed: package.json package-lock.json
	npm ci --silent
	@touch $@

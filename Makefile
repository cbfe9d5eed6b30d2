PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
OPENEDX := tests/support/openedx
ASSET_SOURCES := $(shell find static grader/runtime -type f \
	-not -path 'static/dist*' -not -name '*.pyc')

# The tests start many processes, each of which would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

# Python's packages and Node's install side by side.
MAKEFLAGS += --jobs=2

.PHONY: serve install dev openedx test pytest lint lock prerequisites

serve: install
	$(BIN)/etude serve $(ARGS)

install: .venv/installed static/dist/manifest.json

dev: install .venv/installed-dev

# An LMS for the tests. Those that need it are skipped without it.
openedx: .venv/openedx/installed

test: lint pytest

pytest: dev
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent typecheck

# Needs uv. Its own lock file holds download addresses, so only the exports are kept.
lock:
	uv export --quiet --no-header --no-emit-project --no-dev --extra postgres --extra celery \
		-o requirements.txt
	uv export --quiet --no-header --no-emit-project --extra postgres --extra celery \
		-o requirements-dev.txt
	uv pip compile --quiet --no-header --no-annotate --universal --generate-hashes \
		--python-version 3.11 $(OPENEDX)/requirements.in -o $(OPENEDX)/requirements.txt

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Etude needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.12"; \
		exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "Etude needs Python's venv module. On Debian or Ubuntu: apt install python3-venv"; \
		exit 1; }
	@node -e 'const [x, y] = process.versions.node.split("."); process.exit(+(x * 100 + +y < 2012))' \
		2>/dev/null || { \
		echo "Etude needs Node 20.12 or later to build its browser assets."; exit 1; }
	@command -v npm >/dev/null || { echo "Etude needs npm, which comes with Node."; exit 1; }

.venv/installed: requirements.txt pyproject.toml | prerequisites
	@echo "Installing the Python packages into .venv"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) --no-deps -r requirements.txt
	@$(PIP) --no-deps --editable .
	@# The sandbox cannot write bytecode. This is quicker than pip, which compiles packages' tests too.
	@$(BIN)/python -m compileall -qq -j0 -x '/(tests?|pip|setuptools)/' .venv/lib || true
	@touch $@

.venv/installed-dev: requirements-dev.txt | .venv/installed
	@echo "Installing the test tools into .venv"
	@# uv is several times quicker, if it is there.
	@command -v uv >/dev/null && uv pip install --quiet --python $(BIN)/python --no-deps -r $< \
		|| $(PIP) --no-deps -r $<
	@# This writes their bytecode, for the sandbox.
	@$(BIN)/python -c 'import pandas, matplotlib.pyplot, matplotlib.backends.backend_agg'
	@touch $@

.venv/openedx/installed: $(OPENEDX)/requirements.txt | prerequisites
	@echo "Installing Open edX's platform code into $(@D)"
	@$(PYTHON) -m venv --clear --without-pip $(@D)
	@command -v uv >/dev/null && uv pip install --quiet --python $(@D)/bin/python --no-deps -r $< \
		|| $(PYTHON) -m pip --python $(@D)/bin/python install --quiet --no-compile --no-deps -r $<
	@touch $@

node_modules/.package-lock.json: package-lock.json | prerequisites
	@echo "Installing the browser's libraries into node_modules"
	@npm ci --ignore-scripts --loglevel=error
	@touch $@

static/dist/manifest.json: node_modules/.package-lock.json $(ASSET_SOURCES)
	@echo "Building the browser's assets"
	@npm run --silent build

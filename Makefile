# Needs only Python 3.11 or later. Choose another with `make test PYTHON=python3.13`.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
COMPILE = $(UV) pip compile --quiet --universal --python-version 3.11 \
	--custom-compile-command "make lock" $(LOCK_FLAGS)
UV ?= $(or $(shell command -v uv),$(BIN)/uv)
WORKERS ?= logical
# Each worker has one core, so threads for linear algebra would only wait for each other. Without
# stored bytecode, which many containers turn off, each process that a test starts compiles it anew.
PYTEST = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= \
	$(BIN)/pytest -n $(WORKERS) --maxprocesses=8

.PHONY: help demo lint test test-all benchmark lock platforms vendor
.NOTPARALLEL:

help:
	@echo "make demo       fit the example thesaurus to its documents and write a report"
	@echo "make lint       check style, types and imports"
	@echo "make test       run those checks, and all tests but the slow ones"
	@echo "make test-all   run the slow tests too"
	@echo "make benchmark  time Skoscope against its peers; SUITES=loading runs only that suite"
	@echo "make lock       pin the dependencies of pyproject.toml in requirements/"
	@echo "make platforms  check that each supported platform has wheels of those versions"
	@echo "make vendor     fetch CodeMirror's files again, with npm"

demo: .venv/run.installed
	$(BIN)/skoscope demo
	@echo "In this checkout, that is: $(BIN)/skoscope demo --serve"

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(PYTEST) -m "not slow" $(PYTEST_FLAGS)

test-all: lint
	$(PYTEST) $(PYTEST_FLAGS)

benchmark: .venv/dev.installed
	$(BIN)/python -m benchmarks $(SUITES)

lock: | $(filter $(BIN)/uv,$(UV))
	$(COMPILE) requirements/build.in --output-file requirements/build.txt
	$(COMPILE) pyproject.toml --output-file requirements/run.txt
	$(COMPILE) pyproject.toml --all-extras --group dev --constraint requirements/run.txt \
		--constraint requirements/build.txt --no-annotate --output-file requirements/dev.txt

platforms: | $(filter $(BIN)/uv,$(UV))
	UV=$(UV) bash .ci/platforms

CODEMIRROR = codemirror@5.65.21
CODEMIRROR_FILES = LICENSE lib/codemirror.js lib/codemirror.css mode/cypher/cypher.js \
	mode/sparql/sparql.js addon/edit/matchbrackets.js

vendor:
	archive=$$(npm pack --silent $(CODEMIRROR)) && \
	tar -xzf $$archive -C skoscope/web/static/vendor/codemirror --strip-components=1 \
		$(addprefix package/,$(CODEMIRROR_FILES)) && rm $$archive

.venv/run.installed .venv/dev.installed: .venv/%.installed: \
		requirements/%.txt requirements/build.txt pyproject.toml | $(BIN)/pip3
	@echo "Installing the packages of $< into .venv"
	@$(PIP) install --no-deps --requirement $< --requirement requirements/build.txt
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@$(BIN)/python -m pip --disable-pip-version-check check || \
		{ echo "requirements/ is behind pyproject.toml. Run: make lock" >&2; exit 1; }
	@touch $@

$(BIN)/uv: | $(BIN)/pip3
	$(PIP) install uv

# A .venv that another tool made is kept, and only given pip.
$(BIN)/pip3:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Skoscope needs Python 3.11 or later. $(PYTHON) says: $$($(PYTHON) --version 2>&1)"; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	@if test -x $(BIN)/python; then $(BIN)/python -m ensurepip >/dev/null; \
		else $(PYTHON) -m venv .venv; fi || { \
		echo "Could not make .venv. On Debian and Ubuntu, install python3-venv." >&2; exit 1; }

PYTHON ?= python3
BIN := .venv/bin
REPORT := .venv/report-ready
READY := .venv/ready
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# uv is several times faster. It ignores pip's settings, so pip steps in where only a mirror answers.
LOCKED = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
	--require-hashes --no-deps -r $< || $(PIP) --require-hashes --no-deps -r $<
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate \
	--python-version 3.11 pyproject.toml

.PHONY: report pdf test lint lab refresh bench lock

report: $(REPORT)
	$(BIN)/ml-report

pdf: $(REPORT)
	$(BIN)/ml-report --pdf

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --nbval -n 2

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy

lab: $(REPORT)
	JUPYTER_PREFER_ENV_PATH=1 $(BIN)/jupyter lab notebooks

refresh: $(REPORT)
	$(BIN)/python -m helpers.report.refresh

bench: $(READY)
	$(PIP) --no-build-isolation --editable ".[bench]"
	$(BIN)/python -m tests.benchmarks $(ROWS)

# The locks hold hashes and no addresses. The smaller one is a part of the larger.
lock:
	$(COMPILE) --extra test -o requirements.lock
	$(COMPILE) --extra report --constraint requirements.lock -o requirements-report.lock

$(REPORT): requirements-report.lock pyproject.toml
	$(PYTHON) -m venv .venv
	sed -n '/^uv==/,/[^\\]$$/p' $< > .venv/uv.lock
	$(PIP) --require-hashes --no-deps -r .venv/uv.lock
	$(LOCKED)
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

.venv/ready: requirements.lock $(REPORT)
	$(LOCKED)
	touch $@

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: report pdf test lint lab refresh bench lock

report: $(READY)
	$(BIN)/ml-report

pdf: $(READY)
	$(BIN)/ml-report --pdf

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --nbval -n 2 --dist loadscope

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy

lab: $(READY)
	JUPYTER_PREFER_ENV_PATH=1 $(BIN)/jupyter lab notebooks

refresh: $(READY)
	$(BIN)/python -m helpers.report.refresh

bench: $(READY)
	$(PIP) --no-build-isolation --editable ".[bench]"
	$(BIN)/python -m tests.benchmarks $(ROWS)

# Needs uv. The lock holds hashes and no addresses.
lock:
	uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate \
		--python-version 3.11 --extra test pyproject.toml -o requirements.lock

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --require-hashes --no-deps -r requirements.lock
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

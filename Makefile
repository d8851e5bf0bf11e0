PYTHON ?= python3
BIN := .venv/bin
REPORT := .venv/report-ready
READY := .venv/ready
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RECENT := import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed, \
	not %d.%d. Name one, as in: make PYTHON=python3.12" % sys.version_info[:2])
# uv is several times faster. It ignores pip's settings, so pip steps in where only a mirror answers.
LOCKED = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
	--require-hashes --no-deps -r $< || $(PIP) --require-hashes --no-deps -r $<
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate \
	--python-version 3.11 pyproject.toml

.PHONY: report pdf practice test test-lowest lint lab refresh bench lock

report: $(REPORT)
	$(BIN)/ml-report

pdf: $(REPORT)
	$(BIN)/ml-report --pdf

practice: $(REPORT)
	$(BIN)/ml-report --view practice --out build/practice

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --nbval -n 2

# The command again, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: $(REPORT)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --compile-bytecode \
		--resolution lowest-direct -r pyproject.toml --extra report --editable . "pypdf>=5"
	PATH="$(CURDIR)/.venv-lowest/bin:$$PATH" .ci/command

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
	@$(BIN)/python -c '$(RECENT); import pip' 2>/dev/null \
		|| { $(PYTHON) -c '$(RECENT)' && $(PYTHON) -m venv --clear .venv; }
	sed -n '/^uv==/,/[^\\]$$/p' $< > .venv/uv.lock
	$(PIP) --require-hashes --no-deps -r .venv/uv.lock
	$(LOCKED)
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

.venv/ready: requirements.lock $(REPORT)
	$(LOCKED)
	touch $@

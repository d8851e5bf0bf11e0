name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  locked:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make test
      - run: make test-lowest

  elsewhere:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install --require-hashes --no-deps -r requirements-report.lock
      - run: pip install --no-deps --no-build-isolation --editable .
      - run: ml-report --pdf
      - run: ml-report --view questions --out build/sheet
      - run: printf 'notebook,part,answer\n3,3d,1/3\n' > answers.csv
      - run: ml-report --check answers.csv && grep -q right build/marks.csv
      - run: pytest --nbval notebooks

  newest:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
          check-latest: true
      - run: python -m venv .venv && .venv/bin/pip install --editable ".[test]"
      # An empty READY keeps make from installing the lock over the newest packages.
      - run: make test READY=

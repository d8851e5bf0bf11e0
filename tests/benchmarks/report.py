"""What people wait for at the command line: the report, the keys of variants, and marks."""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from helpers.check import asks, marking
from helpers.show.recorded import solved
from tests.benchmarks.harness import Case
from tests.support import ML_REPORT, PATHS, committed

BIN = Path(sys.executable).parent
NBCONVERT = BIN / "jupyter-nbconvert", "--to", "html", "--output-dir", "."
STUDENTS = 200
VARIANTS = [
    {"variant": f"v{n}", "curvature": 1 + n % 4, "learning_rate": (n + 1) / 64, "momentum": n / 32}
    for n in range(24)
]


def run(*jobs, given=None):
    """The files that jobs write in a new folder, two at a time. A job is a list of commands."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "JUPYTER_PREFER_ENV_PATH": "1"}

    def work(commands):
        for command in commands:
            words = list(map(str, command))
            subprocess.run(words, cwd=folder, env=environment, check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        with Path(folder, "given.csv").open("w", encoding="utf-8", newline="") as file:
            if given:
                csv.writer(file).writerows([given[0], *(row.values() for row in given)])
        list(pool.map(work, jobs))
        return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def named(files, pattern):
    return [content.decode("utf-8-sig") for path, content in files.items() if path.match(pattern)]


def has_every_figure(files):
    figures = sum(path.read_text("utf-8").count('"image/png": "') for path in PATHS.values())
    return sum(page.count("image/png;base64") for page in named(files, "*.html")) >= figures


def whole_report():
    # The two that train and fit go first, which is the peer's best order.
    jobs = [
        [[*NBCONVERT, "--execute", PATHS[n]]] for n in sorted(PATHS, key=lambda n: n not in (2, 6))
    ]
    peer = {"one nbconvert per notebook, two at a time": [partial(run, *jobs)]}
    return Case({"ml-report": [partial(run, [[ML_REPORT]])]}, peer, has_every_figure, threads=(1,))


def keys():
    def job(variant, **parameters):
        settings = [word for pair in parameters.items() for word in ("-p", *pair)]
        papermill = [BIN / "papermill", PATHS[3], f"{variant}.ipynb", *settings]
        return [papermill, [*NBCONVERT, "--no-input", f"{variant}.ipynb"]]

    ours = [ML_REPORT, 3, "--view", "key", "--variants", "given.csv"]
    peer = partial(run, *(job(**row) for row in VARIANTS))
    return Case(
        {"ml-report": [partial(run, [ours], given=VARIANTS)]},
        {"papermill and nbconvert, two at a time": [peer]},
        lambda files: sum("Answer 3d" in page for page in named(files, "*.html")) == len(VARIANTS),
        threads=(1,),
    )


def sheets():
    """Every row for every student. Hardly any two answers are alike, which is the worst case."""
    generator = random.Random(0)

    def answer(kind):
        slip = f"{generator.uniform(0.5, 2):.4f}"
        if isinstance(kind, asks.Formula):
            symbols = re.split(r",(?![^({]*[)}])", kind.uses)
            return f"{slip} ({generator.choice([symbols[0], *kind.mistakes.values()])})"
        return slip if isinstance(kind, asks.Number) else f"It follows from line {slip} above."

    asked = {number: marking.asked(solved(committed(number))) for number in PATHS}
    return [
        {
            "student": student,
            "notebook": n,
            "part": part,
            "name": ask.name,
            "answer": answer(ask.kind),
        }
        for student in range(STUDENTS)
        for n in PATHS
        for part in asked[n]
        for ask in asked[n][part]
    ]


def marks():
    rows = sheets()

    def complete(files):
        found = [
            row for text in named(files, "marks.csv") for row in csv.DictReader(text.split("\n"))
        ]
        return len(found) == len(rows) if found else has_every_figure(files)

    ours = {"ml-report": [partial(run, [[ML_REPORT, "--check", "given.csv"]], given=rows)]}
    peer = {"building the full report": [partial(run, [[ML_REPORT]])]}
    return Case(ours, peer, complete, threads=(1,))


ROWS = [
    ("The full report", whole_report),
    (f"Keys for {len(VARIANTS)} variants of notebook 3", keys),
    (f"Marking {STUDENTS} complete sheets", marks),
]

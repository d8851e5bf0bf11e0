"""What people wait for at the command line: the report, the keys of variants, and marks.

Run as a module, it checks how marking grows with the class.
"""

import csv
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from tests.benchmarks.harness import Case
from tests.support import ML_REPORT, PATHS

BIN = Path(sys.executable).parent
NBCONVERT = BIN / "jupyter-nbconvert", "--to", "html", "--output-dir", "."
ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1", "JUPYTER_PREFER_ENV_PATH": "1"}
ENVIRONMENT["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs alembic
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
KEPT = ExitStack()  # folders that last until the benchmarks end
STUDENTS = 200
ANSWERS = {  # right where m is k
    ("3a", "error"): "({m} - {k} alpha eta)^n eps_0 / {k}^n",
    ("3b", "limit"): "2 * {m} / ({k} alpha)",
    ("3b", "fastest"): "{m} / ({k} alpha)",
    ("3c", "error"): "(1 - alpha eta + beta) eps_n - {m} beta eps_(n-1) / {k}",
    ("3d", "c"): "{m} / (3 * {k})",
    ("3d", "plain rate"): "5 * {m} / (9 * {k})",
}
VARIANTS = [
    {"variant": f"v{n}", "curvature": 1 + n % 4, "learning_rate": (n + 1) / 64, "momentum": n / 32}
    for n in range(24)
]


def run(*jobs, given=None):
    """The files that jobs write in a new folder, two at a time. A job is a list of commands."""

    def work(commands):
        for command in commands:
            words = list(map(str, command))
            subprocess.run(words, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)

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


def command(*words, folder):
    return subprocess.Popen(list(map(str, words)), cwd=folder, env=ENVIRONMENT, **QUIET)


def finish(*processes):
    assert [process.wait() for process in processes] == [0] * len(processes)


def returned(folder, students, draw=False):
    """The command that marks a zip of practice notebooks, with each counted row of problem 3 done.

    Every other student has 3(a) right. No two answers to a row are alike: the worst case.
    With `draw`, the notebooks have no fingerprint, to save building a hand-out for each.
    """
    names = [f"s{n}" for n in range(students)]
    finish(command(ML_REPORT, 3, "--view", "questions", "--out", "set", folder=folder))
    (folder / "hw.toml").write_text(f"[[problem]]\nnotebook = 3\ndraw = {str(draw).lower()}")
    (folder / "class.csv").write_text("\n".join(["student", *names]))
    blank = next(folder.glob("set/*.ipynb")).read_text("utf-8")
    with zipfile.ZipFile(folder / "returns.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n, name in enumerate(names):
            notebook = json.loads(blank)
            notebook["metadata"]["ml_report"]["variant"] = name
            if draw:
                notebook["metadata"]["ml_report"]["questions"] = ""
            for cell in notebook["cells"]:
                if call := re.match(r"check\('(\w+)', '(.*?)'", "".join(cell["source"])):
                    answer = ANSWERS.get(
                        call.groups(), "" if call[2] == "working" else "It is {k}."
                    )
                    answer = answer.format(k=n + 2, m=n + 2 + n % 2)
                    cell["source"] = f"{call[0]}, {answer!r})"
            archive.writestr(f"{name}_practice.ipynb", json.dumps(notebook))
    given = "--edition", "hw.toml", "--roster", "class.csv", "--check", "returns.zip"
    return partial(command, ML_REPORT, *given, folder=folder)


def exercise(body):
    """A notebook for nbgrader with one function to write, and one test of it."""

    def cell(source, name, **kind):
        noted = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": noted | kind | {"grade_id": name}})

    cells = [
        cell(f"def error(n):\n    return {body}", "answer", solution=True),
        cell("assert error(2) == 0.25", "test", grade=True, locked=True, points=1),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def course(folder, students):
    """The command that grades these students in a course of nbgrader's."""
    notebooks = {"source/hw": exercise("0.5**n")}
    notebooks |= {f"submitted/s{n}/hw": exercise(f"0.5**n + {n % 2}") for n in students}
    for place, text in notebooks.items():
        (folder / place).mkdir(parents=True)
        (folder / place / "problem.ipynb").write_text(text)
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'course'")
    finish(command(BIN / "nbgrader", "generate_assignment", "hw", folder=folder))
    return partial(command, BIN / "nbgrader", "autograde", "hw", "--force", folder=folder)


def marks(students):
    """nbgrader runs each student's code, and we do not. It has a course for each of two cores."""
    folder = Path(KEPT.enter_context(tempfile.TemporaryDirectory()))
    check = returned(folder, students)
    halves = [course(folder / str(half), range(students)[half::2]) for half in (0, 1)]

    def ours():
        finish(check())
        with (folder / "build/grades.csv").open(encoding="utf-8-sig") as file:
            return [float(row["3 3a"]) for row in csv.DictReader(file)]

    def peer():
        finish(*[start() for start in halves])
        books = (sqlite3.connect(path) for path in folder.glob("*/gradebook.db"))
        return [
            score for book in books for (score,) in book.execute("SELECT auto_score FROM grade")
        ]

    def half_are_right(scores):
        return sorted(scores) == sorted(1 - n % 2 for n in range(students))

    peers = {"nbgrader autograde, two at a time": [peer]}
    return Case({"ml-report": [ours]}, peers, half_are_right, threads=(1,))


def cost(students, draw):
    """The seconds that marking takes, and the most megabytes that all its processes hold."""
    with tempfile.TemporaryDirectory() as folder:
        check, peak = returned(Path(folder), students, draw), 0
        start, process = time.perf_counter(), check()
        while process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid), *psutil.Process(process.pid).children(True)
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            time.sleep(0.1)
        finish(process)
        return time.perf_counter() - start, peak / 1e6


def growth():
    """Ten times the class must take no more than ten times as long, in under 1 GB."""
    for students, draw in (STUDENTS, False), (STUDENTS // 10, True):
        (small, _), (large, megabytes) = cost(students, draw), cost(10 * students, draw)
        values = "their own values" if draw else "the same questions"
        print(f"With {values}, {students} students take {small:.1f} s, and {10 * students} take")
        print(f"{large:.1f} s in {megabytes:.0f} MB.")
        assert large <= 10 * small and megabytes < 1000


ROWS = [
    ("The full report", whole_report),
    (f"Keys for {len(VARIANTS)} variants of notebook 3", keys),
    (f"Marking {STUDENTS} returned notebooks", partial(marks, STUDENTS)),
]

if __name__ == "__main__":
    growth()

"""Executing notebooks side by side, each in a new process of this very environment."""

import multiprocessing
import os
import re
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from helpers.errors import InputError
from helpers.report import inputs, own_notation
from helpers.report.inputs import Problem

MOST_AT_ONCE = 8
_FORKS = sys.platform == "linux"  # elsewhere forking is missing or unsafe
_CONTEXT: Any = multiprocessing.get_context("forkserver" if _FORKS else "spawn")
# A notebook gets one thread, as it has neighbours, and shows its figures inline.
_SETTINGS = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_SETTINGS["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"


@contextmanager
def _starting(**variables: str) -> Iterator[None]:
    """Have a new process run neither the caller's script again, nor a helpers.py in this folder."""
    environment, main = dict(os.environ), sys.modules["__main__"]
    os.environ.update(_SETTINGS, PYTHONSAFEPATH="1", **variables)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        os.environ.clear()
        os.environ.update(environment)


def prepare(problems: list[Problem]) -> None:
    """Have the fork server start on these notebooks' imports, while the caller does its own."""
    if _FORKS and problems:
        notebooks = map(inputs.load, {problem.path for problem in problems})
        code = "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)
        imports = re.findall(r"(?m)^from (?:helpers|scipy)\b[\w., ]+$", code)
        forkserver.set_forkserver_preload(["helpers.report.preload"])
        with _starting(ML_REPORT_IMPORTS="\n".join(imports)):
            forkserver.ensure_running()


class _Run:
    """A notebook that is being executed."""

    def __init__(self, problem: Problem, view: str) -> None:
        from helpers.report import kernel  # slow, and `prepare` must come first

        self.problem, self.started = problem, 0
        notebook = problem.notebook(view)
        self.cells = sum(cell.cell_type == "code" for cell in notebook.cells)
        self.pipe, far_end = _CONTEXT.Pipe(duplex=False)
        arguments = problem, notebook, os.environ | _SETTINGS, far_end
        self.process = _CONTEXT.Process(target=kernel.run, args=arguments)
        with _starting(), far_end:
            self.process.start()

    def receive(self) -> NotebookNode | None:
        """The executed notebook, or None if the news is only that another cell has started."""
        try:
            news = self.pipe.recv()
        except EOFError:
            news = "the kernel died"
        if isinstance(news, str):
            cell = f", code cell {self.started}" if self.started else ""
            raise InputError(f"{self.problem.name}{cell}: {' '.join(news.split())}")
        self.started += news is None
        return news

    def stop(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):  # it has no group yet, or none any more
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _finish(problem: Problem, notebook: NotebookNode, notation: Callable[..., str]) -> None:
    """Drop what belongs to this one run, and verify the equations."""
    from helpers.check.equations import verify

    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    if name := notebook.metadata.ml_report.get("notation"):
        notebook.metadata.ml_report.notation = notation(problem.path, name)
    verify(notebook, problem.name)


def _at_once(problems: list[Problem]) -> int:
    """How many to run side by side. Different notebooks start together, so none is left last."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    different = len({problem.path for problem in problems})
    return min(MOST_AT_ONCE, max(2 * cores, different))


def _executed(problems: list[Problem], view: str) -> Generator[tuple[Problem, NotebookNode]]:
    """Each problem with its notebook, as it finishes. Closing this stops those that still run."""
    at_once = _at_once(problems)
    waiting = list(problems)
    running: dict[Any, _Run] = {}  # by the pipe that brings its news
    bar = tqdm(
        desc="Executing", total=len(problems), leave=False, bar_format="{l_bar}{bar}", disable=None
    )
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                run = _Run(waiting.pop(0), view)
                running[run.pipe] = run
            for pipe in wait(running):
                run = running[pipe]
                if notebook := run.receive():
                    running.pop(pipe).stop()
                    yield run.problem, notebook
                else:
                    bar.update(min(1 / run.cells, bar.total - bar.n))
    finally:
        bar.close()
        for run in running.values():
            run.stop()


def execute(
    problems: list[Problem],
    view: str,
    take: Callable[[Problem, NotebookNode], object],
) -> None:
    """Execute what the view needs of each problem, verify it, and `take` it while others run.

    They are taken one at a time, as they finish. The first failure stops all of them. Problems
    that differ only in their variant's name are executed once.
    """
    prepare(problems)
    alike = defaultdict(list)
    for problem in problems:
        alike[repr(replace(problem, variant=""))].append(problem)
    twins = {first: others for first, *others in alike.values()}
    notation = cache(own_notation.load)
    with closing(_executed(list(twins), view)) as executed:
        for problem, notebook in executed:
            _finish(problem, notebook, notation)
            for twin in twins[problem]:
                take(twin, deepcopy(notebook))
            take(problem, notebook)

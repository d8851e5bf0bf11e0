"""Executing one notebook in a process of its own, as a Jupyter kernel would, but with no socket."""

import asyncio
import json
import multiprocessing
import os
import sys
from multiprocessing.connection import Connection
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, Any

import numpy as np
import pandas as pd
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from jupyter_client.jsonutil import json_default
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from helpers.bundled import NOTEBOOKS
from helpers.cells import tags
from helpers.report.inputs import Problem


class _Displays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        kind = "update_display_data" if options.get("update") else "display_data"
        transient = options.get("transient") or {}
        Shell.instance().send(kind, data=data, metadata=metadata or {}, transient=transient)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().send("clear_output", wait=wait)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        """Jupyter numbers a value itself."""

    def write_format_data(self, data: Any, metadata: Any = None) -> None:
        count = Shell.instance().cell.execution_count
        Shell.instance().send("execute_result", data=data, metadata=metadata, execution_count=count)


def _capture(stream: str, descriptor: int) -> IO[bytes]:
    """A file that gets all that is written to a standard stream, by C code and programs too."""
    file = TemporaryFile("a+b", buffering=0)  # noqa: SIM115, as it lasts as long as the process
    os.dup2(file.fileno(), descriptor)
    setattr(sys, stream, os.fdopen(descriptor, "w", 1, "utf-8", "replace", "\n", closefd=False))
    return file


class Shell(InteractiveShell):
    """IPython, which hands each message straight to nbclient to be made an output."""

    def __init__(self) -> None:
        config = Config(HistoryManager={"enabled": False})
        super().__init__(config=config, display_pub_class=_Displays, displayhook_class=_LastValue)

    async def execute(self, notebook: NotebookNode, pipe: Connection) -> NotebookNode | str:
        """The executed notebook, or else the first error that no tag allows."""
        self.client = NotebookClient(notebook, record_timing=False)
        self.printed = {"stdout": _capture("stdout", 1), "stderr": _capture("stderr", 2)}
        for index, cell in enumerate(notebook.cells):
            code = cell.cell_type == "code" and cell.source.strip()
            if not code or "skip-execution" in tags(cell):
                continue
            pipe.send(None)
            self.index, self.cell = index, cell
            if error := await self._run(cell):
                name = type(error).__name__
                if "raises-exception" not in tags(cell):
                    return f"{name}: {error}".removeprefix("InputError: ")
                self.send("error", ename=name, evalue=str(error), traceback=[f"{name}: {error}"])
        return notebook

    async def _run(self, cell: NotebookNode) -> BaseException | None:
        cell.outputs, cell.execution_count = [], self.execution_count
        self.client.clear_before_next_output = False
        python = self.transform_cell(cell.source)
        result = await self.run_cell_async(cell.source, True, transformed_cell=python)
        self.events.trigger("post_execute")  # which shows pyplot's figures
        self.events.trigger("post_run_cell", result)
        self._add_printed()
        return result.error_before_exec or result.error_in_exec

    def send(self, kind: str, **content: Any) -> None:
        """Add a message of Jupyter's protocol to the cell, after what was printed before it."""
        self._add_printed()
        self._add(kind, json.loads(json.dumps(content, default=json_default)))

    def _add_printed(self) -> None:
        for name, file in self.printed.items():
            getattr(sys, name).flush()
            file.seek(0)
            if text := file.read().decode(errors="replace"):
                self._add("stream", {"name": name, "text": text})
            file.seek(0)
            file.truncate()

    def _add(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_type": kind}
        message = header | {"header": header, "parent_header": {}, "content": content}
        self.client.process_message(message, self.cell, self.index)

    def init_virtualenv(self) -> None:
        """As in a kernel, another environment that is active adds no packages."""

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` needs no window."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """`execute` reports an error."""


def _end_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _start_afresh(problem: Problem, notebook: NotebookNode) -> None:
    """Make this process like a new kernel's, although it was forked after the slow imports."""
    os.chdir(problem.home)
    np.random.seed()
    pd.set_option("display.max_columns", 20)  # pandas took the fork server for a terminal
    multiprocessing.set_start_method(None, force=True)
    if problem.path.parent != NOTEBOOKS:
        sys.path[:0] = str(problem.path.parent), ""
        if "notation" not in notebook.metadata.ml_report:  # it may have a helpers.py of its own
            for name in [name for name in sys.modules if name.partition(".")[0] == "helpers"]:
                del sys.modules[name]


def run(problem: Problem, notebook: NotebookNode, environment: dict, pipe: Connection) -> None:
    """Send None as each cell starts, then the executed notebook or the cause of its failure."""
    Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.setsid()  # so that whatever the notebook starts can be stopped with it
    os.environ.clear()
    os.environ.update(environment)
    _start_afresh(problem, notebook)
    pipe.send(asyncio.run(Shell.instance().execute(notebook, pipe)))

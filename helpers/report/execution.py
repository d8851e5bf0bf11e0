"""Executing notebooks side by side, each in a kernel of this very environment."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm

from helpers.bundled import NOTEBOOKS

_THREAD_LIMITS = "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"


class NotebookFailed(Exception):
    """A cell raised. The message is one line that names the notebook, the cell and the cause."""


async def _execute(path: Path, notebook: NotebookNode, progress: tqdm) -> None:
    # With no folders to search, the only kernel is the running interpreter's own.
    manager = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    started: list[int] = []
    client = NotebookClient(
        notebook,
        km=manager,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        shutdown_kernel="immediate",
        # A helpers.py in the user's folder must not stand in for the package.
        extra_arguments=[f"--InteractiveShellApp.ignore_cwd={path.parent == NOTEBOOKS}"],
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        on_cell_executed=lambda **_: progress.update(),
    )
    try:
        environment = os.environ | dict.fromkeys(_THREAD_LIMITS, "1")
        await client.async_execute(env=environment, stderr=subprocess.DEVNULL, cleanup_kc=True)
    except (CellExecutionError, DeadKernelError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient mistakes that for a dead kernel
        cause = "the kernel died"
        if isinstance(error, CellExecutionError):
            cause = (
                error.evalue if error.ename == "InputError" else f"{error.ename}: {error.evalue}"
            )
        raise NotebookFailed(
            f"{path.stem}, code cell {len(started)}: {' '.join(cause.split())}"
        ) from None
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # It died with its kernel.
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


def execute(notebooks: dict[Path, NotebookNode]) -> None:
    """Fill in the outputs of every notebook, stopping all of them at the first failure."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    cells = sum(
        cell.cell_type == "code" for notebook in notebooks.values() for cell in notebook.cells
    )

    async def all_of_them(progress: tqdm) -> None:
        # Each client would take Ctrl-C for itself. Left to asyncio, it stops them all.
        loop: Any = asyncio.get_running_loop()
        loop.add_signal_handler = loop.remove_signal_handler = lambda *_: None
        slots = asyncio.Semaphore(2 * cores)  # a kernel idles while it starts, reports and stops

        async def one(path: Path) -> None:
            async with slots:
                await _execute(path, notebooks[path], progress)

        async with asyncio.TaskGroup() as group:
            for path in reversed(notebooks):
                group.create_task(one(path))

    with tqdm(total=cells, desc="Executing", unit="cell", leave=False, disable=None) as progress:
        try:
            asyncio.run(all_of_them(progress))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

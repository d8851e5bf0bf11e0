"""Executing notebooks side by side, each in a new kernel of this very environment."""

import asyncio
import json
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm

from helpers.bundled import NOTEBOOKS
from helpers.check.equations import verify
from helpers.errors import InputError
from helpers.report import warm
from helpers.report.inputs import Problem
from helpers.show.sliders import WIDGET

MOST_KERNELS = 8
_OPTIONS = "--HistoryManager.hist_file=:memory:", "--log-level=ERROR"


class _Forked(LocalProvisioner):
    """Has the warm server fork the kernel, once it has done the notebook's `imports`."""

    server: Any
    imports: str
    process: Any
    turn = Lock()

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        request = [self.imports, cmd[cmd.index("-f") :], options["cwd"], options["stderr"].name]

        def ask() -> str:
            with self.turn:
                print(json.dumps(request), file=self.server.stdin, flush=True)
                return self.server.stdout.readline()

        if not (reply := await asyncio.to_thread(ask)):
            raise RuntimeError(f"Python ended with status {self.server.wait()} while importing")
        self.process = int(reply)
        return self.connection_info

    async def send_signal(self, signum: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process, signum)

    async def poll(self) -> int | None:
        return None if Path(f"/proc/{self.process}").exists() else 0

    wait = poll


@asynccontextmanager
async def _kernel(problem: Problem, client: Any, server: warm.Server) -> AsyncIterator[None]:
    """Connect the client to a kernel that lasts as long as the context."""
    # With no folders to search, the only kernel is the running interpreter's own.
    manager = client.km = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    if sys.platform == "linux":  # a free TCP port can be taken before the kernel gets to it
        manager.transport, manager.ip = "ipc", f"@ml-report-{uuid4()}"
    bundled = problem.path.parent == NOTEBOOKS
    # Any other notebook may want the user's own helpers.py, or unseeded random numbers.
    if server and (bundled or "notation" in client.nb.metadata.ml_report):
        code = "\n".join(cell.source for cell in client.nb.cells if cell.cell_type == "code")
        forked = manager.provisioner = _Forked(kernel_spec=manager.kernel_spec, parent=manager)
        forked.server = server
        forked.imports = "\n".join(re.findall(r"(?m)^from (?:helpers|scipy)\b[\w., ]+$", code))
    with tempfile.NamedTemporaryFile() as log:
        try:
            try:
                await manager.start_kernel(
                    extra_arguments=[*_OPTIONS, f"--InteractiveShellApp.ignore_cwd={bundled}"],
                    env=warm.environment(),
                    cwd=str(problem.home),
                    stdout=log,
                    stderr=log,
                )
                client.kc = manager.client()
                client.kc.allow_stdin = False
                client.kc.start_channels(hb=False)
                await client.kc.wait_for_ready(timeout=client.startup_timeout)
            except RuntimeError as error:
                log.seek(0)
                cause = log.read().decode(errors="replace").strip().rpartition("\n")[2] or error
                raise InputError(f"{problem.name}: the kernel did not start: {cause}") from None
            yield
        finally:
            if client.kc:
                client.kc.stop_channels()
            await manager.shutdown_kernel(now=True)


async def _execute(problem: Problem, view: str, server: warm.Server, bar: tqdm) -> NotebookNode:
    notebook, started = problem.notebook(view), []
    share = 1 / max(1, sum(cell.cell_type == "code" for cell in notebook.cells))
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        on_cell_executed=lambda **_: bar.update(min(share, bar.total - bar.n)),
    )
    try:
        async with _kernel(problem, client, server):
            await client.async_execute(cleanup_kc=False)
    except (CellExecutionError, DeadKernelError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient mistakes that for a dead kernel
        cause = "the kernel died"
        if isinstance(error, CellExecutionError):
            cause = " ".join(f"{error.ename}: {error.evalue}".removeprefix("InputError:").split())
        raise InputError(f"{problem.name}, code cell {len(started)}: {cause}") from None
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # It died with its kernel.
        output.get("data", {}).pop(WIDGET, None)
    return notebook


def execute(
    problems: list[Problem],
    view: str,
    take: Callable[[Problem, NotebookNode], object],
) -> None:
    """Execute what the view needs of each problem, verify it, and `take` it while others run.

    They are taken one at a time, as they finish. The first failure stops all of them.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    # Different notebooks start together, so that the longest is never left for last.
    kernels = min(MOST_KERNELS, max(2 * cores, len({problem.path for problem in problems})))
    waiting = iter(problems)

    def finish(problem: Problem, notebook: NotebookNode) -> None:
        verify(notebook, problem.name)
        take(problem, notebook)

    async def work() -> None:
        for problem in waiting:
            notebook = await _execute(problem, view, server, bar)
            await asyncio.wrap_future(desk.submit(finish, problem, notebook))

    async def all_of_them() -> None:
        # Each client would take Ctrl-C for itself. Left to asyncio, it stops them all.
        loop: Any = asyncio.get_running_loop()
        loop.add_signal_handler = loop.remove_signal_handler = lambda *_: None
        async with asyncio.TaskGroup() as group:
            for _ in range(kernels):
                group.create_task(work())

    with (
        warm.server() as server,
        tqdm(
            None, "Executing", len(problems), False, bar_format="{l_bar}{bar}", disable=None
        ) as bar,
        ThreadPoolExecutor(1) as desk,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,  # pyzmq's, on Windows too
    ):
        try:
            runner.run(all_of_them())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

"""A process that does the slow imports once, and forks a fresh kernel for each notebook.

It never runs a notebook itself, so nothing can carry over from one kernel to the next.
"""

import gc
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

Server = subprocess.Popen[str] | None

# The working directory is taken off the path, since it may hold a helpers.py or a random.py.
_START = f"import sys; sys.path = list(filter(None, sys.path)); import {__name__} as w; w.serve()"

# Drawing a formula once builds matplotlib's parser and loads what it imports late.
_WARM_UP = """
import ipykernel.kernelapp, ipykernel.debugger, helpers.show
from helpers.figures.style import panels, png
figure, (axes,) = panels(height=1)
axes.set_title("$x$")
png(figure)
"""


def environment() -> dict[str, str]:
    """What a kernel starts with: one thread, as it has neighbours, and figures shown inline."""
    threads = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    return os.environ | threads | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}


@contextmanager
def server() -> Iterator[Server]:
    """The running process, or None where forking is missing or unsafe, as on Windows and macOS."""
    if sys.platform != "linux":
        yield None
        return
    with subprocess.Popen(
        [sys.executable, "-c", _START],
        env=environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,  # Ctrl-C is for the command, which stops the kernels first
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def serve() -> None:
    """Answer each line of JSON with the id of a kernel, which ends when this process does."""
    requests, replies, sys.stdout = sys.stdin, sys.stdout, sys.stderr
    signal.signal(signal.SIGCHLD, _reap)
    with suppress(Exception):  # here and below, the kernel meets the same fault and reports it
        exec(_WARM_UP, {})
    for line in requests:
        imports, arguments, folder, log = json.loads(line)
        with suppress(Exception):
            exec(imports, {})
        gc.freeze()  # or every kernel's collector would walk, and so copy, all that is shared
        if kernel := os.fork():
            os.setpgid(kernel, kernel)
            print(kernel, file=replies, flush=True)
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for stream, path in enumerate([os.devnull, log, log]):
            os.dup2(os.open(path, os.O_RDWR | os.O_APPEND), stream)
        os.chdir(folder)
        sys.stdout = replies
        from ipykernel.kernelapp import launch_new_instance

        launch_new_instance([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])
        return

"""The practice page's first verdict and its later ones, in Chromium."""

import itertools
import shutil
import tarfile
import tempfile
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from helpers.check import marking
from helpers.classroom import page_runtime
from tests.benchmarks.harness import Case
from tests.browser import CHROMIUM
from tests.classroom.pages import posed, written
from tests.support import PATHS

PENALTY = "(1-p)/(2 N p) sum_i sum_j w~_j^2 (x_j^(i))^2"
VERDICT = """async (text) => {
    const field = document.getElementsByName("5/2c/R")[0];
    fill(field, text);
    await queue;
    await MathJax.startup.promise;
    return outputOf(field).className;
}"""
BARE = """async (wheel) => {
    const download = fetch(wheel).then((response) => response.arrayBuffer());
    const python = await (await import("/package/pyodide.mjs")).loadPyodide();
    python.unpackArchive(await download, "zip");
    return python.runPython("import numpy; 'right' if numpy.ones(3).sum() == 3 else 'wrong'");
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@cache
def _folder():
    """The page of all six problems, and beside it Pyodide and NumPy as they are published."""
    holder = tempfile.TemporaryDirectory()
    folder = written(Path(holder.name), "practice", list(map(posed, PATHS)))
    with tarfile.open(page_runtime.fetched(page_runtime.PYODIDE)) as archive:
        archive.extractall(folder, filter="data")
    shutil.copy(page_runtime.fetched(page_runtime.NUMPY), folder / "numpy.whl")
    return folder, holder


# Each side's process starts these on its first run, which the median leaves out.
@cache
def _browser():
    return sync_playwright().start().chromium.launch(executable_path=CHROMIUM)


@cache
def _server(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def _opened(address):
    page = _browser().new_page()  # with a profile of its own, so with nothing cached
    page.goto(address)
    return page


def first():
    folder, _ = _folder()

    def once(address, script, argument):
        with _opened(address) as page:
            return page.evaluate(script, argument)

    ours = {"from file://": [lambda: once((folder / "report.html").as_uri(), VERDICT, PENALTY)]}
    bare = [lambda: once(_server(folder), BARE, "numpy.whl")]
    return Case(ours, {"bare Pyodide importing NumPy, from localhost": bare}, "right".__eq__, (1,))


def later():
    page = cache(partial(_opened, (_folder()[0] / "report.html").as_uri()))
    asks = posed(5).asks["2c"]
    texts = (f"{n}/{n} * {PENALTY}" for n in itertools.count(2))  # so that none is remembered
    ours = {"in the page": [lambda: page().evaluate(VERDICT, next(texts))]}
    native = [lambda: marking.mark(asks, "R", next(texts)).verdict]
    return Case(ours, {"the same marker in CPython": native}, "right".__eq__, (1,))


ROWS = [
    ("Practice page: from opening it to the first verdict", first),
    ("Practice page: a later verdict", later),
]

"""The practice view: our marker, in a browser with no network."""

# ruff: noqa: F811, as fixtures are imported

import csv
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers.check import marking
from helpers.classroom import page_runtime
from helpers.errors import InputError
from tests.browser import browser, opened  # noqa: F401
from tests.check.test_working import TRUE
from tests.classroom.pages import field, posed, reply, type_in, written
from tests.support import PATHS

ERROR = "3/3a/error"
PATIENCE = 120_000  # milliseconds, for a marker that is starting on a busy machine
needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on the PATH")


@pytest.fixture(scope="module")
def problems():
    return {str(number): posed(number) for number in PATHS}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, problems):
    return written(tmp_path_factory.mktemp("practice"), "practice", list(problems.values()))


@pytest.fixture(scope="module")
def page(browser, folder):
    with opened(browser, folder, 1280) as page:
        expect(page.locator("#marking")).to_be_empty(timeout=PATIENCE)
        yield page


@needs_npm
def test_the_page_gives_every_test_answer_the_commands_reply(page, folder, problems):
    with (Path(__file__).parents[1] / "check/answers.csv").open(encoding="utf-8", newline="") as f:
        rows = list(csv.DictReader(f))
    for where, text in TRUE:
        number, part = where.split("/")
        rows.append({"notebook": number, "part": part, "name": "working", "answer": text})
    typed, expected = [], []
    for row in rows:
        asks = problems[row["notebook"]].asks[row["part"]]
        if (ask := marking.row(asks, row["name"])) and row["answer"].strip():
            mark = marking.mark(asks, ask.name, row["answer"])
            typed.append([f"{row['notebook']}/{row['part']}/{ask.name}", row["answer"]])
            expected.append([f"{mark.verdict.capitalize()}. {mark.hint}", mark.reading])
    replies = """async (typed) => {
        const found = [];
        for (const [name, text] of typed) {
            const field = document.getElementsByName(name)[0];
            fill(field, text);
            await queue;
            const [verdict, hint, reading] = outputOf(field).childNodes;
            found.push([verdict.textContent + hint.textContent, reading?.title ?? ""]);
            if (reading?.querySelector("merror")) found.push(`cannot typeset ${text}`);
            fill(field, "");
        }
        return found;
    }"""
    assert page.evaluate(replies, typed) == expected
    assert len(typed) > 0.95 * len(rows)
    assert (folder / "report.html").stat().st_size < 16_000_000


@needs_npm
def test_a_slip_is_crossed_and_a_right_answer_counts(page):
    working = "\neps_{n+1} = eps_n - eta alpha eps_n\n= (1 + alpha eta) eps_n"
    type_in(page, "3/3a/working", working)
    expect(reply(page, "3/3a/working")).to_have_text(re.compile("^Wrong. Line 3"))
    lines = page.locator('.box:has([name="3/3a/working"]) .lines > div')
    assert [line[:1] for line in lines.all_text_contents()] == ["", "✓", "✗"]

    field(page, ERROR).click()
    page.keyboard.type("(1 - alpha eta)^n eps_0\n")
    expect(reply(page, ERROR)).to_have_text(re.compile("^Right"))
    expect(reply(page, ERROR).locator("svg")).to_be_visible()
    progress = page.locator("nav a", has_text="3(a) The error").locator("small")
    expect(progress).to_have_text(re.compile("^1/"))
    page.keyboard.type("<img src=x onerror=alert(1)>")
    expect(progress).to_have_text(re.compile("^0/"))
    page.keyboard.press("Tab")
    expect(reply(page, ERROR)).to_have_text(re.compile("^(Unreadable|Manual)"))


@needs_npm
def test_a_marker_that_is_stuck_and_then_cannot_start_loses_nothing(page):
    page.evaluate("worker.terminate(); SECONDS.answer = 0.1; Worker = undefined")
    type_in(page, ERROR, "eps_0")
    expect(reply(page, ERROR)).to_contain_text("got stuck")
    expect(page.get_by_text("The marker could not start")).to_be_in_viewport()
    assert page.evaluate("Object.values(localStorage)").count("eps_0") == 1


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ML_REPORT_CACHE", str(tmp_path))
    return page_runtime.fetched.__wrapped__


def test_without_npm_one_line_says_what_to_install(empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="install Node.js"):
        empty_cache(page_runtime.PYODIDE)


def test_a_download_that_is_not_the_pinned_one_is_not_kept(empty_cache, monkeypatch, tmp_path):
    monkeypatch.setattr(
        page_runtime, "_download", lambda _, target, __: Path(target).write_text("x")
    )
    with pytest.raises(InputError, match="wrong checksum"):
        empty_cache(page_runtime.PYODIDE)
    assert list(tmp_path.iterdir()) == []


def test_a_notation_that_needs_more_than_numpy_is_refused(monkeypatch, tmp_path):
    (tmp_path / "heavy_notation.py").write_text("import pandas")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="heavy_notation needs pandas"):
        page_runtime.marker({"7": {"notation": "heavy_notation"}})

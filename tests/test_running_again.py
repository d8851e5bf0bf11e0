"""People run cells again, and out of order."""

import symtable
from collections import Counter

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from helpers import cells
from helpers.show.freshness import OutOfDate
from tests.support import PATHS, committed


class Session:
    """A notebook open in an IPython shell."""

    def __init__(self, number, further=True):
        self.shell = InteractiveShell.instance()
        parts = cells.with_parts(committed(number))
        self.cells = [
            (part, cell)
            for part, cell in parts
            if cell.cell_type == "code" and (further or part != "further")
        ]

    def run(self, source):
        """What a cell shows, or its error."""
        with capture_output() as captured:
            result = self.shell.run_cell(source)
        shown = [{k: v for k, v in o.data.items() if "widget" not in k} for o in captured.outputs]
        return result.error_before_exec or result.error_in_exec or shown

    def run_all(self, *changes):
        first, *rest = (cell.source for _, cell in self.cells)
        return [self.run(source) for source in ["\n".join([first, *changes]), *rest]]

    def sources(self, tag, part=None):
        return [c.source for p, c in self.cells if tag in cells.tags(c) and part in (None, p)]


@pytest.fixture(autouse=True)
def fresh_shell(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr("helpers.show.png", lambda _: b"")
    yield
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("number", PATHS)
def test_cells_show_the_same_when_run_again_in_reverse(number):
    session = Session(number)
    first = session.run_all()
    assert not any(isinstance(shown, Exception) for shown in first)
    for (_, cell), shown in reversed(list(zip(session.cells, first, strict=True))):
        if cells.tags(cell):  # all but the taught code, whose long fits would only be repeated
            assert session.run(cell.source) == shown, cell.source


@pytest.mark.parametrize("number", PATHS)
def test_no_name_means_two_things(number):
    code = [cell.source for cell in committed(number).cells if cell.cell_type == "code"]
    symbols = (s for source in code for s in symtable.symtable(source, "", "exec").get_symbols())
    bound = Counter(s.get_name() for s in symbols if s.is_global() and s.is_local())
    assert [name for name, times in bound.items() if times > 1 and name != "_"] == []


@pytest.mark.parametrize(
    ("number", "change", "reread", "part"),
    [(2, "seed = 7", True, "2.5"), (1, "mixture_sentence = 'The bank fell.'", False, "1d")],
)
def test_an_answer_from_other_parameters_asks_for_run_all(number, change, reread, part):
    session = Session(number, further=False)
    session.run_all()
    old = [session.run(source) for source in session.sources("answer", part)]
    for source in [change, *session.sources("setup") * reread]:
        session.run(source)
    for source in session.sources("answer", part):
        (line,) = session.run(source)._render_traceback_()
        assert line.endswith("Choose Run → Run All Cells.")
    session.run_all(change)
    new = [session.run(source) for source in session.sources("answer", part)]
    assert new != old and not any(isinstance(shown, Exception) for shown in new)


def after_running_only(session, *marks):
    """What the last shows, of the cells that hold one of these texts."""
    sources = [c.source for _, c in session.cells if any(mark in c.source for mark in marks)]
    return [session.run(source) for source in sources][-1]


def small_table(write, seed):
    rows = np.random.RandomState(seed).choice(["aa", "bb", "cc"], (60, 3))
    return write("x,y,z\n" + "\n".join(map(",".join, rows)))


def test_an_edited_file_makes_the_old_fit_stale(write):
    session = Session(2, further=False)
    session.run_all(f"table = {str(small_table(write, 0))!r}")
    small_table(write, 1)
    marks = "reader.read(", "selection.split(", "on_train =", 'answer("2.1"'
    assert isinstance(after_running_only(session, *marks), OutOfDate)


def test_going_back_to_an_old_value_revives_nothing(write):
    session, table = Session(2, further=False), f"table = {str(small_table(write, 0))!r}"
    first = session.run_all(table)
    session.run("seed = 7")
    after_running_only(session, "reader.read(", "selection.split(")
    session.run("seed = 5489")
    assert isinstance(after_running_only(session, "reader.read(", "the same J"), OutOfDate)
    assert session.run_all(table) == first


def test_no_answer_follows_a_failed_reading():
    session = Session(4, further=False)
    session.run_all()
    shown = session.run_all("test_year = 2031")
    errors = [error for error in shown if isinstance(error, Exception)]
    assert len(errors) > 6 and all("no prices in 2031" in str(error) for error in errors)
    assert "Answer" not in str(shown)
    assert "Answer 4f" in str(session.run_all())


def test_a_reader_may_keep_old_results_but_they_are_not_shown_as_ours():
    session = Session(3, further=False)
    session.run_all()
    session.run("old = solution")
    session.run_all("momentum = 0.5")
    assert session.run("gain = solution.rate - old.rate") == []
    assert isinstance(session.run("show.text(str(gain))"), OutOfDate)

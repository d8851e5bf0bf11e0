import nbformat
import pytest

from helpers.report import command, execution
from tests.report import tiny


@pytest.fixture
def seventh(tmp_path):
    """Save the made-up notebook, or a changed one."""

    def save(notebook=None):
        nbformat.write(notebook or tiny.notebook(), tmp_path / "07_mine.ipynb")
        return "07_mine.ipynb"

    save()
    return save


@pytest.fixture
def run(seventh, monkeypatch, capsys, tmp_path):
    """The command, in this process and in `tmp_path`. It returns what was printed."""
    monkeypatch.chdir(tmp_path)

    def ml_report(*arguments, status=0):
        found, printed = command.main(list(map(str, arguments))), capsys.readouterr()
        assert found == status, printed.err
        assert len(printed.err.splitlines()) == status
        return printed.err.strip() or printed.out

    return ml_report


@pytest.fixture
def refusal(run, monkeypatch):
    """The one line with which the command refuses, before any kernel starts."""

    def refused(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(execution, "execute", lambda *_: pytest.fail("a kernel was started"))
            return run(*arguments, status=1)

    return refused


@pytest.fixture
def contents(tmp_path):
    """Every file under a folder of `tmp_path`, by name."""

    def read(name="build"):
        files = (path for path in (tmp_path / name).rglob("*") if path.is_file())
        return {path.relative_to(tmp_path / name).as_posix(): path.read_bytes() for path in files}

    return read

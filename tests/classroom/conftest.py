import pytest

from helpers.report import execution
from tests.classroom import own
from tests.report.conftest import contents, refusal, run, seventh  # noqa: F401


@pytest.fixture
def quick(seventh, monkeypatch):  # noqa: F811
    """The instructor's own notebook, solved in this process."""
    seventh(own.notebook())
    monkeypatch.setattr(execution, "execute", own.execute)

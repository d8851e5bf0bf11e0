import os
from pathlib import Path

import pytest

from helpers.maxent import read as table

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def course():
    """The folder of the five CSE 250A data files, which cannot be bundled."""
    folder = Path(os.environ.get("ML_REPORT_COURSE", ROOT.parent / "shared" / "course"))
    if not (folder / "vocab.txt").exists():
        pytest.skip("set ML_REPORT_COURSE to the folder of the CSE 250A data files")
    return folder.resolve()


@pytest.fixture(scope="session")
def nursery():
    return table.read("nursery")[0]


@pytest.fixture
def write(tmp_path):
    """Save text as a file, with its line ends as given."""

    def save(text, name="input.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save

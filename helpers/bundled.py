"""Where the bundled data and notebooks are: inside the package in a wheel, beside it in a clone."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def sha256(path: Path) -> str:
    """The checksum by which a file is identified in `SHA256SUMS` and in the report."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

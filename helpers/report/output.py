"""Writing the output folder without ever harming a file that this command did not write.

A ledger in the folder, in `sha256sum` format, lists the files of the last run.
"""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from helpers.bundled import sha256
from helpers.errors import InputError

LEDGER = ".ml-report.sha256"


def _ours(folder: Path) -> set[str]:
    """The files that the last run wrote and that nobody has changed since."""
    ledger = folder / LEDGER
    lines = ledger.read_text("utf-8").splitlines() if ledger.is_file() else []
    written = {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
    present = (path for path in folder.glob("*") if path.name in written and path.is_file())
    return {path.name for path in present if sha256(path) == written[path.name]}


def check(folder: Path, names: Iterable[str], sources: Iterable[Path] = ()) -> None:
    """Refuse if writing `names` in `folder` would replace a source or someone else's file."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out: {folder} is a file, not a folder")
    ours = _ours(folder)
    for source in sources:
        if source.parent == folder.resolve():
            raise InputError(
                f"--out: {folder} holds the source notebook {source.name}; choose another folder"
            )
    for name in names:
        if (folder / name).exists() and name not in ours:
            raise InputError(
                f"--out: {folder / name} was not written by ml-report, or was edited since; "
                "move it, or choose another folder"
            )


def write(folder: Path, files: dict[str, bytes]) -> None:
    """Replace the last run's files with these, once all of them are safely on the disk."""
    check(folder, files)
    stale = _ours(folder) - set(files)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".ml-report-", dir=folder) as temporary:
        staged = Path(temporary)
        for name, content in files.items():
            (staged / name).write_bytes(content)
        (staged / LEDGER).write_text(
            "".join(f"{sha256(staged / name)}  {name}\n" for name in files), "utf-8"
        )
        for name in [*files, LEDGER]:
            (staged / name).replace(folder / name)
    for name in stale:  # an old PDF beside a new page would give two different sets of answers
        (folder / name).unlink()

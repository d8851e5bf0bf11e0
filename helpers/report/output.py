"""Writing the output folder, all or nothing, and never harming a file that we did not write.

A ledger in the folder, in `sha256sum` format, lists the files of the last run. A variant's folder
has a ledger of its own, which that one lists.
"""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from helpers.bundled import sha256
from helpers.errors import InputError

LEDGER = ".ml-report.sha256"


def listed(ledger: Path) -> dict[Path, bool]:
    """The files of the last run that are still there, and whether each is as it was written."""
    if not ledger.is_file():
        return {}
    found = {ledger: True}
    for line in ledger.read_text("utf-8", "replace").splitlines():
        digest, _, name = line.partition("  ")
        path = ledger.parent / name
        if path.is_file() and path.resolve().is_relative_to(ledger.parent.resolve()):
            found[path] = sha256(path) == digest
            if found[path] and path.name == LEDGER:
                found |= listed(path)
    return found


def _make(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make(folder.parent, undo)
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@dataclass
class Output:
    """Files on their way into a folder. They wait on the disk, in `stage`."""

    folder: Path
    ledger: str
    stage: Path
    names: dict[str, list[str]] = field(default_factory=dict)  # by variant
    sources: set[Path] = field(default_factory=set)  # what the run read, and so must leave

    def require_free(self, variant: str, names: Iterable[str]) -> None:
        """Refuse if one of these names is taken by someone else's file."""
        folder = self.folder / variant
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--out: {folder} is a file, not a folder")
        ours = listed(folder / self.ledger)
        for path in (folder / name for name in names):
            if path.exists() and not ours.get(path):
                raise InputError(
                    f"--out: {path} was not written by ml-report, or was edited since; "
                    "move it, or choose another folder"
                )

    def add(self, variant: str, files: dict[str, bytes]) -> None:
        """All the files of one variant, or of the folder itself if `variant` is empty."""
        self.names[variant], folder = list(files), self.stage / "new" / variant
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    def commit(self) -> None:
        """Swap the last run's files for the new ones, or put every file back if one is stuck."""
        new, old = self.stage / "new", dict[Path, bool]()
        ledgers = {"": [f"{variant}/{self.ledger}" for variant in self.names]}
        for variant, names in sorted((ledgers | self.names).items(), reverse=True):
            self.require_free(variant, self.names.get(variant, []))
            old |= listed(self.folder / variant / self.ledger)
            lines = (f"{sha256(new / variant / name)}  {name}\n" for name in names)
            (new / variant / self.ledger).write_text("".join(lines), "utf-8")
        # Ledgers come first and go last, so the next run accepts what a power cut would leave.
        files = sorted(filter(Path.is_file, new.rglob("*")), key=lambda p: p.name != self.ledger)
        coming = {self.folder / path.relative_to(new): path for path in files}
        # An old PDF beside a new page would give two different sets of answers.
        going = [p for p in old if old[p] and (p in coming or p.resolve() not in self.sources)]
        moves = [(path, self.stage / str(n)) for n, path in enumerate(reversed(going))]
        moves += [(source, target) for target, source in coming.items()]
        with ExitStack() as undo:
            for source, target in moves:
                _make(target.parent, undo)
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
        for emptied in sorted({parent for path in going for parent in path.parents}, reverse=True):
            if self.folder in emptied.parents:
                _remove_if_empty(emptied)


@contextmanager
def writing(folder: Path, ledger: str = LEDGER) -> Iterator[Output]:
    """Replace the files that `ledger` lists with those added in this context, if it succeeds."""
    with ExitStack() as tidy:
        try:
            _make(folder, tidy)
            stage = tidy.enter_context(tempfile.TemporaryDirectory(prefix=f"{ledger}-", dir=folder))
        except OSError as error:
            cause = (
                "it is a file, or under one" if type(error) is FileExistsError else error.strerror
            )
            raise InputError(f"--out: cannot write in {folder}: {cause}") from None
        yield (output := Output(folder, ledger, Path(stage)))
        try:
            output.commit()
        except OSError as error:
            raise InputError(
                f"--out: cannot replace {error.filename} ({error.strerror}), so nothing was "
                "changed; close it if it is open"
            ) from None
        for abandoned in folder.glob(f"{ledger}-*/"):  # a run that was killed leaves its answers
            shutil.rmtree(abandoned, ignore_errors=True)

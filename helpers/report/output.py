"""Writing the output folder, all or nothing, and never harming a file that we did not write.

A ledger in the folder, in `sha256sum` format, lists the files of the last run. A variant's folder
has a ledger of its own, which that one lists.
"""

import csv
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from helpers.bundled import sha256
from helpers.errors import InputError

LEDGER = ".ml-report.sha256"
MARKS_LEDGER = ".ml-report-marks.sha256"  # so that marking and building leave each other alone
KEPT_SCORES = "kept_scores.csv"  # which marking writes, but which holds people's work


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
    for each in [*reversed(folder.parents), folder]:
        if not each.is_dir():
            each.mkdir()
            undo.callback(_remove_if_empty, each)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            _make(target.parent, undo)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()


def _has_scores(marks: Path) -> bool:
    """Whether a person's scores or comments were brought into this file of marks."""
    csv.field_size_limit(10**8)
    with marks.open(encoding="utf-8-sig", newline="") as file:
        return any(row.get("score") or row.get("comment") for row in csv.DictReader(file))


@dataclass
class Output:
    """Files on their way into a folder. They wait on the disk, in `stage`."""

    folder: Path
    ledger: str
    stage: Path
    names: dict[str, list[str]] = field(default_factory=dict)  # by variant
    sources: set[Path] = field(default_factory=set)  # what the run read, and so must leave
    adopted: set[Path] = field(default_factory=set)  # edited files whose edits the run has kept
    cleared: tuple[str, ...] = ()  # other ledgers whose files must go

    def require_free(self, variant: str, names: Iterable[str]) -> None:
        """Refuse if one of these names is taken by someone else's file."""
        folder = self.folder / variant
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--out: {folder} is a file, not a folder")
        ours = listed(folder / self.ledger)
        for path in (folder / name for name in names):
            if path.exists() and not ours.get(path) and path not in self.adopted:
                raise InputError(
                    f"--out: {path} was not written by ml-report, or was edited since; "
                    "move it, or choose another folder"
                )

    def leave_no_answers(self, variants: Iterable[str]) -> None:
        """Have earlier marks removed too. Refuse if a person's work would be left, or lost."""
        for folder in (self.folder / variant for variant in {"", *variants}):
            ours = listed(folder / LEDGER) | listed(folder / MARKS_LEDGER)
            for path in [*ours, *folder.glob("marks.csv"), *folder.glob("marks-before-*.csv")]:
                if not ours.get(path) or (
                    path.name in ("marks.csv", KEPT_SCORES) and _has_scores(path)
                ):
                    raise InputError(
                        f"--out: {path} has someone's work in it, and would be handed out; "
                        "move it, or choose another folder"
                    )
        self.cleared = (MARKS_LEDGER,)

    def add(self, variant: str, files: dict[str, bytes]) -> None:
        """All the files of one variant, or of the folder itself if `variant` is empty."""
        self.names[variant], folder = list(files), self.stage / "new" / variant
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    def commit(self) -> None:
        """Swap the last run's files for the new ones, or put every file back if one is stuck."""
        for variant, names in self.names.items():
            self.require_free(variant, names)
            self._write_ledger(variant, names)
        if "" not in self.names:
            self._write_ledger("", [f"{variant}/{self.ledger}" for variant in self.names])
        coming = self._coming()
        going = self._going(coming)
        # Ledgers go last and come first, so the next run accepts what a power cut would leave.
        going.sort(key=lambda path: path.suffix == ".sha256")
        moves_out = [(path, self.stage / str(n)) for n, path in enumerate(going)]
        moves_in = sorted(coming.items(), key=lambda move: move[0].name != self.ledger)
        _move_all_or_none(moves_out + moves_in)
        self._remove_emptied_folders(going)

    def _remove_emptied_folders(self, gone: list[Path]) -> None:
        folders = {parent for path in gone for parent in path.parents}
        for folder in sorted(folders, reverse=True):  # the deepest first
            if self.folder in folder.parents:
                _remove_if_empty(folder)

    def _write_ledger(self, variant: str, names: list[str]) -> None:
        folder = self.stage / "new" / variant
        lines = [f"{sha256(folder / name)}  {name}\n" for name in names]
        (folder / self.ledger).write_text("".join(lines), "utf-8")

    def _coming(self) -> dict[Path, Path]:
        """Each staged file, and its place in the folder."""
        new = self.stage / "new"
        files = filter(Path.is_file, new.rglob("*"))
        return {path: self.folder / path.relative_to(new) for path in files}

    def _going(self, coming: dict[Path, Path]) -> list[Path]:
        """All that the last run wrote: an old PDF beside a new page would give other answers."""
        old: dict[Path, bool] = {}
        for variant in {"", *self.names}:
            for ledger in {self.ledger, *self.cleared}:
                old |= listed(self.folder / variant / ledger)
        replaced = set(coming.values())
        ours = [path for path, unchanged in old.items() if unchanged or path in self.adopted]
        return [path for path in ours if path in replaced or path.resolve() not in self.sources]


def _lock(folder: Path, tidy: ExitStack) -> None:
    """Keep other runs out. The system lifts the lock, even if this run is killed."""
    try:
        if sys.platform == "win32":
            flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
            tidy.callback(os.close, os.open(folder / ".ml-report.lock", flags))
        else:
            import fcntl

            tidy.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (FileExistsError, BlockingIOError):
        advice = "wait for it, or choose another folder"
        raise InputError(f"--out: another ml-report is writing in {folder}; {advice}") from None
    except OSError:
        pass  # a network drive may have no locks


@contextmanager
def writing(folder: Path, ledger: str = LEDGER) -> Iterator[Output]:
    """Replace the files that `ledger` lists with those added in this context, if it succeeds."""
    stage = folder / f"{ledger}-{os.getpid()}"
    with ExitStack() as tidy:
        try:
            _make(folder, tidy)
            _lock(folder, tidy)
            for abandoned in folder.glob(".ml-report*.sha256-*/"):  # a killed run's answers
                shutil.rmtree(abandoned, ignore_errors=True)
            stage.mkdir()  # on Windows, tempfile's owner-only rights would stay with the files
        except OSError as error:
            in_the_way = isinstance(error, FileExistsError)
            cause = "it is a file, or under one" if in_the_way else error.strerror
            raise InputError(f"--out: cannot write in {folder}: {cause}") from None
        tidy.callback(shutil.rmtree, stage, ignore_errors=True)
        yield (output := Output(folder, ledger, stage))
        try:
            output.commit()
        except OSError as error:
            raise InputError(
                f"--out: cannot replace {error.filename} ({error.strerror}), so nothing was "
                "changed; close it if it is open"
            ) from None

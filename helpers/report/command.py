"""The command line. Slow imports are inside the functions, since --help needs none of them."""

import argparse
import atexit
import gc
import io
import os
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.errors import InputError

if TYPE_CHECKING:
    from helpers.classroom.edition import Edition

VIEWS = "full", "questions", "practice", "key"


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111, as Path's would raise on "~x"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ml-report",
        description="Execute the notebooks and export them as one report, or mark answers to them.",
    )
    add = parser.add_argument
    add_many = partial(add, action="append", default=[])
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="a number, name or path (default: all)")
    add_many("-p", metavar="NAME=VALUE", help="set a parameter; repeatable")
    add("--out", type=_path, default="build", metavar="DIR", help="where to write (default: build)")
    add("--pdf", action="store_true", help="write report.pdf too")
    add("--view", choices=VIEWS, help="what to write (default: full)")
    add("--edition", type=_path, metavar="FILE", help="TOML: the title, parts and parameters")
    add("--variants", type=_path, metavar="FILE", help="CSV: parameters for one folder a row")
    add("--roster", type=_path, metavar="FILE", help="CSV: the class, one folder or grade a row")
    add_many("--check", type=_path, metavar="PATH", help="returns to mark; repeatable")
    add_many("--scores", type=_path, metavar="FILE", help="a marks.csv with scores")
    add("--version", action="version", version=f"ml-report {version('ml-report')}")
    return parser


def _parameters(settings: list[str]) -> dict[str, str]:
    """The text that each -p gives to a parameter."""
    texts = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(f"-p takes NAME=VALUE, not '{name}'")
        texts[name.strip()] = text
    return texts


def _edition(options: argparse.Namespace) -> "Edition":
    """The problems that the options choose, with their parameters."""
    from helpers.classroom import edition
    from helpers.report import inputs

    if options.edition:
        chosen = edition.read(options.edition, options.notebooks)
    else:
        chosen = edition.Edition(inputs.named(options.notebooks))
    problems = chosen.problems
    if len({problem.path.stem for problem in problems}) < len(problems):
        raise InputError("two of these notebooks have the same file name; copy or rename one")
    if not options.roster and any("draw" in problem.choices for problem in problems):
        raise InputError(f"{options.edition}: draw = true needs the students' names, from --roster")
    is_described = any([options.edition, options.variants, options.roster])
    if len(options.check) == 1 and not is_described:
        problems = edition.handed_out(options.check[0], problems)
    return chosen._replace(problems=inputs.parameterise(problems, _parameters(options.p), Path()))


def _run(options: argparse.Namespace) -> None:
    """Read the instructor's files, then mark the returns or build a view."""
    from helpers.report import execution

    edition = _edition(options)
    execution.prepare(edition.problems)  # while the rest is imported
    from helpers.classroom import handout, mark_returns, roster, variants
    from helpers.report import build

    by_variant = variants.read(options.variants, edition.problems)
    students = roster.read(options.roster, by_variant, edition.seed) if options.roster else []
    if options.check:
        all_were_set = bool(options.edition or options.notebooks)
        mark_returns.check(
            options.check, by_variant, students, all_were_set, options.scores, options.out
        )
        return

    problems = roster.problems(students) or variants.problems(by_variant)
    if options.view in handout.VIEWS:
        handout.build(problems, edition, options.view, options.pdf, options.out)
    else:
        handout.require_none(students, options.out)
        build.build(problems, edition.title, options.view or "full", options.pdf, options.out)


def main(arguments: list[str] | None = None) -> int:
    """Run `ml-report`, and return its exit status."""
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # or Python would walk them all again as it ends
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.check and (options.view or options.pdf):
        parser.error("--check writes only marks, so it takes neither --view nor --pdf")
    if options.scores and not options.check:
        parser.error("--scores needs --check, with the same returns as before")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no Greek letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(options)
    except (InputError, OSError) as error:
        print(f"ml-report: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0

"""The command line."""

import argparse
import atexit
import gc
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from helpers.errors import InputError

VIEWS = "full", "questions", "practice", "key"


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111, as Path's would raise on "~x"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ml-report",
        description="Execute the notebooks and export them as one report, or mark answers to them.",
    )
    add = parser.add_argument
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="a number, name or path (default: all)")
    add("-p", action="append", default=[], metavar="NAME=VALUE", help="set a parameter; repeatable")
    add("--out", type=_path, default="build", metavar="DIR", help="where to write (default: build)")
    add("--pdf", action="store_true", help="write report.pdf too")
    add("--view", choices=VIEWS, help="what to write (default: full)")
    add("--edition", type=_path, metavar="FILE", help="TOML: the title, parts and parameters")
    add("--variants", type=_path, metavar="FILE", help="CSV: parameters for one folder a row")
    add("--roster", type=_path, metavar="FILE", help="CSV: the class, one folder or grade a row")
    add("--check", type=_path, action="append", metavar="PATH", help="returns to mark; repeatable")
    add("--scores", type=_path, action="append", metavar="FILE", help="a marks.csv with scores")
    add("--version", action="version", version=f"ml-report {version('ml-report')}")
    return parser


def _run(options: argparse.Namespace) -> None:
    from helpers.classroom import edition  # slow, and --help needs none of them
    from helpers.report import execution, inputs

    if options.edition:
        chosen = edition.read(options.edition, options.notebooks)
    else:
        chosen = edition.Edition(inputs.named(options.notebooks))
    problems = chosen.problems
    if len({problem.path.stem for problem in problems}) < len(problems):
        raise InputError("two of these notebooks have the same file name; copy or rename one")
    described = options.edition or options.variants or options.roster
    if options.check and len(options.check) == 1 and not described:
        problems = edition.handed_out(options.check[0], problems)
    texts = {}
    for name, equals, text in (setting.partition("=") for setting in options.p):
        if not equals:
            raise InputError(f"-p takes NAME=VALUE, not '{name}'")
        texts[name.strip()] = text
    problems = inputs.parameterise(problems, texts, Path())
    execution.prepare(problems)  # while the rest is imported
    from helpers.classroom import handout, marks, roster
    from helpers.report import build

    varied = edition.variants(options.variants, problems) if options.variants else {}
    variants, students = {"": problems} | varied, None
    if options.roster:
        students = roster.read(options.roster, variants, chosen.seed)
    elif any("draw" in problem.choices for problem in problems):
        raise InputError(f"{options.edition}: draw = true needs the students' names, from --roster")
    sets = [student.problems for student in students] if students else varied.values() or [problems]
    problems = [problem for own in sets for problem in own]
    if options.check:
        whole = bool(options.edition or options.notebooks)
        marks.check(options.check, variants, students, whole, options.scores or [], options.out)
    elif options.view in handout.VIEWS:
        handout.build(
            problems, chosen.title, options.view, options.pdf, options.out, chosen.instructions
        )
    else:
        build.build(problems, chosen.title, options.view or "full", options.pdf, options.out)


def main(arguments: list[str] | None = None) -> int:
    """Run `ml-report`, and return its exit status."""
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # or Python would walk them all again as it ends
    options = (parser := _parser()).parse_intermixed_args(arguments)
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

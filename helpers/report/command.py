"""The command line."""

import argparse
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
    add("--check", type=_path, metavar="FILE", help="CSV: answers to mark, into DIR/marks.csv")
    add("--version", action="version", version=f"ml-report {version('ml-report')}")
    return parser


def _run(options: argparse.Namespace) -> None:
    from helpers.classroom import edition, handout, marks  # slow, and --help needs none of them
    from helpers.report import build, inputs

    if options.edition:
        chosen = edition.read(options.edition, options.notebooks)
    else:
        chosen = edition.Edition(inputs.named(options.notebooks))
    problems = chosen.problems
    if len({problem.path.stem for problem in problems}) < len(problems):
        raise InputError("two of these notebooks have the same file name; copy or rename one")
    if options.check and not (options.edition or options.variants):
        problems = edition.handed_out(options.check, problems)
    texts = {}
    for name, equals, text in (setting.partition("=") for setting in options.p):
        if not equals:
            raise InputError(f"-p takes NAME=VALUE, not '{name}'")
        texts[name.strip()] = text
    problems = inputs.parameterise(problems, texts, Path())
    if options.variants:
        problems = edition.variants(options.variants, problems)
    if options.check:
        marks.check(options.check, problems, options.out)
    elif options.view in handout.VIEWS:
        handout.build(
            problems, chosen.title, options.view, options.pdf, options.out, chosen.instructions
        )
    else:
        build.build(problems, chosen.title, options.view or "full", options.pdf, options.out)


def main(arguments: list[str] | None = None) -> int:
    """Run `ml-report`, and return its exit status."""
    options = (parser := _parser()).parse_intermixed_args(arguments)
    if options.check and (options.view or options.pdf):
        parser.error("--check writes only marks.csv, so it takes neither --view nor --pdf")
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

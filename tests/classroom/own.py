"""An instructor's own problem, with its own draw, and a solver that needs no kernel."""

import csv
import io
import zipfile
from pathlib import Path

from helpers.check.asks import Formula, Number, Words, Working
from tests.report import tiny
from tests.support import executed

NOTATION = tiny.NOTATION
MINE = "07_mine.ipynb"


def asked(values):
    return {
        "7a": [Formula("s", "s", "x"), Words("why"), Working("working", optional=True)],
        "7b": [Number("total", values["7b"]["total"], 5)],
    }


def draw(random, fixed):
    n = random.randrange(2, 2000)
    return {"n": n, "word": "drawn"} if n % 2 else None


def notebook():
    made = tiny.notebook()
    made.metadata.ml_report.notation = __name__
    return made


def execute(problems, view, take):
    for problem in problems:
        take(problem, executed(problem.notebook(view)))


def table(path):
    return list(
        csv.DictReader(io.StringIO(Path(path).read_bytes().decode("utf-8-sig"), newline=""))
    )


def as_csv(rows, **dialect):
    writer = csv.DictWriter(text := io.StringIO(), rows[0], **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()

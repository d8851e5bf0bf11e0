"""A made-up problem that runs in no time: its notebook, and its notation."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.check.asks import Formula, Number, Words


def _slope(draw):
    x = draw.number("x", 2, 5)
    return {"x": x, "s": ((x + 1) ** 2 - (x - 1) ** 2) / 2}


NOTATION = {"7a 7b": _slope}


def asked(values):
    return {
        "7a": [Formula("s", "s", "x"), Words("why")],
        "7b": [Number("total", values["7b"]["total"])],
    }


SETUP = """\
from pathlib import Path
from helpers import show
files = [p for p in [Path(numbers), *Path(numbers).glob("*.txt")] if numbers and p.is_file()]
total = 86400 / n + sum(float(path.read_text()) for path in files)"""


def notebook(extra="pass", slope="2x"):
    def code(source, *tags):
        return new_code_cell(source, metadata={"tags": list(tags)})

    def heading(part):
        return new_markdown_cell(f"## {part} A part", metadata={"tags": [f"part:{part}"]})

    cells = [
        new_markdown_cell("# Seventh"),
        code("word = 'a'\nn = 1\nrate = 4 / 9\nnumbers = ''", "parameters", "path:numbers"),
        code(SETUP, "setup"),
        code(extra),
        heading("7a"),
        code("show.question('7a', 'Find the slope of the square.')", "question"),
        new_markdown_cell(f"By cunning, $$s = {slope}$$"),
        code("show.answer('7a', 'Twice x, ' + word, word=word, rate=rate)", "answer"),
        code("assert word != 'no display'", "display"),
        code("assert word != 'no check'", "check"),
        heading("7b"),
        code("show.data('The numbers.', files, made={'note.txt': 'made'})", "question"),
        code(
            "show.question('7b', 'Share a day among <<n>>, and add the numbers.', n=n)", "question"
        ),
        code("show.answer('7b', f'It is {total}.', total=total)", "answer"),
        heading("further"),
        code("assert word != 'no further'\nshow.answer('further', 'More.')", "answer"),
    ]
    return new_notebook(cells=cells, metadata={"ml_report": {"notation": __name__}})

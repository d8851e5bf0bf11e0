"""What a user's own notebook becomes in the two exports."""

import base64
import io
import random
import re
import string
import unicodedata
from html import unescape

import pandas as pd
import pytest
from matplotlib.image import imsave
from nbformat.v4 import new_code_cell, new_output

from helpers.errors import InputError
from helpers.report import document, html, pdf
from tests.report.notebooks import code, notebook, pages, part, prose


def exported(*notebooks, **options):
    """The page's body, and the PDF's text in plain letters without spaces."""
    report = document.assemble({f"mine{n}": one for n, one in enumerate(notebooks)}, **options)
    page = html.export(report).decode().partition("<main")[2].partition("</main>")[0]
    text = unicodedata.normalize("NFKC", "".join(pages(pdf.export(report))))
    return page, re.sub(r"[\s\xad]", "", text)


def test_the_pdf_typesets_what_jupyter_does():
    formulas = {
        r"$ \alpha = 2 $": "α=2",
        "\\begin{align}\na &= \\beta \\\\\nc &= d \\nonumber\n\\end{align}": "a=βc=d",
        "$$\nx = y\n- z\n+ w\n$$": "x=y−z+w",
        r"${\rm Var}(x_{\rm max}) {\bf v^{2}}$": "Var(xmax)v2",
        r"$$p = {q \over r_{1}} \tag{7} \label{seven}$$": "p=qr1(7)",
        r"$\newcommand{\mine}{\gamma}$ then $\mine + 1$": "γ+1",
        r'<div class="alert">Mind $\delta < 1$</div>': "Mindδ<1",
        r"From \$5 to \$6": "From$5to$6",
    }
    page, text = exported(notebook(*map(prose, formulas)))
    assert [typeset for typeset in formulas.values() if typeset not in text] == []
    assert "\\" not in text
    assert page.count('<span class="math') == 8


@pytest.mark.parametrize("fault", [r"Odd $\nosuchthing$", "Odd ![a picture](missing.png)"])
def test_what_cannot_be_typeset_names_its_cell(fault):
    cells = [*part("1a", "1(a) First"), prose(fault), prose("Fine.")]
    with pytest.raises(InputError, match="mine0, the cell “Odd .*(nosuchthing|missing).*PDF"):
        exported(notebook(*cells))


def test_names_that_look_like_markup_stay_text():
    names = ["+ 5", "= 3", "- 2", "1. a", "/ b: c", "a // b", "x--y", "#z", "<q>", "@r", "$s$", "]"]
    frame = pd.DataFrame({"= n": 0}, index=pd.Index(names, name="+ class"))
    table = code("show.table(frame, chosen=['= 3'])", "answer", frame=frame)
    sentences = code(
        "[show.markdown('**<<x>>**', x=name) for name in names]", "answer", names=names
    )
    _, text = exported(notebook(table, sentences), title="= $1 <b> #x")
    assert text.startswith("=$1<b>#x")
    assert "+class=n" + "0".join([*names, "".join(names)]).replace(" ", "") in text


def test_random_text_stays_text():
    draw = random.Random(0)
    names = ["".join(draw.choices(string.punctuation + "a1  ", k=6)).strip() for _ in range(150)]
    page, text = exported(notebook(code("show.table(t)", "answer", t=pd.DataFrame({"n": names}))))
    cells = [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<td.*?</td>", page)]
    assert cells == [" ".join(name.split()) for name in names]
    assert [name for name in names if name.replace(" ", "") not in text] == []


def test_a_long_table_is_folded_with_dividers():
    cell = code("show.table(values)", values=pd.Series(range(22), name="n"))
    rows = cell.outputs[0].data["text/markdown"].splitlines()
    assert (rows[2], rows[-1]) == ("| 0 | │ | 8 | │ | 16 |", "| 7 | │ | 15 | │ |  |")


def test_a_notebook_without_tags_shows_everything_and_claims_nothing():
    picture = io.BytesIO()
    imsave(picture, [[0, 1]], format="png")
    png = base64.b64encode(picture.getvalue()).decode()
    outputs = [
        new_output("stream", text="\x1b[31mprinted\x1b[0m <i>"),
        new_output("display_data", {"image/png": png}),
        new_output("display_data", {"text/html": "<b>rich</b>", "text/plain": "poor"}),
    ]
    page, text = exported(
        notebook(
            prose("Words, and [a link](#Nowhere).\n\n## Same\n\n$$a = b$$\n\n## Same"),
            new_code_cell("my_code()", outputs=outputs),
            code("show.answer('7a', 'Seven.')"),
        )
    )
    assert "my_code()printed<i>poor" in text
    assert "7a.Seven." in text.partition("Words")[0]  # in the summary
    assert all(piece in page for piece in ("my_code", "printed &lt;i&gt;", png, "<b>rich</b>"))
    assert len(set(re.findall('<h2 id="(.*?)"', page))) == 2
    assert not re.search("✓|erified|evaluated", page + text)


def test_folded_code_is_on_the_page_only():
    page, text = exported(notebook(code("plumbing = 1", "setup"), code("lesson = 2")))
    assert ("plumbing" in page, "plumbing" in text, "lesson" in text) == (True, False, True)


def test_only_what_was_verified_is_marked_and_claimed():
    exempt = [{"part": "1a", "tex": "u = v", "reason": "It names a thing."}]
    cells = prose("# Checked"), prose("$$ a = b $$\n\n$$u = v$$", verified=["a = b"])
    checked = notebook(*cells, verified={"steps": 17, "exempt": exempt})
    page, text = exported(checked, notebook(prose("# Unchecked\n\n$$a = b$$")))
    assert page.count('class="verified"') == page.count("17 steps") == 1
    assert "InChecked,17steps" in text
    assert "u=v.Itnamesathing." in text
    assert text.count("✓") == 2  # the mark, and its explanation

"""Verifying notebooks: ours as they are, and ours with a planted fault."""

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from helpers.check.equations import verify
from helpers.errors import InputError
from tests.support import PATHS, committed, executed


@pytest.mark.parametrize("number", PATHS)
def test_our_equations_hold_with_no_exemption(number):
    verify(notebook := committed(number), "ours")
    assert notebook.metadata.ml_report["verified"]["steps"] > 0
    assert notebook.metadata.ml_report["verified"]["exempt"] == []


@pytest.mark.parametrize(
    ("number", "part", "right", "wrong"),
    [
        (5, "1b", r"> N \lambda", r"> 2 N \lambda"),
        (5, "1b", r"< -N \lambda", r"< -N \lambda a"),
        (6, "3b", '["0", ', '["C V D", '),
        (2, "2", r"(y_{it} - p_{it})", r"(p_{it} - y_{it})"),
        (5, "2c", r"""\left( x_j^{(i)} \right)^2",""", r"""\left( x_i^{(j)} \right)^2","""),
    ],
)
def test_a_wrong_answer_fails(number, part, right, wrong):
    notebook = committed(number)
    for cell in notebook.cells:
        if "answer" in cell.metadata.get("tags", []):
            cell.source = cell.source.replace(right, wrong)
    with pytest.raises(InputError, match=f"part {part}: "):
        executed(notebook, further=False)


def page(*texts, part="3a", problem="descent"):
    """One part of a notebook in the notation of one of ours."""
    heading = new_markdown_cell("## Heading", metadata={"tags": [f"part:{part}"]})
    metadata = {"ml_report": {"notation": f"helpers.{problem}.notation"}}
    return new_notebook(cells=[heading, *map(new_markdown_cell, texts)], metadata=metadata)


def test_a_false_step_names_both_sides_and_their_values():
    notebook = page(r"$$f''(x) = \alpha = 2 \alpha$$")
    with pytest.raises(InputError) as failure:
        verify(notebook, "mine")
    message = "mine, part 3a: a step is false: α is 1.63 but 2 α is 3.26"
    assert str(failure.value) == message


@pytest.mark.parametrize(
    "text",
    [
        r"$$\int f = 1$$",
        r"$$q = 1$$",
        r"$$\alpha + 1$$",
        r"So $\alpha + 1 = \alpha$.",
        "- in a list, $$\\alpha = \\eta$$",
        r"\begin{align} \alpha &= \eta \end{align}",
        r"\\[ \alpha = \eta \\]",
        r"$$\alpha < 0 \Longrightarrow 1 = 2$$",
        r"$$-(\alpha + 1) = -{\alpha + 1}$$",
        r"$$|x| = x$$",
        "<div>$$\\alpha = \\eta$$</div>",
        "<center>\n      $$\\alpha = \\eta$$\n</center>",
    ],
)
def test_nothing_false_or_unreadable_slips_through(text):
    with pytest.raises(InputError):
        verify(page(text), "mine")


@pytest.mark.parametrize(
    ("problem", "part", "false"),
    [
        ("regularization", "2c", "N = D + 1"),
        ("regularization", "2a", r"p > \frac12"),
        ("regularization", "1a", r"w^* = \frac{\sum_i x_i t_i}{\sum_i x_i^2 + 4 \lambda}"),
        ("maxent", "1.1", "m = 2"),
        ("maxent", "2", "T = m + 1"),
        ("ngram", "1a", "V = 3"),
    ],
)
def test_what_holds_for_some_sizes_only_is_false(problem, part, false):
    with pytest.raises(InputError, match="a step is false"):
        verify(page(f"$${false}$$", part=part, problem=problem), "mine")


def test_settings_and_code_are_no_claims():
    verify(notebook := page(r"At $n = 0$ or $\eta > 1$, `$$1 = 2$$` and $\sum_{i=1}^n$."), "mine")
    assert notebook.metadata.ml_report["verified"]["steps"] == 0


def test_up_to_five_exemptions_are_listed_and_not_marked():
    exempt = "$$% unchecked: an integral\n\\int f = 1$$"
    verify(notebook := page(exempt), "mine")
    (listed,) = notebook.metadata.ml_report["verified"]["exempt"]
    assert (listed["part"], listed["reason"]) == ("3a", "an integral")
    assert "ml_report" not in notebook.cells[1].metadata
    with pytest.raises(InputError, match="over 5"):
        verify(page(*[exempt] * 6), "mine")


def test_no_notation_means_no_claim():
    verify(notebook := new_notebook(cells=[new_markdown_cell("$$1 = 2$$")]), "mine")
    assert notebook.metadata == {}

"""Checking working line by line."""

import random

import pytest

from helpers.check import marking
from tests.check.test_marking import asked
from tests.support import PATHS


def checked(where, text):
    number, part = where.split("/")
    return marking.mark(asked(number)[part], "working", text)


TRUE = [
    ("3/3a", "\n\nx_{n+1} - x* = x_n - x* - eta*alpha*(x_n - x*)\n  = (1-ηα) e_n  (factor)"),
    ("3/3a", "Let r = 1 - αη.\nε_n = r ε_{n-1} = ... = r^n ε_0"),
    ("3/3b", r"We need $|1-\alpha\eta| < 1$, so $\eta \in (0, 2/\alpha)$. It diverges if η > 2/α."),
    ("3/3b", "1 - αη = 0\nη = 1/α"),
    ("3/3c", "ε_{n+1} = ε_n - αη ε_n\n   + β (ε_n - ε_{n-1})\nWith β = 0, ε_{n+1} = (1 - αη) ε_n"),
    ("3/3d", "9r^2 - 6r + 1 = 0\nr = 1/3 ≈ 0.33\nno momentum: c = 1 - 4/9"),
    ("5/1a", "a = sum(x^2)\nb = sum(x*t)\n(a w - b)/N + λ w = 0\nw = b/(a + Nλ)"),
    ("5/1b", "Case w > 0:\ndE_{L_1}/dw = mean((w x - t) x) + λ\nFor w < 0, |w| = -w"),
    ("5/2a", r"\def\E{\mathbb E}\newcommand{\sq}[1]{{#1}^2} $$\E[\sq{m_j}] = p$$ % E[m_j] = 2"),
    ("5/2a", "Var(aX) = a^2 Var(X)\nE[m_j m_k] = p^2 for j ≠ k"),
    ("2/1.1", "P(w|D) ∝ P(w) prod_i P(y_i|x_i)\nJ = -sum_i log P(y_i|x_i) + alpha w . w + const"),
    ("2/2", r"\frac{\partial p_{it}}{\partial w_i} = p_{it}(1 - p_{it}) x_t \\ \nabla_{w_i} L = 0"),
    ("1/1a", "F = Σ_w c(w) log p(w) + λ(Σ_w p(w)-1)\n∂F/∂p(w) = c(w)/p(w) + λ = 0\nλ = -Σ_w c(w)"),
    ("2/1.1", "J = -log(prod_i P(y_i|x_i) * exp(-α w.w))\n= α w.w - sum_i log P(y_i|x_i)"),
    ("2/2", r"Only k = i is left: \[ \sum_k \underbrace{\delta_{ik}}_{0, 1} y_{kt} = y_{it} . \]"),
    ("2/2", "If k = i: d log p_kt/dw_i = (1 - p_it) x_t"),
    ("2/3.1", "Put Z_i = sum_{y in Y_i} exp(w·f(y)).\nL = sum_i log(Z_i/Z)\n= ...\n= L"),
    ("4/4d", "Dropping constants,\nL = -1/2 sum_t (x_t - sum_j w_j x_{t-j})^2\nA w = b"),
]  # fmt: skip


LASSO = r"""a = mean(x^2), b = mean(x t), w^* = \begin{cases} (b - λ)/a & b > λ \\
(b - λ)/a & b < -λ \\
0 & \text{otherwise} \end{cases}"""


@pytest.mark.parametrize(("where", "text"), TRUE)
def test_true_working_is_read_whole_and_left_to_a_person(where, text):
    mark = checked(where, text)
    assert (mark.verdict, mark.hint[:3]) == ("manual", "All"), mark.hint


@pytest.mark.parametrize(
    ("where", "text", "line", "hint"),
    [
        ("3/3a", "\n\nε_1 = (1 - αη) ε_0\nε_n = (1 - αη)^{n-1} ε_0", 4, "off by one"),
        ("3/3b", "-2 < -αη\nη > 2/α", 2, "not the answer"),
        ("3/3b", "αη < 2\nη < 1/α", 2, ""),  # though it is so at neither solution
        ("3/3d", "ε_{n+1} = 4/9 ε_n - 1/9 ε_{n-1}", 1, ""),
        (
            "1/1a",
            "c(w)/θ_w = λ\nθ_w = c(w)/λ\nΣ_w θ_w = 1\nλ = Σ_w c(w)\nθ_w = 2 c(w)/λ",
            5,
            "θ for",
        ),
        ("3/3d", "c = 0.33\n(1/3)^7 = 0.0015", 2, ""),
        ("5/1b", LASSO, 2, ""),
        ("3/3d", "r^2 - (1 - αη - β) r + β = 0\nε_n = r^n ε_0\nr = 1/3", 1, "your r for c"),
        ("5/1b", "If w > 0:\ndE_{L_1}/dw = mean((w x - t) x) - λ", 2, ""),
        ("5/2a", "E[y] = ∫ y\nVar[y] = p (1 - p) (w·x)^2", 2, "square of the sum"),
        ("2/1.2", "dJ/dw_j = sum_i (E[f_j | x_i] - f_j(y_i, x_i))", 1, "prior is missing"),
    ],
)
def test_the_first_false_line_is_named(where, text, line, hint):
    mark = checked(where, text)
    assert mark.verdict == "wrong" and mark.hint.startswith(f"Line {line} is false")
    assert hint in mark.hint and dict(mark.lines)[line] == "false"


def test_the_reply_shows_an_instance_and_both_sides():
    hint = checked("3/3d", "1 - αη = 4/9").hint
    assert hint.startswith("Line 1 is false: 1 - α η is ") and "is 0.4444, with α = " in hint


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("3/3a", "The slope of f(x) = α (x - x*)"),
        ("3/3a", "It would be wrong to say ε_n = ε_0"),
        ("5/1a", "With the sums a and b, w = b/(a + Nλ)"),
        ("5/2a", "E[y] = p times the sum"),
        ("5/2b", "Take x_1 = 1 and the rest zero.\ny = m_1 w_1"),
        ("2/1.1", "J = sum_i log Z_{x_i} - w·f(y_i, x_i) + α w·w"),
        ("1/1b", "p_b(w'|w) = P(w, w') / P(w)"),
        ("1/1a", "p_u(w) = c(w) / 1691231"),
        ("5/2c", "Write wt_j = w_j/2.\nVar[y] = sum_j wt_j^2 x_j^2"),
    ],
)
def test_what_may_be_true_as_it_was_meant_is_never_called_false(where, text):
    mark = checked(where, text)
    assert mark.verdict == "manual" and "could not check line" in mark.hint


def test_only_the_handouts_derivations_are_required():
    rows = [(n, part, ask) for n in PATHS for part, asks in asked(n).items() for ask in asks]
    required = [
        (n, part) for n, part, ask in rows if ask.name == "working" and not ask.kind.optional
    ]
    assert required == [(2, "2"), (3, "3c"), (3, "3d"), (5, "2c")]


@pytest.mark.parametrize(
    "text",
    ["α = α\n" * 201, "α" * 20_001, r"\def\a{\b\b\b\b\b\b}\def\b{\a\a\a\a\a\a}" + r"\a" * 999],
)
def test_working_past_a_limit_is_refused(text):
    assert checked("3/3a", text).verdict == "unreadable"


def test_an_endless_line_does_not_stop_the_rest():
    endless = r"\sum_{k=1}^{999} \sum_{m=1}^{999} k = 1"
    lines = checked("3/3a", f"ε_inf = 0\n{endless}\nε_1 = ε_0").lines
    assert lines == ((1, "unread"), (2, "unread"), (3, "false"))


def test_damaged_working_gets_a_reply_and_never_a_crash():
    chance = random.Random(0)
    for _ in range(250):
        where, text = chance.choice(TRUE)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            piece = chance.choice([*"()[]{}|=<_^$\\&,.\n-*'", "", " if ", " where ", "sum", "…"])
            text = text[:at] + piece + text[at + chance.randint(0, 3) :]
        assert checked(where, text).hint, text

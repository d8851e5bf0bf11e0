"""Every single slip of a sign, a factor, an index or an exponent, in every equation shown."""

import re
from functools import cache

import pytest

from helpers.check import equations
from helpers.check.grammar import letter, walk
from helpers.check.printing import plain, tex
from helpers.check.scope import Undefined
from helpers.check.spelling import Unreadable
from tests.support import PATHS, committed

ONE, TWO = ("number", 1), ("number", 2)

STILL_TRUE = {  # a piece of each slip that survives, and why the equation is still true with it
    r"p_u\(v\) (\+ 1|- 2)\)": "a constant has no derivative",
    r"∂ log\(2 Z": "a constant factor inside a logarithm has no derivative",
    r"\\sum_j \\sum_k w_\{i, k\} f_\{j, k\}\(i": "only the term j = i is not zero",
    r"^abs\(ε_2\)": "two steps shrink the error exactly when one does",
    r"f''\((2 x|x_\{n \+ 1\})": "the second derivative is the same everywhere",
    r"1 - η \+ β.*= 0$": "this line is about the question's own α, which is 1",
    r"if  2 w . 0": "doubling changes no sign",
    r"if  w < 1": "the first case that applies is the one that counts",
    r"^b (> 2 λ|< -2 λ) ⇒": "the conclusion holds under this narrower condition too",
    r"2 w_\* = 0": "twice zero is zero",
    r"m_j\^3|^m_j = m_j|E\[m_j\] (- E|\\cdot \(x)": "every power of a mask is the mask",
    r"E\[y - y\u0303\]": "the slip is in a term that is multiplied by a mean of zero",
    r"abs\(c_2\) = abs\(c_2\)": "one root has size √β exactly when both do",
}


def slips_at(node, indices):
    match node:
        case "add", a, b:
            yield "subtract", a, b
        case "subtract", a, b:
            yield "add", a, b
        case "negative", a:
            yield a
        case "times", a, b:
            yield from (a, b)
        case "divide", a, _:
            yield a
        case "compare", *sides, last if last != ("number", 0):
            yield "compare", *sides, ("negative", last)
        case "number", n:
            yield "number", n + 1
        case "power", a, _:
            yield a
        case "symbol", name, sub, sup, arguments if name not in indices:
            if sup and letter(sup) not in indices:
                yield "symbol", name, sub, None, arguments
            yield "times", TWO, node
        case "symbol", name, (), None, ():
            yield from (("symbol", other, (), None, ()) for other in indices if other != name)
            yield "add", node, ONE


def slips(node, indices):
    """Each tree that differs from `node` by one slip."""
    if not isinstance(node, tuple) or not node:
        return
    if isinstance(node[0], str):
        yield from slips_at(node, indices)
    for place, part in enumerate(node):
        yield from ((*node[:place], slip, *node[place + 1 :]) for slip in slips(part, indices))


def slipped(number):
    """Each slip as text, and whether it was caught."""
    for _, _, source, _, choices in equations.equations(committed(number)):
        scope = choices[0][0]
        tree = scope.read(source)
        ranges = {key for key, meaning in scope.meanings.items() if isinstance(meaning, range)}
        indices = sorted(ranges & set(map(letter, walk(tree))))
        assert equations.check_any(tex(tree), choices)  # so printing is not what breaks a slip
        for slip in dict.fromkeys(slips(tree, indices)):
            try:
                equations.check_any(tex(slip), choices)
                yield plain(slip), False
            except (equations.FalseStep, Undefined, Unreadable):
                yield plain(slip), True


@cache
def outcomes(number):
    return list(slipped(number))


@pytest.mark.parametrize("number", PATHS)
def test_a_slip_is_caught_unless_it_is_still_true(number):
    survivors = [slip for slip, caught in outcomes(number) if not caught]
    assert [s for s in survivors if not any(re.search(piece, s) for piece in STILL_TRUE)] == []


def test_nearly_all_slips_are_caught():
    caught = [caught for number in PATHS for _, caught in outcomes(number)]
    assert len(caught) > 2000
    assert sum(caught) / len(caught) >= 0.98

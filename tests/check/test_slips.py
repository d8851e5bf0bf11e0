"""Every single slip in every equation shown: a sign, a factor, an index, an exponent or a value."""

import re
from dataclasses import replace
from functools import cache

import pytest

from helpers.check import equations
from helpers.formula import tree
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.printing import plain, tex
from helpers.formula.tree import Chain, Negative, Node, Number, Operation, Symbol
from tests.support import PATHS, committed

STILL_TRUE = {  # a piece of each slip that survives, and why the equation is still true with it
    r"p_u\(v\) (\+ 1|- 2)\)": "a constant has no derivative",
    r"∂ log\(2 Z": "a constant factor inside a logarithm has no derivative",
    r"Σ_j Σ_k w_\{i, k\} f_\{j, k\}\(i": "only the term j = i is not zero",
    r"^abs\(ε_2\)": "two steps shrink the error exactly when one does",
    r"f''\((2|x_\{n \+ 1\})": "the second derivative is the same everywhere",
    r"1 - η \+ β.*= 0$": "this line is about the question's own α, which is 1",
    r"if  2 w . 0": "doubling changes no sign",
    r"^b (> 2 λ|< -2 λ) ⇒": "the conclusion holds under this narrower condition too",
    r"2 w_\* = 0": "twice zero is zero",
    r"m_j\^3|^m_j = m_j|E\[m_j\] (- E|× \(x)": "every power of a mask is the mask",
    r"E\[y - y\u0303\]": "the slip is in a term that is multiplied by a mean of zero",
    r"abs\(c_2\) = abs\(c_2\)": "one root has size √β exactly when both do",
}


def slips_at(node, indices, values):
    match node:
        case Operation("+" | "-" as sign):
            yield replace(node, operator="+" if sign == "-" else "-")
        case Negative(operand):
            yield operand
        case Operation("*", left, right):
            yield from (left, right)
        case Operation("/" | "^", left):
            yield left
        case Chain((*sides, last)) if last != Number(0):
            yield replace(node, sides=(*sides, Negative(last)))
        case Number(value):
            yield Number(value + 1)
        case Symbol(name) if name not in indices:
            if node.sup and tree.letter(node.sup) not in indices:
                yield replace(node, sup=None)
            if tree.letter(node) in values:
                yield Number(values[name])
            yield Operation("*", Number(2), node)
        case Symbol(name, (), None, ()):
            yield from (Symbol(other) for other in indices if other != name)
            yield Operation("+", node, Number(1))


def slips(node, *context):
    """Each tree that differs from `node` by one slip."""
    if isinstance(node, tuple):
        for at, part in enumerate(node):
            yield from ((*node[:at], slip, *node[at + 1 :]) for slip in slips(part, *context))
    elif isinstance(node, Node):
        yield from slips_at(node, *context)
        for name, part in vars(node).items():
            yield from (replace(node, **{name: slip}) for slip in slips(part, *context))


def outcome(equation, slip):
    try:
        equations.check(equation._replace(source=tex(slip)))
    except equations.FalseStep:
        return "caught"
    except (Undefined, Unreadable):
        return "no value"  # which stops a build too, but shows nothing about the instances
    return "survived"


@cache
def outcomes(number):
    found = []
    for _, _, equation, _ in equations.equations(committed(number)):
        scope = equation.instances(in_general=True)[0]
        written = tree.Group(scope.read(equation.source))
        assert outcome(equation, written) == "survived"  # so printing is not what breaks a slip
        indices = sorted(scope.vocabulary.indices & tree.names(written))
        values = {k: v for k, v in scope.meanings.items() if type(v) in (int, float) and v > 0}
        values = {name: value for name, value in values.items() if name not in "eπ∞"}
        for slip in dict.fromkeys(slips(written, indices, values)):
            found.append((plain(slip), outcome(equation, slip)))
    return found


@pytest.mark.parametrize("number", PATHS)
def test_a_slip_is_caught_unless_it_is_still_true(number):
    survivors = [slip for slip, outcome in outcomes(number) if outcome == "survived"]
    assert [s for s in survivors if not any(re.search(piece, s) for piece in STILL_TRUE)] == []


def test_nearly_all_slips_that_have_a_value_are_caught():
    found = [outcome for number in PATHS for _, outcome in outcomes(number)]
    caught, survived = found.count("caught"), found.count("survived")
    assert caught > 2000 and caught / (caught + survived) >= 0.97

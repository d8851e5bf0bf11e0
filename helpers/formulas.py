"""Formulas that are displayed and computed from one SymPy expression, so the two agree."""

import re
from itertools import product
from typing import Any

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter


def terms(*templates: str) -> list[Any]:
    """Indexed quantities, named by how they print: with y = "y_{#1#2}", y(i, t) shows as y_{it}."""
    return [sp.Function(template) for template in templates]


class _Printer(LatexPrinter):
    def _print_Function(self, expr: Any, exp: str | None = None) -> str:
        if not isinstance(expr, AppliedUndef):
            return str(super()._print_Function(expr, exp))
        tex = re.sub(
            r"#(\d)", lambda slot: "{" + self._print(expr.args[int(slot[1]) - 1]) + "}", expr.name
        )
        if exp is None:
            return tex
        return rf"\left({tex}\right)^{{{exp}}}" if "^" in tex else f"{tex}^{{{exp}}}"

    def _print_Mul(self, expr: Any) -> str:
        """Put coefficients first, and keep indexed quantities and sums out of fractions."""
        late = [
            f for f in expr.args if f.has(AppliedUndef) and not (f.is_Pow and f.exp.is_negative)
        ]
        coefficient = sp.Mul(*(f for f in expr.args if f not in late))
        if (
            not late
            or coefficient == 1
            or coefficient.has(sp.Sum)
            or expr.could_extract_minus_sign()
        ):
            return str(super()._print_Mul(expr))
        front = self._print(coefficient)
        front = rf"\left({front}\right)" if coefficient.is_Add else front
        return rf"{front} \, {self._print(sp.Mul(*late))}"

    def _print_Sum(self, expr: Any) -> str:
        """One sign for each index."""
        signs = [
            rf"\sum_{{{self._print(i)}={sp.latex(a)}}}^{{{self._print(b)}}}"
            for i, a, b in expr.limits
        ]
        body = self._print(expr.function)
        return " ".join(
            [*reversed(signs), rf"\left({body}\right)" if expr.function.is_Add else body]
        )

    def _as_ordered_terms(self, expr: Any, order: Any = None) -> list[Any]:
        """Write 1 + β - αη as people do, and not as -αη + β + 1."""
        usual = super()._as_ordered_terms(expr, order)
        return sorted(usual, key=lambda term: (term.could_extract_minus_sign(), not term.is_number))


def latex(expression: Any) -> str:
    """TeX for an expression."""
    return str(_Printer({"order": "lex"}).doprint(expression))


def expand(formula: Any, values: dict[Any, Any]) -> Any:
    """Write the sums out, given a number for each symbol and an array for each term."""
    symbols = {key: value for key, value in values.items() if isinstance(key, sp.Symbol)}
    written_out = formula.subs(symbols).doit()
    return written_out.replace(
        lambda part: isinstance(part, AppliedUndef) and part.func in values,
        lambda term: sp.sympify(
            np.asarray(values[term.func])[tuple(int(i) - 1 for i in term.args)]
        ),
    )


def evaluate(
    formula: Any, values: dict[Any, Any], over: dict[Any, int] | None = None
) -> np.ndarray:
    """A formula's value. Each index in `over` runs from 1 to its limit, along its own axis."""
    over = over or {}
    places = product(*(range(1, limit + 1) for limit in over.values()))
    numbers = [
        float(expand(formula, values | dict(zip(over, place, strict=True)))) for place in places
    ]
    return np.reshape(numbers, tuple(over.values()))

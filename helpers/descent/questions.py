"""What notebook 3 asks, and the usual mistakes."""

from typing import Any

from helpers.check.asks import Formula, Kind, Number, Words, Working
from helpers.check.notation import Draw, Meanings, Notation, solved_for
from helpers.descent.notation import FASTEST, LIMIT, guess, plain

_LIMIT, _FASTEST = r"η_\text{limit}", r"η_\text{fastest}"
_CONVERGING = f"0 < η < {_LIMIT}, η < {_LIMIT}"
_OTHER_REGIMES = (
    f"η > {_LIMIT}, η ≥ {_LIMIT}, η < 0, η ≤ 0, η < 0 or η > {_LIMIT}, η ≤ 0 or η ≥ {_LIMIT}, "
    f"η < {_FASTEST}, η > {_FASTEST}, 0 < η < {_FASTEST}, {_FASTEST} < η < {_LIMIT}"
)


def _one_root(sign: int, momentum: bool = True) -> Notation:
    """Where c is just one of the two roots. Without momentum, β has no meaning."""

    def notation(draw: Draw) -> Meanings:
        meanings = guess(draw) | {"±": sign}
        return {key: value for key, value in meanings.items() if momentum or key != "β"}

    return notation


_RATES = [solved_for(plain, "η", rate) for rate in (FASTEST, LIMIT)]
_ROOTS = [_one_root(1), _one_root(-1), _one_root(1, momentum=False)]


def asked(values: dict[str, Any]) -> dict[str, list[Kind]]:
    flat = {"The curvature is missing from the factor.": "(1 - η)^n ε_0"}
    error = Formula("error", "ε_n", "α, η, n, ε_0", "x_0, x_*, x, f(x)", flat, about="The error")

    about = "The upper end of the range"
    limit = Formula(
        "limit", f"{_LIMIT}, {_CONVERGING}", "α", "η, x, x_n, x_*, f(x), f''", about=about
    )
    best = Formula("fastest", _FASTEST, "α", "x, x_n, x_*, f(x), f''", about="The fastest $η$")
    relation = Words("relation", about="How that relates to the second derivative")
    rates = Working(
        results=[limit, best],
        solutions=_RATES,
        regions=f"{_CONVERGING}, η > 0",
        cases=_OTHER_REGIMES,
        optional=True,
    )

    following = Formula("error", "ε_{n+1}", "α, η, β, ε_n, ε_{n-1}", about="The next error")

    first, second = (complex(*root) for root in values["3d"]["roots"])
    roots = {"It is one root.": first, "It is one of two.": second} if first != second else first
    factor = Number("c", roots, about="A value of $c$")
    about = "The size of $c$ without momentum"
    slower = Number("plain rate", values["3d"]["rate_without_momentum"], about=about)
    comparison = Words("comparison", about="Which is faster")
    solving = Working(results=[factor, slower], solutions=_ROOTS)
    return {
        "3a": [error, Working(results=[error], optional=True)],
        "3b": [limit, best, relation, rates],
        "3c": [following, Working(results=[following], spare="A B c")],
        "3d": [factor, slower, comparison, solving],
    }

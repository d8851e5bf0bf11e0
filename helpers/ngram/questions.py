"""What notebook 1 asks. It is marked on the counts that the sheet hands out."""

from collections.abc import Callable
from typing import Any

from helpers.check.asks import Choice, Formula, Kind, Mistakes, Number, Words, Working
from helpers.check.notation import Draw, Meanings, Notation
from helpers.ngram.notation import anywhere, bigrams, unigrams

Values = dict[str, Any]

_COURSE = (
    "That is the answer on the course's counts, but this sheet is set on those in its folder "
    "“data”. To be marked on the course's, build the sheet with -p corpus=wsj."
)


def _number(
    name: str,
    about: str,
    values: Values,
    pick: Callable[[Values], Any],
    mistakes: Mistakes | None = None,
    **options: Any,
) -> Number:
    """The number that `pick` finds among the values, with a hint for the course's own."""
    course = {_COURSE: lambda _: pick(values["handout"])} if "handout" in values else {}
    return Number(
        name, pick(values), mistakes=course | dict(mistakes or {}), about=about, **options
    )


def _choice(
    name: str, about: str, values: Values, pick: Callable[[Values], list[str]], *options: str
) -> Choice:
    course = dict.fromkeys(pick(values["handout"]), _COURSE) if "handout" in values else {}
    return Choice(name, dict.fromkeys(pick(values), ""), options, course, about=about)


def _table(values: Values, column: str) -> list[Kind]:
    def greatest(one: Values) -> float:
        return float(max((row["probability"] for row in one["table"]), default=0))

    def tokens(one: Values) -> list[str]:
        best = [row[column] for row in one["table"] if row["probability"] == greatest(one)]
        return best + ["UNK", "unknown"] * ("<UNK>" in best) or ["none"]

    return [
        _number("probability", "The table's greatest probability", values, greatest),
        _choice("token", "The token that has it", values, tokens),
    ]


def _sentence(values: Values) -> list[Kind]:
    def total(name: str, rival: str) -> Number:
        about = f"The log-likelihood ${name}$"
        options: Values = {"rivals": [rival], "is_logarithm": True}
        return _number(name, about, values, lambda one: float(one[name]), **options)

    def higher(one: Values) -> list[str]:
        U, B = float(one["U"]), float(one["B"])
        return ["neither" if U == B else "unigram" if U > B else "bigram"]

    options = "unigram", "bigram", "neither"
    model = _choice("model", "The model that scores higher", values, higher, *options)
    return [total("U", "B"), total("B", "U"), model]


def _weight(values: Values, scores: list[Values]) -> Kind:
    about, swapped = r"The best $\lambda$", {"Are λ and 1 − λ swapped?": lambda x: 1 - x}
    if values["weight"] is None or all(row["unigram"] == row["bigram"] for row in scores):
        return Words("λ", about=about)  # no single λ is best
    return _number("λ", about, values, lambda one: one["weight"], swapped, digits=2)


def _working(formula: Formula, solved: Notation) -> Working:
    """The multiplier may have either sign, and N tokens may be said to make N - 1 pairs."""

    def opposite(draw: Draw) -> Meanings:
        meanings = solved(draw)
        key = "μ_w" if "μ_w" in meanings else "μ"
        return meanings | {key: -meanings[key]}

    def longer(draw: Draw) -> Meanings:
        meanings = solved(draw)
        return meanings | {"N": meanings["N"] + 1}

    others = [anywhere(solved), opposite] + [longer] * (solved is bigrams)
    return Working(results=[formula], solutions=others, spare="μ N L", optional=True)


_UNIGRAM = Formula("formula", "p_u(w)", "c(w), V", about="$p_u(w)$")
_BIGRAM = Formula("formula", "p_b(w' | w)", "c(w, w'), V", "c(w)", about=r"$p_b(w' \mid w)$")
_WORKING = {"1a": _working(_UNIGRAM, unigrams), "1b": _working(_BIGRAM, bigrams)}


def asked(values: dict[str, Values]) -> dict[str, list[Kind]]:
    about = "The number of tokens in the table"
    rows = _number("rows", about, values["1a"], lambda one: len(one["table"]))
    about = "The number of different pairs that are never seen"
    unseen = _number("unseen", about, values["1d"], lambda one: len(one["unseen_pairs"]))
    effect = Words("effect", about="What such a pair does to $B$")
    weight = _weight(values["1e"], values["1d"]["table"])
    return {
        "1a": [*_table(values["1a"], "token"), rows, _UNIGRAM, _WORKING["1a"]],
        "1b": [*_table(values["1b"], "next token"), _BIGRAM, _WORKING["1b"]],
        "1c": _sentence(values["1c"]),
        "1d": [*_sentence(values["1d"]), unseen, effect],
        "1e": [weight, Words("plot", about="The plot"), Working(optional=True)],
    }

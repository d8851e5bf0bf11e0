"""What the symbols of notebook 1 mean, and what each part asks a student for."""

from collections.abc import Callable
from itertools import pairwise, product
from math import log, prod
from typing import Any

import numpy as np

from helpers.check.asks import LOGARITHMS, Choice, Formula, Number, Words
from helpers.check.notation import Draw, Meanings
from helpers.check.scope import Scope
from helpers.ngram.counts import Ngrams
from helpers.ngram.smoothing import kneser_ney

V, LENGTH = 3, 4
PAIRS = np.array(list(product(range(V), repeat=2)))
TOKENS = {"V": V, **dict.fromkeys(["v", "w", "w'"], range(1, V + 1))}


def _likeliest(tokens: np.ndarray) -> np.ndarray:
    """The distribution under which some tokens are likeliest, by search over a grid."""
    n = 2 * len(tokens)
    grid = np.array([(a, b, n - a - b) for a in range(1, n) for b in range(1, n - a)]) / n
    return np.array(grid[grid[:, tokens].prod(axis=1).argmax()])


def unigrams(draw: Draw) -> Meanings:
    text = np.append(range(V), draw.random.randint(V, size=11))
    p = _likeliest(text)
    return TOKENS | {
        "c(w)": np.bincount(text),
        "p_u(w)": p,
        "L": lambda scope: log(scope["p_u(w)"][text].prod()),
        # A multiplier is the rate at which the maximum grows as its constraint is eased.
        "μ": log(((1 + 1e-5) * p)[text].prod() / ((1 - 1e-5) * p)[text].prod()) / 2e-5,
    }


def bigrams(draw: Draw) -> Meanings:
    first, second = np.vstack([PAIRS, draw.random.randint(V, size=(14, 2))]).T
    p_u, p_b = _likeliest(second), np.array([_likeliest(second[first == w]) for w in range(V)])
    words = draw.random.randint(V, size=LENGTH + 1)
    x, y = p_u[words[1:]], np.array([p_b[pair] for pair in pairwise(words)])

    def mixed(scope: Scope, lam: float) -> float:
        """The log-likelihood when a coin chooses each word's model, over every way it can fall."""
        ways = product(*([lam * x_i, (1 - lam) * y_i] for x_i, y_i in zip(x, y, strict=True)))
        return log(sum(map(prod, ways)))

    return TOKENS | {
        "n": LENGTH,
        "i": range(1, LENGTH + 1),
        "λ": (lam := draw.number("λ", 0.15, 0.45)),
        "w_i": lambda _, i: words[i] + 1,
        "x_i": x,
        "y_i": y,
        "c(w, w')": np.histogram2d(first, second, V)[0],
        "c(w)": np.bincount(first),
        "p_u(w)": p_u,
        "p_b(w' | w)": p_b.T,
        "p_m(w' | w)": np.average([[p_u] * V, p_b], axis=0, weights=[lam, 1 - lam]).T,
        "L": log(p_b[first, second].prod()),
        "U": log(x.prod()),
        "B": log(y.prod()),
        "M(λ)": mixed,
    }


def smoothed(draw: Draw) -> Meanings:
    c = np.array([draw.random.permutation([w % 2, 2, 3 + w]) for w in range(V)])
    train, d = Ngrams.tally(PAIRS, V, c.ravel()), draw.number("d", 0.55, 0.9)
    return TOKENS | {
        "d": d,
        "c(w, w')": c,
        "k(w)": np.count_nonzero(c, axis=1),
        "q(w)": kneser_ney(Ngrams.tally(train.grams[:, 1:], V), np.arange(V)[:, None], d),
        r"p_{\text{KN}}(w' | w)": kneser_ney(train, PAIRS, d).reshape(V, V).T,
    }


def candidate(draw: Draw) -> Meanings:
    """Any probabilities and any multiplier, since a derivative must hold away from the maximum."""
    return unigrams(draw) | {"p_u(w)": np.abs(draw.array(V)), "μ": draw.number("μ", 2, 9)}


NOTATION = {"1a": unigrams, "candidate": candidate, "1b 1c 1d 1e": bigrams, "further": smoothed}

Values = dict[str, Any]


def _answers(values: Values, pick: Callable[[Values], Any]) -> dict[str, Any]:
    """What `pick` finds in each accepted answer, under a remark that names its counts."""
    if "handout" not in values:
        return {"": pick(values)}
    return {
        "That is the answer on the course's counts.": pick(values["handout"]),
        "That is the answer on the bundled Reuters counts.": pick(values),
    }


def _choices(values: Values, pick: Callable[[Values], list[str]]) -> dict[str, str]:
    """Each right word, with the remarks of the answers that have it."""
    found = _answers(values, pick)
    words = [word for right in found.values() for word in right]
    return {word: " ".join(remark for remark in found if word in found[remark]) for word in words}


def _table(values: Values, column: str) -> list[Words]:
    def greatest(one: Values) -> float:
        return float(max((row["probability"] for row in one["table"]), default=0))

    def tokens(one: Values) -> list[str]:
        best = [row[column] for row in one["table"] if row["probability"] == greatest(one)]
        return best + ["UNK"] * ("<UNK>" in best) or ["none"]

    return [
        Number("probability", _answers(values, greatest), about="The table's greatest probability"),
        Choice("token", _choices(values, tokens), about="The token that has it"),
    ]


def _sentence(values: Values) -> list[Words]:
    def total(name: str) -> Number:
        right = _answers(values, lambda one: float(one[name]))
        return Number(name, right, mistakes=LOGARITHMS, about=f"The log-likelihood ${name}$")

    def higher(one: Values) -> list[str]:
        U, B = float(one["U"]), float(one["B"])
        return ["neither" if U == B else "unigram" if U > B else "bigram"]

    options = "unigram", "bigram", "neither"
    model = Choice("model", _choices(values, higher), options, about="The model that scores higher")
    return [total("U"), total("B"), model]


def asked(values: dict[str, Values]) -> dict[str, list[Words]]:
    length = _answers(values["1a"], lambda one: len(one["table"]))
    unseen = _answers(values["1d"], lambda one: len(one["unseen_pairs"]))
    best, about = _answers(values["1e"], lambda one: one["weight"]), r"The best $\lambda$"
    weight = Words("λ", about=about)  # if no single λ is best
    rows = values["1d"]["table"]
    if None not in best.values() and any(row["unigram"] != row["bigram"] for row in rows):
        weight = Number("λ", best, 2, {"λ and 1 − λ are swapped.": lambda x: 1 - x}, about=about)
    return {
        "1a": [
            *_table(values["1a"], "token"),
            Number("rows", length, about="The number of tokens in the table"),
            Formula("formula", "p_u(w)", "c(w), V", about="$p_u(w)$"),
        ],
        "1b": [
            *_table(values["1b"], "next token"),
            Formula("formula", "p_b(w' | w)", "c(w, w'), V", "c(w)", about=r"$p_b(w' \mid w)$"),
        ],
        "1c": _sentence(values["1c"]),
        "1d": [
            *_sentence(values["1d"]),
            Number("unseen", unseen, about="The number of different pairs that are never seen"),
            Words("effect", about="What such a pair does to $B$"),
        ],
        "1e": [weight, Words("plot", about="The plot")],
    }

"""What the symbols of notebook 1 mean. Each estimate is found by a search for the likeliest."""

from collections.abc import Callable
from itertools import pairwise, product
from math import log, prod

import numpy as np

from helpers.check.notation import Draw, Meanings
from helpers.formula.evaluation import Scope

_UNIGRAM = r"p_u(w), p(w), P(w), P_u(w), \hat{p}(w), \hat{p}_u(w)"
_BIGRAM = r"p_b(w' | w), p(w' | w), P(w' | w), P_b(w' | w), \hat{p}(w' | w), \hat{p}_b(w' | w)"


def _tokens(V: int) -> Meanings:
    return {"V": V, **dict.fromkeys(["v", "w", "w'"], range(1, V + 1))}


def _likeliest(tokens: np.ndarray) -> np.ndarray:
    """Hand out the probability in small shares, each to where it gains the most likelihood."""
    counts = np.bincount(tokens)
    shares = np.ones(len(counts))
    while shares.sum() < 2 * len(tokens):
        shares[np.argmax(counts * np.log((shares + 1) / shares))] += 1
    return shares / shares.sum()


def _text(draw: Draw) -> tuple[int, np.ndarray]:
    """A vocabulary's size, and a text that has each pair of its tokens, if read round a ring."""
    V, more = draw.among((3, 5), (2, 9), (4, 3))
    pairs = np.ravel(list(product(range(V), repeat=2)))
    return V, np.concatenate([range(V), pairs, draw.random.randint(V, size=more)])


def _multiplier(tokens: np.ndarray) -> float:
    """The rate at which the greatest log-likelihood grows as the probabilities' total does."""
    p = _likeliest(tokens)[tokens]
    return float(np.log((1 + 1e-5) * p).sum() - np.log((1 - 1e-5) * p).sum()) / 2e-5


def _corpus(V: int, text: np.ndarray) -> Meanings:
    places = {"N": len(text), "i": range(1, len(text) + 1)}
    return _tokens(V) | places | {"w_i": lambda _, i: text[(i - 1) % len(text)] + 1}


def unigrams(draw: Draw) -> Meanings:
    V, text = _text(draw)
    return _corpus(V, text) | {
        "c(w)": np.bincount(text),
        _UNIGRAM: _likeliest(text),
        "L": lambda scope: log(scope[_UNIGRAM][text].prod()),
        "μ": _multiplier(text),
    }


def bigrams(draw: Draw) -> Meanings:
    V, text = _text(draw)
    first, second = np.roll(text, 1), text
    followers = [second[first == w] for w in range(V)]
    return _corpus(V, text) | {
        "c(w, w')": np.histogram2d(first, second, V)[0],
        "c(w)": np.bincount(first),
        _UNIGRAM: _likeliest(text),
        _BIGRAM: np.array([_likeliest(tokens) for tokens in followers]).T,
        "L": lambda scope: log(scope[_BIGRAM][second, first].prod()),
        "μ_w": np.array([_multiplier(tokens) for tokens in followers]),
        "μ": lambda scope: scope["μ_w"][scope["w"] - 1],
    }


def anywhere(solved: Callable[[Draw], Meanings]) -> Callable[[Draw], Meanings]:
    """With any probabilities and multipliers, since a derivative holds away from the maximum."""

    def notation(draw: Draw) -> Meanings:
        meanings = solved(draw)
        free = (key for key in (_UNIGRAM, _BIGRAM, "μ", "μ_w") if key in meanings)
        stored = [key for key in free if not callable(meanings[key])]
        return meanings | {key: abs(draw.array(*np.shape(meanings[key]))) for key in stored}

    return notation


def sentence(draw: Draw) -> Meanings:
    (V, text), n = _text(draw), draw.among(4, 5, 2)
    p_u = _likeliest(text)
    p_b = np.array([_likeliest(text[np.roll(text, 1) == w]) for w in range(V)])
    words, lam = draw.random.randint(V, size=n + 1), draw.among(0.23, 0.81, 0.42)
    x, y = p_u[words[1:]], np.array([p_b[pair] for pair in pairwise(words)])

    def mixed(scope: Scope, *at: float) -> float:
        """The log-likelihood when a coin chooses each word's model, over every way it can fall."""
        (lam,) = at or (scope["λ"],)
        ways = product(*([lam * x_i, (1 - lam) * y_i] for x_i, y_i in zip(x, y, strict=True)))
        return log(sum(map(prod, ways)))

    return _tokens(V) | {
        "n": n,
        "i": range(1, n + 1),
        "λ": lam,
        "w_i": lambda _, i: words[i] + 1,
        "x_i": x,
        "y_i": y,
        "p_u(w)": p_u,
        "p_b(w' | w)": p_b.T,
        "p_m(w' | w)": np.average([[p_u] * V, p_b], axis=0, weights=[lam, 1 - lam]).T,
        "U": log(x.prod()),
        "B": log(y.prod()),
        "M, M(λ)": mixed,
    }


def smoothed(draw: Draw) -> Meanings:
    from helpers.ngram.smoothing import Ngrams, kneser_ney  # the marker does without pandas

    V, d = draw.among(3, 4, 5), draw.among(0.35, 0.9, 0.62)
    pairs = np.array(list(product(range(V), repeat=2)))
    c = np.array([draw.random.permutation([w % 2, *range(2 + w, 1 + w + V)]) for w in range(V)])
    train = Ngrams.tally(pairs, V, c.ravel())
    return _tokens(V) | {
        "d": d,
        "c(w, w')": c,
        "k(w)": np.count_nonzero(c, axis=1),
        "q(w)": kneser_ney(Ngrams.tally(train.grams[:, 1:], V), np.arange(V)[:, None], d),
        r"p_{\text{KN}}(w' | w)": kneser_ney(train, pairs, d).reshape(V, V).T,
    }


NOTATION = {
    "1a": unigrams,
    "candidate": anywhere(unigrams),
    "1b": bigrams,
    "1c 1d 1e": sentence,
    "further": smoothed,
}

"""The numbers that the usual bugs in a student's own language model would give."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.ngram.counts import Ngrams
from helpers.ngram.model import Corpus, best_weight, bigram, log_likelihood, ordered, score
from helpers.ngram.tokens import END, UNKNOWN
from helpers.usual_bugs import Mistakes, Numbers, by_row

_AXIS = "each pair's count is divided by the total for its second token, and not its first"
_SHIFT = "the token numbers in bigram.txt are taken to start from 0, and not from 1"


def _shifted(corpus: Corpus) -> Corpus:
    """The counts with each pair filed under the tokens that come next in the vocabulary."""
    pairs = corpus.bigrams
    # The last token's pairs fall off the end of the vocabulary, and onto a nameless token.
    unigrams = pd.concat([corpus.unigrams, pd.Series({"": 0})])
    return Corpus(unigrams, Ngrams(pairs.grams + 1, pairs.counts, pairs.size + 1))


def _wrong_axis(corpus: Corpus, w: str) -> pd.Series:
    """c(w, w') / Σ_v c(v, w') for every token w'."""
    pairs = corpus.bigrams
    return corpus.after(w) / np.bincount(pairs.grams[:, 1], pairs.counts, pairs.size).clip(min=1)


def after(corpus: Corpus, w: str) -> Mistakes:
    """For the greatest probability of a token after w."""
    p = bigram(corpus, w)
    bugs = {
        f"{UNKNOWN} is left out of the table": p.drop(UNKNOWN),
        _AXIS: _wrong_axis(corpus, w),
        _SHIFT: bigram(_shifted(corpus), w),
    }
    greatest = {bug: {"probability": table.max()} for bug, table in bugs.items()}
    return by_row({"probability": p.max()}, greatest)


def _buggy_scores(corpus: Corpus, words: Sequence[str]) -> dict[str, pd.DataFrame]:
    """What each bug makes of a sentence's table of scores."""
    right = score(corpus, words)
    unigram_first = [right["unigram"][0], *right["bigram"][1:]]
    pairs = zip(right["previous"], right["token"], strict=True)
    return {
        "the first word has no term, as when <s> is left out": right[1:],
        "the first word is scored as a unigram, with no <s>": right.assign(bigram=unigram_first),
        "the sentence has a term for </s>": score(corpus, [*words, END]),
        _AXIS: right.assign(bigram=[_wrong_axis(corpus, v)[w] for v, w in pairs]),
        _SHIFT: score(_shifted(corpus), words),
    }


def sentence(corpus: Corpus, words: Sequence[str]) -> Mistakes:
    """For a sentence's log-likelihoods U and B."""

    def totals(scores: pd.DataFrame) -> Numbers:
        return {"U": log_likelihood(scores["unigram"]), "B": log_likelihood(scores["bigram"])}

    right = score(corpus, words)
    bugs = _buggy_scores(corpus, words) | {"log 0 is taken as 0": right.replace(0, 1)}
    return by_row(totals(right), {bug: totals(scores) for bug, scores in bugs.items()})


def weight(corpus: Corpus, words: Sequence[str], weighted: str) -> Mistakes:
    """For the best λ, if there is one."""
    right = best_weight(*ordered(score(corpus, words), weighted))
    bugs = _buggy_scores(corpus, words)
    best = {bug: best_weight(*ordered(scores, weighted)) for bug, scores in bugs.items()}
    found = {bug: {"λ": lam} for bug, lam in best.items() if lam is not None}
    return {} if right is None else by_row({"λ": right}, found)

"""Conclusions about the language models."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.ngram.model import Corpus, log_likelihood
from helpers.ngram.tokens import UNKNOWN
from helpers.show.markup import listing, number, plural


def describe(corpus: Corpus) -> str:
    total = corpus.unigrams.sum()
    return (
        f"These counts cover {total:,} tokens of {len(corpus.vocabulary):,} kinds, and "
        f"{corpus.unigrams[UNKNOWN] / total:.0%} of the tokens are {UNKNOWN}. Of the "
        f"{len(corpus.vocabulary) ** 2:,} possible pairs, {len(corpus.bigrams.counts):,} occur."
    )


def unknown(corpus: Corpus, words: Sequence[str]) -> str:
    missing = listing((word for word in dict.fromkeys(words) if word not in corpus.vocabulary), 200)
    return missing and f"Outside the vocabulary, and so read as {UNKNOWN}: {missing}. "


def starting_with(letter: str, p: pd.Series) -> str:
    if p.empty:
        return f"No token starts with {letter}."
    return (
        f"The vocabulary has {plural(len(p), 'token')} starting with {letter}. "
        f"The likeliest is {p.idxmax()}, with probability {p.max():.6f}."
    )


def followers(corpus: Corpus, word: str, p: pd.Series) -> str:
    if p.empty:
        return f"{unknown(corpus, [word])}Nothing ever follows {word} in these counts."
    return (
        f"{unknown(corpus, [word])}The likeliest token after {word} is {p.index[0]}, with "
        f"probability {p.iloc[0]:.4f}. The table accounts for {p.sum():.1%} of what follows it."
    )


def unseen_pairs(scores: pd.DataFrame) -> list[str]:
    unseen = scores[scores["bigram"] == 0]
    return list(dict.fromkeys(unseen["previous"] + " " + unseen["token"]))


def comparison(corpus: Corpus, words: Sequence[str], scores: pd.DataFrame) -> str:
    U, B = log_likelihood(scores["unigram"]), log_likelihood(scores["bigram"])
    winner = "neither" if U == B else "the unigram" if U > B else "the bigram"
    text = (
        f"{unknown(corpus, words)}U = {number(U, '.4f')} and B = {number(B, '.4f')}, so {winner} "
        "model gives the higher log-likelihood. "
    )
    if pairs := listing((f"“{pair}”" for pair in unseen_pairs(scores)), 200, "or"):
        return text + (
            f"The corpus never has {pairs}. One unseen pair makes the bigram probability of the "
            "whole sentence zero, however likely the rest is."
        )
    return (
        text + "Every pair of tokens in the table occurs. One unseen pair would have made B = −∞."
    )


def best_weight(scores: pd.DataFrame, best: float | None, peak: float) -> str:
    if best is None:
        never = listing(dict.fromkeys(scores["token"][scores["unigram"] == 0]))
        return f"No λ is best. Both models give {never} probability zero, so M = −∞ for every λ."
    if (scores["unigram"] == scores["bigram"]).all():
        return f"The models agree on every word, so every λ gives M = {number(peak, '.4f')}."
    if best in (0, 1):
        pure, other = ("bigram", "unigram") if best == 0 else ("unigram", "bigram")
        return (
            f"The maximum is on the boundary, at λ = {best:.0f}, where M = {number(peak, '.4f')}. "
            f"Any share of the {other} model makes this sentence less likely than the pure {pure} "
            "model does."
        )
    return (
        f"The log-likelihood peaks at λ = {best:#.2g} (more exactly, {best:.6f}), where M = "
        f"{number(peak, '.4f')}."
    )


def held_out(results: pd.DataFrame) -> str:
    if results.empty:
        return "This corpus is too small to hold any counts out."
    test, weight = results["test"], results["setting"]
    text = (
        f"Held-out counts choose λ = {weight['mixture, λ from dev']:.4f}, for a test perplexity "
        f"of {test['mixture, λ from dev']:.2f}. "
    )
    if "mixture, λ from the sentence" in test:
        text += (
            f"The sentence's λ = {weight['mixture, λ from the sentence']:.4f} gives "
            f"{number(test['mixture, λ from the sentence'])}. "
        )
    text += (
        f"The unigram model scores {test['unigram']:.2f} and Kneser–Ney {test['Kneser–Ney']:.2f}."
    )
    return text + (
        " The pure bigram model rules out some test pair." if np.isinf(test["bigram"]) else ""
    )

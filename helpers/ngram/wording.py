"""Conclusions about the language models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import regex

from helpers.ngram.model import Corpus
from helpers.ngram.tokens import START, UNKNOWN, Layout
from helpers.show.markup import listing, number, plural

_UNSPACED = regex.compile(r"[\p{Ideographic}\p{Hiragana}\p{Line_Break=Complex_Context}]")


def describe(corpus: Corpus, name: str, layout: Layout | None) -> str:
    c = corpus.unigrams
    text = (
        f"We use {name}: {c.sum():,} tokens of {len(c):,} kinds in {plural(c[START], 'sentence')}. "
        f"Of the {len(c) ** 2:,} possible pairs, {len(corpus.bigrams.counts):,} occur."
    )
    if layout:
        ends = ["a full stop or the like"] * layout.at_marks
        ends.append("a line break" if layout.at_lines else "an empty line")
        text += f" Words are cut at Unicode's boundaries, and sentences at {' or at '.join(ends)}."
        if any(map(_UNSPACED.match, c.index)):
            text += " In a script that has no spaces between words, each character is a token."
    return text


def read_as(words: Sequence[str], tokens: Sequence[str]) -> str:
    """What became of the typed words that the vocabulary lacks."""
    changed = {word: token for word, token in zip(words, tokens, strict=True) if word != token}
    if missing := listing((word for word in changed if changed[word] == UNKNOWN), 200):
        return f"Outside the vocabulary, and so read as {UNKNOWN}: {missing}. "
    return "".join(f"The last token of {word} is {token}. " for word, token in changed.items())


def starting_with(name: str, letter: str, table: pd.DataFrame) -> str:
    if table.empty:
        return f"On {name}, no token starts with {letter}."
    p = table.set_index("token")["probability"]
    return (
        f"On {name}, the vocabulary has {plural(len(p), 'token')} starting with {letter}. "
        f"The likeliest is {p.idxmax()}, with probability {p.max():#.4g}."
    )


def followers(name: str, token: str, table: pd.DataFrame) -> str:
    if table.empty:
        return f"On {name}, nothing ever follows {token}."
    p = table.set_index("next token")["probability"]
    return (
        f"On {name}, the likeliest token after {token} is {p.idxmax()}, with probability "
        f"{p.max():#.4g}. The table accounts for {p.sum():.1%} of what follows it."
    )


def comparison(name: str, words: Sequence[str], found: dict[str, Any]) -> str:
    U, B = found["U"], found["B"]
    winner = "neither" if U == B else "the unigram" if U > B else "the bigram"
    text = (
        f"On {name}, U = {number(U, '.4f')} and B = {number(B, '.4f')}, so {winner} "
        f"model gives the higher log-likelihood. {read_as(words, found['table']['token'])}"
    )
    if pairs := listing((f"“{pair}”" for pair in found["unseen_pairs"]), 200, "or"):
        return f"{text}These counts never have {pairs}, and one unseen pair makes B = −∞."
    return f"{text}No pair is unseen; one would have made B = −∞."


def best_mixture(name: str, x: pd.Series, y: pd.Series, found: dict[str, Any]) -> str:
    """The best λ, given the words' probabilities under two models, each named by its series."""
    best, peak = found["weight"], number(found["log_likelihood"], ".4f")
    if best is None:
        return f"On {name}, no λ is best. Both models rule out a word, so M = −∞ for every λ."
    if (x == y).all():
        return f"On {name}, the models agree on every word, so every λ gives M = {peak}."
    start = f"On {name}, with λ weighting the {x.name} model,"
    if best in (0, 1):
        return (
            f"{start} the maximum is on the boundary, at λ = {best:.0f}, where M = {peak}. "
            f"No mixture beats the pure {(x if best else y).name} model on this sentence."
        )
    return (
        f"{start} the maximum is at λ = {best:#.2g} (more exactly, {best:.6f}), where M = {peak}."
    )


def held_out(name: str, results: pd.DataFrame) -> str:
    if results.empty:
        return f"On {name}, there are too few pairs to hold any out."
    test, weight = results["test"], results["setting"]
    text = (
        f"On {name}, held-out pairs choose λ = {weight['mixture, λ from dev']:.4f}, for a test "
        f"perplexity of {test['mixture, λ from dev']:.2f}. "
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

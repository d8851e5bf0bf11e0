"""Conclusions about the language models. Each names the counts that it rests on."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import regex

from helpers.ngram.model import Corpus
from helpers.ngram.read import Source
from helpers.ngram.tokens import START, UNKNOWN
from helpers.show.markup import listing, number, plural

_UNSPACED = regex.compile(r"[\p{Ideographic}\p{Hiragana}\p{Line_Break=Complex_Context}]")


def describe(corpus: Corpus, source: Source) -> str:
    c, layout = corpus.unigrams, source.layout
    text = f"We use {source.name}: {c.sum():,} tokens of {len(c):,} kinds"
    text += f" in {plural(c[START], 'sentence')}."
    if layout:
        ends = ["a full stop or the like"] * layout.at_marks
        ends.append("a line break" if layout.at_lines else "an empty line")
        text += f" Words are cut at Unicode's boundaries, and sentences at {' or at '.join(ends)}."
        if any(map(_UNSPACED.match, c.index)):
            text += " In a script that has no spaces between words, each character is a token."
    return " ".join([text, *source.notes])


def read_as(words: Sequence[str], tokens: Sequence[str]) -> str:
    """What became of the typed words that the vocabulary lacks."""
    changed = {word: token for word, token in zip(words, tokens, strict=True) if word != token}
    if missing := listing((word for word in changed if changed[word] == UNKNOWN), 200):
        return f"Outside the vocabulary, and so read as {UNKNOWN}: {missing}. "
    return "".join(f"The last token of {word} is {token}. " for word, token in changed.items())


def likeliest(name: str, table: pd.DataFrame, which: str) -> str:
    """The top of a table of tokens and probabilities. `which` is a clause: "follows THE"."""
    if table.empty:
        return f"On {name}, no token {which}."
    token, p = table.loc[table["probability"].idxmax()]
    return (
        f"On {name}, the likeliest token that {which} is {token}, with probability {p:#.4g}. "
        f"The table has {plural(len(table), 'token')}."
    )


def comparison(name: str, found: dict[str, Any]) -> str:
    U, B = found["U"], found["B"]
    winner = "neither" if U == B else "the unigram" if U > B else "the bigram"
    pairs = listing((f"“{pair}”" for pair in found["unseen_pairs"]), last="or")
    unseen = f"These counts never have {pairs}" if pairs else "No pair is unseen"
    return (
        f"On {name}, U = {number(U, '.4f')} and B = {number(B, '.4f')}, so {winner} model gives "
        f"the higher log-likelihood. {unseen}; one unseen pair is enough to make B = −∞."
    )


def best_mixture(name: str, x: pd.Series, y: pd.Series, found: dict[str, Any]) -> str:
    """The best λ, given the words' probabilities under two models, each named by its series."""
    best, peak = found["weight"], number(found["log_likelihood"], ".4f")
    if best is None or (x == y).all():
        return f"On {name}, no λ is best, since every one gives M = {peak}."
    place = f"on the boundary, at λ = {best:.0f}" if best in (0, 1) else f"at λ = {best:#.2g}"
    return (
        f"On {name}, with λ weighting the {x.name} model, the maximum is {place}, where M = {peak}."
    )


def held_out(name: str, results: pd.DataFrame) -> str:
    if results.empty:
        return f"On {name}, there are too few pairs to hold any out."
    tuned, best = results.loc["mixture, λ from dev"], results["dev"].idxmin()
    return (
        f"On {name}, held-out pairs choose λ = {tuned['setting']:.4f}, for a test perplexity of "
        f"{tuned['test']:.2f}. The best model on dev, {best}, scores {results['test'][best]:.2f}."
    )

"""A student's own letter, word and sentences."""

from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from helpers.ngram import model, read, tokens

WHO = "The company", "The bank", "The group", "The government", "The board", "The firm", "Japan"
DID = "reported a loss", "reported a profit", "sold its stake", "announced a plan", "made an offer"
DID_TOO = "agreed to the merger", "cut its dividend", "bought the shares", "increased its prices"
WHEN = "last year", "last week", "last month", "on Friday", "in March", "in January", "this year"
SENTENCES = [" ".join(pieces) + "." for pieces in product(WHO, DID + DID_TOO, WHEN)]
WORDS = "the", "a", "of", "to", "in", "and", "for", "its", "on", "will", "was", "has", "said", "by"


@cache
def _corpus(name: str, folder: Path) -> model.Corpus:
    """The counts that `name` means from `folder`, which is the working directory."""
    return read.read(name, keep=sorted({*tokens.words(" ".join(SENTENCES))}))[0]


@cache
def _use(sentence: str, name: str, folder: Path) -> str:
    """The parameter that a sentence suits. 1(c) needs every pair seen, and 1(e) a λ inside."""
    scores = model.score(_corpus(name, folder), tokens.words(sentence))
    if tokens.UNKNOWN in set(scores["token"]):
        return ""
    if scores["bigram"].all():
        return "sentence"
    weight = model.best_weight(scores["unigram"], scores["bigram"]) or 0
    return "mixture_sentence" if 0.1 <= weight <= 0.9 else ""


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    source = fixed.get("corpus", "reuters"), Path.cwd()
    vocabulary = _corpus(*source).unigrams.index
    letter, word = random.choice("abcdefimprst"), random.choice(WORDS)
    if word.upper() not in vocabulary or not vocabulary.str.startswith(letter.upper()).any():
        return None
    values = {"letter": letter, "word": word}
    for name in "sentence", "mixture_sentence":
        shuffled = random.sample(SENTENCES, len(SENTENCES))
        values[name] = fixed.get(name) or next(
            (s for s in shuffled if _use(s, *source) == name), ""
        )
    return values if all(values.values()) else None

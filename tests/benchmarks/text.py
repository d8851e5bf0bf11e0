"""From a text file to unigram and bigram counts over 500 tokens, against collections.Counter."""

import re
import tempfile
from collections import Counter
from functools import cache, partial
from itertools import pairwise, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from helpers.ngram.read import read
from tests.benchmarks.harness import Case

FOLDER = tempfile.TemporaryDirectory()


@cache
def simulated(tokens, prose):
    """Words drawn by Zipf's law from 50,000: wrapped and punctuated, or a sentence to a line."""
    random, p = np.random.RandomState(0), 1 / np.arange(1, 50_001)
    spellings = np.array(["".join(w) for w in product(ascii_lowercase, repeat=4)][: len(p)], object)
    path = Path(FOLDER.name) / f"{tokens}{prose}.txt"
    with path.open("w") as file:
        for _ in range(tokens // 100_000):
            rows = random.choice(spellings, (5000, 20), p=p / p.sum())
            if prose:
                rows[:, 9] += ","
                rows[:, -1] += "."
                sentences = [" ".join(row).capitalize() for row in rows]
                paragraphs = (" ".join(sentences[at : at + 10]) for at in range(0, len(rows), 10))
                text = re.sub(r"(.{1,70})\s", r"\1\n", "\n".join(paragraphs) + "\n").rstrip()
            else:
                text = "\n".join(map(" ".join, rows))
            print(text, file=file)
    return path


def ours(path):
    corpus, _ = read(path)
    return sorted(corpus.bigrams.counts.tolist())


def with_counter(path, prose):
    """The peer knows the layout beforehand, and nothing of abbreviations or other scripts."""
    text = path.read_text().upper()
    if prose:
        tokens = re.findall(r"\w+|\S", text.replace(".", ". END"))
    else:
        tokens = text.replace("\n", " END ").split()
    counts = Counter(tokens)
    known = set(sorted(sorted(counts), key=counts.get, reverse=True)[:498])
    tokens = [token if token in known else "<UNK>" for token in tokens]
    return sorted(Counter(pairwise(["END", *tokens])).values())


def case(tokens, prose):
    path = simulated(tokens, prose)
    sides = {"ours": [partial(ours, path)]}, {"Counter": [partial(with_counter, path, prose)]}
    return Case(*sides, ours(path).__eq__, threads=(1,))


ROWS = [
    (f"{kind} to counts, {millions} million words", partial(case, millions * 10**6, prose))
    for kind, prose in [("Prose", True), ("One-line sentences", False)]
    for millions in (1, 10)
]

"""From a text file to unigram and bigram counts over its whole vocabulary, then to scores."""

import tempfile
from collections import Counter
from functools import cache, partial
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from nltk.lm import MLE, Vocabulary
from nltk.util import everygrams
from sklearn.feature_extraction.text import CountVectorizer

from helpers.ngram import model as ngram
from helpers.ngram import read as corpus
from tests.benchmarks.harness import Case

FOLDER = tempfile.TemporaryDirectory()
SCORED = 1000  # sentences
LENGTH = 20  # words in each


@cache
def simulated(tokens):
    """A file of words drawn by Zipf's law from 50,000, one sentence to a line."""
    random, p = np.random.RandomState(0), 1 / np.arange(1, 50_001)
    spellings = np.array([f"W{n}" for n in range(len(p))], object)
    path = Path(FOLDER.name) / f"{tokens}.txt"
    with path.open("w") as file:
        for _ in range(tokens // 100_000):
            words = random.choice(spellings, (100_000 // LENGTH, LENGTH), p=p / p.sum())
            file.writelines(" ".join(row) + "\n" for row in words)
    return path


def sentences(path):
    with path.open() as file:
        yield from (["<s>", *line.split(), "</s>"] for line in file)


def our_counts(path):
    return ngram.Corpus.count(corpus.read_text(path), size=10**9)


def our_scores(path):
    counts = our_counts(path)
    scores = ngram.score(counts, *(words[1:-1] for words in islice(sentences(path), SCORED)))
    return ngram.log_likelihood(scores[["unigram", "bigram"]].to_numpy())


def nltk_scores(path):
    model = MLE(2, vocabulary=Vocabulary(Counter(w for words in sentences(path) for w in words)))
    model.fit(everygrams(words, max_len=2) for words in sentences(path))
    pairs = (pair for words in islice(sentences(path), SCORED) for pair in pairwise(words[:-1]))
    return sum(np.log(model.score(word) * model.score(word, [before])) for before, word in pairs)


def our_word_pairs(path):
    return int((our_counts(path).bigrams.grams > 2).all(axis=1).sum())


def vectorizer_word_pairs(path):
    counter = CountVectorizer(
        ngram_range=(1, 2), lowercase=False, tokenizer=str.split, token_pattern=None
    )
    with path.open() as file:
        counter.fit_transform(file).sum(axis=0)
    return sum(" " in term for term in counter.vocabulary_)


def case(tokens, ours, name, peer):
    path = simulated(tokens)
    expected = ours(path)
    sides = {"ours": [partial(ours, path)]}, {name: [partial(peer, path)]}
    return Case(*sides, lambda found: np.isclose(found, expected, rtol=1e-12), threads=(1,))


ROWS = [
    (f"Text to {job}, {millions} million tokens", target, partial(case, millions * 10**6, *sides))
    for job, target, *sides in [
        ("scores", 20, our_scores, "nltk.lm", nltk_scores),
        ("counts", 2, our_word_pairs, "CountVectorizer", vectorizer_word_pairs),
    ]
    for millions in (1, 20)
]

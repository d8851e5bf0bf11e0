from collections import Counter

import numpy as np
import pytest

from helpers.ngram.counts import Ngrams
from helpers.ngram.model import Corpus
from helpers.ngram.tokens import Text, words


def spelled(*blocks):
    text = Text.tokenise(blocks)
    return " ".join(text.types[i] for i in text.ids)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Mr. Li didn’t go. Why?", "MR. LI DIDN'T GO . </s> WHY ? </s>"),
        ('"Up 1,250.5," he said.', '" UP 1,250.5 , " HE SAID . </s>'),
        ("The U.S. rose\nagain.\n\n\nNext", "THE U. S. ROSE AGAIN . </s> NEXT </s>"),
        ("one a line\nwith no stops\n", "ONE A LINE </s> WITH NO STOPS </s>"),
        ("<s> marked <unk> up </s> <s> too </s>", "MARKED <UNK> UP </s> TOO </s>"),
        ("\n \n", ""),
    ],
)
def test_tokens_and_sentence_ends(text, tokens):
    assert spelled(text) == tokens


def test_a_typed_sentence_loses_its_punctuation():
    assert words("So, in 1984, did I.") == ["SO", "IN", "1984", "DID", "I"]


@pytest.mark.parametrize("n", [1, 2, 4])
def test_ngram_counts_match_a_plain_loop(n):
    random = np.random.RandomState(n)
    sentences = [
        list(random.choice(["AA", "BB", "CC", "DD"], random.randint(1, 6))) for _ in range(50)
    ]
    vocabulary = ["<UNK>", "<s>", "</s>", "AA", "BB"]
    expected = Counter()
    for sentence in sentences:
        padded = [1] * (n - 1) + [vocabulary.index(w) if w < "C" else 0 for w in sentence] + [2]
        expected.update(tuple(padded[i : i + n]) for i in range(len(padded) - n + 1))
    counted = Text.tokenise(" ".join(s) + "\n" for s in sentences).ngrams(vocabulary, n)
    assert dict(zip(map(tuple, counted.grams), counted.counts, strict=True)) == expected


def test_the_vocabulary_keeps_the_asked_words_that_occur():
    corpus = Corpus.count(Text.tokenise(["aa aa aa bb bb cc"]), size=5, keep=["CC", "ZZ"])
    assert corpus.unigrams.to_dict() == {"<UNK>": 2, "<s>": 1, "</s>": 1, "CC": 1, "AA": 3}


def test_counts_of_absent_ngrams_are_zero():
    counts = Ngrams.tally(np.array([[1, 2], [1, 2], [2, 0]]), 4)
    assert list(counts.count(np.array([[0, 0], [1, 2], [1, 3], [2, 0], [3, 3]]))) == [0, 2, 0, 1, 0]

import textwrap
from collections import Counter

import numpy as np
import pytest

from helpers.ngram.counts import Ngrams
from helpers.ngram.text import Text
from helpers.ngram.tokens import END, Layout, words


def tokenised(text, size=10**6):
    blocks = (text[at : at + size] for at in range(0, len(text), size))
    return Text.tokenise(blocks, Layout.of(text))


def spelled(*arguments):
    text = tokenised(*arguments)
    return " ".join(text.types[i] for i in text.ids).replace(END, "|")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Mr. Li didn’t go. Why?", "MR. LI DIDN'T GO . | WHY ? |"),
        (
            '"Up 1,250.5," he said. "Why?" she asked.',
            '" UP 1,250.5 , " HE SAID . | " WHY ? " SHE ASKED . |',
        ),
        ("The U.K. rose\nagain.\n\n\nNext", "THE U. K. ROSE AGAIN . | NEXT |"),
        (
            "Zeta Ltd. paid approx. 5 francs. It left.",
            "ZETA LTD PAID APPROX 5 FRANCS . | IT LEFT . |",
        ),
        ("Nor was I. The F.B.I. Chief was.", "NOR WAS I . | THE F. B. I. CHIEF WAS . |"),
        ("It is Ann's. (I said so.) Yes", "IT IS ANN'S . | ( I SAID SO . ) | YES |"),
        ("no capitals. zeta ltd. won.", "NO CAPITALS . | ZETA LTD WON . |"),
        ("we ca n't see Ann 's dog . it hid .", "WE CA N'T SEE ANN 'S DOG . | IT HID . |"),
        ("one a line\nwith no stops\n", "ONE A LINE | WITH NO STOPS |"),
        ("lt. bo met sgt. al\nwe ate\n", "LT . BO MET SGT . AL | WE ATE |"),
        ("We saw Capt. Bo\nIt hailed\nWe ran", "WE SAW CAPT . BO | IT HAILED | WE RAN |"),
        ("It hailed. We ran", "IT HAILED . | WE RAN |"),
        ("Title\n" + "Go. " * 11 + "We ran", "TITLE " + "GO . | " * 11 + "WE RAN |"),
        ("zeta corp. won\nwe lost\n", "ZETA CORP WON | WE LOST |"),
        (
            "He left.\nShe is in the U.K.\nWe stay.\nGo.",
            "HE LEFT . | SHE IS IN THE U. K. | WE STAY . | GO . |",
        ),
        ("Zeta Corp. Head quits\nWe lost\n", "ZETA CORP . HEAD QUITS | WE LOST |"),
        ("She joined Zeta Inc. Then she left.", "SHE JOINED ZETA INC . | THEN SHE LEFT . |"),
        ("<s> marked <unk> up </s> <s> too </s>", "MARKED <UNK> UP | TOO |"),
        ("पानी ठंडा है। चाय मीठी है।", "पानी ठंडा है । | चाय मीठी है । |"),
        ("他来了。“你好！”她说。", "他 来 了 。 | “ 你 好 ！ ” | 她 说 。 |"),
        ("كيف حالك؟ بخير.", "كيف حالك ؟ | بخير . |"),
        ("Cafe\u0301 co\u00adop a\u200bb", "CAFÉ COOP A B |"),
        ("\n \n", ""),
    ],
)
def test_tokens_and_sentence_ends(text, tokens):
    assert spelled(text) == tokens


def test_a_typed_sentence_loses_its_punctuation():
    assert words("<s> So, in 1984, did I.") == ["SO", "IN", "1984", "DID", "I"]
    assert words("Zeta Inc. left the U.S.") == ["ZETA", "INC", "LEFT", "THE", "U.", "S."]


@pytest.mark.parametrize("seed", range(5))
def test_sentences_are_found_in_every_layout(seed):
    random = np.random.RandomState(seed)
    middle = [
        *["fund", "rose", "won't", "2.5", "very,", "fell"] * 3,
        "U.S.",
        "Inc. 2.5 up",
        "Dr. Li",
    ]
    bare = [f"The {' '.join(random.choice(middle, random.randint(20)))} today" for _ in range(200)]
    stopped = [sentence + random.choice([".", "?", '."']) for sentence in bare]
    expected = list(map(words, bare))
    for text in "\n".join(bare), "\n".join(stopped), textwrap.fill(" ".join(stopped)):
        for case in str, str.lower, str.upper:
            assert list(map(words, spelled(case(text)).split("|")[:-1])) == expected


@pytest.mark.parametrize("seed", range(30))
def test_where_the_blocks_end_makes_no_difference(seed):
    random = np.random.RandomState(seed)
    bits = ["Ab", "cd", "I", "Mr", "猫", "7", *"..?。,)'\"", *"     \n\n"]
    text = "".join(random.choice(bits, 300))
    assert spelled(text, random.randint(1, 40)) == spelled(text)


@pytest.mark.parametrize("n", [1, 2, 4])
def test_ngram_counts_match_a_plain_loop(n):
    random = np.random.RandomState(n)
    rows = random.choice(["AA", "BB", "CC", "DD"], (51_000, 4)).tolist()  # over one batch
    sentences = [row[: 1 + at % 4] for at, row in enumerate(rows)]
    vocabulary = ["<UNK>", "<s>", "</s>", "AA", "BB"]
    expected = Counter()
    for sentence in sentences:
        padded = [1] * (n - 1) + [vocabulary.index(w) if w < "C" else 0 for w in sentence] + [2]
        expected.update(tuple(padded[i : i + n]) for i in range(len(padded) - n + 1))
    counted = tokenised("\n".join(map(" ".join, sentences))).ngrams(vocabulary, n)
    assert dict(zip(map(tuple, counted.grams), counted.counts, strict=True)) == expected


def test_the_vocabulary_keeps_the_asked_words_that_occur():
    text = tokenised("bb bb dd dd aa aa cc")
    assert text.vocabulary(6, keep=["CC", "ZZ"]) == ["<UNK>", "<s>", "</s>", "CC", "AA", "BB"]


def test_counts_of_absent_ngrams_are_zero():
    counts = Ngrams.tally(np.array([[1, 2], [1, 2], [2, 0]]), 4)
    assert list(counts.count(np.array([[0, 0], [1, 2], [1, 3], [2, 0], [3, 3]]))) == [0, 2, 0, 1, 0]

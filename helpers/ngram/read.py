"""Word counts: bundled, downloaded, from the three count files, or from plain text."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.ngram import download
from helpers.ngram.counts import Ngrams
from helpers.ngram.model import Corpus
from helpers.ngram.tokens import START, UNKNOWN, Text, spelling
from helpers.readers import files

MAX_TEXT_MB = 500
_GROUPING = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3})")  # the space in 5 000
NAMES = "vocab.txt", "unigram.txt", "bigram.txt"
FOURGRAMS = DATA / "reuters" / "fourgrams.npz"


def read(corpus: object, keep: Sequence[str] = ()) -> tuple[Corpus, list[Path]]:
    """The counts that the `corpus` parameter names, and the files they came from.

    The vocabulary of a plain text file includes every token of `keep` that the text uses.
    """
    name = str(corpus).strip().lower()
    if name == "reuters":
        path = DATA / "reuters"
    elif name == "wsj":
        path = download.course_counts()
    else:
        path = files.locate("corpus", corpus, "reuters or wsj")
    if path.is_dir():
        paths = [files.find(path, ending) for ending in NAMES]
        return _read_counts(*paths), paths
    if path.name.lower().endswith(NAMES):
        raise InputError(f"{path}: this is one of three count files; set corpus to their folder")
    return Corpus.count(read_text(path), keep=keep), [path]


def read_text(path: Path) -> Text:
    """The tokens of a plain text file."""
    text = Text.tokenise(_blocks(path))
    if not len(text.ids):
        raise InputError(f"{path}: the file is empty")
    return text


def read_fourgrams() -> tuple[list[str], Ngrams, Ngrams, Ngrams]:
    """The bundled 250-token vocabulary, and 4-gram counts for train, dev and test."""
    with np.load(FOURGRAMS) as stored:
        vocabulary = stored["vocabulary"].tolist()
        train, dev, test = (
            Ngrams(
                stored[part].T.astype(int), stored[f"{part}_counts"].astype(int), len(vocabulary)
            )
            for part in ("train", "dev", "test")
        )
    return vocabulary, train, dev, test


def _blocks(path: Path) -> Iterator[str]:
    """A text file in blocks that end between words."""
    with files.opened(path, MAX_TEXT_MB) as file:
        while block := file.read(1 << 18):
            if "\0" in block:
                raise InputError(f"{path}: not plain text; save it as text in UTF-8")
            yield block + "".join(iter(lambda: file.read(1).strip(" "), ""))


def _integers(path: Path, columns: int, meaning: str) -> tuple[list[int], np.ndarray]:
    """The line numbers and values of a file of whole numbers, below any title or header."""
    plain = r"\d{1,15}(?:\.0{1,2}|\.0{4,})?"  # 5.000 could be five or five thousand
    grouped, scientific = r"\d{1,3}(?:,\d{3}){1,4}", r"\d(?:\.\d+)?[eE]\+?(?:0?\d|1[0-4])"
    number = f'"?({plain}|{grouped}|{scientific})"?'
    pattern = re.compile(r"[\s,;|]+".join([number] * columns) + r"[\s,;]*")
    found, values = files.below_title(path), array("d")  # a float holds 15 digits exactly
    for at, line in found.items():
        match = pattern.fullmatch(_GROUPING.sub("", line))
        row = [float(cell.replace(",", "")) for cell in match.groups()] if match else []
        if not row or not all(map(float.is_integer, row)):
            raise InputError(
                f"{path}, line {at}: expected {meaning} in plain digits, found '{line[:40]}'"
            )
        values.extend(row)
    if not any(values[columns - 1 :: columns]):
        raise InputError(f"{path}: no line holds {meaning} above zero")
    return list(found), np.array(values).astype(np.int64).reshape(-1, columns)


def _vocabulary(path: Path) -> list[str]:
    """The tokens of a vocabulary file, below any title of several words."""
    seen: dict[str, int] = {}
    for at, line in dropwhile(lambda item: len(item[1].split()) > 1, files.lines(path).items()):
        if (first := seen.setdefault(spelling(line), at)) != at:
            raise InputError(f"{path}, line {at}: '{line}' is already on line {first}")
    for marker in UNKNOWN, START:
        if marker not in seen:
            raise InputError(f"{path}: no line holds the token {marker}")
    return list(seen)


def _read_counts(vocab: Path, unigram: Path, bigram: Path) -> Corpus:
    vocabulary = _vocabulary(vocab)
    counts = _integers(unigram, 1, "one count")[1][:, 0]
    if len(counts) != (size := len(vocabulary)):
        raise InputError(
            f"{unigram}: it has {len(counts)} counts, but {vocab.name} has {size} tokens"
        )
    places, triples = _integers(bigram, 3, "two indices and a count")
    pairs = triples[:, :2] - 1

    def refuse(bad: np.ndarray, cause: str) -> None:
        if bad.any():
            raise InputError(f"{bigram}, line {places[int(bad.argmax())]}: {cause}")

    refuse(((pairs < 0) | (pairs >= size)).any(axis=1), f"an index is out of the range 1 to {size}")
    refuse(pd.DataFrame(pairs).duplicated().to_numpy(), "this pair is listed twice")
    refuse(
        triples[:, 2] > counts[pairs].min(axis=1),
        f"the pair occurs more often than {unigram.name} says one of its tokens does",
    )
    followers = np.bincount(pairs[:, 0], triples[:, 2], size)
    refuse(
        (followers > counts)[pairs[:, 0]],
        f"the pairs that start with this token outnumber its count in {unigram.name}",
    )
    return Corpus(pd.Series(counts, vocabulary), Ngrams.tally(pairs, size, triples[:, 2]))

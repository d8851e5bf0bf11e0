"""The notebook's inputs: word counts from any source, recorded results, and typed words."""

import json
import re
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.ngram import download, tokens
from helpers.ngram.counts import Ngrams
from helpers.ngram.model import Corpus
from helpers.ngram.text import Text
from helpers.readers import columns, files

MAX_TEXT_MB, MAX_WORDS = 500, 200
NAMES = "vocab.txt", "unigram.txt", "bigram.txt"
FOURGRAMS, HANDOUT = DATA / "reuters" / "fourgrams.npz", DATA / "handout.json"
_CELL = re.compile(r"[^ \t]+")  # any other space groups digits
_GROUPING = re.compile(r",(?=\d{3}\b)")  # a count has no decimals
REUTERS, RECORDED = "the bundled Reuters counts", "the course's counts (recorded)"


class Source(NamedTuple):
    """Where some counts come from."""

    name: str
    files: list[Path]
    notes: Sequence[str] = ()  # on what was skipped
    layout: tokens.Layout | None = None  # of a plain text


def token(name: str, value: object) -> str:
    """A typed token, or the start of one, as a vocabulary spells it."""
    if len(str(value).split()) != 1:
        raise InputError(f"{name} must be a single {name} with no spaces, not '{value}'")
    return tokens.spelling(str(value).strip())


def sentence(name: str, value: object) -> list[str]:
    """The words of a typed sentence."""
    words = tokens.words(str(value))
    if not 1 <= len(words) <= MAX_WORDS:
        raise InputError(f"{name} must have between 1 and {MAX_WORDS} words, not {len(words)}")
    return words


def read(corpus: object, keep: Sequence[str] = ()) -> tuple[Corpus, Source]:
    """The counts that `corpus` names. A plain text's vocabulary has all it uses of `keep`."""
    choice = str(corpus).strip().lower()
    if choice == "reuters":
        path, name = DATA / "reuters", REUTERS
    elif choice == "wsj":
        path, name = download.course_counts(), "the course's counts"
    else:
        path = files.locate("corpus", corpus, "reuters or wsj")
        name = f"the counts from “{path.resolve().name}”"
    if path.is_dir():
        paths = [files.find(path, ending) for ending in NAMES]
        counts, skipped = _read_counts(*paths)
        return counts, Source(name, paths, skipped)
    if path.name.lower().endswith(NAMES):
        raise InputError(f"{path}: this is one of three count files; set corpus to their folder")
    with files.opened(path, MAX_TEXT_MB) as file:
        blocks = iter(partial(file.read, 250_000), "")
        layout = tokens.Layout.of(opening := next(blocks, ""))
        text = Text.tokenise(chain([opening], blocks), layout)
    if not len(text.ids):
        raise InputError(f"{path}: the file is empty")
    kept = [token for word in keep for token in tokens.split(word)]
    return Corpus.count(text, kept), Source(name, [path], layout=layout)


def count_files(corpus: Corpus) -> dict[str, str]:
    """The text of the three count files that hold a corpus, by name."""
    triples = np.column_stack([corpus.bigrams.grams + 1, corpus.bigrams.counts]).tolist()
    lines = corpus.unigrams.index, corpus.unigrams, ["\t".join(map(str, row)) for row in triples]
    return {
        name: "".join(map("{}\n".format, rows)) for name, rows in zip(NAMES, lines, strict=True)
    }


def recorded(source: Source, part: str, *given: object) -> pd.DataFrame | None:
    """A part's table on the course's counts, if this is the handout's question on Reuters."""
    stored = json.loads(HANDOUT.read_text(encoding="utf-8"))[part]
    same = source.name == REUTERS and list(given) == stored["given"]
    return pd.DataFrame(stored["table"]) if same else None


def read_fourgrams() -> tuple[list[str], Ngrams, Ngrams, Ngrams]:
    """The bundled 250-token vocabulary, and 4-gram counts for train, dev and test."""
    with np.load(FOURGRAMS) as stored:
        vocabulary, parts = stored["vocabulary"].tolist(), []
        for part in "train", "dev", "test":
            grams, counts = stored[part].T.astype(int), stored[f"{part}_counts"].astype(int)
            parts.append(Ngrams(grams, counts, len(vocabulary)))
    train, dev, test = parts
    return vocabulary, train, dev, test


def _refuse(path: Path, bad: pd.Series, cause: str) -> None:
    if bad.any():
        raise InputError(f"{path}, line {bad.idxmax()}: {cause}")


def _integers(path: Path, width: int, meaning: str, notes: list[str]) -> pd.DataFrame:
    """A file of whole numbers, by line, below any title or header, which goes into `notes`."""
    if width == 1:  # so that a comma in a line can only group digits
        lines, separator = files.lines(path), ";"
    else:
        rows, separator = files.rows(path, split_on_spaces=True)
        lines = {at: " ".join(row).strip() for at, row in rows.items()}
    data = files.below_title(lines)
    notes += files.skipped(lines.keys() - data.keys(), f"no data in {path.name}")
    cells = [_CELL.findall(_GROUPING.sub("", line.strip(',;"'))) for line in data.values()]
    _refuse(path, pd.Series(map(len, cells), data) != width, f"expected {meaning}")
    text = pd.DataFrame(cells, list(data), range(width), object)
    table = pd.DataFrame({n: columns.numbers(path, text[n], separator) for n in range(width)})
    whole = (table % 1 == 0) & (table >= 0) & (table < 1e15)  # a float holds 15 digits exactly
    _refuse(path, ~whole.all(axis=1), f"expected {meaning}")
    if not table[width - 1].any():
        raise InputError(f"{path}: no line holds {meaning} above zero")
    return table.astype(np.int64)


def _vocabulary(path: Path, notes: list[str]) -> pd.Series:
    """A vocabulary's tokens, by line, below any title of several words, which goes into `notes`."""
    lines = files.lines(path)
    data = files.from_first(lines, lambda line: len(line.split()) == 1)
    notes += files.skipped(lines.keys() - data.keys(), f"no data in {path.name}")
    spelled = pd.Series(data, dtype=object).map(tokens.spelling)
    _refuse(path, spelled.duplicated(), "this token is listed twice")
    if missing := {tokens.UNKNOWN, tokens.START} - set(spelled):
        raise InputError(f"{path}: no line holds the token {min(missing)}")
    return spelled


def _read_counts(vocab: Path, unigram: Path, bigram: Path) -> tuple[Corpus, list[str]]:
    """The counts in the three files, and a note on any lines that were skipped."""
    notes: list[str] = []
    vocabulary, counts = _vocabulary(vocab, notes), _integers(unigram, 1, "one count", notes)[0]
    if len(counts) != (size := len(vocabulary)):
        raise InputError(f"{unigram}: it has {len(counts)} counts, but {vocab.name} has {size}")
    triples = _integers(bigram, 3, "two indices and a count", notes)
    pairs, times, c = triples[[0, 1]] - 1, triples[2], counts.to_numpy()
    refuse = partial(_refuse, bigram)
    refuse(((pairs < 0) | (pairs >= size)).any(axis=1), f"an index is out of the range 1 to {size}")
    refuse(pairs.duplicated(), "this pair is listed twice")
    refuse(times > c[pairs].min(axis=1), "the pair occurs more often than one of its tokens")
    followers = times.groupby(pairs[0]).transform("sum")
    refuse(followers > c[pairs[0]], "the pairs that start with this token outnumber its count")
    bigrams = Ngrams.tally(pairs.to_numpy(), size, times.to_numpy())
    return Corpus(pd.Series(c, list(vocabulary)), bigrams), notes

"""From running text to token numbers and n-gram counts."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.ngram.counts import Ngrams

MARKERS = UNKNOWN, START, END = "<UNK>", "<s>", "</s>"
_LINE_BREAK = "\0"
_TOKEN = re.compile(
    r"""<UNK>
      | (?:MRS?|MS|DR|[A-Z])\.       # a title or an initial keeps its full stop
      | \d+(?:[.,]\d+)+              # so does a number such as 1,250.75
      | \w+(?:'\w+)*                 # a word, with any apostrophes inside it
      | [.?!]+ | \S                  # punctuation""",
    re.VERBOSE,
)


def spelling(text: str) -> str:
    """Text as a vocabulary spells it: in capitals, except for the two sentence markers."""
    if text.lower() in (START, END):
        return text.lower()
    return unicodedata.normalize("NFC", text).upper().replace("’", "'")


def words(sentence: str) -> list[str]:
    """The tokens of a typed sentence, without its punctuation and sentence markers."""
    text = re.sub(r"</?S>|(?<=\s\w)\.\s*$", " ", spelling(sentence))  # "so did I." has no initial
    return [token for token in _TOKEN.findall(text) if any(map(str.isalnum, token))]


def _split(piece: str) -> list[str]:
    """The tokens of one space-free piece of text, with END last if it closes a sentence."""
    if (piece := spelling(piece)).isalnum():
        return [piece]
    if piece in (START, END):
        return [END]
    found = _TOKEN.findall(piece)
    closing = [token for token in found if token not in "\"'”)]"]
    return [*found, END] if closing and closing[-1][0] in ".?!" else found


@dataclass(frozen=True)
class Text:
    """A text as numbers: `types[ids[t]]` is its token t, and END closes every sentence."""

    types: list[str]  # MARKERS first
    ids: np.ndarray

    @classmethod
    def tokenise(cls, blocks: Iterable[str]) -> "Text":
        """Tokenise a text that arrives in blocks of whole words.

        A sentence ends at a full stop, question mark, exclamation mark or empty line. In a text
        with under one such mark to ten lines, it ends at every line break.
        """
        # Number the space-free pieces first, so that each distinct one is split only once.
        pieces: dict[str, int] = defaultdict(count().__next__)
        numbered = [
            np.fromiter(
                map(pieces.__getitem__, block.replace("\n", f" {_LINE_BREAK} ").split()), np.int32
            )
            for block in blocks
        ]
        types: dict[str, int] = defaultdict(count().__next__)
        _, _, end, line_break = (types[token] for token in (*MARKERS, _LINE_BREAK))
        # Piece p is the tokens flat[stops[p] - lengths[p] : stops[p]].
        split, ends = array("i"), array("i")
        for piece in pieces:
            split.extend(map(types.__getitem__, _split(piece)))
            ends.append(len(split))
        flat, stops, lengths = np.array(split), np.array(ends), np.diff(ends, prepend=0).astype(int)

        def expand(block: np.ndarray) -> np.ndarray:
            n = lengths[block]
            return flat[np.repeat(stops[block] - np.cumsum(n), n) + np.arange(n.sum())]

        ids = np.concatenate([*map(expand, numbered), np.array([end], np.int32)])
        breaks = np.flatnonzero(ids == line_break)
        empty = ids[breaks - 1] == line_break
        one_a_line = 10 * (np.count_nonzero(ids == end) - 1) < np.count_nonzero(~empty)
        ids[breaks[empty | one_a_line]] = end
        ids = ids[ids != line_break]
        return cls(list(types), ids[(ids != end) | (np.roll(ids, 1) != end)])  # no empty sentences

    def vocabulary(self, size: int, keep: Sequence[str] = ()) -> list[str]:
        """The markers, the tokens of `keep` that occur, then the most frequent: `size` in all."""
        counts = np.bincount(self.ids, minlength=len(self.types)).tolist()
        seen = {token: n for token, n in zip(self.types, counts, strict=True) if n}
        kept = [*MARKERS, *(token for token in keep if token in seen)]
        ranked = sorted(sorted(seen), key=seen.__getitem__, reverse=True)  # ties alphabetically
        return list(dict.fromkeys(kept + ranked))[: max(size, len(set(kept)))]

    def ngrams(self, vocabulary: Sequence[str], n: int) -> Ngrams:
        """Count every token with the n - 1 before it, padding each sentence's start with START."""
        number = {token: i for i, token in enumerate(vocabulary)}
        renumbered = [number.get(token, number[UNKNOWN]) for token in self.types]
        ids = np.array(renumbered, np.int32)[self.ids]
        starts = np.flatnonzero(np.roll(ids, 1) == number[END])
        windows = sliding_window_view(np.insert(ids, np.repeat(starts, n - 1), number[START]), n)
        size, block = len(vocabulary), 1 << 20
        parts = [
            Ngrams.tally(windows[at : at + block], size) for at in range(0, len(windows), block)
        ]
        grams, counts = np.vstack([p.grams for p in parts]), np.hstack([p.counts for p in parts])
        return Ngrams.tally(grams, size, counts * (grams[:, -1] != number[START]))

"""A long text as an array of token numbers, and its n-gram counts."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import count

import numpy as np
import regex
from scipy.sparse import csr_array

from helpers.ngram.counts import Ngrams
from helpers.ngram.tokens import END, MARKERS, START, UNKNOWN, Layout, split

_LAST_WORD_END = regex.compile(r"\p{L}(?=\s)|\p{Ideographic}(?=\p{L})", regex.REVERSE)


def _whole_words(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut only where a word ends, and closed with END."""
    rest = ""
    for block in blocks:
        if end := _LAST_WORD_END.search(block):
            yield rest + block[: end.end()]
            rest = block[end.end() :]
        else:
            rest += block
    yield f"{rest} {END}"


@dataclass(frozen=True)
class Text:
    """A text as numbers: `types[ids[t]]` is its token t, and END closes every sentence."""

    types: list[str]
    ids: np.ndarray

    @classmethod
    def tokenise(cls, blocks: Iterable[str], layout: Layout) -> "Text":
        """Number the tokens of a text that arrives in blocks."""
        piece_number: dict[str, int] = defaultdict(count().__next__)
        numbered = [
            np.fromiter(map(piece_number.__getitem__, layout.pieces(block)), np.int32)
            for block in _whole_words(blocks)
        ]
        # Pieces repeat, so each is split only once, into a row of a table of token numbers.
        number: dict[str, int] = defaultdict(count().__next__)
        tokens, row_ends = array("i"), array("i", [0])
        for piece in piece_number:
            tokens.extend(map(number.__getitem__, split(piece)))
            row_ends.append(len(tokens))
        table = csr_array((tokens, np.arange(len(tokens)), row_ends))
        ids = np.concatenate([table[pieces].data for pieces in numbered])
        ends = ids == number[END]
        empty_sentences = ends & np.roll(ends, 1)
        return cls(list(number), ids[~empty_sentences])

    def vocabulary(self, size: int, keep: Sequence[str] = ()) -> list[str]:
        """The markers, the tokens of `keep` that occur, then the most frequent: `size` in all."""
        totals = np.zeros(len(self.types), int)
        np.add.at(totals, self.ids, 1)
        seen = dict(zip(self.types, totals.tolist(), strict=True))
        ranked = nsmallest(size, seen, key=lambda token: (-seen[token], token))
        return list(dict.fromkeys([*MARKERS, *filter(seen.get, keep), *ranked]))[:size]

    def ngrams(self, vocabulary: Sequence[str], n: int) -> Ngrams:
        """Count every token with the n - 1 before it. Before a sentence there is only START."""
        number = {token: i for i, token in enumerate(vocabulary)}
        renumbered = np.array([number.get(token, number[UNKNOWN]) for token in self.types], np.intc)
        starts = np.flatnonzero(self.ids == self.types.index(END))[:-1] + 1
        parts = []
        for sentences in np.split(self.ids, starts[50_000::50_000]):  # to bound the memory
            columns = [renumbered[sentences]]
            first_words = np.roll(columns[0], 1) == number[END]
            while len(columns) < n:
                columns.insert(0, np.where(first_words, number[START], np.roll(columns[0], 1)))
            parts.append(Ngrams.tally(np.array(columns).T, len(vocabulary)))
        grams, counts = np.vstack([p.grams for p in parts]), np.hstack([p.counts for p in parts])
        return Ngrams.tally(grams, len(vocabulary), counts)

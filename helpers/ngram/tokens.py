"""Cutting text into sentences and tokens, by Unicode's properties."""

import re
import unicodedata
from typing import NamedTuple

import regex

MARKERS = UNKNOWN, START, END = "<UNK>", "<s>", "</s>"

_TITLE = r"(?i:mrs?|ms|dr|prof|st|gov|sen)"
_ABBREVIATION = r"(?i:inc|corp|co|ltd|jr|sr|vs|etc)"
_MARK = r"\p{Sentence_Break=ATerm}\p{Sentence_Break=STerm}"
_CLOSER = r"\p{Close_Punctuation}\p{Final_Punctuation}\"'"
_TOKEN = regex.compile(
    rf"""(?x) (?P<token> <UNK> | [{_MARK}]+
        | (?:{_TITLE}|\p{{Cased}}) \. (?!\.)       # a title or an initial keeps its full stop
        | (?<=^|\.) '(?:S|D|M|LL|RE|VE) (?!\w) )  # an ending that is apart from its word
      | (?P<token> \X+?\b ) (?:(?<=\w)\.(?!\.))?  # any other abbreviation loses its stop""",
    regex.WORD,  # \b is then Unicode's word boundary
)
_SENTENCE_END = rf"""(?xm)
    ( [{_MARK}] (?<![{_MARK}].)                             # the first mark of a run
      (?<! (?<![\w'’]) (?:{_TITLE}|(?![Ii])\p{{Cased}}) \. )  # not of a title or an initial
      (?<! \.[Ii]\. )                                       # which "I." is only after another
      [{_MARK}]*+ (?!(?<=\.)\w)                             # nor inside a word, as in 2.5
      (?> [\ {_CLOSER}]+$ | [{_CLOSER}]* ) )
    (?! \ *[{_MARK},;:] )"""
# No sentence starts with a small letter. In a text without capitals, only a list can tell.
_SMALL_LETTER_NEXT = rf"(?<=\S[.?!][{_CLOSER}]*) (?:(?!</)[^\p{{L}}{_MARK}]|\.\d)*+ \p{{Lower}}"
_WITH_CAPITALS = regex.compile(rf"{_SENTENCE_END} (?!{_SMALL_LETTER_NEXT})")
_WITHOUT_CAPITALS = regex.compile(rf"{_SENTENCE_END} (?<!\b{_ABBREVIATION}\.)")
_INVISIBLE = regex.compile(r"[\p{Word_Break=Format}]")


class Layout(NamedTuple):
    """What ends a sentence in one text. An empty line always does."""

    marks: regex.Pattern[str]
    at_marks: bool
    at_lines: bool

    @classmethod
    def of(cls, text: str) -> "Layout":
        """Few marks mean a sentence to a line. So does a mark at the end of nearly every line."""
        capitals = regex.search(r"\p{Upper}\p{Lower}", text)
        # Without capitals more abbreviations pass for marks, so it takes more marks to make prose.
        marks, lines_per_mark = (_WITH_CAPITALS, 10) if capitals else (_WITHOUT_CAPITALS, 4)
        lines = len(re.findall(r"\S.*", text))
        marked, found = marks.subn("\0", re.sub(rf"\b({_ABBREVIATION})\.", r"\1", text))
        closed = len(re.findall(r"(?m)\0[^\S\n]*$", marked))
        # Prose has a mark at the end of some line, unless all that we see is one long passage.
        prose = found * lines_per_mark >= lines and (closed > 0 or lines == 1 or found > 5 * lines)
        return cls(marks, prose, not prose or closed >= 0.75 * lines)

    def pieces(self, text: str) -> list[str]:
        """The space-free pieces of a text, with END after each sentence."""
        text = re.sub(r"\n\s*\n", f" {END} ", text).replace("\N{ZERO WIDTH SPACE}", " ")
        text = self.marks.sub(rf" \1 {END} " if self.at_marks else r" \1 ", text)
        return (text.replace("\n", f" {END} ") if self.at_lines else text).split()


def spelling(text: str) -> str:
    """Text as a vocabulary spells it: in capitals, except for the two sentence markers."""
    if text.lower() in (START, END):
        return text.lower()
    return unicodedata.normalize("NFC", text).upper().replace("’", "'")


def split(piece: str) -> list[str]:
    """The tokens of one space-free piece of text."""
    if piece.isascii() and piece.isalnum():  # most are, and this is ten times quicker
        return [piece.upper()]
    if (piece := spelling(piece)) in (START, END):
        return [END]
    return [found["token"] for found in _TOKEN.finditer(_INVISIBLE.sub("", piece))]


def words(sentence: str) -> list[str]:
    """The tokens of a typed sentence, without its punctuation and sentence markers."""
    pieces = Layout.of(sentence).pieces(re.sub(r"(?i)</?s>", " ", sentence))
    tokens = (token for piece in pieces for token in split(piece))
    return [token for token in tokens if token != END and any(map(str.isalnum, token))]

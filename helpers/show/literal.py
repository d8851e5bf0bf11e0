"""Keeping a user's text as text inside Markdown."""

import re

import regex

# What is markup anywhere, and what starts a list or a rule at the start of a line.
_MARKUP = regex.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=\S)|^[-+=]|(?<=^\d+)[.)](?!\S)")


def literal(text: str) -> str:
    """Markdown that shows `text` as typed, on one line."""
    escaped = _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))
    # MathJax reads the finished page, where only an element boundary can break up a delimiter.
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)


def answer_body(sentence: str, equations: list[str]) -> str:
    """An answer's sentence and displayed equations, to follow its label in a block quote."""
    return "\n>\n> ".join([literal(sentence), *(f"$${equation}$$" for equation in equations)])

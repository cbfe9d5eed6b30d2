"""Parses and tokenises single lines of Python. A line that opens a block ends with a colon."""

import ast
import io
import keyword
import tokenize
import warnings
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

CACHED_LINES = 20_000
PUNCTUATION = frozenset("()]},:")
"""The tokens that do not count towards the size of a change."""
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError)

Tokens = tuple[str, ...]


def read_tokens(source: str) -> Iterator[tokenize.TokenInfo]:
    """Yields the tokens of some code, without comments. An f-string is always one token."""
    lines, opened = source.split("\n"), []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind.endswith("STRING_START"):
            opened.append(token.start)
        elif kind.endswith("STRING_END") and len(opened) == 1:
            start = opened.pop()
            (row, column), (end_row, end_column) = start, token.end
            text = "\n".join([*lines[row - 1 : end_row - 1], lines[end_row - 1][:end_column]])
            yield token._replace(type=tokenize.STRING, string=text[column:], start=start)
        elif kind.endswith("STRING_END"):
            opened.pop()
        elif not opened and kind not in ("COMMENT", "NL"):
            yield token


@lru_cache(CACHED_LINES)
def tokens_of(text: str) -> Tokens:
    if text.startswith("#"):
        return (text,)
    return tuple(token.string for token in read_tokens(text) if token.string.strip())


def is_name(token: str) -> bool:
    return token.isidentifier() and not keyword.iskeyword(token)


@lru_cache(CACHED_LINES)
def first_word(text: str) -> str:
    """Returns the keyword that a line starts with, or "" if there is none."""
    word = tokens_of(text)[0]
    return word if keyword.iskeyword(word) else ""


@lru_cache(CACHED_LINES)
def parse_line(text: str) -> ast.stmt | None:
    """Returns a line's statement, or None if it cannot stand alone, as `else:` cannot.

    `elif` is parsed as `if`, which is two characters shorter.
    """
    text = text.removeprefix("el") if text.startswith("elif ") else text
    try:
        with warnings.catch_warnings(action="ignore"):
            [statement] = ast.parse(f"{text} pass" if text.endswith(":") else text).body
    except PARSE_ERRORS:
        return None
    return statement


@lru_cache(CACHED_LINES)
def normalise(text: str) -> str | None:
    """Returns a line in one standard spelling, or None if it is not valid."""
    if statement := parse_line(text):
        spelling = ast.unparse(statement).strip().removesuffix("\n    pass")
        return "el" * text.startswith("elif ") + spelling
    is_clause = text.startswith(("else", "try", "except", "finally", "match ", "case ", "@", "#"))
    return text.replace(" :", ":") if is_clause else None


@lru_cache(CACHED_LINES)
def significant_tokens(text: str) -> Tokens:
    return tuple(token for token in tokens_of(text) if token not in PUNCTUATION)


def line_size(text: str) -> int:
    """Returns about as much as the number of nodes in the line's syntax tree."""
    return len(significant_tokens(text))


@lru_cache(CACHED_LINES)
def line_distance(one: str, other: str) -> float:
    """Counts the tokens that change. Taking something out is simpler, so it counts for less."""
    tokens = significant_tokens(one), significant_tokens(other)
    return 0 if one == other else max(4, Levenshtein.distance(*tokens, weights=(5, 2, 5))) / 5

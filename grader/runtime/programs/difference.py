"""Says where, and how, a program's output first differs from the expected output."""

import math
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from .transcript import Transcript, closest_texts, common_length, differs_only_in_prompts

MAX_QUOTED = 60
NUMBER = re.compile(r"(-?\d+\.?\d*(?:e[-+]?\d+)?)")
PROMPT_HINT = 'A prompt is not graded if you pass it to input, as in input("Your age: ").'


class Mismatch(NamedTuple):
    expected: str
    actual: str
    line: int | None
    description: str


def find_mismatch(expected: Sequence[Transcript], actual: Transcript) -> Mismatch:
    """Compare a program's output with the nearest of the right ones, for display."""
    wanted, printed = closest_texts(expected, actual)
    line, description = describe_difference(wanted, printed)
    if line and differs_only_in_prompts(expected[0], actual):
        description += f" {PROMPT_HINT}"
    return Mismatch(wanted, printed, line, description)


def describe_difference(expected: str, actual: str) -> tuple[int | None, str]:
    """Return the first line that differs, counted from 1, and a description. None if none does.

    Both texts must be normalised.
    """
    wanted, printed = _lines(expected), _lines(actual)
    pairs = enumerate(zip_longest(wanted, printed), 1)
    line = next((number for number, (one, other) in pairs if one != other), None)
    if line is None:
        return None, ""
    if line > len(printed):
        start = f"stops after line {len(printed)}" if printed else "is empty"
        return line, f"The output {start}. Line {line} should be {_quote(wanted[line - 1])}."
    got = printed[line - 1]
    if line > len(wanted):
        end = f"end after line {len(wanted)}" if wanted else "be empty"
        extra = next(each for each in printed[line - 1 :] if each)
        return line, f"The output should {end}, but it goes on with {_quote(extra)}."
    want = wanted[line - 1]
    if printed[line:] == wanted[line - 1 :]:
        return line, f"Line {line} should not be there. It is {_quote(got)}."
    if printed[line - 1 :] == wanted[line:]:
        return line, f"A line is missing before line {line}. It should be {_quote(want)}."
    at = common_length(want, got)
    sentence = f"Line {line} should be {_quote(want, at)}, but it is {_quote(got, at)}."
    return line, f"{sentence} {_hint(expected, actual, want, got)}".strip()


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _quote(line: str, position: int = 0) -> str:
    """Quote the part of a line that is around `position`, with invisible characters escaped."""
    if not line:
        return "blank"
    start = max(0, position - MAX_QUOTED // 2) if len(line) > MAX_QUOTED else 0
    end = start + MAX_QUOTED
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line[start:end])
    return f'"{"…" * (start > 0)}{shown}{"…" * (end < len(line))}"'


def _hint(expected: str, actual: str, want: str, got: str) -> str:
    """Name a kind of difference that is easy to overlook. `want` and `got` are the two lines."""
    if want.casefold() == got.casefold():
        return "Only the capital letters differ."
    if "".join(want.split()) == "".join(got.split()):
        return "Only the spaces differ."
    if expected.split() == actual.split():
        return "The right things are printed, but the lines break in other places."
    if sorted(_lines(expected)) == sorted(_lines(actual)):
        return "The right lines are printed, but in another order."
    if _only_number_format_differs(want, got):
        return "Check how the number is rounded and written."
    if _words(want) and _words(want) == _words(got):
        return "Only the punctuation differs."
    return ""


def _words(line: str) -> list[str]:
    return re.findall(rf"{NUMBER.pattern}|(\w+)", line)


def _only_number_format_differs(want: str, got: str) -> bool:
    wanted, printed = NUMBER.split(want), NUMBER.split(got)
    return wanted[::2] == printed[::2] and all(
        one == other
        or ("." in one + other and math.isclose(float(one), float(other), rel_tol=0.01))
        for one, other in zip(wanted[1::2], printed[1::2], strict=True)
    )

"""The record of what a program printed and read, and the rules for comparing two records.

Prompts are not graded, since a statement seldom fixes their wording. Nor are spaces at the end of
a line, blank lines at the end, line endings, or standard error.
"""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Literal, get_args

PieceKind = Literal["printed", "prompt", "typed", "error"]
"""Standard output, the argument of `input`, what was read, or standard error."""
PIECE_KINDS = get_args(PieceKind)
Piece = tuple[PieceKind, str]
Transcript = Sequence[Piece]

PROMPT_ENDINGS = (":", "?", ">")


def normalise(text: str) -> str:
    """Return the text without the differences that nobody can see."""
    lines = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join(line.rstrip() for line in lines).rstrip("\n")


def join_pieces(transcript: Transcript, *kinds: PieceKind) -> str:
    return "".join(text for kind, text in transcript if kind in kinds)


def printed_text(transcript: Transcript) -> str:
    """Return the output without prompts."""
    return normalise(join_pieces(transcript, "printed"))


def piped_text(transcript: Transcript) -> str:
    """Return the output as `python main.py < NAME.in` gives it, with prompts."""
    return normalise(join_pieces(transcript, "printed", "prompt"))


def terminal_text(transcript: Transcript) -> str:
    """Return what a terminal shows: the output, the prompts, and what was typed."""
    return normalise(join_pieces(transcript, "printed", "prompt", "typed"))


def _with_prompts_as_lines(transcript: Transcript) -> str:
    """Return the output as if `input("Age?")` were `print("Age?")` and then `input()`."""
    shown = [(kind, text) for kind, text in transcript if kind in ("printed", "prompt")]
    return normalise(
        "".join(
            text.removesuffix("\n") + "\n" if kind == "prompt" else text for kind, text in shown
        )
    )


def _without_printed_prompts(
    transcript: Transcript, endings: tuple[str, ...] = PROMPT_ENDINGS
) -> str:
    """Return the output without what was printed as a prompt, just before the program read.

    That is an unfinished line or else, if `input` had no prompt, a line with one of these endings.
    """
    kept: list[str] = []
    since_read: list[str] = []
    prompted = False
    for kind, text in transcript:
        if kind == "printed":
            since_read.append(text)
        elif kind == "prompt":
            prompted = True
        elif kind == "typed":
            printed = "".join(since_read)
            if not prompted and printed.removesuffix("\n").rstrip(" ").endswith(endings):
                printed = printed.removesuffix("\n")
            kept += printed.rpartition("\n")[:2]
            since_read, prompted = [], False
    return normalise("".join(kept + since_read))


Form = Callable[[Transcript], str]
COMPARED_FORMS: tuple[Form, ...] = (printed_text, piped_text, _with_prompts_as_lines)


def same_output(expected: Transcript, actual: Transcript) -> bool:
    """True if two programs printed the same, whichever way each of them prompts for input.

    What was typed is never compared, or code that only reads would seem to print its input. All
    that `expected` printed is required, since "Case 1: " before a read is a part of the answer.
    """
    same = any(form(expected) == form(actual) for form in COMPARED_FORMS)
    return same or printed_text(expected) == _without_printed_prompts(actual)


def differs_only_in_prompts(expected: Transcript, actual: Transcript) -> bool:
    """True if the outputs would agree, were every line printed just before a read a prompt."""
    return printed_text(expected) == _without_printed_prompts(actual, endings=("",))


def is_recorded_in(text: str, transcript: Transcript) -> bool:
    """True if an author's `.out` file is this transcript, in any of the ways it may be saved."""
    forms = (*COMPARED_FORMS, terminal_text, _without_printed_prompts)
    return normalise(text) in (form(transcript) for form in forms)


def closest_texts(expected: Sequence[Transcript], actual: Transcript) -> tuple[str, str]:
    """Return the expected and the actual output, in the forms that agree for the most lines."""
    forms = (printed_text(actual), _without_printed_prompts(actual))
    pairs = [
        max(((wanted, text) for text in forms), key=_likeness)
        for wanted in map(printed_text, expected)
    ]
    pairs.append((piped_text(expected[0]), piped_text(actual)))
    return max(pairs, key=lambda pair: _likeness(pair)[0])


def _likeness(pair: tuple[str, str]) -> tuple[int, bool]:
    """Return how many lines agree at the start, and whether the texts have as many lines."""
    one, other = (text.split("\n") for text in pair)
    return common_length(one, other), len(one) == len(other)


def common_length(one: Sequence[str], other: Sequence[str]) -> int:
    """Return how many characters, or lines, two sequences have in common at their start."""
    differing = (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))

"""Code as a list of lines, each with its depth, which is quick to edit, compare and print."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.repair.syntax import CACHED_LINES, first_word, parse_line, tokens_of

JUMPS = ("return", "break", "continue", "raise")
LOOPS = ("for", "while")
FOLLOWS = {
    "else": ("if", "elif", "for", "while", "except"),
    "elif": ("if", "elif"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
"""The clauses that each clause may follow."""


class Line(NamedTuple):
    """One simple statement, or the header of a block. Each file starts with `#PATH` at depth 0."""

    depth: int
    text: str
    origin: int | None = None
    """The index of the learner's line that this one comes from, or None if it is new."""

    @property
    def is_header(self) -> bool:
        return self.depth == 0 or self.text.endswith(":")

    @property
    def keyword(self) -> str:
        return first_word(self.text)

    @property
    def is_fixed(self) -> bool:
        """True for the start of a file and for a docstring, which no repair changes."""
        return self.depth == 0 or is_string(self.text)

    def shifted(self, by: int) -> "Line":
        return Line(self.depth + by, self.text, self.origin)


Program = tuple[Line, ...]


def is_string(text: str) -> bool:
    return text[0] in "'\"" and len(tokens_of(text)) == 1


def block_end(lines: Sequence[Line], start: int) -> int:
    """Returns the index after the line at `start` and everything that is nested in it."""
    depth = lines[start].depth
    return next((i for i in range(start + 1, len(lines)) if lines[i].depth <= depth), len(lines))


def parents(lines: Sequence[Line]) -> list[int | None]:
    """Returns the index of the header that each line is directly inside."""
    found: list[int | None] = []
    enclosing: list[int] = []
    for index, line in enumerate(lines):
        del enclosing[line.depth :]
        found.append(enclosing[-1] if enclosing else None)
        enclosing.append(index)
    return found


def functions(lines: Sequence[Line]) -> dict[str, range]:
    """Returns the lines of each function and method, by a name such as `#PATH Class method`."""
    found, names, index = {}, list[str](), 0
    while index < len(lines):
        line, end = lines[index], index + 1
        tokens = tokens_of(line.text)
        names[line.depth :] = [tokens[1] if tokens[0] == "class" else tokens[0]]
        if line.is_header and "def" in tokens[:2]:
            end = block_end(lines, index)
            found[" ".join([*names[:-1], tokens[tokens.index("def") + 1]])] = range(index, end)
        index = end
    return found


@lru_cache(CACHED_LINES)
def names_set_by(text: str) -> tuple[str, ...]:
    """Returns the variables that a line assigns to, or the parameters that it declares."""
    statement, names = parse_line(text), []
    for node in ast.walk(statement) if statement else ():
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                names.append(name)
    return tuple(names)


def variables(lines: Iterable[Line]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for line in lines for name in names_set_by(line.text)))


def unreachable(lines: Sequence[Line]) -> Iterator[int]:
    """Yields the index of each line that follows a jump in the same block."""
    jump_depth = None
    for index, line in enumerate(lines):
        if jump_depth is not None and line.depth >= jump_depth:
            yield index
        else:
            jump_depth = line.depth if line.keyword in JUMPS else None


def tidy(lines: Iterable[Line]) -> Program | None:
    """Makes edited lines into a valid program, or returns None if a clause has lost its start."""
    result: list[Line] = []
    latest: list[str] = []  # The keyword of the last line at each depth.
    for line in lines:
        deepest = result[-1].depth + result[-1].is_header if result else 0
        if result and result[-1].text.endswith(":") and line.depth < deepest:
            result.append(Line(deepest, "pass"))
        if line.depth > deepest:
            line = line.shifted(deepest - line.depth)
        word = line.keyword
        previous = latest[line.depth] if line.depth < len(latest) else ""
        if word in FOLLOWS and previous not in FOLLOWS[word]:
            if word != "elif":
                return None
            line, word = line._replace(text=line.text.removeprefix("el")), "if"
        latest[line.depth :] = [word]
        result.append(line)
    if result[-1].text.endswith(":"):
        result.append(Line(result[-1].depth + 1, "pass"))
    return tuple(result)


def line_numbers(program: Program) -> Iterator[tuple[str, int]]:
    """Yields the path and number that each line has in `to_files`."""
    path, number = "", 0
    for line in program:
        path, number = (path, number + 1) if line.depth else (line.text[1:], 0)
        yield path, number


def to_files(program: Program) -> dict[str, str]:
    """Returns the source of each file, with one statement on each line."""
    files: dict[str, list[str]] = {}
    lines: list[str] = []
    for depth, text, _ in program:
        if depth:
            lines.append("    " * (depth - 1) + text + "\n")
        else:
            lines = files[text[1:]] = []
    return {path: "".join(lines) for path, lines in files.items()}

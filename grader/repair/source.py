"""Reads source code as a `Program`, and writes a repair back in the learner's own layout."""

import ast
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.exercise import Files
from grader.repair.program import FOLLOWS, LOOPS, Line, Program, block_end, to_files
from grader.repair.syntax import PARSE_ERRORS, normalise, read_tokens

MAX_CHARACTERS = 20_000
"""Longer code is not searched, and is not used to repair other code."""
COMPOUND = {*FOLLOWS, *LOOPS, "if", "def", "class", "try", "with", "async"}


class Place(NamedTuple):
    """The first and last line numbers of a statement, or of a block's header."""

    path: str
    first: int
    last: int


class SourceCode:
    """Some files, with the place of each line of their program. Raises ValueError."""

    def __init__(self, files: Files) -> None:
        if sum(map(len, files.values())) > MAX_CHARACTERS:
            raise ValueError("the code is too long")
        self.files = {x: files[x].replace("\r\n", "\n").replace("\r", "\n") for x in sorted(files)}
        self.places: list[Place] = []
        lines: list[Line] = []
        for path, source in self.files.items():
            for depth, text, first, last in ((0, f"#{path}", 0, 0), *_read_lines(source)):
                lines.append(Line(depth, text, len(lines)))
                self.places.append(Place(path, first, last))
        self.program = tuple(lines)

    def write(self, repaired: Program) -> dict[str, str]:
        """Returns the repaired files, keeping the comments and layout of the unchanged lines."""
        before, files = to_files(self.program), to_files(repaired)
        starts = (index for index, line in enumerate(repaired) if not line.depth)
        for start, (path, plain) in zip(starts, files.items(), strict=True):
            rows = self._write_file(path, repaired[start + 1 : block_end(repaired, start)])
            if plain == before.get(path):
                files[path] = self.files[path]
            elif _dump(source := "\n".join(rows)) == _dump(plain):
                files[path] = source
        return files

    def _write_file(self, path: str, lines: Program) -> Iterator[str]:
        rows, indents = self.files.get(path, "").split("\n"), [""]
        for line in lines:
            place = None if line.origin is None else self.places[line.origin]
            del indents[line.depth :]
            if len(indents) < line.depth:
                # A block keeps the indentation that its first line had, if that still fits.
                row = rows[place.first - 1] if place else ""
                own = row.removesuffix(row.lstrip())
                indents.append(own if len(own) > len(indents[-1]) else indents[-1] + "    ")
            if place is None or line.origin is None:
                yield indents[-1] + line.text
                continue
            yield from rows[self.places[line.origin - 1].last : place.first - 1]
            if line.text != self.program[line.origin].text or self.places.count(place) > 1:
                yield indents[-1] + line.text
            else:
                yield indents[-1] + rows[place.first - 1].lstrip()
                yield from rows[place.first : place.last]
        yield from rows[max((x.last for x in self.places if x.path == path), default=0) :] or [""]


def _dump(source: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(source))
    except PARSE_ERRORS:
        return None


@lru_cache(2_000)
def _read_lines(source: str) -> tuple[tuple[int, str, int, int], ...]:
    """Returns the depth, text, and first and last line numbers of each line of a file."""
    lines, depth, pending = [], 1, list[tokenize.TokenInfo]()
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
        for token in read_tokens(source):
            depth += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
            if token.type == tokenize.NEWLINE and pending:
                for extra, words in _split([each.string for each in pending]):
                    text = normalise(" ".join(words)) or " ".join(words)
                    lines.append((depth + extra, text, pending[0].start[0], pending[-1].end[0]))
                pending = []
            elif token.string.strip():
                pending.append(token)
    except PARSE_ERRORS:
        raise ValueError("the code is not valid Python") from None
    return tuple(lines)


def _split(tokens: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    """Splits a line such as `if x: a; b` into statements, each with its extra depth."""
    start = nesting = lambdas = extra = 0
    for index, token in enumerate(tokens):
        nesting += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if nesting:
            continue
        if token == "lambda" or (token == ":" and lambdas):
            lambdas += 1 if token == "lambda" else -1
        elif token == ";" or (token == ":" and not start and tokens[0] in COMPOUND):
            yield extra, tokens[start : index + (token == ":")]
            start, extra = index + 1, extra or token == ":"
    if tokens[start:]:
        yield extra, tokens[start:]

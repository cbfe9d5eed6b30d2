"""Makes the candidates that are one step away from a program: a line edited, moved or added."""

import re
from collections.abc import Collection, Iterator, Sequence

from grader.repair.program import (
    FOLLOWS,
    JUMPS,
    Line,
    Program,
    block_end,
    is_string,
    names_set_by,
    variables,
)
from grader.repair.small_edits import small_edits
from grader.repair.syntax import normalise, tokens_of

MAX_BORROWED_LINES = 3
MAX_BORROWED_STRINGS = 12
F_STRING_FIELD = re.compile(r"\{([^{}:!]+)\}")
EMPTY_RESULTS = ("0", "[]", "False", "None")

Lines = Sequence[Line]


def neighbours(
    program: Program, span: range, donors: Sequence[Lines], not_run: Collection[int]
) -> Iterator[Lines]:
    """Yields edits to the lines in `span`. `donors` are correct versions of those lines.

    The lines in `not_run` play no part in the failing cases, so only moving them could help.
    The results may not be valid, and still need `tidy`.
    """
    names = variables(program[span.start : span.stop])
    borrowed = _borrowed_blocks(donors)
    for index in span:
        line = program[index]
        if line.is_fixed or line.keyword in ("def", "class"):
            continue
        if index not in not_run:
            alike = [x.text for x, *_ in borrowed if _kind(x) == _kind(line)]
            for text in *small_edits(line.text, names), *alike, *_text_edits(line, borrowed):
                yield *program[:index], line._replace(text=text), *program[index + 1 :]
        yield from _rearrangements(program, index, span)
    gaps = [gap for gap in _gaps(program, span) if _block_start(program, *gap) not in not_run]
    new_lines = *_returns(names), *_initialisations(program, span, names), *_steps(program, span)
    for block in *borrowed, *new_lines:
        for index, depth in gaps:
            if _fits(block[0], program, index, depth):
                yield *program[:index], *(x.shifted(depth) for x in block), *program[index:]
    yield from _guards(program, span)
    yield from _missing_call(program, span)


def _kind(line: Line) -> tuple[str, bool]:
    return "if" if line.keyword == "elif" else line.keyword, line.is_header


def _text_edits(line: Line, borrowed: Sequence[Lines]) -> Iterator[str]:
    """Yields a line with a donor's string in it, or printing where a donor prints."""
    theirs = dict.fromkeys(x for block in borrowed for each in block for x in tokens_of(each.text))
    strings, tokens = (
        [x for x in theirs if is_string(x)][:MAX_BORROWED_STRINGS],
        tokens_of(line.text),
    )
    texts = [
        " ".join((*tokens[:index], string, *tokens[index + 1 :]))
        for index, token in enumerate(tokens)
        for string in (strings if is_string(token) else ())
    ]
    if tokens[:2] == ("print", "("):
        rests = [" ".join(tokens[2:]), *(f"{x})" for x in F_STRING_FIELD.findall(line.text))]
        texts += (f"print({string}, {rest}" for string in strings for rest in rests)
    if line.keyword == "return" and "print" in theirs:
        texts.append(f"print({' '.join(tokens[1:])})")
    return filter(None, map(normalise, texts))


def _rearrangements(program: Program, index: int, span: range) -> Iterator[Lines]:
    line, end = program[index], block_end(program, index)
    before, block, after = program[:index], program[index:end], program[end:]
    yield *before, *after
    if line.is_header:
        yield *before, *(x.shifted(-1) for x in block[1:]), *after
    if before[-1].depth > line.depth:
        yield *before, *(x.shifted(1) for x in block), *after
    if end < span.stop and after[0].depth == line.depth and after[0].keyword not in FOLLOWS:
        following = block_end(after, 0)
        yield *before, *after[:following], *block, *after[following:]
    # Out of each enclosing block, to just before it or just after it. An `else` may be left behind.
    for start in range(index - 1, span.start, -1):
        outer = program[start]
        if outer.is_header and block_end(program, start) >= end:
            stop = block_end(program, start)
            for inner in (block, block[1:]) if line.keyword == "else" else (block,):
                moved = [x.shifted(outer.depth - inner[0].depth) for x in inner]
                yield *before, *program[end:stop], *moved, *program[stop:]
                yield *program[:start], *moved, *program[start:index], *after


def _gaps(program: Program, span: range) -> Iterator[tuple[int, int]]:
    """Yields the index and depth of each place where a statement could be added."""
    least = program[span.start].depth + 1
    for index in range(span.start + 1, span.stop + 1):
        previous = program[index - 1]
        deepest = previous.depth + previous.is_header - (previous.keyword in JUMPS)
        shallowest = program[index].depth if index < span.stop else least
        if index < span.stop and program[index].keyword in FOLLOWS:
            shallowest += 1
        yield from ((index, depth) for depth in range(shallowest, deepest + 1))


def _block_start(program: Program, index: int, depth: int) -> int:
    """Returns the index of the first statement of the block that a gap is in."""
    start = next(i for i in range(index, 0, -1) if program[i - 1].depth < depth)
    return start + program[start].is_fixed if start < len(program) else start


def _fits(first: Line, program: Program, index: int, depth: int) -> bool:
    """False for a jump in the middle of a block, which would only cut off the learner's lines."""
    return first.keyword not in JUMPS or index == len(program) or program[index].depth < depth


def _borrowed_blocks(donors: Sequence[Lines]) -> list[Lines]:
    """Returns each simple statement and small block of the donors, starting at depth 0."""
    blocks: dict[Program, None] = {}
    for donor in donors:
        for index, line in enumerate(donor[1:], 1):
            block = donor[index : block_end(donor, index)]
            # The header of a longer block is still of use, in place of one of the learner's.
            block = block[:1] if len(block) > MAX_BORROWED_LINES else block
            if not line.is_fixed:
                blocks[tuple(Line(x.depth - line.depth, x.text) for x in block)] = None
    return list(blocks)


def _returns(names: Sequence[str]) -> Iterator[Lines]:
    yield from ([Line(0, f"return {name}")] for name in names)
    yield [Line(0, "break")]


def _steps(program: Program, span: range) -> Iterator[Lines]:
    """Yields a step up or down for each variable in the condition of a `while`."""
    lines = program[span.start : span.stop]
    tested = {token for line in lines if line.keyword == "while" for token in tokens_of(line.text)}
    for name in (name for name in variables(lines) if name in tested):
        yield from ([Line(0, f"{name} {operator} 1")] for operator in ("+=", "-="))


def _missing_call(program: Program, span: range) -> Iterator[Lines]:
    """Yields the program with a call to a function that has no parameters, such as `main`."""
    header, tokens = program[span.start], tokens_of(program[span.start].text)
    if header.depth == 1 and header.keyword == "def" and not names_set_by(header.text):
        end = next(
            (i for i in range(span.stop, len(program)) if not program[i].depth), len(program)
        )
        yield *program[:end], Line(1, f"{tokens[1]}()"), *program[end:]


def _initialisations(program: Program, span: range, names: Sequence[str]) -> Iterator[Lines]:
    """Yields first values for the variables that are updated, or are set only by a loop."""
    set_plainly = {
        name
        for line in program[span.start : span.stop]
        if line.keyword == "def" or tokens_of(line.text)[1:2] == ("=",)
        for name in names_set_by(line.text)
    }
    for name in (name for name in names if name not in set_plainly):
        yield from ([Line(0, f"{name} = {value}")] for value in ("0", "-1", "[]"))


def _guards(program: Program, span: range) -> Iterator[Lines]:
    """Yields the function with a first step that answers at once for an empty argument."""
    header, start = program[span.start], span.start + 1
    if header.keyword == "def":
        start += program[start].is_fixed
        for name in names_set_by(header.text):
            for result in *EMPTY_RESULTS, name:
                guard = Line(header.depth + 1, f"if not {name}:")
                body = Line(header.depth + 2, f"return {result}")
                yield *program[:start], guard, body, *program[start:]

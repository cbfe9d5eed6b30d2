"""Splits the difference between two programs into edits, of which any subset can be applied."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from grader.repair.program import Line, Program, block_end, parents, tidy
from grader.repair.syntax import CACHED_LINES, line_distance, line_size, normalise, tokens_of

Pair = tuple[int | None, int | None]
"""The index of a line in each program. One is None if only the other program has the line."""
UNLIKE = 1_000


@dataclass
class _Row:
    """A line of either program, or of both."""

    old: Line | None
    new: Line | None
    old_parent: int | None
    """The row of the header that the line is inside."""
    new_parent: int | None
    edits: range
    """The edit that inserts or deletes the line, or else one for each piece that differs."""
    move: int | None = None


class Alignment:
    """Edits are numbered from 0. Applying none gives `old`, and applying all gives `new`."""

    def __init__(self, old: Program, new: Program) -> None:
        pairs = _align(old, new)
        old_rows, new_rows = ({pair[n]: row for row, pair in enumerate(pairs)} for n in (0, 1))
        old_parents, new_parents = parents(old), parents(new)
        self._rows: list[_Row] = []
        self.edit_count = 0
        for i, j in pairs:
            one, other = None if i is None else old[i], None if j is None else new[j]
            count = len(_pieces(one.text, other.text)) if one and other else 1
            count *= not (one and one.is_fixed)
            was_in = old_rows[old_parents[i]] if i and old[i].depth else None
            is_in = new_rows[new_parents[j]] if j and new[j].depth else None
            edits = range(self.edit_count, self.edit_count + count)
            self._rows.append(_Row(one, other, was_in, is_in, edits))
            self.edit_count += count
        moves: dict[Pair, int] = {}
        for row in self._rows:
            if row.old and row.new and row.old_parent != row.new_parent:
                key = row.old_parent, row.new_parent
                row.move = moves.setdefault(key, self.edit_count + len(moves))
        self.edit_count += len(moves)
        self._blocks = [
            [rows[k] for k in range(start, block_end(program, start))]
            for program, rows in ((old, old_rows), (new, new_rows))
            for start, line in enumerate(program)
            if line.depth and line.is_header
        ]

    def groups(self) -> list[frozenset[int]]:
        """Returns sets of edits that are likely to belong together, the largest first."""
        moves_by_header = defaultdict(set)
        for row in self._rows:
            for header in (row.old_parent, row.new_parent) if row.move is not None else ():
                moves_by_header[header].add(row.move)
        of_row = [{*row.edits, *moves_by_header[n]} for n, row in enumerate(self._rows)]
        groups = [
            *({edit for row in block for edit in of_row[row]} for block in self._blocks),
            *of_row,
            *({*row.edits} for row in self._rows),
            *({edit} for edit in range(self.edit_count)),
        ]
        return sorted(dict.fromkeys(map(frozenset, filter(None, groups))), key=len, reverse=True)

    def apply(self, edits: Collection[int]) -> Program | None:
        """Returns the program with these edits, or None if that is not valid."""
        lines: list[Line] = []
        inner_depths: dict[int | None, int] = {None: 0}  # Of the lines inside each row.
        for number, row in enumerate(self._rows):
            uses_new = row.old is None or row.move in edits
            depth = inner_depths[row.new_parent if uses_new else row.old_parent]
            is_edited = any(edit in edits for edit in row.edits)
            line = (row.new if is_edited else row.old) if not (row.old and row.new) else row.old
            if line and row.old and row.new and is_edited:
                chosen = [edit in edits for edit in row.edits]
                if not (text := _merge(row.old.text, row.new.text, chosen)):
                    return None
                line = line._replace(text=text)
            if line:
                lines.append(Line(depth, line.text, row.old.origin if row.old else None))
            inner_depths[number] = depth + bool(line and line.is_header)
        return tidy(lines)


@lru_cache(CACHED_LINES)
def _pieces(one: str, other: str) -> list[tuple[int, int, int, int]]:
    """Returns the start and end of each run of tokens that differs, in each line."""
    pieces, start, other_start = [], 0, 0
    for same in Levenshtein.editops(tokens_of(one), tokens_of(other)).as_matching_blocks():
        if (same.a, same.b) != (start, other_start):
            pieces.append((start, same.a, other_start, same.b))
        start, other_start = same.a + same.size, same.b + same.size
    return pieces


def _merge(one: str, other: str, chosen: list[bool]) -> str | None:
    """Returns a line with the chosen pieces of another, or None if that is not valid."""
    if all(chosen):
        return other
    tokens = list(tokens_of(one))
    for (start, end, *theirs), is_chosen in reversed(
        [*zip(_pieces(one, other), chosen, strict=True)]
    ):
        if is_chosen:
            tokens[start:end] = tokens_of(other)[slice(*theirs)]
    return normalise(" ".join(tokens)) if tokens else None


def _align(old: Program, new: Program) -> list[Pair]:
    """Pairs the lines, in order, so that the least has to change."""
    limit = min(len(old), len(new))
    start = next((n for n in range(limit) if old[n][:2] != new[n][:2]), limit)
    end = next((n for n in range(limit - start) if old[~n][:2] != new[~n][:2]), limit - start)
    middle = _align_by_cost(old, new, range(start, len(old) - end), range(start, len(new) - end))
    tail = ((len(old) - n, len(new) - n) for n in range(end, 0, -1))
    return [*((n, n) for n in range(start)), *middle, *tail]


def _align_by_cost(old: Program, new: Program, rows: range, columns: range) -> Iterator[Pair]:
    best: dict[tuple[int, int], tuple[float, Pair]] = {(rows.stop, columns.stop): (0, (None, None))}
    for i in range(rows.stop, rows.start - 1, -1):
        for j in range(columns.stop, columns.start - 1, -1):
            choices: list[tuple[float, Pair]] = []
            if i in rows and j in columns:
                choices.append((best[i + 1, j + 1][0] + _pair_cost(old[i], new[j]), (i, j)))
            if i in rows:
                choices.append((best[i + 1, j][0] + line_size(old[i].text), (i, None)))
            if j in columns:
                choices.append((best[i, j + 1][0] + line_size(new[j].text), (None, j)))
            if choices:
                best[i, j] = min(choices, key=lambda choice: choice[0])
    i, j = rows.start, columns.start
    while (pair := best[i, j][1]) != (None, None):
        yield pair
        i, j = i + (pair[0] is not None), j + (pair[1] is not None)


def _pair_cost(one: Line, other: Line) -> float:
    if one.is_fixed or other.is_fixed:
        return -UNLIKE * (one.depth == 0) if one.text == other.text else UNLIKE
    if one.is_header != other.is_header:
        return UNLIKE
    is_other_kind = one.keyword != other.keyword and {one.keyword, other.keyword} != {"if", "elif"}
    return line_distance(one.text, other.text) + 2 * is_other_kind + (one.depth != other.depth)

"""Lists what a candidate has changed in the learner's program, and measures that."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.repair.program import (
    Line,
    Program,
    functions,
    parents,
    unreachable,
    variables,
)
from grader.repair.syntax import first_word, line_distance, line_size, tokens_of

MOVE_SIZES = {"move": 1.5, "reorder": 3}
LINE_SIZE = 1.5
"""Added for each line that changes, so that one real fix beats several small tricks."""
KIND_SIZE = 1
"""Added when a line becomes another kind of statement, so that moving it is preferred."""


class LineChange(NamedTuple):
    kind: Literal["edit", "insert", "delete", "move", "reorder"]
    old: int | None
    """The line's index in the learner's program."""
    new: int | None
    """Its index in the candidate."""


class Original:
    """The learner's program, with which candidates are compared."""

    def __init__(self, program: Program) -> None:
        self.program, self.parents = program, parents(program)
        self.size = sum(line_size(line.text) for line in program if not line.is_fixed)
        self._never_run = set(unreachable(program))
        self._functions = functions(program)

    def without_dead_code(self, candidate: Program) -> Program:
        """Removes what an edit has made unreachable, so that it counts as deleted."""
        dead = {i for i in unreachable(candidate) if candidate[i].origin not in self._never_run}
        return tuple(x for i, x in enumerate(candidate) if i not in dead) if dead else candidate

    def changes(self, candidate: Program) -> Iterator[LineChange]:
        kept = {line.origin for line in candidate}
        new_parents, latest = parents(candidate), -1
        for new, (_, text, old) in enumerate(candidate):
            if old is None:
                yield LineChange("insert", None, new)
                continue
            if text != self.program[old].text:
                yield LineChange("edit", old, new)
            # Lines that have moved together count once, and a new or deleted header moves nothing.
            was_in, is_in = self.parents[old], new_parents[new]
            while was_in is not None and was_in not in kept:
                was_in = self.parents[was_in]
            while is_in is not None and candidate[is_in].origin is None:
                is_in = new_parents[is_in]
            if old < latest:
                yield LineChange("reorder", old, new)
            elif is_in is not None and candidate[is_in].origin != was_in:
                yield LineChange("move", old, new)
            latest = old
        for old in range(len(self.program)):
            if old not in kept:
                yield LineChange("delete", old, None)

    def patch_size(self, candidate: Program, per_line: float = LINE_SIZE) -> float:
        """Returns about the number of changed nodes in the syntax tree, plus some for each line."""
        size = 0.0
        for kind, old, new in self.changes(candidate):
            before = "" if old is None else self.program[old].text
            after = "" if new is None else candidate[new].text
            if kind == "edit":
                size += per_line + line_distance(before, after)
                size += KIND_SIZE * (first_word(before) != first_word(after))
            else:
                size += per_line + (MOVE_SIZES.get(kind) or line_size(before or after))
        return size

    def bypasses_work(self, candidate: Program) -> bool:
        """True if a function keeps the learner's lines, but finds its answer without them."""
        for name, span in functions(candidate).items():
            if old := self._functions.get(name):
                before, after = (
                    self.program[old.start : old.stop],
                    candidate[span.start : span.stop],
                )
                if (
                    _returns_own_work(before)
                    and variables(after[1:])
                    and not _returns_own_work(after)
                ):
                    return True
        return False


def _returns_own_work(function: tuple[Line, ...]) -> bool:
    """True if a function returns from inside a block, or returns one of its own variables."""
    own = set(variables(line for line in function[1:] if line.keyword != "return"))
    return any(
        line.depth > function[0].depth + 1
        or len(tokens_of(line.text)) <= 2
        or not own.isdisjoint(tokens_of(line.text))
        for line in function
        if line.keyword == "return"
    )

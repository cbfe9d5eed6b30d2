"""Reads a `::: parsons` block: a question, a program, and the program's output or tests."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.keys import Keys, fingerprint
from app.course.markdown.document import Document
from app.course.markdown.parser import line_number, split_info
from app.course.model import Parsons, ParsonsLine, ParsonsTest
from app.course.sessions import is_session, split_session
from grader.runtime.analysis.imports import imported_by

DISTRACTOR = re.compile(r"#\s*distract[eo]r\b.*", re.IGNORECASE)
MAX_LINES = 40
MAX_DEPTH = 6
"""The deepest indent that the page offers. `static/parsons/board.js` has it too."""
SHUFFLES = 20


class InvalidParsons(Exception):
    """Its arguments are a line number and a message."""


def read_parsons(document: Document, block: Node, keys: Keys) -> Parsons | None:
    """Returns the problem in a block. If it is invalid, records an error and returns None."""
    try:
        return _read_problem(document, block, keys)
    except InvalidParsons as error:
        document.add_error(*error.args)
        return None


def assemble(lines: Iterable[ParsonsLine]) -> str:
    """Returns the program that the lines make."""
    return "\n".join("    " * line.depth + line.text for line in lines)


def _read_problem(document: Document, block: Node, keys: Keys) -> Parsons:
    question, programs, outputs, sessions = (
        [node for node in block.children if _role(node) == role]
        for role in ("question", "program", "output", "tests")
    )
    start = line_number(block)
    if not question or not programs:
        hint = "write what to build, then its lines in order in a python fence"
        raise InvalidParsons(start, f"this problem needs a question and a program; {hint}")
    if extra := [*programs[1:], *outputs[1:]]:
        hint = "write tests with >>>, and open code to read with `python static`"
        message = f"a problem has only one program and one output; {hint}"
        raise InvalidParsons(line_number(extra[0]), message)
    tests = tuple(
        ParsonsTest(each.source, each.output, line_number(fence) + 1 + each.start)
        for fence in sessions
        for each in split_session(fence.content)
    )
    if not tests and not outputs:
        hint = "add an output fence, or a python fence of >>> calls and their results"
        raise InvalidParsons(start, f"nothing says when this program is right; {hint}")
    solution, distractors = _read_lines(programs[0])
    sources = [assemble(solution), *(test.source for test in tests)]
    for name in (name for source in sources for name in imported_by(source)):
        if name not in sys.stdlib_module_names:
            message = f'a problem can import only the standard library, and not "{name}"'
            raise InvalidParsons(document.find_line(f" {name}", line_number(programs[0])), message)
    # Sorted, so that the key says nothing about the order.
    key = keys.claim("parsons-" + fingerprint("".join(sorted(line.text for line in solution))))
    return Parsons(
        key=key,
        question=document.html(*question),
        lines=_shuffle([x.text for x in solution], [x.text for x in distractors]),
        solution=solution,
        distractors=distractors,
        output=outputs[0].content.rstrip("\n") if outputs else None,
        tests=tests,
        session="\n".join(fence.content.rstrip() for fence in sessions),
        line=start,
    )


def _role(node: Node) -> str:
    language, options = split_info(node.info) if node.type == "fence" else ("", "")
    if language == "python" and "static" not in options.casefold().split():
        return "tests" if is_session(node.content) else "program"
    return "output" if language == "output" else "question"


def _read_lines(fence: Node) -> tuple[tuple[ParsonsLine, ...], tuple[ParsonsLine, ...]]:
    """Returns the solution's lines and the distractors."""
    solution, distractors = list[ParsonsLine](), list[ParsonsLine]()
    indents: list[int] = []
    for number, raw in enumerate(fence.content.split("\n"), line_number(fence) + 1):
        text, is_distractor = DISTRACTOR.sub("", raw).strip(), DISTRACTOR.search(raw)
        if is_distractor and not text:
            raise InvalidParsons(number, "put `# distractor` at the end of the line that it marks")
        if is_distractor:
            distractors.append(ParsonsLine(text, 0, number))
        elif text:
            indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
            if len(indents) - 1 > MAX_DEPTH:
                raise InvalidParsons(number, f"a line can be indented at most {MAX_DEPTH} times")
            solution.append(ParsonsLine(text, len(indents) - 1, number))
    if len(solution) < 2 or len(solution) + len(distractors) > MAX_LINES:
        message = f"a program needs at least 2 lines, and at most {MAX_LINES} with its distractors"
        raise InvalidParsons(line_number(fence), message)
    return tuple(solution), tuple(distractors)


def _shuffle(solution: Sequence[str], distractors: Sequence[str]) -> tuple[str, ...]:
    """Returns the lines in an order that is unlike the solution's, and the same on every load."""

    def shuffled(seed: int) -> tuple[str, ...]:
        return tuple(sorted([*solution, *distractors], key=lambda x: fingerprint(f"{seed}{x}")))

    def likeness(order: Sequence[str]) -> tuple[bool, int]:
        real = [line for line in order if line in solution]
        return real == list(solution), len(set(pairwise(real)) & set(pairwise(solution)))

    return min(map(shuffled, range(SHUFFLES)), key=likeness)

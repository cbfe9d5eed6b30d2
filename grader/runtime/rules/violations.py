"""Finds the first place where a submission breaks `forbid` or `require`, and says what is wrong."""

import ast
import keyword
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..schemas import Error, Frame
from .forbidden import ForbiddenNames
from .recursion import CallGraph
from .source_file import COMPREHENSIONS, SourceFile

RECURSION = "recursion"
SYNTAX: dict[str, tuple[str, tuple[type[ast.AST], ...]]] = {
    "for": ("a for loop", (ast.For, ast.AsyncFor, *COMPREHENSIONS)),
    "while": ("a while loop", (ast.While,)),
    "comprehension": ("a comprehension", COMPREHENSIONS),
    "lambda": ("a lambda", (ast.Lambda,)),
    "class": ("a class", (ast.ClassDef,)),
    "yield": ("yield", (ast.Yield, ast.YieldFrom)),
    "try": ("try", (ast.Try, ast.TryStar)),
    "import": ("import", (ast.Import, ast.ImportFrom)),
    "global": ("global", (ast.Global,)),
}
"""The description and the nodes of each piece of syntax that a rule can name."""

CONSTRUCTS = (RECURSION, *SYNTAX)
"""What `require` can ask for. `forbid` takes these as well as names."""


class Rules(NamedTuple):
    forbid: Sequence[str]
    require: Sequence[str]
    entry_points: Sequence[str]
    """The functions and classes that the learner is asked to write."""


class Violation(NamedTuple):
    message: str
    file: str = ""
    line: int = 0
    """0 if something that is required is missing."""


def can_forbid(word: str) -> bool:
    parts = word.split(".")
    return word in CONSTRUCTS or all(x.isidentifier() and not keyword.iskeyword(x) for x in parts)


def find_violation(sources: Mapping[str, str], rules: Rules) -> Violation | None:
    """Checks a learner's own files, given as the source of each by path."""
    if not rules.forbid and not rules.require:
        return None
    try:
        files = list(_parse(sources))
        found = min(_forbidden_uses(files, rules), key=lambda each: each[1:], default=None)
        # If nothing parses, the syntax error that loading reports is the more useful message.
        if found or not files:
            return found
        return next(_missing_constructs(files, rules), None)
    except (RecursionError, MemoryError):
        return Violation("Your code is nested too deeply to check against this exercise's rules.")


def describe_violation(violation: Violation, sources: Mapping[str, str]) -> dict[str, Any]:
    """Returns the verdict and message of a report, with an error that marks the line."""
    message, file, line = violation
    if not line:
        return {"verdict": "invalid", "message": message}
    lines = sources[file].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    error = Error(
        kind="Not allowed",
        message=f"this {message}",
        line=line,
        frames=[Frame(file=file, line=line, function="", code=lines[line - 1].strip()[:300])],
        explanation="",
    )
    place = f"Line {line} of {file}" if len(sources) > 1 else f"Line {line}"
    return {"verdict": "invalid", "message": f"{place} {message}.", "error": error}


def _parse(sources: Mapping[str, str]) -> Iterator[SourceFile]:
    for path, source in sources.items():
        try:
            yield SourceFile(path, source)
        except (SyntaxError, ValueError):
            continue  # Such a file cannot be run either.


def _forbidden_uses(files: Sequence[SourceFile], rules: Rules) -> Iterator[Violation]:
    def violation(what: str, file: str, line: int) -> Violation:
        return Violation(f"uses {what}, which this exercise does not allow", file, line)

    for description, kinds in (SYNTAX[word] for word in rules.forbid if word in SYNTAX):
        for file in files:
            lines = (getattr(node, "lineno", 1) for node in file.nodes if isinstance(node, kinds))
            yield from (violation(description, file.path, line) for line in lines)
    if RECURSION in rules.forbid and (place := CallGraph(files).find_recursive()):
        yield violation(RECURSION, *place)
    if names := [word for word in rules.forbid if word not in CONSTRUCTS]:
        search = ForbiddenNames(files, names)
        for file in files:
            yield from (violation(rule, file.path, line) for line, rule in search.find_uses(file))
            for line, what in search.find_unreadable(file):
                reason = f"which is not allowed in an exercise that forbids {', '.join(names)}"
                yield Violation(f"uses {what}, {reason}", file.path, line)


def _missing_constructs(files: Sequence[SourceFile], rules: Rules) -> Iterator[Violation]:
    for word in rules.require:
        if word == RECURSION:
            if not CallGraph(files).find_recursive(rules.entry_points):
                advice = "Solve it with a function that calls itself."
                yield Violation(f"This exercise requires recursion. {advice}")
        elif not any(isinstance(x, SYNTAX[word][1]) for file in files for x in file.nodes):
            yield Violation(f"This exercise requires your code to use {SYNTAX[word][0]}.")

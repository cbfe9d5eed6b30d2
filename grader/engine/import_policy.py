"""Finds the imports in some code, the packages that they need, and any that are not allowed."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.report import Report
from grader.runtime.errors.describe import describe_line
from grader.sandbox.allowed_paths import installed_package

PANDAS_EXTRAS = {
    "matplotlib": re.compile(r"\.(plot|plotting|hist|boxplot)\b"),
    "scipy": re.compile(r"\bwin_type\b|\.(interpolate|kde|density)\b|\b(kendall|spearman)\b"),
}
"""The modules that parts of pandas import, although pandas does not depend on them."""
PLAIN_IMPORT = re.compile(r"import ([\w.]+)(?: as \w+)?|from ([\w.]+) import [\w, ]+")
STATEMENTS = ast.stmt | ast.excepthandler | ast.match_case


@dataclass(frozen=True)
class Import:
    module: str
    line: int
    unconditional: bool
    """False if the import may never run, or if the code may handle its failure."""


def find_imports(source: str, called: Sequence[str] = ()) -> list[Import]:
    """Returns the imports in some code. `called` names the functions that are sure to run."""
    if "import" not in source:
        return []
    # Most of a tree is expressions, which matter only if the code imports by calling a function.
    has_calls = "__import__" in source or "import_module" in source
    return list(_walk_imports(_parse(source), called, ast.AST if has_calls else STATEMENTS))


def _find_outside_imports(source: str, called: Sequence[str] = ()) -> list[Import]:
    """Like `find_imports`, but need not parse code that plainly uses only the standard library."""
    lines = (PLAIN_IMPORT.fullmatch(x.strip()) for x in source.split("\n") if "import" in x)
    is_standard = all(x and _top_level(x[1] or x[2]) in sys.stdlib_module_names for x in lines)
    # A backslash could join a line to the one before it.
    return (
        [] if is_standard and not re.search(r"\\[\r\n]", source) else find_imports(source, called)
    )


@lru_cache(maxsize=4)
def _parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # Loading the code in the sandbox will report the error.


def _walk_imports(tree: ast.AST, called: Sequence[str], kinds: Any) -> Iterator[Import]:
    pending = [(tree, True)]
    while pending:
        node, unconditional = pending.pop()
        match node:
            case ast.Import(names=names):
                yield from (
                    Import(_top_level(each.name), node.lineno, unconditional) for each in names
                )
            case ast.ImportFrom(module=str(module), level=0):
                yield Import(_top_level(module), node.lineno, unconditional)
            case ast.Call(
                func=ast.Name(id="__import__" | "import_module")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(module)), *_],
            ):
                yield Import(_top_level(module), node.lineno, False)
            case ast.FunctionDef(name=name, col_offset=0) if name in called:
                pass
            case ast.Try() | ast.If() | ast.With() | ast.FunctionDef() | ast.AsyncFunctionDef():
                unconditional = False
        pending += [(x, unconditional) for x in ast.iter_child_nodes(node) if isinstance(x, kinds)]


def _top_level(module: str) -> str:
    return module.partition(".")[0]


def _find_package(module: str, allowed: Sequence[str]) -> str | None:
    """Returns the allowed package that provides a module, or else one that depends on it."""
    own = (name for name in allowed if module in installed_package(name).own_modules)
    dependencies = (name for name in allowed if module in installed_package(name).modules)
    return next(own, None) or next(dependencies, None)


def needed_packages(imports: Sequence[Import], allowed: Sequence[str]) -> frozenset[str]:
    """Returns the allowed packages that the sandbox must provide for these imports."""
    modules = {each.module for each in imports} - sys.stdlib_module_names
    found = {name for module in modules if (name := _find_package(module, allowed))}
    # Leave out a package that another one depends on. Code that imports scikit-learn can then use
    # the same fork server whether or not it also imports numpy.
    return frozenset(
        name
        for name in found
        if not any(installed_package(name).paths < installed_package(n).paths for n in found)
    )


def packages_for_sources(sources: Sequence[str], allowed: Sequence[str]) -> frozenset[str]:
    """Returns the allowed packages that some cells or files need in order to run together."""
    imports = [each for source in sources for each in _find_outside_imports(source)]
    if any(each.module == "pandas" for each in imports):
        used = (name for name, part in PANDAS_EXTRAS.items() if any(map(part.search, sources)))
        imports += [Import(name, 1, unconditional=False) for name in used]
    return needed_packages(imports, allowed)


def packages_for_files(files: Mapping[str, str], allowed: Sequence[str]) -> frozenset[str]:
    return packages_for_sources(list(files.values()), allowed)


def packages_for(source: str, allowed: Sequence[str]) -> frozenset[str]:
    return packages_for_sources([source], allowed)


def find_forbidden_import(imports: Sequence[Import], allowed: Sequence[str]) -> Import | None:
    """Returns the first unconditional import that is neither standard nor in an allowed package."""
    outside = [x for x in imports if x.unconditional and x.module not in sys.stdlib_module_names]
    refused = [each for each in outside if not _find_package(each.module, allowed)]
    return min(refused, key=lambda each: each.line, default=None)


def forbidden_import_report(
    files: Mapping[str, str], allowed: Sequence[str], called: Sequence[str] = ()
) -> Report | None:
    """Returns an `invalid` report if a file is sure to import something that is not allowed."""
    own = {path.partition("/")[0].removesuffix(".py") for path in files}
    for path, source in files.items():
        imports = [x for x in _find_outside_imports(source, called) if x.module not in own]
        if forbidden := find_forbidden_import(imports, allowed):
            return describe_forbidden_import(forbidden, files, path, allowed)
    return None


def describe_forbidden_import(
    forbidden: Import, files: Mapping[str, str], path: str, allowed: Sequence[str]
) -> Report:
    module, line = forbidden.module, forbidden.line
    packages = f"{', '.join(allowed)} and " if allowed else ""
    cause = ImportError(f"{module} is not available in this exercise")
    explanation = f"Here you can import {packages}Python's standard library."
    error = describe_line(cause, files, path, line, explanation)
    place = f"Line {line} of {path}" if len(files) > 1 else f"Line {line}"
    message = f"{place} imports {module}, which this exercise does not allow."
    return Report(verdict="invalid", score=0.0, checks=[], message=message, error=error)

"""What some code imports, which decides its sandbox, and whether it may."""

import ast
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.sandbox.allowed_paths import installed_package


@dataclass(frozen=True)
class Import:
    module: str
    line: int
    certain: bool
    """False where it may never run, or where the code is ready for it to fail."""


def find_imports(source: str) -> list[Import]:
    if "import" not in source:
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_imports(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # The sandbox will say what is wrong.


def _imports(tree: ast.AST) -> Iterator[Import]:
    pending = [(tree, True)]
    while pending:
        node, certain = pending.pop()
        match node:
            case ast.Import(names=names):
                yield from (Import(_top(each.name), node.lineno, certain) for each in names)
            case ast.ImportFrom(module=str(module), level=0):
                yield Import(_top(module), node.lineno, certain)
            case ast.Call(
                func=ast.Name(id="__import__" | "import_module")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(module)), *_],
            ):
                yield Import(_top(module), node.lineno, False)
            case ast.Try() | ast.If():
                certain = False
        pending += [(child, certain) for child in ast.iter_child_nodes(node)]


def _top(module: str) -> str:
    return module.partition(".")[0]


def provider(module: str, offered: Sequence[str]) -> str | None:
    """The package on offer that is this module, or failing that, one that brings it along."""
    own = (name for name in offered if module in installed_package(name).own_modules)
    brought = (name for name in offered if module in installed_package(name).modules)
    return next(own, None) or next(brought, None)


def needed(imports: Sequence[Import], offered: Sequence[str]) -> frozenset[str]:
    modules = {each.module for each in imports} - sys.stdlib_module_names
    found = {name for module in modules if (name := provider(module, offered))}
    # One fork server does for scikit-learn with numpy and for scikit-learn alone.
    return frozenset(
        name
        for name in found
        if not any(installed_package(name).paths < installed_package(n).paths for n in found)
    )


def packages_for(source: str, offered: Sequence[str]) -> frozenset[str]:
    return needed(find_imports(source), offered)


def forbidden(imports: Sequence[Import], offered: Sequence[str]) -> Import | None:
    outside = [x for x in imports if x.certain and x.module not in sys.stdlib_module_names]
    refused = [each for each in outside if not provider(each.module, offered)]
    return min(refused, key=lambda each: each.line, default=None)

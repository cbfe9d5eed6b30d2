"""Finds annotations that work in the browser's Python, but raise NameError in an older one.

From Python 3.14, an annotation is not evaluated where it stands, so it may use a later name.
"""

import ast
import builtins
import sys
import warnings
from collections.abc import Iterator

LAZY_SINCE = (3, 14)


def explain_early_name(name: str) -> str:
    major, minor, *_ = sys.version_info
    return (
        f"This annotation uses {name} before it is defined. That needs Python 3.14, and the server "
        f"has {major}.{minor}. Put the annotation in quotes, or start the file with "
        "`from __future__ import annotations`."
    )


def find_early_name(source: str) -> ast.Name | None:
    """Return the first name that an annotation is sure to read too early as the module loads."""
    if sys.version_info >= LAZY_SINCE:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        defined = set(vars(builtins))
        for node in ast.walk(tree):
            match node:
                case ast.ImportFrom(module="__future__", names=names) if any(
                    each.name == "annotations" for each in names
                ):
                    return None
                case ast.alias(name="*") | ast.Name(id="globals" | "exec" | "vars"):
                    return None  # These can define any name.
                case ast.Global(names=global_names):
                    defined.update(global_names)
        return next(_early_names(tree.body, defined), None)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _early_names(body: list[ast.stmt], defined: set[str]) -> Iterator[ast.Name]:
    for statement in body:
        # Python 3.12 added type parameters, as in `def first[T](xs: list[T])`.
        visible = defined | {each.name for each in getattr(statement, "type_params", ())}
        if isinstance(statement, ast.ClassDef):
            yield from _early_names(statement.body, visible)
        elif isinstance(statement, ast.AnnAssign) and statement.value:
            visible.update(_bound_names(statement))
        for annotation in _annotations(statement):
            visible.update(_bound_names(annotation))
            names = (node for node in ast.walk(annotation) if isinstance(node, ast.Name))
            yield from (name for name in names if name.id not in visible)
        defined.update(_bound_names(statement))


def _annotations(statement: ast.stmt) -> list[ast.expr]:
    match statement:
        case ast.AnnAssign(annotation=annotation):
            return [annotation]
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            parameters = ast.iter_child_nodes(statement.args)
            found = [each.annotation for each in parameters if isinstance(each, ast.arg)]
            return [each for each in (*found, statement.returns) if each]
    return []


def _bound_names(tree: ast.AST) -> Iterator[str]:
    """Yield every name that a statement may bind, and perhaps some that it does not."""
    if isinstance(tree, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield tree.name
        return
    for node in ast.walk(tree):
        match node:
            case ast.Name(ctx=ast.Store()):
                yield node.id
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.arg():
                yield node.arg
            case _ if isinstance(name := getattr(node, "name", None), str):
                yield name

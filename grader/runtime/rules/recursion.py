"""Finds recursion: a function that calls itself, directly or through other functions."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from .source_file import COMPREHENSIONS, FUNCTIONS, SourceFile, last_name

CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.Tuple, *COMPREHENSIONS)
CONTAINER_TYPES = {"list", "dict", "set", "tuple", "deque", "defaultdict", "Counter", "super"}
SPECIAL_METHODS = {name: f"__{name}__" for name in ("len", "str", "repr", "iter", "hash")}


class CallGraph:
    """Which functions of a submission may call which. Methods are matched by name alone."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._files = {node: file for file in files for node in file.nodes}
        self._defined: dict[tuple[ast.AST | None, str], list[ast.AST]] = defaultdict(list)
        """Functions and classes, by enclosing function (None at the top level) and name."""
        self._methods: dict[str, list[ast.AST]] = defaultdict(list)
        self._containers: set[str] = set()
        """The variables and attributes that hold a built-in collection."""
        self._own_modules = {file.path.removesuffix(".py").partition("/")[0] for file in files}
        for node, file in self._files.items():
            self._note_definition(node, file)

    def _note_definition(self, node: ast.AST, file: SourceFile) -> None:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                defined: ast.AST = node
            case ast.ClassDef(name=name):
                defined = node
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                defined = function
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ) if _is_container(value):
                self._containers.add(last_name(target))
                return
            case _:
                return
        if isinstance(file.parents[node], ast.ClassDef):
            self._methods[name].append(defined)
        else:
            self._defined[next(self._functions_around(node), None), name].append(defined)

    def find_recursive(self, entry_points: Collection[str] = ()) -> tuple[str, int] | None:
        """Returns the file and line of a recursive function, or None if there is none.

        If the code defines any of `entry_points`, only what they use counts, so that an unused
        function cannot meet a requirement.
        """
        pending = [each for name in entry_points for each in self._defined.get((None, name), ())]
        pending = pending or [node for node in self._files if isinstance(node, FUNCTIONS)]
        calls: dict[ast.AST, list[ast.AST]] = {}
        while pending:
            if (scope := pending.pop()) not in calls:
                uses = list(self._uses(scope))
                calls[scope] = [target for target, is_call in uses if is_call]
                pending += [target for target, _ in uses]
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as cycle:
            return min((self._files[node].path, node.lineno) for node in cycle.args[1])
        return None

    def _uses(self, scope: ast.AST) -> Iterator[tuple[ast.AST, bool]]:
        """Yields each function or class that a scope uses, and whether it may call it."""
        if isinstance(scope, ast.ClassDef):
            for node in (*scope.bases, *scope.body):
                if isinstance(node, FUNCTIONS):
                    yield node, getattr(node, "name", "") == "__init__"
                yield from ((target, False) for target in self._targets(node))
            return
        parents = self._files[scope].parents
        for node in _live_nodes(scope):
            parent = parents.get(node)
            # A function that is passed to another, as in `map(f, xs)`, counts as called.
            is_call = isinstance(parent, ast.Call | ast.keyword) or isinstance(node, ast.Call)
            yield from ((target, is_call) for target in self._targets(node))

    def _targets(self, node: ast.AST) -> list[ast.AST]:
        file = self._files[node]
        match node:
            case ast.Name(ctx=ast.Load()):
                for function in self._functions_around(node):
                    if node.id in file.local_names(function):
                        return self._defined.get((function, node.id)) or self._imported(node)
                found = self._defined.get((None, node.id), [])
                own = [each for each in found if self._files[each] is file]
                return own or self._imported(node) or found
            case ast.Attribute(value=owner) if modules := file.imports_behind(owner):
                is_own = any(module[0] in self._own_modules for module in modules)
                return self._imported(node) + self._methods.get(node.attr, []) * is_own
            case ast.Attribute(value=owner):
                return self._methods_of(owner, node.attr)
            case ast.Call(func=ast.Name(id=name), args=[owner]) if name in SPECIAL_METHODS:
                return self._methods_of(owner, SPECIAL_METHODS[name])
        return []

    def _imported(self, node: ast.AST) -> list[ast.AST]:
        """Returns what a name stands for, if it is imported from another of the files."""
        imported = self._files[node].imports_behind(node)
        names = {name[-1] for name in imported if name[0] in self._own_modules}
        return [each for name in names for each in self._defined.get((None, name), ())]

    def _methods_of(self, owner: ast.AST, name: str) -> list[ast.AST]:
        # `self.items.append(x)` in a method called `append` is not recursion.
        if _is_container(owner) or last_name(owner) in self._containers - {""}:
            return []
        return self._methods.get(name, [])

    def _functions_around(self, node: ast.AST) -> Iterator[ast.AST]:
        return (
            each for each, _ in self._files[node].ancestors(node) if isinstance(each, FUNCTIONS)
        )


def _is_container(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return last_name(node.func) in CONTAINER_TYPES
    return isinstance(node, CONTAINERS)


def _live_nodes(function: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes of a function, apart from inner definitions and code that cannot run."""
    pending = [function]
    while pending:
        node = pending.pop()
        if node is not function and isinstance(node, ast.stmt) and hasattr(node, "name"):
            continue
        yield node
        never = isinstance(test := getattr(node, "test", None), ast.Constant) and not test.value
        for field, content in ast.iter_fields(node):
            if never and field == "body":
                continue
            for child in content if isinstance(content, list) else [content]:
                if isinstance(child, ast.AST):
                    pending.append(child)
                if isinstance(child, ast.Return | ast.Raise):
                    break

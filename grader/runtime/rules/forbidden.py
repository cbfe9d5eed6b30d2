"""Finds where code uses a forbidden name, attribute or module."""

import ast
import sys
from collections.abc import Iterator, Sequence

from .source_file import (
    DEFINITIONS,
    IMPORT_FUNCTIONS,
    DottedName,
    SourceFile,
    bound_names,
    constant_text,
    imported_names,
    last_name,
)

BUILTIN_TYPES = {each.__name__: each for each in (list, tuple, dict, set, str, bytes, int, float)}
BUILTIN_ATTRIBUTES = {name for each in BUILTIN_TYPES.values() for name in dir(each)}

UNREADABLE = {"eval", "exec", "__builtins__"}
"""These can reach any name in a way that reading the code does not show."""
LOOKUPS = {"getattr", "__getattribute__", "attrgetter", "methodcaller", *IMPORT_FUNCTIONS}
"""These take a name as a string."""
NAMESPACES = {"vars", "globals", "__dict__", "modules"}
"""These give a dictionary in which names can be looked up."""


class ForbiddenNames:
    """Searches a submission's files. What the learner has defined is theirs, whatever its name."""

    def __init__(self, files: Sequence[SourceFile], forbid: Sequence[str]) -> None:
        self._rules = {rule: tuple(rule.split(".")) for rule in forbid}
        # The type of a variable is unknown, so `list.sort` forbids every `.sort`.
        self._methods = {
            parts[1]: rule
            for rule, parts in self._rules.items()
            if len(parts) == 2 and parts[0] in BUILTIN_TYPES
        }
        modules = {file.path.removesuffix(".py").partition("/")[0] for file in files}
        self._own_modules = modules - sys.stdlib_module_names
        self._own_globals = {n for f in files for each in f.tree.body for n in bound_names(each)}
        nodes = [node for file in files for node in file.nodes]
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._own_classes = {each.name for each in classes}
        self._own_attributes = {
            *(name for each in classes for line in each.body for name in _declared_names(line)),
            *(x.attr for x in nodes if isinstance(x, ast.Attribute) and type(x.ctx) is ast.Store),
        }
        self._own_objects = {"self", "cls", *self._own_classes} | {
            last_name(target)
            for node in nodes
            if isinstance(node, ast.Assign) and self._is_new_own_object(node.value)
            for target in node.targets
        } - {""}

    def find_uses(self, file: SourceFile) -> Iterator[tuple[int, str]]:
        """Yields the line of each use, and the rule that it breaks."""
        # Only code that looks names up can turn a string into a use.
        strings_count = any(self._looks_up_any_name(node) for node in file.nodes)
        for node in file.nodes:
            rules = list(self._rules_broken_by(node, file))
            if strings_count and (text := constant_text(node)):
                rules += [rule for rule, parts in self._rules.items() if text in (rule, parts[-1])]
            for rule in rules:
                # An attribute's node starts where its owner does, which may be lines earlier.
                line = "end_lineno" if isinstance(node, ast.Attribute) else "lineno"
                yield getattr(node, line), rule

    def find_unreadable(self, file: SourceFile) -> Iterator[tuple[int, str]]:
        """Yields the line and description of each construct that could hide a forbidden name."""
        for node in file.nodes:
            match node:
                case ast.Name(ctx=ast.Load()) if node.id in UNREADABLE and not file.is_own(node):
                    yield node.lineno, node.id
                case ast.Name() | ast.Attribute() if any(
                    name[0] == "builtins" and name[-1] in (*UNREADABLE, "__dict__")
                    for name in file.imports_behind(node)
                ):
                    yield node.lineno, last_name(node)
                case ast.Call(args=[first, *rest]):
                    called = last_name(node.func)
                    is_import = called in IMPORT_FUNCTIONS and constant_text(first) is None
                    is_lookup = called in ("getattr", "vars") and file.imports_behind(first)
                    if is_import or (is_lookup and not any(map(constant_text, rest[:1]))):
                        yield node.lineno, f"{called} with a computed name"

    def _rules_broken_by(self, node: ast.AST, file: SourceFile) -> Iterator[str]:
        match node:
            case ast.Import() | ast.ImportFrom():
                for imported in imported_names(node):
                    yield from self._rules_for_import(imported)
            case ast.Name(ctx=ast.Load()):
                if not file.is_own(node):
                    yield from self._rules_for((node.id,))
                    for module in file.aliases.get("*", ()):
                        yield from self._rules_for_import((*module, node.id))
            case ast.Attribute(ctx=ast.Load()):
                yield from self._rules_for_attribute(node.value, node.attr, file)
            case ast.Call(args=[first, *rest]) if last_name(node.func) in LOOKUPS:
                if last_name(node.func) == "getattr":
                    if name := constant_text(rest[0]) if rest else None:
                        yield from self._rules_for_attribute(first, name, file)
                elif name := constant_text(first):
                    yield from self._rules_for_import(tuple(name.split(".")))

    def _rules_for_attribute(self, owner: ast.AST, name: str, file: SourceFile) -> Iterator[str]:
        if modules := file.imports_behind(owner):
            for module in modules:
                yield from self._rules_for_import((*module, name))
            if all(module[0] in self._own_modules for module in modules):
                return
        elif name in self._own_attributes:
            # A learner's own `sort` method must not excuse calling a list's.
            is_own_object = last_name(owner) in self._own_objects or self._is_new_own_object(owner)
            if is_own_object or name not in BUILTIN_ATTRIBUTES:
                return
        elif name in self._methods:
            yield self._methods[name]
        # The name as it is written counts too, so that an author can forbid `np.sort`.
        written = ((name,), (last_name(owner), name))
        yield from (rule for rule, parts in self._rules.items() if parts in written)

    def _rules_for_import(self, name: DottedName) -> Iterator[str]:
        is_own = name[-1] in self._own_globals or name[-1] in self._own_attributes
        if name[0] not in self._own_modules or not (is_own or len(name) == 1):
            yield from self._rules_for(name)

    def _rules_for(self, name: DottedName) -> Iterator[str]:
        for rule, parts in self._rules.items():
            if any(name[start : start + len(parts)] == parts for start in range(len(name))):
                yield rule

    def _is_new_own_object(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and last_name(node.func) in self._own_classes

    @staticmethod
    def _looks_up_any_name(node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and last_name(node.func) in LOOKUPS:
            return not any(map(constant_text, node.args[:2])) or last_name(node.func) != "getattr"
        if isinstance(node, ast.Assign | ast.alias):
            renamed = last_name(node.value) if isinstance(node, ast.Assign) else node.name
            return renamed in LOOKUPS
        return last_name(node) in NAMESPACES


def _declared_names(statement: ast.stmt) -> set[str]:
    """Returns the attributes that a line of a class defines, a dataclass's fields included."""
    if isinstance(statement, ast.AnnAssign):
        return bound_names(statement.target)
    return bound_names(statement) if isinstance(statement, (ast.Assign, *DEFINITIONS)) else set()

"""Stand-ins for a page's objects and namespaces, for following code without running it."""

import ast
import builtins
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from . import effects

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(eq=False)
class AbstractObject:
    """An object that can change or be called. Numbers and strings need no stand-in."""

    holds: set["AbstractObject"] = field(default_factory=set)
    changed_by: set[int] = field(default_factory=set)
    path: str = ""
    """Its dotted name, if it is a module, comes straight from one or is built in."""
    code: Function | ast.ClassDef | None = None
    scope: "Scope | None" = None
    is_stream: bool = False
    """Using it changes it, as with an iterator or a random generator."""

    @property
    def name(self) -> str:
        return getattr(self.code, "name", "")


Objects = set[AbstractObject]
"""All that an expression might stand for."""


@dataclass(frozen=True)
class Binding:
    cells: frozenset[int]
    things: Objects

    @property
    def paths(self) -> set[str]:
        return {thing.path for thing in self.things}

    def __or__(self, other: "Binding") -> "Binding":
        return Binding(self.cells | other.cells, self.things | other.things)


@dataclass
class Scope:
    parent: "Scope | None" = None
    function: AbstractObject | None = None
    names: dict[str, Binding] = field(default_factory=dict)
    declared_global: set[str] = field(default_factory=set)
    returns: Objects = field(default_factory=set)

    def find(self, name: str) -> Binding | None:
        return self.names.get(name) or (self.parent.find(name) if self.parent else None)


def union(groups: Iterable[Objects]) -> Objects:
    return {thing for group in groups for thing in group}


def inside(things: Objects) -> Objects:
    """What an item or attribute might be. To change one is to change its container too."""
    return union(t.holds if t.is_stream else {t, *t.holds} for t in things)


def reachable(things: Objects) -> Objects:
    found = set(things)
    while more := union(thing.holds for thing in found) - found:
        found |= more
    return found


PROVIDED = {*dir(builtins), "plot", "slider"}


class CannotAnalyse(Exception):
    """The cell cannot be followed, so it may depend on anything."""


class BindingTracker:
    def __init__(self) -> None:
        self.page = self.scope = Scope()
        self.star_imports: list[tuple[int, str]] = []
        self.opaque_cells: set[int] = set()
        self.seeded: dict[str, AbstractObject] = {}

    @contextmanager
    def in_cell(self, cell: int) -> Iterator[None]:
        self.cell, self.scope = cell, self.page
        self.needs: set[int] = set()
        self.imports: set[str] = set()
        self.calls: set[str] = set()
        self.first_imports: dict[str, Binding] = {}
        yield
        # A repeated `import math` on the server must not draw every later user of it there too.
        for name, first in self.first_imports.items():
            if (latest := self.page.names.get(name)) and latest.paths == first.paths:
                self.page.names[name] = first

    @contextmanager
    def within(self, scope: Scope) -> Iterator[Scope]:
        outer, self.scope = self.scope, scope
        yield scope
        self.scope = outer

    def read(self, name: str) -> Objects:
        if binding := self.scope.find(name):
            self.needs |= binding.cells
            self.use(binding.things)
            return set(binding.things)
        if name in PROVIDED:
            return {AbstractObject(path=name)}
        self.needs |= self.opaque_cells | {cell for cell, _ in self.star_imports}
        return {AbstractObject(path=f"{module}.{name}") for _, module in self.star_imports}

    def use(self, things: Objects) -> None:
        for thing in reachable(things):
            self.needs |= thing.changed_by
        self.change({thing for thing in things if thing.is_stream})

    def change(self, things: Objects, adding: Objects | None = None) -> None:
        for thing in things:
            thing.changed_by.add(self.cell)
            thing.holds |= adding or set()

    def bind(self, name: str, things: Objects) -> None:
        binding = Binding(frozenset({self.cell}), things)
        if name in self.scope.declared_global:
            self.page.names[name] = self.page.names.get(name, binding) | binding
        else:
            self.scope.names[name] = binding

    def import_module(self, alias: ast.alias) -> None:
        package = alias.name.partition(".")[0]
        self.imports.add(package)
        self.bind_import(alias.asname or package, alias.name if alias.asname else package)
        if package != alias.name and not alias.asname:
            self.change(self.read(package))  # `import a.b` adds to `a`.

    def import_name(self, module: str, alias: ast.alias) -> None:
        self.imports.add(module.partition(".")[0])
        if alias.name == "*":
            self.star_imports.append((self.cell, module))
        else:
            self.bind_import(alias.asname or alias.name, f"{module}.{alias.name}")

    def bind_import(self, name: str, path: str) -> None:
        earlier = self.page.names.get(name)
        if earlier and earlier.paths == {path} and path.split(".")[0] in sys.stdlib_module_names:
            self.first_imports.setdefault(name, earlier)
        self.bind(name, {AbstractObject(path=path)})

    def call_library(self, path: str, given: Objects) -> Objects:
        self.calls.add(path)
        if path in effects.READ_ANY_NAME:
            raise CannotAnalyse
        if generator := effects.shared_generator(path):
            if path == f"{generator}.seed":
                self.seeded[generator] = AbstractObject(is_stream=True, changed_by={self.cell})
            elif generator in self.seeded:  # Unseeded, no run would match another anyway.
                self.use({self.seeded[generator]})
        if path in effects.HOLD_THEIR_ARGUMENTS:
            return {AbstractObject(holds=inside(given))}
        return {AbstractObject(is_stream=effects.makes_a_stream(path))}

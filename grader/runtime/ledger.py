"""Which cell bound or changed what, and so what the cell being followed needs of those above."""

import ast
import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from . import effects
from .objects import Binding, Scope, Thing, Things, inside, reachable

PROVIDED = {*dir(builtins), "plot", "slider"}


class Opaque(Exception):
    """The cell cannot be followed, so it may depend on anything."""


class Ledger:
    def __init__(self) -> None:
        self.page = self.scope = Scope()
        self.star_imports: list[tuple[int, str]] = []
        self.opaque_cells: set[int] = set()
        self.seeded: dict[str, Thing] = {}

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

    def read(self, name: str) -> Things:
        if binding := self.scope.find(name):
            self.needs |= binding.cells
            self.use(binding.things)
            return set(binding.things)
        if name in PROVIDED:
            return {Thing(path=name)}
        self.needs |= self.opaque_cells | {cell for cell, _ in self.star_imports}
        return {Thing(path=f"{module}.{name}") for _, module in self.star_imports}

    def use(self, things: Things) -> None:
        for thing in reachable(things):
            self.needs |= thing.changed_by
        self.change({thing for thing in things if thing.is_stream})

    def change(self, things: Things, adding: Things | None = None) -> None:
        for thing in things:
            thing.changed_by.add(self.cell)
            thing.holds |= adding or set()

    def bind(self, name: str, things: Things) -> None:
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
        self.bind(name, {Thing(path=path)})

    def call_library(self, path: str, given: Things) -> Things:
        self.calls.add(path)
        if path in effects.READ_ANY_NAME:
            raise Opaque
        if generator := effects.shared_generator(path):
            if path == f"{generator}.seed":
                self.seeded[generator] = Thing(is_stream=True, changed_by={self.cell})
            elif generator in self.seeded:  # Unseeded, no run would match another anyway.
                self.use({self.seeded[generator]})
        if path in effects.HOLD_THEIR_ARGUMENTS:
            return {Thing(holds=inside(given))}
        return {Thing(is_stream=effects.makes_a_stream(path))}

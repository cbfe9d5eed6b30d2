"""Stand-ins for a page's objects and namespaces, for following code without running it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(eq=False)
class Thing:
    """An object that can change or be called. Numbers and strings need no stand-in."""

    holds: set["Thing"] = field(default_factory=set)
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


Things = set[Thing]
"""All that an expression might stand for."""


@dataclass(frozen=True)
class Binding:
    cells: frozenset[int]
    things: Things

    @property
    def paths(self) -> set[str]:
        return {thing.path for thing in self.things}

    def __or__(self, other: "Binding") -> "Binding":
        return Binding(self.cells | other.cells, self.things | other.things)


@dataclass
class Scope:
    parent: "Scope | None" = None
    function: Thing | None = None
    names: dict[str, Binding] = field(default_factory=dict)
    declared_global: set[str] = field(default_factory=set)
    returns: Things = field(default_factory=set)

    def find(self, name: str) -> Binding | None:
        return self.names.get(name) or (self.parent.find(name) if self.parent else None)


def union(groups: Iterable[Things]) -> Things:
    return {thing for group in groups for thing in group}


def inside(things: Things) -> Things:
    """What an item or attribute might be. To change one is to change its container too."""
    return union(t.holds if t.is_stream else {t, *t.holds} for t in things)


def reachable(things: Things) -> Things:
    found = set(things)
    while more := union(thing.holds for thing in found) - found:
        found |= more
    return found

"""Records what the tests do with the solution's objects, and holds a learner's code to that."""

import marshal
from base64 import b64decode, b64encode
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from numbers import Number
from typing import Any

from ..boundary.importing import StarNames
from ..boundary.operators import Guard, data_base, plain_content
from ..boundary.proxies import is_proxy

SHARED_SETUP = ""
"""Stands for the test during what belongs to no one test: imports, and shared fixtures."""
MAX_DEPTH = 6

Types = set[tuple[str, str, str]]
"""For each part of a value: its place, the family of its type, and its type."""

_FAMILIES: dict[str, Any] = {
    "number": Number,
    "text": str,
    "bytes": bytes | bytearray,
    "mapping": dict,
    "collection": list | tuple | set | frozenset | deque | range,
}


class SolutionRecording(Guard):
    """Without `saved`, allows everything and records it. With it, allows only what it holds."""

    def __init__(self, saved: str | None, exact_types: bool) -> None:
        self.is_open = saved is None
        self.test = SHARED_SETUP
        self.wrong_types: dict[str, str] = {}
        """For each test in which a value had another type than the solution's, which types."""
        self.compiled: dict[str, Any] = {}
        """The code of each test module, so that it is compiled only once."""
        self.star_names: StarNames = {}
        self._actions: set[tuple[str, str]] = set()
        self._types: dict[tuple[str, str, int], Types] = {}
        self._exact_types = exact_types
        self._counts: Counter[tuple[str, str]] = Counter()
        if saved is not None:
            # It comes from a run of the author's code, by way of the grader.
            parts = marshal.loads(b64decode(saved))
            self.compiled, self.star_names, self._actions, self._types = parts

    def save(self) -> str:
        parts = self.compiled, self.star_names, self._actions, self._types
        return b64encode(marshal.dumps(parts)).decode()

    def allows(self, action: str) -> bool:
        if self.is_open:
            self._actions.add((self.test, action))
        return (self.test, action) in self._actions

    def count(self, event: str) -> int:
        """Returns how many times this has now happened in the current test."""
        self._counts[self.test, event] += 1
        return self._counts[self.test, event]

    def observe(self, source: str, value: object) -> None:
        if not self._exact_types:
            return
        key, types = (self.test, source, self.count(source)), set(_list_types(value))
        if self.is_open:
            self._types[key] = types
        expected = defaultdict(list)
        for place, family, name in self._types.get(key, ()):
            expected[place, family].append(name)
        # A value of another family is left to the test, which may well not care about it.
        for place, family, name in sorted(types):
            if (names := expected[place, family]) and name not in names:
                self.wrong_types[self.test] = f"Expected {min(names)}, but got {name}."


def _list_types(value: Any, place: str = "") -> Iterator[tuple[str, str, str]]:
    kind = type(value)
    families = (name for name, members in _FAMILIES.items() if issubclass(kind, members))
    family = next(families, None)
    if kind.__module__ == "numpy":
        family = "collection" if kind.__name__ == "ndarray" else family or "number"
    if not family or len(place) > 2 * MAX_DEPTH:
        return
    name = f"numpy.{kind.__name__}" if kind.__module__ == "numpy" else kind.__name__
    if is_proxy(value):
        base = data_base(kind)
        name, value = f"a subclass of {(base or Number).__name__}", base and plain_content(value)
    yield place, family, name
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _list_types(key, f"{place}/k")
            yield from _list_types(item, f"{place}/v")
    elif isinstance(value, list | tuple | set | frozenset | deque):
        for index, item in enumerate(value):
            yield from _list_types(item, f"{place}/{index % 10 if type(value) is tuple else '*'}")

"""Keeps the two copies of each list, dictionary or array equal, while both processes hold one.

Before a process hands control to the other, it sends the containers that it has changed. It also
names those that it no longer uses, so that neither side goes on checking them.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from operator import is_
from typing import Any, NamedTuple


class Mutable(NamedTuple):
    """How to notice changes to one type of container, and how to repeat them."""

    snapshot: Callable[[Any], Any]
    unchanged: Callable[[Any, Any], bool]
    refill: Callable[[Any, Any], object]


def _by_items(snapshot: Callable[[Any], Any], add: str) -> Mutable:
    def unchanged(container: Any, before: Any) -> bool:
        # By identity, because == would miss a change from 1 to True, and would ask proxies.
        now = snapshot(container)
        return len(now) == len(before) and all(map(is_, now, before))

    def refill(container: Any, content: Any) -> None:
        container.clear()
        getattr(container, add)(content)

    return Mutable(snapshot, unchanged, refill)


def _by_bytes(snapshot: Callable[[Any], bytes], everything: object) -> Mutable:
    return Mutable(
        snapshot,
        lambda container, before: snapshot(container) == before,
        lambda container, content: container.__setitem__(everything, content),
    )


_MAPPING = _by_items(lambda mapping: (*mapping, *mapping.values()), "update")
_TABLE = Mutable(
    lambda table: table.copy(),
    lambda table, before: table.equals(before) and table.index.names == before.index.names,
    lambda table, content: table.__init__(content),
)
MUTABLES: dict[str, Mutable] = {
    **{kind.__name__: _MAPPING for kind in (dict, OrderedDict, Counter, defaultdict)},
    **{kind.__name__: _by_items(tuple, "extend") for kind in (list, deque)},
    "set": _by_items(tuple, "update"),
    "bytearray": _by_bytes(bytes, slice(None)),
    "ndarray": _by_bytes(lambda array: array.tobytes(), ...),
    "Series": _TABLE,
    "DataFrame": _TABLE,
}
"""The containers that can change, by their tags in `exact.codec`."""


@dataclass(slots=True)
class _Copy:
    container: Any
    kind: Mutable
    snapshot: Any = None

    def references(self) -> int:
        return sys.getrefcount(self.container)


_UNUSED_REFERENCES = _Copy([], _MAPPING).references()


class SharedContainers:
    """This process's copies, each under a key that both processes know."""

    def __init__(self) -> None:
        self._copies: dict[int, _Copy] = {}
        self._keys: dict[int, int] = {}

    def __getitem__(self, key: int) -> Any:
        return self._copies[key].container

    def key_of(self, container: object) -> int | None:
        return self._keys.get(id(container))

    def add(self, key: int, container: Any, tag: str) -> None:
        kind = MUTABLES[tag]
        self._copies[key] = _Copy(container, kind, kind.snapshot(container))
        self._keys[id(container)] = key

    def refill(self, key: int, content: Any) -> None:
        """Gives a container the content that the other process's copy has."""
        copy = self._copies[key]
        copy.kind.refill(copy.container, content)
        copy.snapshot = copy.kind.snapshot(copy.container)

    def take_changed(self) -> list[int]:
        """Returns the keys of the containers that have changed since they last crossed."""
        changed = []
        for key, copy in self._copies.items():
            if not copy.kind.unchanged(copy.container, copy.snapshot):
                copy.snapshot = copy.kind.snapshot(copy.container)
                changed.append(key)
        return changed

    def take_unused(self) -> list[int]:
        """Forgets the containers that nothing else here refers to, and returns their keys."""
        unused = []
        # A container is added before its items, so forgetting it frees them in the same pass.
        for key in list(self._copies):
            if self._copies[key].references() <= _UNUSED_REFERENCES:
                self.forget(key)
                unused.append(key)
        return unused

    def forget(self, key: int) -> None:
        del self._keys[id(self._copies.pop(key).container)]

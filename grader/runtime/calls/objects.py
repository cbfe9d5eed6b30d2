"""The objects that cross a session's edge: the code's own, by handle, and those of a check."""

import builtins
from collections.abc import Callable, Iterator
from typing import Any

from .codec import NotPlain
from .values import Handle

MAX_OBJECTS = 5_000

# A handle that a check sends has one of these prefixes, unless it is for one of the code's objects.
FUNCTION, ITERATOR, INSTANCE, BUILTIN = "function:", "iterator:", "instance:", "builtin:"

CallFunction = Callable[[str, tuple[Any, ...], dict[str, Any]], Any]
"""Calls a check's function, given its key and the positional and keyword arguments."""


class CaseObjects:
    """The objects that have a handle in one case."""

    def __init__(self, call_function: CallFunction) -> None:
        self.call_count = 0
        self.is_over = False
        self._call_function = call_function
        self._objects: dict[str, Any] = {}
        self._keys: dict[int, str] = {}

    @property
    def is_full(self) -> bool:
        return len(self._objects) >= MAX_OBJECTS

    def has_handle(self, value: object) -> bool:
        return id(value) in self._keys

    def add(self, key: str, value: object) -> None:
        self._objects[key] = value
        self._keys[id(value)] = key

    def get_handle(self, value: object) -> Handle:
        if not self.has_handle(value):
            if self.is_full:
                raise NotPlain("it holds too many objects")
            # The key is the call's number. An extra object from an earlier call then cannot
            # make the learner's keys differ from the solution's.
            key = str(self.call_count)
            self.add(f"{key}.{len(self._objects)}" if key in self._objects else key, value)
        return Handle(self._keys[id(value)], type(value).__name__)

    def resolve(self, handle: Handle) -> Any:
        key = handle.key
        if key.startswith(BUILTIN):
            return getattr(builtins, key.removeprefix(BUILTIN))
        if key not in self._objects and key.startswith((FUNCTION, ITERATOR)):
            function = self._stand_in(handle)
            self.add(key, function if key.startswith(FUNCTION) else _iterate(function))
        elif key not in self._objects and key.startswith(INSTANCE):
            self.add(key, _make_instance(handle, self._stand_in(handle)))
        return self._objects[key]

    def _stand_in(self, handle: Handle) -> Callable[..., Any]:
        def function(*arguments: Any, **keywords: Any) -> Any:
            if self.is_over:
                raise RuntimeError(f"{handle.type_name} was kept from an earlier case")
            return self._call_function(handle.key, arguments, keywords)

        function.__name__ = function.__qualname__ = handle.type_name
        return function


def _make_instance(handle: Handle, access: Callable[..., Any]) -> object:
    """Returns a stand-in for a check's object, whose key ends with its special methods.

    `access(name)` reads one of the object's attributes, and `access(name, value)` sets it.
    """

    def forward(name: str) -> Callable[..., Any]:
        return lambda _, *operands: access(name)(*operands)

    members = {name: forward(name) for name in handle.key.split()[1:]}
    members["__getattr__"] = members["__setattr__"] = lambda _, *parts: access(*parts)
    return type(handle.type_name, (), members)()


def _iterate(get_next: Callable[[], Any]) -> Iterator[Any]:
    while True:
        try:
            item = get_next()
        except StopIteration:
            return
        yield item

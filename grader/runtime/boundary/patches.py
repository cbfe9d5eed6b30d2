"""Repeats in the code's process what the tests change around it.

That is: patches of libraries, environment variables, the working folder and random seeds. A patch
of the learner's own module needs none of this, since it is an assignment to a proxy.
"""

import builtins
import os
import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from . import names
from .connection import Connection, Operation

COMMON_PATCHES: dict[Any, list[str]] = {
    builtins: ["input", "open", "print"],
    random: [name for name in random.__all__ if name.islower()],
    sys: ["argv", "exit"],
    time: ["time", "sleep", "monotonic", "perf_counter"],
}
"""These are noticed even if a test just assigns to them. Others need `mock` or `monkeypatch`."""

_STREAMS = ("stdin", "stdout", "stderr")
_MISSING = object()
# Bound now, because tests may patch them.
_get_folder, _set_random_state = os.getcwd, random.setstate
_environment = vars(os.environ)["_data"]


@dataclass(slots=True)
class _Watched:
    namespace: Mapping[str, Any]
    original: object
    sent: object


class PatchSender:
    """Runs in the tests' process, and adds a notice of each change to the next message."""

    def __init__(self, connection: Connection) -> None:
        self._watched: dict[tuple[str, str, str], _Watched] = {}
        self._seeded: dict[str, Callable[[], object]] = {}
        self._folder, self._environment = _get_folder(), dict(_environment)
        self._watch_seed("random", "getstate")
        self._watch_seed("numpy.random", "get_state")
        for module, attributes in COMMON_PATCHES.items():
            for name in attributes:
                self._watch(module, name, vars(module)[name])
        self._watch_patchers()
        connection.before_send = lambda: connection.notices.extend(self._changes())

    def _changes(self) -> Iterator[Operation]:
        for place, watched in self._watched.items():
            if (value := watched.namespace.get(place[2], _MISSING)) is not watched.sent:
                watched.sent = value
                is_restored = value is watched.original or value is _MISSING
                yield ("unpatch", *place) if is_restored else ("patch", *place, value)
        while self._seeded:
            module, get_state = self._seeded.popitem()
            yield "set_random_state", module, get_state()
        if (folder := _get_folder()) != self._folder:
            self._folder = folder
            yield "change_folder", folder
        if _environment != self._environment:
            self._environment = dict(_environment)
            yield "set_environment", tuple(_environment.items())

    def _watch(self, target: object, name: str, original: object) -> None:
        owner = names.library_name(target)
        if owner and not (target is sys and name in _STREAMS):
            self._watched.setdefault((*owner, name), _Watched(vars(target), original, original))

    def _watch_seed(self, name: str, get_state: str) -> None:
        if module := sys.modules.get(name):
            _after(module, "seed", lambda *_: self._seeded.update({name: vars(module)[get_state]}))

    def _watch_patchers(self) -> None:
        from unittest import mock  # Only the tests' process needs it, and it is large.

        # Neither library has a public way to tell what it has patched.
        def on_mock(patch: Any) -> None:
            original = patch.temp_original if patch.is_local else _MISSING
            self._watch(patch.target, patch.attribute, original)

        _after(mock._patch, "__enter__", on_mock)
        if pytest := sys.modules.get("pytest"):
            _after(pytest.MonkeyPatch, "setattr", lambda x, *_: self._watch(*x._setattr[-1]))


def _after(owner: Any, name: str, callback: Callable[..., object]) -> None:
    """Has each call of a function followed by `callback`, with the same positional arguments."""
    function = getattr(owner, name)

    @wraps(function)
    def wrapper(*positional: Any, **keywords: Any) -> Any:
        result = function(*positional, **keywords)
        callback(*positional)
        return result

    setattr(owner, name, wrapper)


def receive_patches(connection: Connection) -> None:
    """Sets up the process of the code under test."""
    originals: dict[tuple[str, str, str], object] = {}

    def patch(module: str, owner: str, name: str, value: object) -> None:
        # Any other patch could be called by this package itself, and be given its internals.
        is_common = not owner and name in COMMON_PATCHES.get(sys.modules.get(module), ())
        if is_common or not connection.guarded:
            with suppress(ImportError):
                target = names.import_name(module, owner)
                originals.setdefault((module, owner, name), vars(target).get(name, _MISSING))
                setattr(target, name, value)

    def unpatch(module: str, owner: str, name: str) -> None:
        if (module, owner, name) in originals:
            target, value = names.import_name(module, owner), originals.pop((module, owner, name))
            delattr(target, name) if value is _MISSING else setattr(target, name, value)

    def set_random_state(module: str, state: Any) -> None:
        if module == "random":
            _set_random_state(state)
        elif numpy_random := sys.modules.get("numpy.random"):
            numpy_random.set_state(state)

    def set_environment(variables: Any) -> None:
        _environment.clear()
        _environment.update(variables)

    connection.operations |= {
        "patch": patch,
        "unpatch": unpatch,
        "set_random_state": set_random_state,
        "set_environment": set_environment,
        "change_folder": os.chdir,
    }

"""Decides which classes and functions cross by name, so that each process uses its own copy."""

import builtins
import sys
import types
from functools import reduce
from typing import Any

from ..exact.codec import FORMATS, JSON_SCALARS
from ..modules import MemoryImporter

Name = tuple[str, str]
"""A module, and a qualified name in it. The second is empty for the module itself."""

TEST_RUNNERS = frozenset({"unittest", "doctest", "bdb", "pytest", "_pytest", "pluggy"})
"""Their classes end or skip a test, or equal everything, so a learner's are never the real ones."""

DATA_BASES = (int, float, str, bytes, tuple, frozenset, list, dict, set)
"""A proxy for an instance of a subclass of one of these holds a copy of the content."""

_INTERFACES = frozenset({"abc", "collections.abc", "enum", "numbers"})
_EXCEPTIONS = [
    each
    for each in vars(builtins).values()
    # KeyboardInterrupt would stop the test runner.
    if isinstance(each, type) and issubclass(each, BaseException) and each is not KeyboardInterrupt
]
COMMON_CLASSES: dict[Name, type] = {
    (each.__module__, each.__qualname__): each
    for each in (object, *JSON_SCALARS, *FORMATS, *_EXCEPTIONS)
}
"""The classes that either side may name. None of them gives any power over a process."""

_COMMON_IDS = frozenset(map(id, COMMON_CLASSES.values()))
# Such classes as `function` claim to be in `builtins`, but are not found there.
_INTERPRETER_CLASSES = {x.__name__: x for x in vars(types).values() if isinstance(x, type)}


def is_common(value: object) -> bool:
    return id(value) in _COMMON_IDS


def is_inheritable(cls: type) -> bool:
    """True if a proxy's class may really derive from this library class."""
    if issubclass(cls, BaseException):
        return not issubclass(cls, KeyboardInterrupt)
    return cls in (object, types.ModuleType, *DATA_BASES) or cls.__module__ in _INTERFACES


def package_of(cls: type) -> str:
    return str(cls.__module__).partition(".")[0]


def _is_library(module: Any) -> bool:
    return type(module) is types.ModuleType and not isinstance(module.__loader__, MemoryImporter)


def find_loaded(module: str, name: str) -> Any:
    """Returns what a library that is already imported has under a name, or None. Runs no code."""
    found: Any = sys.modules.get(module)
    if not _is_library(found):
        return None
    return reduce(lambda at, part: getattr(at, "__dict__", {}).get(part), name.split("."), found)


def find_library_class(module: str, name: str) -> type | None:
    """Returns this process's copy of a class that an untrusted process has named, if it has one."""
    found = find_loaded(module, name)
    if found is None and module == "builtins":
        found = _INTERPRETER_CLASSES.get(name)
    if not issubclass(type(found), type) or (found.__module__, found.__name__) != (module, name):
        return None
    return None if package_of(found) in TEST_RUNNERS else found


def library_name(value: Any) -> Name | None:
    """Returns the name of a module, class or function of a library, or None for anything else."""
    if type(value) is types.ModuleType:
        is_library = sys.modules.get(value.__name__) is value and _is_library(value)
        return (value.__name__, "") if is_library else None
    # Reading the attributes of other objects could run the code of a test's own fakes.
    if not (issubclass(type(value), type) or package_of(type(value)) in ("builtins", "numpy")):
        return None
    module = getattr(getattr(value, "__objclass__", value), "__module__", None)
    name = getattr(value, "__qualname__", None)
    if isinstance(module, str) and isinstance(name, str) and find_loaded(module, name) is value:
        return module, name
    return None


def import_name(module: str, name: str) -> Any:
    """Returns what a trusted process has named."""
    __import__(module)
    return reduce(getattr, filter(None, name.split(".")), sys.modules[module])

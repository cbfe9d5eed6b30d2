"""Does what the other process asks of this one's objects."""

import copy
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import access, coroutines
from .names import TEST_RUNNERS, package_of
from .operators import COMPARING_METHODS, OPERATORS
from .proxies import SPECIAL_METHODS, Mirror

if TYPE_CHECKING:
    from .connection import Connection

Pairs = tuple[tuple[str, Any], ...]


class Operations:
    """Each public method is a request. On the guarded side, each first checks that it may."""

    def __init__(self, connection: "Connection") -> None:
        self._connection, self._guarded = connection, connection.guarded
        self._subclasses: list[type] = []

    def get(self, target: Any, name: str) -> Any:
        if self._guarded and name in access.BLANK_ATTRIBUTES:
            return copy.copy(access.BLANK_ATTRIBUTES[name])
        self._check(target, name, access.may_read)
        if name == "__dict__" and isinstance(target, types.ModuleType):
            return {key: x for key, x in vars(target).items() if not key.startswith("__")}
        return getattr(target, name)

    def set(self, target: Any, name: str, value: Any) -> None:
        self._check(target, name)
        setattr(target, name, value)

    def delete(self, target: Any, name: str) -> None:
        self._check(target, name)
        delattr(target, name)

    def dir(self, target: Any) -> tuple[str, ...]:
        self._check(target)
        return tuple(x for x in dir(target) if not self._guarded or access.is_public(target, x))

    def call(self, target: Any, positional: tuple[Any, ...], keywords: Pairs) -> Any:
        self._check(target)
        return target(*positional, **dict(keywords))

    def special(self, target: Any, name: str, positional: tuple[Any, ...], keywords: Pairs) -> Any:
        self._check(target, name, lambda *_: name in SPECIAL_METHODS)
        # Through the instance, where a mock keeps its special methods.
        return getattr(target, name)(*positional, **dict(keywords))

    def copy(self, target: Any, deep: bool) -> Any:
        self._check(target)
        return copy.deepcopy(target) if deep else copy.copy(target)

    def refresh(self, target: Any) -> Any:
        """Sends an object again, which updates the content of its proxy."""
        return target

    def start_task(self, target: Any) -> Any:
        self._check(target)
        return coroutines.start_task(target)

    def get_own(self, cls: type, name: str) -> Any:
        try:
            self._check(cls, name)
        except AttributeError:
            raise KeyError(name) from None
        return vars(cls)[name]

    def get_inherited(self, cls: type, name: str, instance: Any, owner: type) -> Any:
        """Returns what `super()` finds in `cls` for an instance of the subclass `owner`."""
        self._check(owner if instance is None else instance, name)
        if cls not in owner.__mro__ or not (instance is None or type(instance) is owner):
            raise TypeError("super() needs an instance of a subclass")
        found = next(vars(each)[name] for each in cls.__mro__ if name in vars(each))
        return found.__get__(instance, owner) if hasattr(type(found), "__get__") else found

    def subclass(self, name: str, bases: tuple[type, ...], attributes: Pairs) -> type:
        """Creates a class whose methods are in the other process."""
        for base in bases:
            self._check(base)
            if isinstance(base, Mirror) or package_of(base) in TEST_RUNNERS:
                raise TypeError(f"the bases of {name} are not all in the same process")
        namespace = dict(attributes)
        for each in namespace:
            # Its instances will be local, so no proxy will stand between them and a comparison.
            is_sensitive = each in OPERATORS or each in COMPARING_METHODS or _is_hook(each)
            if is_sensitive and not self._connection.guard.allows(f"define {each}"):
                raise TypeError(f"{name} may not define {each}")
        cls = types.new_class(name, bases, exec_body=lambda body: body.update(namespace))
        self._subclasses.append(cls)
        return cls

    def _check(
        self, target: Any, name: str = "", rule: Callable[[Any, str], bool] = access.is_public
    ) -> None:
        """Raises AttributeError if the other process may not use an object or its attribute."""
        if not self._guarded:
            return
        if type(name) is not str or not self._connection.wire.was_given(target):
            raise AttributeError("this object belongs to the tests, and cannot be used here")
        if name and not rule(target, name) and not self._is_protected(target, name):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")

    def _is_protected(self, target: Any, name: str) -> bool:
        """True for what a subclass's own methods need of `self`, beyond its public attributes."""
        if not any(type(target) is cls for cls in self._subclasses):
            return False
        return not name.startswith("__") or name == "__init__" or name in SPECIAL_METHODS


def _is_hook(name: str) -> bool:
    """True for a name through which a class could change what Python or a library does with it."""
    ordinary = ("__module__", "__qualname__", "__doc__", "__init__", "__annotations__")
    implicit = ("__firstlineno__", "__static_attributes__")
    return name.startswith("__") and name not in (*ordinary, *implicit, *SPECIAL_METHODS)

"""The functions, iterators and objects that a check passes to the code. They stay with it."""

import builtins
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from grader.api import instances
from grader.api.builtin_functions import REPLACEMENTS
from grader.exercise import ExerciseError
from grader.runtime.calls.codec import NotPlain
from grader.runtime.calls.objects import BUILTIN, FUNCTION, INSTANCE, ITERATOR
from grader.runtime.calls.session import builtin_class_and_message
from grader.runtime.calls.values import Handle
from grader.runtime.messages import CallBackResult

Pack = Callable[[tuple[Any, ...], dict[str, Any]], bytes]


class Callbacks:
    """`solution` is the same for the solution's run of the case, or None in that run itself."""

    def __init__(self, solution: "Callbacks | None" = None) -> None:
        self.passed: dict[str, Any] = {}
        """Each function, iterator or object, by the key of its handle."""
        self.yielded: dict[str, list[bytes]] = {}
        """The packed items that each iterator has given."""
        self.closures: dict[int, dict[str, Any]] = {}
        """The variables of each function or object when it was passed, by its id, for display."""
        self.call_count = 0
        self._solution = solution
        self._keys: dict[int, str] = {}
        self._methods: dict[tuple[int, object], Any] = {}
        self._assigned: set[str] = set()
        self._pending_error: Exception | None = None

    def add(self, value: Any) -> Handle | None:
        """Returns a handle for a function, an iterator or an author's object, or else None."""
        name, number = getattr(value, "__name__", "function"), len(self.passed)
        if value is vars(builtins).get(name) or value is REPLACEMENTS.get(name):
            return Handle(BUILTIN + name, name)
        if callable(value) or isinstance(value, Iterator):
            key = f"{FUNCTION if callable(value) else ITERATOR}{number}"
            variables = closure_of(value)
        elif instances.is_authors_instance(value):
            key = " ".join([f"{INSTANCE}{number}", *instances.special_methods(value)])
            name, variables = type(value).__name__, instances.public_values(value)
        else:
            return None
        key = self._keys.setdefault(id(value), key)
        if key not in self.passed:
            self.passed[key] = value
            self.closures[id(value)] = {
                name: each.copy() if type(each) in (list, dict, set) else each
                for name, each in variables.items()
            }
        return Handle(key, name)

    def call(self, key: str, positional: Any, keywords: Any, pack: Pack) -> CallBackResult:
        """Uses a function, an iterator or an object. Raises NotPlain for an unknown key."""
        if key not in self.passed:
            raise NotPlain("the check passed no such function")
        self.call_count += 1
        try:
            if key.startswith(FUNCTION):
                return CallBackResult(pack((self.passed[key](*positional, **keywords),), {}))
            if key.startswith(INSTANCE):
                return CallBackResult(pack((self._access(self.passed[key], *positional),), {}))
            packed = pack((next(self.passed[key]),), {})
        except Exception as error:
            if isinstance(error, AssertionError | NotPlain | ExerciseError):
                self._pending_error = self._pending_error or error
            return CallBackResult(b"", builtin_class_and_message(error))
        self.yielded.setdefault(key, []).append(packed)
        return CallBackResult(packed)

    def _access(self, instance: object, name: str, *new_value: Any) -> Any:
        """Reads an attribute of a check's object for the code or, given a value, sets it."""
        if type(name) is not str:
            raise TypeError("an attribute's name must be a string")
        if new_value:
            # Otherwise one submission could spoil an object that the check keeps for the next.
            if self._solution and name not in self._solution._assigned:
                raise AttributeError(f"{type(instance).__name__}.{name} cannot be set here")
            self._assigned.add(name)
            return setattr(instance, name, *new_value)
        if not instances.is_exposed(instance, name):
            raise AttributeError(f"{type(instance).__name__!r} object has no attribute {name!r}")
        found = getattr(instance, name)
        # Each lookup makes a new bound method, which would take a new handle.
        if inspect.ismethod(found) and found.__self__ is instance:
            return self._methods.setdefault((id(instance), found.__func__), found)
        return found

    def raise_pending_error(self) -> None:
        """Raises an error that the code must not be able to catch, such as a failed `assert`."""
        if error := self._pending_error:
            self._pending_error = None
            raise error


def closure_of(function: Any) -> dict[str, Any]:
    """Returns the variables that a nested function has captured, or the `self` of a method."""
    if hasattr(function, "__self__"):
        return {"self": function.__self__}
    variables = {}
    for index, cell in enumerate(getattr(function, "__closure__", None) or ()):
        with suppress(ValueError):  # The variable is not assigned yet.
            variables[function.__code__.co_freevars[index]] = cell.cell_contents
    return variables

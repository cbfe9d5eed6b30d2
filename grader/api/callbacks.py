"""The functions and iterators that a check passes to the code. They stay in the check's process."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from grader.exercise import ExerciseError
from grader.runtime.calls.codec import NotPlain
from grader.runtime.calls.objects import BUILTIN, FUNCTION, ITERATOR
from grader.runtime.calls.session import nearest_builtin
from grader.runtime.calls.values import Handle
from grader.runtime.messages import CallBackResult

Pack = Callable[[tuple[Any, ...], dict[str, Any]], bytes]


class Callbacks:
    def __init__(self) -> None:
        self.passed: dict[str, Any] = {}
        """Each function or iterator, by the key of its handle."""
        self.yielded: dict[str, list[bytes]] = {}
        """The packed items that each iterator has given."""
        self.closures: dict[int, dict[str, Any]] = {}
        """Each function's variables as they were when it was passed, by its id, for display."""
        self.call_count = 0
        self._keys: dict[int, str] = {}
        self._pending_error: Exception | None = None

    def add(self, value: Any) -> Handle | None:
        """Returns a handle for a function or an iterator, or None for any other value."""
        name = getattr(value, "__name__", "function")
        if vars(builtins).get(name) is value:
            return Handle(BUILTIN + name, name)
        if not callable(value) and not isinstance(value, Iterator):
            return None
        prefix = FUNCTION if callable(value) else ITERATOR
        key = self._keys.setdefault(id(value), f"{prefix}{len(self.passed)}")
        if key not in self.passed:
            self.passed[key] = value
            self.closures[id(value)] = {
                name: each.copy() if type(each) in (list, dict, set) else each
                for name, each in closure_of(value).items()
            }
        return Handle(key, name)

    def call(self, key: str, positional: Any, keywords: Any, pack: Pack) -> CallBackResult:
        """Calls a function, or advances an iterator. Raises NotPlain for an unknown key."""
        if key not in self.passed:
            raise NotPlain("the check passed no such function")
        self.call_count += 1
        try:
            if key.startswith(FUNCTION):
                return CallBackResult(pack((self.passed[key](*positional, **keywords),), {}))
            packed = pack((next(self.passed[key]),), {})
        except Exception as error:
            if isinstance(error, AssertionError | NotPlain | ExerciseError):
                self._pending_error = self._pending_error or error
            message = error.args[0] if error.args and type(error.args[0]) is str else str(error)
            return CallBackResult(b"", (nearest_builtin(error), message))
        self.yielded.setdefault(key, []).append(packed)
        return CallBackResult(packed)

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

"""Loads one module and makes calls to it: the same for a learner's code and for the solution."""

import builtins
import io
import json
import linecache
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, Literal, NamedTuple

from ..errors.describe import describe_error
from ..schemas import Error
from .codec import Handle, NotPlain, decode, encode

MODULE = ""
"""The target of a call to one of the module's own names."""

NOTHING_RAISED = "nothing"
MAX_OUTPUT = 4_000

Want = Literal["value", "raised", "changed", "attribute"]


class Call(NamedTuple):
    target: str
    """`MODULE`, or the key of a handle."""
    name: str
    want: Want
    arguments: bytes
    """Positional and keyword arguments, as `unpack` reads them."""


def unpack_arguments(
    arguments: bytes, resolve: Callable[[Handle], object] = lambda handle: handle
) -> Any:
    """Pickle is quicker, and safe here because arguments only ever come from a check."""
    if arguments.startswith(pickle.PROTO):
        return pickle.loads(arguments)
    return decode(arguments, resolve)


def seed_random(seed: int) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)


class Printed(io.TextIOBase):
    """Passes on the start of what is printed."""

    encoding = "utf-8"

    def __init__(self, on_print: Callable[[str], None] | None) -> None:
        self.on_print, self.room = on_print, MAX_OUTPUT

    def write(self, text: str) -> int:
        if self.on_print and self.room > 0 and text:
            cut = len(text) >= self.room
            self.on_print(text[: self.room] + "\n[The rest of the output was cut.]" * cut)
            self.room -= len(text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts written on Windows often begin by asking for UTF-8, which this already is."""

    def close(self) -> None:
        """Stays open, for the next call."""


class Session:
    """A reply is a letter and its text: `v` a value, `x` an exception, `u` an unusable value."""

    def __init__(self, file: str, on_print: Callable[[str], None] | None = None) -> None:
        self.file = file
        self.module = ModuleType(file.removesuffix(".py"))
        self._source = ""
        self._printed = Printed(on_print)
        self._objects: dict[str, Any] = {}
        self._calls = 0

    def load(self, source: str) -> Error | None:
        """Runs the module, which is not `__main__`, and returns what it raised."""
        self._source = source
        linecache.cache[self.file] = (len(source), None, source.splitlines(True), self.file)
        # Dataclasses and pickle look a class's module up by name.
        sys.modules[self.module.__name__] = self.module
        # Trying things out in the editor should not stop a submission from loading.
        quiet = {"plot": lambda *_, **__: None, "display": print}
        vars(self.module)["__builtins__"] = vars(builtins) | quiet
        self.begin(0)
        try:
            with self._streams():
                exec(compile(source, self.file, "exec", dont_inherit=True), vars(self.module))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as exception:
            return self._describe(exception)
        return None

    def missing(self, names: list[str]) -> list[str]:
        return [name for name in names if name not in vars(self.module)]

    def begin(self, seed: int) -> None:
        """Starts a case, in which code that uses chance gets the same luck every time."""
        self._objects, self._calls = {MODULE: self.module}, 0
        self._printed.room = MAX_OUTPUT
        seed_random(seed)

    def callee(self, call: Call) -> Any:
        return getattr(self._objects[call.target], call.name)

    def reply(self, call: Call) -> str:
        self._calls += 1
        arguments = unpack_arguments(call.arguments, lambda handle: self._objects[handle.key])
        try:
            with self._streams():
                value = self._make(call, *arguments)
                if call.want == "changed":
                    value = self._changed(arguments, call)
                return "v" + encode(value, self._handle)
        except (MemoryError, KeyboardInterrupt):
            raise
        except NotPlain as problem:
            return f"u{problem}"
        except BaseException as exception:
            return "x" + json.dumps([_nearest_builtin(exception), self._describe(exception)])

    def _make(self, call: Call, positional: Any, keywords: Any) -> Any:
        callee = self.callee(call)
        if call.want == "attribute":
            return callee
        value = callee(*positional, **keywords)
        # An instance is kept even if its class is built on a list or a dictionary.
        known = type(value).__module__ == self.module.__name__ and self._known(value)
        return self._handle(value) if isinstance(callee, type) or known else value

    def _changed(self, arguments: Any, call: Call) -> bool:
        before = unpack_arguments(call.arguments, lambda handle: self._objects[handle.key])
        return encode(arguments, self._handle) != encode(before, self._handle)

    def _known(self, value: object) -> str | None:
        return next((key for key, kept in self._objects.items() if kept is value), None)

    def _handle(self, value: object) -> Handle:
        key = self._known(value)
        if key is None:
            # Named after the call, so that a spare object from another call shifts no key.
            key = str(self._calls)
            while key in self._objects:
                key = f"{self._calls}.{len(self._objects)}"
            self._objects[key] = value
        if len(self._objects) > 5_000:
            raise NotPlain("it holds too many objects")
        return Handle(key, type(value).__name__)

    def _describe(self, exception: BaseException) -> Error:
        return describe_error(exception, {self.file: self._source}, self.file)

    @contextmanager
    def _streams(self) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self._printed, self._printed
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = before


def _nearest_builtin(exception: BaseException) -> str:
    classes = [(each.__name__, each) for each in type(exception).__mro__]
    return next(name for name, each in classes if vars(builtins).get(name) is each)

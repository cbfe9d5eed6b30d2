"""Loads one module and makes calls to it. Both the learner's code and the solution run this way."""

import builtins
import linecache
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors.describe import describe_error
from ..messages import MODULE, Call, Raised, Reply, Returned, UnusableValue, unpack_arguments
from ..schemas import Error
from ..streams import NoInput, TextOutput
from .codec import Handle, NotPlain, encode

MAX_OUTPUT = 4_000
"""How many characters of printed output are kept for one case."""


def seed_random(seed: int) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)


class LimitedOutput(TextOutput):
    """A stream that passes the first `MAX_OUTPUT` printed characters to `on_print`."""

    def __init__(self, on_print: Callable[[str], None] | None) -> None:
        self.on_print, self.remaining = on_print, MAX_OUTPUT

    def write(self, text: str) -> int:
        if self.on_print and self.remaining > 0 and text:
            cut = len(text) >= self.remaining
            self.on_print(text[: self.remaining] + "\n[The rest of the output was cut.]" * cut)
            self.remaining -= len(text)
        return len(text)


class Session:
    """A loaded module, and the objects that calls to it have returned in the current case."""

    def __init__(self, file: str, on_print: Callable[[str], None] | None = None) -> None:
        self.file = file
        self.module = ModuleType(file.removesuffix(".py"))
        self.module.__file__ = str(Path(file).absolute())
        self._source = ""
        self._input = NoInput()
        self._output = LimitedOutput(on_print)
        self._objects: dict[str, Any] = {}
        self._call_count = 0

    def load(self, source: str) -> Error | None:
        """Runs the source as a module, not as `__main__`. Returns its error, if it raises."""
        self._source = source
        linecache.cache[self.file] = (len(source), None, source.splitlines(True), self.file)
        # Dataclasses and pickle look a class's module up by name.
        sys.modules[self.module.__name__] = self.module
        # The editor offers these two, so a submission that still calls them must load.
        editor_builtins = {"plot": lambda *_, **__: None, "display": print}
        vars(self.module)["__builtins__"] = vars(builtins) | editor_builtins
        self.start_case(0)
        try:
            with self._redirect_streams():
                exec(compile(source, self.file, "exec", dont_inherit=True), vars(self.module))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as exception:
            return self._describe(exception)
        return None

    def missing_names(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if name not in vars(self.module)]

    def start_case(self, seed: int) -> None:
        """Forgets earlier objects and seeds `random`, so the same code gets the same verdict."""
        self._objects, self._call_count = {MODULE: self.module}, 0
        self._output.remaining = MAX_OUTPUT
        seed_random(seed)

    def get_attribute(self, call: Call) -> Any:
        return getattr(self._objects[call.target], call.name)

    def reply(self, call: Call) -> Reply:
        """Makes the call, and returns its encoded value or the exception that it raised."""
        self._call_count += 1
        arguments = unpack_arguments(call.arguments, lambda handle: self._objects[handle.key])
        try:
            with self._redirect_streams():
                value = self._make_call(call, *arguments)
                if call.query == "changed":
                    value = self._arguments_changed(arguments, call)
                return Returned(encode(value, self._get_handle))
        except (MemoryError, KeyboardInterrupt):
            raise
        except NotPlain as problem:
            return UnusableValue(str(problem))
        except BaseException as exception:
            return Raised(_nearest_builtin(exception), self._describe(exception))

    def _make_call(self, call: Call, positional: Any, keywords: Any) -> Any:
        callee = self.get_attribute(call)
        if call.query == "attribute":
            return callee
        value = callee(*positional, **keywords)
        # An instance is sent as a handle even if its class derives from list or dict.
        known = type(value).__module__ == self.module.__name__ and self._find_key(value)
        return self._get_handle(value) if isinstance(callee, type) or known else value

    def _arguments_changed(self, arguments: Any, call: Call) -> bool:
        before = unpack_arguments(call.arguments, lambda handle: self._objects[handle.key])
        return encode(arguments, self._get_handle) != encode(before, self._get_handle)

    def _find_key(self, value: object) -> str | None:
        """Returns the key of an object that already has a handle."""
        return next((key for key, kept in self._objects.items() if kept is value), None)

    def _get_handle(self, value: object) -> Handle:
        key = self._find_key(value)
        if key is None:
            # The key is the call's number. An extra object from an earlier call then cannot
            # make the learner's keys differ from the solution's.
            key = str(self._call_count)
            while key in self._objects:
                key = f"{self._call_count}.{len(self._objects)}"
            self._objects[key] = value
        if len(self._objects) > 5_000:
            raise NotPlain("it holds too many objects")
        return Handle(key, type(value).__name__)

    def _describe(self, exception: BaseException) -> Error:
        return describe_error(exception, {self.file: self._source}, self.file)

    @contextmanager
    def _redirect_streams(self) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = self._input, self._output, self._output
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = before


def _nearest_builtin(exception: BaseException) -> str:
    classes = [(each.__name__, each) for each in type(exception).__mro__]
    return next(name for name, each in classes if vars(builtins).get(name) is each)

"""Loads some code and makes calls to it. Both the learner's code and the solution run this way."""

import builtins
import linecache
import random
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors.describe import describe_error
from ..messages import (
    BUILTINS,
    MODULE,
    Call,
    CallBack,
    CallBackResult,
    Raised,
    Reply,
    Returned,
    UnusableValue,
)
from ..modules import MemoryImporter
from ..programs.run import run_program
from ..programs.streams import ProgramStreams
from ..programs.transcript import Piece
from ..schemas import Error
from ..streams import NoInput, TextOutput, get_prompt
from .arguments import unpack_arguments
from .codec import Encoder, NotPlain
from .objects import CaseObjects
from .operators import OPERATORS, make_exception
from .values import Handle, PrintedText

SUBMISSION = "submission.py"

OnCallBack = Callable[[CallBack], CallBackResult]

MAX_OUTPUT = 4_000
"""How many characters of printed output are kept for one case."""
MAX_PRINTED = 1_000_000
"""How many characters a call may print, if a check asks for them."""
UNBATCHED_PIECES = 200
"""So many pieces of a program's output are shown even if it never ends."""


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
    """A loaded module, and the objects that calls to it have returned in the current case.

    `files` has the source of that module, `main_file`, and of any others that it may import.
    """

    def __init__(
        self,
        files: Mapping[str, str],
        main_file: str,
        on_print: Callable[[str], None] | None = None,
    ) -> None:
        self.files, self.main_file = files, main_file
        self.module = ModuleType(main_file.removesuffix(".py").replace("/", "."))
        self.object_classes: Collection[str] = ()
        """The names of the classes whose instances are never converted to plain data."""
        self.module.__file__ = str(Path(main_file).absolute())
        self._module_names = {path.removesuffix(".py").partition("/")[0] for path in files}
        self._modules = {self.module.__name__: self.module}
        self._importer = MemoryImporter(files)
        self._output = LimitedOutput(on_print)
        self._objects = CaseObjects(self._call_function)
        self._input = ""
        self._on_call_back: OnCallBack | None = None
        self._outer_streams = sys.stdin, sys.stdout, sys.stderr

    def load(self, run: bool = True) -> Error | None:
        """Runs the main file as a module, not as `__main__`. Returns its error, if it raises.

        Without `run` it is only compiled, as suits a program that starts by reading its input.
        """
        for path, source in self.files.items():
            linecache.cache[path] = (len(source), None, source.splitlines(True), path)
        # The editor offers these two, so a submission that still calls them must load.
        editor_builtins = {"plot": lambda *_, **__: None, "display": print}
        # Looked up on each call, since it is replaced while a check gives input.
        current_input = {"input": lambda *x, **keywords: builtins.input(get_prompt(x, keywords))}
        vars(self.module)["__builtins__"] = vars(builtins) | editor_builtins | current_input
        self.start_case(0)
        try:
            with self._running():
                source = self.files[self.main_file]
                code = compile(source, self.main_file, "exec", dont_inherit=True)
                if run:
                    exec(code, vars(self.module))
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as exception:
            return self._describe(exception)
        return None

    def missing_names(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if name not in vars(self.module)]

    def start_case(self, seed: int) -> None:
        """Forgets earlier objects and seeds `random`, so the same code gets the same verdict."""
        self._objects.is_over = True
        self._objects = CaseObjects(self._call_function)
        self._objects.add(MODULE, self.module)
        self._output.remaining, self._input = MAX_OUTPUT, ""
        seed_random(seed)

    def find_object(self, key: str) -> Any:
        return self._objects.resolve(Handle(key, ""))

    def own_classes(self) -> Iterator[type]:
        """Yields the classes that are defined at the top level of any of the files."""
        found = (each for module in self._modules.values() for each in vars(module).values())
        return (each for each in found if isinstance(each, type) and self.is_own(each))

    def is_own(self, kind: type) -> bool:
        return str(kind.__module__).partition(".")[0] in self._module_names

    def reply(self, call: Call, on_call_back: OnCallBack | None = None) -> Reply:
        """Makes the call, and returns its encoded value or the exception that it raised."""
        self._objects.call_count += 1
        self._on_call_back = on_call_back
        arguments = unpack_arguments(call.arguments, self._objects.resolve)
        try:
            if call.query == "program":
                return self._run_program(*arguments[0])
            with self._running():
                return Returned(self._answer(call, *arguments))
        except (MemoryError, KeyboardInterrupt):
            raise
        except NotPlain as problem:
            return UnusableValue(str(problem))
        except BaseException as exception:
            return Raised(nearest_builtin(exception), self._describe(exception))

    def _answer(self, call: Call, positional: Any, keywords: Any) -> str:
        if call.query == "input":
            [self._input] = positional
            return self._encode(None)
        if call.target == BUILTINS:
            callee = OPERATORS[call.name].function
        else:
            callee = getattr(self.find_object(call.target), call.name)
        if call.query == "attribute":
            return self._encode(callee, call.typed)
        if call.query == "printed" or self._input:
            value, printed = self._call_with_streams(lambda: callee(*positional, **keywords))
        else:
            value = callee(*positional, **keywords)
        match call.query:
            case "printed":
                value = printed
            case "arguments":
                value = (*positional, *keywords.values())
            case "changed":
                before = unpack_arguments(call.arguments, self._objects.resolve)
                value = self._encode((positional, keywords)) != self._encode(before)
            case _ if call.target == BUILTINS and call.name == "data":
                return Encoder(self._objects.get_handle, call.typed).encode(value)
            case _ if self._is_sent_by_handle(call, callee, value):
                value = self._objects.get_handle(value)
        return self._encode(value, call.typed)

    def _is_sent_by_handle(self, call: Call, callee: object, value: object) -> bool:
        """True for an instance that the check has created, even if it is also a list or a dict."""
        if isinstance(callee, type) and call.target != BUILTINS:
            return True
        return self.is_own(type(value)) and self._objects.has_handle(value)

    def _encode(self, value: object, typed: bool = False) -> str:
        return Encoder(self._objects.get_handle, typed, self._keep_object).encode(value)

    def _keep_object(self, value: object) -> object:
        names = self.object_classes
        if names and any(x.__name__ in names and self.is_own(x) for x in type(value).__mro__):
            return value if self._objects.is_full else self._objects.get_handle(value)
        return value

    def _call_with_streams(self, function: Callable[[], object]) -> tuple[object, str]:
        """Calls a function with the remaining input, and returns its value and what it printed."""
        printed = _OutputCollector(self._output)
        try:
            with ProgramStreams(self._input, printed.add, UNBATCHED_PIECES):
                value = function()
        finally:
            self._input = self._input[printed.typed_length :]
        return value, printed.text()

    def _run_program(self, path: str) -> Reply:
        printed, stdin, self._input = _OutputCollector(self._output), self._input, ""
        if error := run_program(self.files, path, stdin, printed.add, UNBATCHED_PIECES):
            known = isinstance(vars(builtins).get(error["kind"]), type)
            return Raised(error["kind"] if known else "Exception", error)
        return Returned(self._encode(printed.text()))

    def _call_function(self, key: str, positional: tuple[Any, ...], keywords: Any) -> Any:
        """Calls a function that a check passed as an argument."""
        assert self._on_call_back
        request = CallBack(self._encode((key, positional, keywords)))
        # The solution shares a process with the check, and must not take the check's printing.
        with _streams(*self._outer_streams):
            result = self._on_call_back(request)
        if result.raised:
            name, message = result.raised
            raise make_exception(getattr(builtins, name), message)
        [value], _ = unpack_arguments(result.packed, self._objects.resolve)
        return value

    def _describe(self, exception: BaseException) -> Error:
        return describe_error(exception, self.files, self.main_file)

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Redirects the standard streams, and lets the files import each other.

        Both are undone afterwards, since one process holds the solutions of many exercises.
        """
        hidden = {name: sys.modules[name] for name in self._modules if name in sys.modules}
        # Dataclasses and pickle look a class's module up by name.
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self._importer)
        count = len(sys.modules)
        try:
            with _streams(NoInput(), self._output, self._output):
                yield
        finally:
            sys.meta_path.remove(self._importer)
            if len(sys.modules) != count:
                for name, module in list(sys.modules.items()):
                    if name.partition(".")[0] in self._module_names and (
                        getattr(module, "__loader__", None) is self._importer
                    ):
                        self._modules[name] = module
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)


class _OutputCollector:
    """Collects what a call prints, and also shows it with the case's other output."""

    def __init__(self, shown: LimitedOutput) -> None:
        self.typed_length = 0
        self._shown, self._length = shown, 0
        self._pieces: list[Piece] = []

    def add(self, pieces: Sequence[Piece]) -> None:
        for kind, text in pieces:
            self._shown.write(text)
            self._length += len(text)
            self.typed_length += len(text) * (kind == "typed")
            if kind != "error" and self._length <= MAX_PRINTED:
                self._pieces.append((kind, text))

    def text(self) -> PrintedText:
        if self._length > MAX_PRINTED:
            raise NotPlain("it prints too much")
        # Joined, so that the reply is the same however the code splits up its printing.
        pieces: list[Piece] = []
        for kind, run in groupby(self._pieces, key=lambda piece: piece[0]):
            pieces.append((kind, "".join(text for _, text in run)))
        return PrintedText.of(pieces)


@contextmanager
def _streams(*streams: Any) -> Iterator[None]:
    before = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = streams
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = before


def nearest_builtin(exception: BaseException) -> str:
    classes = [(each.__name__, each) for each in type(exception).__mro__]
    return next(name for name, each in classes if vars(builtins).get(name) is each)


def builtin_class_and_message(exception: BaseException) -> tuple[str, str]:
    """Returns the arguments from which `make_exception` can make a like exception."""
    first = exception.args[0] if exception.args else None
    return nearest_builtin(exception), first if type(first) is str else str(exception)

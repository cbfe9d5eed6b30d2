"""Sends the calls of one case to the code under test, and records them with their replies."""

import builtins
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import NotImplementedType
from typing import Any

from grader.api.callbacks import Callbacks
from grader.api.proxy import (
    CallFailed,
    Method,
    Proxy,
    UnexpectedObject,
    apply,
    as_object,
    parts_of,
    proxy_class,
)
from grader.api.tables import real_series, with_real_tables
from grader.runtime.calls.arguments import pack_arguments
from grader.runtime.calls.codec import Encoder, Exact, NotPlain, decode
from grader.runtime.calls.objects import INSTANCE
from grader.runtime.calls.replies import Outcome, read_reply
from grader.runtime.calls.session import OnCallBack
from grader.runtime.calls.values import ARRAY, Handle, LabelledList
from grader.runtime.exact.codec import split
from grader.runtime.messages import (
    BUILTINS,
    MODULE,
    Call,
    CallBack,
    CallBackResult,
    Query,
    Raised,
    Reply,
    Returned,
)

PROTOCOL_ERRORS = {"next": "StopIteration", "len": "TypeError"}
"""Python itself catches these, as `list(x)` does, so they always reach the check as they are."""


@dataclass(frozen=True)
class RecordedCall:
    """A call to the code, and the reply that it got."""

    call: Call
    reply: Reply

    @cached_property
    def outcome(self) -> Outcome:
        return read_reply(self.reply, self.call.query)

    @property
    def has_objects(self) -> bool:
        return isinstance(self.reply, Returned) and '{"object":' in self.reply.encoded

    def is_valid(self) -> bool:
        """Returns False if the reply holds a value that cannot be decoded, and so was forged."""
        try:
            return bool(self.outcome)
        except NotPlain:
            return False


CallHandler = Callable[[Call, OnCallBack], RecordedCall]


@dataclass(frozen=True)
class ValueSettings:
    """How values pass between one check and the code."""

    program_file: str
    exact_types: bool = False
    arrays: bool = False
    """If true, arrays and Series stay what they are. Otherwise they become lists."""
    standard_types: bool = False
    """If true, arguments such as a Fraction or a deque keep their types."""
    packages: Collection[str] = ()
    """Which of numpy and pandas the code may import."""


@dataclass
class Recording:
    """What happened in one run of a case."""

    steps: list[RecordedCall] = field(default_factory=list)
    callbacks: Callbacks = field(default_factory=Callbacks)
    data_attributes: set[tuple[bool, str]] = field(default_factory=set)
    """The attributes that are values, not methods: whether each is the module's, and its name."""
    callbacks_got_objects: bool = False
    callbacks_size: int = 0
    packages: set[str] = field(default_factory=set)
    """The packages that the code's process needs to receive the arguments."""
    passed_arrays_as_lists: bool = False
    is_random: bool = False
    """True if the check took any value from `rng`."""


class Transcript:
    """Connects one run of a check to `handler`.

    `solution` is the solution's run of the same case, which decides what the code may answer with.
    For that run itself it is None, and `is_solution_data` looks attributes up.
    """

    def __init__(
        self,
        handler: CallHandler,
        settings: ValueSettings,
        solution: Recording | None = None,
        is_solution_data: Callable[[str, str], bool] = lambda key, name: False,
    ) -> None:
        self.recording = Recording(callbacks=Callbacks(solution.callbacks if solution else None))
        self.settings = settings
        self.steps = self.recording.steps
        self._handler, self._solution, self._is_solution_data = handler, solution, is_solution_data
        self._proxies: dict[Handle, Proxy] = {}
        self._unexpected: dict[Handle, UnexpectedObject] = {}
        self._typed = settings.exact_types or settings.arrays
        self.code = self._proxy(Handle(MODULE, "module"))

    def is_data(self, owner: Handle, name: str) -> bool:
        """True if an attribute is a value to read now, and False if it is something to call."""
        key = owner.key == MODULE, name
        if self._solution:
            return key in self._solution.data_attributes
        if self._is_solution_data(owner.key, name):
            self.recording.data_attributes.add(key)
        return key in self.recording.data_attributes

    def request(
        self, target: str, name: str, query: Query, arguments: tuple[Any, ...], keywords: Any
    ) -> Any:
        call = Call(target, name, query, self._pack(arguments, keywords), self._typed)
        step = self._handler(call, self._call_back)
        self.steps.append(step)
        index = len(self.steps) - 1
        self.recording.callbacks.raise_pending_error()
        if isinstance(step.reply, Returned) and query not in ("raised", "exception"):
            # Decode a new copy, since the check may change the value.
            value = self._decode(step.reply.encoded, self._unexpected_objects(step, index))
        elif step.outcome.failed:
            failure = self._failure(step, index)
            failure.step = step
            raise failure
        else:
            value = step.outcome.value
        return self.wrap_result(value, index)

    def wrap_result(self, value: Any, index: int) -> Any:
        """Returns what the check receives for a step's value. A subclass can replace it."""
        return value

    def to_plain(self, result: object) -> Any:
        """Converts what the check returned to plain data, which is what is compared."""
        return Encoder(_refuse_value, self._typed, self._result_data).to_plain(result)

    def _result_data(self, value: Any) -> Any:
        if isinstance(value, Method):
            raise NotPlain(f"{parts_of(value)[2]} is not called; return what it returns")
        if isinstance(value, Proxy):
            # An instance of a subclass, such as of tuple, is compared as its data.
            value = apply("data", value)
        if isinstance(value, UnexpectedObject):
            return UnexpectedObject.get_handle(value)
        if not isinstance(value, Proxy):
            return value
        handle = parts_of(value)[1]
        if self._solution:
            return handle
        # The solution's and the submission's handles would be equal, so any code would pass.
        cause = f"an object ({handle.type_name}) stays in the sandbox, and cannot be compared"
        raise NotPlain(f"{cause}; return its attributes, or the results of its methods")

    def _pack(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> bytes:
        return pack_arguments(arguments, keywords, self._get_handle, self._argument)

    def _argument(self, value: Any) -> Any:
        """Returns what to encode for an argument that does not have a built-in type."""
        if isinstance(value, Proxy | Method):
            return parts_of(as_object(value))[1]
        settings, package = self.settings, type(value).__module__.partition(".")[0]
        if isinstance(value, LabelledList):
            if "pandas" not in settings.packages:
                return list(value)
            value, package = real_series(value), "pandas"
        if package == "pandas" or (package == "numpy" and settings.arrays):
            if package in settings.packages and split(value):
                self.recording.packages.add(package)
                return Exact(value)
            if type(value).__name__ == "DataFrame":
                raise NotPlain("to pass a DataFrame, add `packages: [pandas]` to exercise.md")
            return value.tolist() if hasattr(value, "tolist") else value
        self.recording.passed_arrays_as_lists |= type(value).__name__ == ARRAY
        has_no_plain_form = package == "datetime" or isinstance(value, slice | NotImplementedType)
        keeps_type = has_no_plain_form or settings.exact_types or settings.standard_types
        return Exact(value) if keeps_type and split(value) else value

    def _get_handle(self, value: Any) -> Handle:
        if isinstance(value, UnexpectedObject):
            return UnexpectedObject.get_handle(value)
        return self.recording.callbacks.add(value) or _refuse_value(value)

    def _proxy(self, handle: Handle) -> Proxy:
        """Returns the same proxy each time for the same object, so that `is` works in a check."""
        if handle not in self._proxies:
            self._proxies[handle] = proxy_class(handle.type_name)(self, handle)
        return self._proxies[handle]

    def _decode(self, encoded: str, is_unexpected: Callable[[Handle], bool]) -> Any:
        def resolve(handle: Handle) -> object:
            if handle.key.startswith(INSTANCE) and handle.key in self.recording.callbacks.passed:
                return self.recording.callbacks.passed[handle.key]
            if is_unexpected(handle):
                return self._unexpected.setdefault(handle, UnexpectedObject(handle))
            return self._proxy(handle)

        value = decode(encoded, resolve)
        if self.settings.arrays or '{"table":' in encoded:
            return with_real_tables(value, self.settings.arrays)
        return value

    def _solution_steps(self, call: Call, index: int) -> Sequence[RecordedCall]:
        """Returns the solution's step for the same call or, failing that, those like it."""
        steps = self._solution.steps if self._solution else []
        if index < len(steps) and steps[index].call == call:
            return [steps[index]]
        return [x for x in steps if (x.call.name, x.call.query) == (call.name, call.query)]

    def _unexpected_objects(self, step: RecordedCall, index: int) -> Callable[[Handle], bool]:
        """Returns a test for the objects in a reply that stand where the solution has data."""
        alike = self._solution_steps(step.call, index) if step.has_objects else ()
        with_objects = [each.outcome.value for each in alike if each.has_objects]
        if not with_objects:
            return lambda handle: bool(alike)
        misplaced = [set(_misplaced_objects(x, step.outcome.value)) for x in with_objects[:20]]
        return set.intersection(*misplaced).__contains__

    def _failure(self, step: RecordedCall, index: int) -> CallFailed:
        """Returns the exception to raise in the check.

        It has the class of the code's own exception only if the solution raises here too. A handler
        that is meant for the check's own errors then cannot hide a crash.
        """
        call, reply = step.call, step.reply
        if not isinstance(reply, Raised):
            return CallFailed()
        is_expected = (
            self._solution is None
            or (call.target == BUILTINS and PROTOCOL_ERRORS.get(call.name) == reply.builtin_class)
            or any(isinstance(x.reply, Raised) for x in self._solution_steps(call, index))
        )
        return _imitate(reply) if is_expected else CallFailed()

    def _call_back(self, request: CallBack) -> CallBackResult:
        """Runs one of the check's functions for the code. Raises NotPlain if that is forged."""
        self.recording.callbacks_got_objects |= '{"object":' in request.encoded
        self.recording.callbacks_size += len(request.encoded)
        expected = self._solution is None or self._solution.callbacks_got_objects
        match self._decode(request.encoded, lambda handle: not expected):
            case str(key), tuple(positional), dict(keywords):
                return self.recording.callbacks.call(key, positional, keywords, self._pack)
        raise NotPlain("it is not a call")


def _refuse_value(value: object) -> Handle:
    raise NotPlain(f"a {type(value).__name__} is not plain data; use lists, numbers and strings")


def _misplaced_objects(expected: Any, value: Any) -> Iterator[Handle]:
    if isinstance(value, Handle):
        if not isinstance(expected, Handle):
            yield value
    elif isinstance(value, list | tuple) and isinstance(expected, list | tuple):
        for wanted, item in zip(expected, value, strict=False):
            yield from _misplaced_objects(wanted, item)
    elif isinstance(value, dict) and isinstance(expected, dict):
        for key in value.keys() & expected.keys():
            yield from _misplaced_objects(expected[key], value[key])
    elif isinstance(value, list | tuple | set | dict) and not isinstance(expected, set | Handle):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _misplaced_objects(None, item)


def _imitate(reply: Raised) -> CallFailed:
    """Returns an exception with the name, message and nearest built-in class of the code's."""
    base, name = getattr(builtins, reply.builtin_class), reply.error["kind"]
    message = reply.error["message"]
    if base is Exception or not issubclass(base, Exception) or base is ExceptionGroup:
        bases: tuple[type, ...] = (CallFailed,)
    else:
        bases = (CallFailed, base)
    methods = {"__init__": Exception.__init__, "__str__": lambda self: message}
    error: CallFailed = type(name if name.isidentifier() else "Exception", bases, methods)(message)
    return error

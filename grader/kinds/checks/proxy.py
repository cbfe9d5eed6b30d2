"""The `code` that a check drives. It makes calls elsewhere, and keeps a transcript of them."""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

from grader.runtime.calls.codec import Handle, NotPlain, decode, encode
from grader.runtime.calls.replies import Outcome, read_reply
from grader.runtime.calls.session import MODULE, Call, Want


@dataclass(frozen=True)
class RecordedCall:
    call: Call
    reply: str

    @cached_property
    def outcome(self) -> Outcome:
        return read_reply(self.reply, self.call.want)

    def is_readable(self) -> bool:
        try:
            return bool(self.outcome)
        except NotPlain:
            return False


Answer = Callable[[Call], RecordedCall]


class CallFailed(Exception):
    """Stands for whatever the code raised: a bare SystemExit would derail the check."""


class Transcript:
    def __init__(self, answer: Answer) -> None:
        self.steps: list[RecordedCall] = []
        self._answer = answer
        self._proxies: dict[Handle, Proxy] = {}
        self.code = self.proxy(Handle(MODULE, "module"))

    def proxy(self, handle: Handle) -> "Proxy":
        """The same one for the same object, so that `is` works in a check."""
        return self._proxies.setdefault(handle, Proxy(self, handle))

    def make(self, call: Call) -> Any:
        step = self._answer(call)
        self.steps.append(step)
        if step.reply.startswith("v") and call.want != "raised":
            # A copy of its own, since the check may change it.
            return self.seen(decode(step.reply[1:], self.proxy))
        if step.outcome.failed:
            raise CallFailed
        return self.seen(step.outcome.value)

    def seen(self, value: Any) -> Any:
        return value


class Proxy:
    """A module or object of the code under test."""

    def __init__(self, transcript: Transcript, handle: Handle) -> None:
        # Mangled, to keep clear of every name that the real object might have.
        self.__parts = transcript, handle

    def __getattribute__(self, name: str) -> Any:
        """So `__eq__` can be called by name. Operators stay here, or code could answer for them."""
        if name in ("_Proxy__parts", "__class__"):
            return super().__getattribute__(name)
        return Method(*self.__parts, name)

    def __str__(self) -> NoReturn:
        raise TypeError("str() cannot read a 'Proxy'")

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return Method(*self.__parts, "__call__")(*arguments, **keywords)

    @staticmethod
    def _handle_of(proxy: "Proxy") -> Handle:
        return proxy.__parts[1]


@dataclass(frozen=True, eq=False)
class Method:
    transcript: Transcript
    owner: Handle
    name: str

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.ask("value", arguments, keywords)

    def ask(self, want: Want, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        packed = _pack((arguments, keywords))
        return self.transcript.make(Call(self.owner.key, self.name, want, packed))


def raised(function: Any, /, *arguments: Any, **keywords: Any) -> str:
    """The name of the nearest built-in class of what the call raises, or "nothing"."""
    name: str = _method(function, "raised").ask("raised", arguments, keywords)
    return name


def changes(function: Any, /, *arguments: Any, **keywords: Any) -> bool:
    """Whether the call changes any of its arguments."""
    changed: bool = _method(function, "changes").ask("changed", arguments, keywords)
    return changed


def attribute(owner: Any, name: str) -> Any:
    """The value of a module's variable, or of an object's attribute."""
    return _method(getattr(owner, name), "attribute").ask("attribute", (), {})


def _method(function: Any, caller: str) -> Method:
    if isinstance(function, Proxy):
        function = function.__call__
    if not isinstance(function, Method):
        raise TypeError(f"{caller}() takes something of `code`, uncalled, then its arguments")
    return function


def handle_of(value: object) -> Handle:
    if isinstance(value, Proxy):
        return Proxy._handle_of(value)
    if isinstance(value, Method):
        raise NotPlain(f'{value.name} is not called; to read it, use attribute(…, "{value.name}")')
    raise NotPlain(f"a {type(value).__name__} is not plain data; use lists, numbers and strings")


def refuse_object(value: object) -> NoReturn:
    """For a check's own value. Any two objects would compare equal, so anything would pass."""
    kind = handle_of(value).kind
    cure = "return what its methods give, or attribute(…) of it"
    raise NotPlain(f"an object ({kind}) stays in the sandbox, and cannot be compared; {cure}")


class _BuiltinsOnly(pickle.Pickler):
    def reducer_override(self, value: object) -> NoReturn:
        raise NotPlain


def _pack(arguments: object) -> bytes:
    buffer = io.BytesIO()
    try:
        _BuiltinsOnly(buffer, protocol=5).dump(arguments)
    except NotPlain:
        return encode(arguments, handle_of).encode()
    return buffer.getvalue()

"""The `code` object that a check receives. It forwards each call, and records it with its reply."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

from grader.runtime.calls.codec import Handle, NotPlain, decode
from grader.runtime.calls.replies import Outcome, read_reply
from grader.runtime.messages import MODULE, Call, Query, Reply, Returned, pack_arguments


@dataclass(frozen=True)
class RecordedCall:
    """A call to the code, and the reply that it got."""

    call: Call
    reply: Reply

    @cached_property
    def outcome(self) -> Outcome:
        return read_reply(self.reply, self.call.query)

    def is_valid(self) -> bool:
        """Returns False if the reply holds a value that cannot be decoded, and so was forged."""
        try:
            return bool(self.outcome)
        except NotPlain:
            return False


CallHandler = Callable[[Call], RecordedCall]


class CallFailed(Exception):
    """Raised in a check when a call to the code raises, or returns an unusable value.

    The real exception is not raised again, since one such as SystemExit would end the grader.
    """


class ProxyMisused(TypeError):
    """A check used a built-in function on an object that is in another process."""


class Transcript:
    """Sends the calls of one case to `handler`, and records them in `steps`."""

    def __init__(self, handler: CallHandler) -> None:
        self.steps: list[RecordedCall] = []
        self._handler = handler
        self._proxies: dict[Handle, Proxy] = {}
        self.code = self.proxy(Handle(MODULE, "module"))

    def proxy(self, handle: Handle) -> "Proxy":
        """Returns the same proxy each time for the same object, so that `is` works in a check."""
        return self._proxies.setdefault(handle, Proxy(self, handle))

    def make_call(self, call: Call) -> Any:
        step = self._handler(call)
        self.steps.append(step)
        if isinstance(step.reply, Returned) and call.query != "raised":
            # Decode a new copy, since the check may change the value.
            return self.wrap_result(decode(step.reply.encoded, self.proxy))
        if step.outcome.failed:
            raise CallFailed
        return self.wrap_result(step.outcome.value)

    def wrap_result(self, value: Any) -> Any:
        """Returns what the check receives for a call's value. A subclass can replace it."""
        return value


class Proxy:
    """Represents the module under test, or one of its objects, inside a check."""

    def __init__(self, transcript: Transcript, handle: Handle) -> None:
        # The name is mangled, so that it cannot clash with an attribute of the real object.
        self.__parts = transcript, handle

    def __getattribute__(self, name: str) -> Any:
        """Returns a `Method` for any name, so that a check can call even `__eq__` by name.

        Operators are not forwarded. If they were, the code could decide the result of `==`.
        """
        if name in ("_Proxy__parts", "__class__"):
            return super().__getattribute__(name)
        return Method(*self.__parts, name)

    def __str__(self) -> NoReturn:
        raise ProxyMisused("str() cannot read an object of the code")

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return Method(*self.__parts, "__call__")(*arguments, **keywords)

    @staticmethod
    def _get_handle(proxy: "Proxy") -> Handle:
        return proxy.__parts[1]


@dataclass(frozen=True, eq=False)
class Method:
    """A named attribute of a proxy. Calling it makes the call in the code under test."""

    transcript: Transcript
    owner: Handle
    name: str

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.request("value", arguments, keywords)

    def request(self, query: Query, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        packed = pack_arguments(arguments, keywords, get_handle)
        return self.transcript.make_call(Call(self.owner.key, self.name, query, packed))


def get_handle(value: object) -> Handle:
    """Returns the handle of a proxy. Raises NotPlain for any other value."""
    if isinstance(value, Proxy):
        return Proxy._get_handle(value)
    if isinstance(value, Method):
        raise NotPlain(f'{value.name} is not called; to read it, use attribute(…, "{value.name}")')
    raise NotPlain(f"a {type(value).__name__} is not plain data; use lists, numbers and strings")


def reject_object(value: object) -> NoReturn:
    """Raises NotPlain for an object in the value that a check returns.

    The solution's and the submission's handles would be equal, so any code would pass.
    """
    type_name = get_handle(value).type_name
    hint = "return the results of its methods, or read it with attribute(…)"
    raise NotPlain(f"an object ({type_name}) stays in the sandbox, and cannot be compared; {hint}")

"""The `code` object that a check receives, and the objects that the check reaches through it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from grader.exercise import ExerciseError
from grader.runtime.calls.codec import NotPlain
from grader.runtime.calls.operators import ARITHMETIC, COMPARISONS
from grader.runtime.calls.session import builtin_class_and_message
from grader.runtime.calls.values import Handle
from grader.runtime.messages import BUILTINS, Query

if TYPE_CHECKING:
    from grader.api.transcript import RecordedCall, Transcript


class CallFailed(Exception):
    """Raised in a check when a call to the code raises, or returns an unusable value.

    The real exception is not raised again, since one such as SystemExit would end the grader.
    """

    step: "RecordedCall"


class Remote:
    """Something in the code under test. Every attribute and operator is forwarded to it."""

    _parts: "tuple[Transcript, Handle, str]"
    """The transcript, the object's handle and, for a `Method`, its name in that object."""

    def __init__(self, transcript: "Transcript", handle: Handle, name: str = "") -> None:
        object.__setattr__(self, "_parts", (transcript, handle, name))

    def __getattribute__(self, name: str) -> Any:
        # Python itself asks for these two.
        if name in ("__class__", "__deepcopy__"):
            return object.__getattribute__(self, name)
        transcript, handle, _ = parts_of(as_object(self))
        method = Method(transcript, handle, name)
        return request(method, "attribute") if transcript.is_data(handle, name) else method

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return request(self, "value", arguments, keywords)

    def __hash__(self) -> int:
        own = apply("own hash", self)
        return hash(parts_of(as_object(self))[1]) if own is None else int(own)

    def __deepcopy__(self, memo: object) -> Any:
        return apply("deepcopy", self)

    def __enter__(self) -> Any:
        return self.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if error is None:
            self.__exit__(None, None, None)
            return False
        # The code must not be able to suppress what fails the case.
        fails_case = isinstance(error, AssertionError | NotPlain | ExerciseError)
        if fails_case or type(error) is CallFailed or not isinstance(error, Exception):
            return False
        return bool(apply("exit", self, *builtin_class_and_message(error)))


class Proxy(Remote):
    """Represents the module under test, or one of its objects, inside a check."""


@lru_cache(maxsize=200)
def proxy_class(name: str) -> type[Proxy]:
    """Returns a class with the name of the code's own, which `type(x).__name__` then gives."""
    return type(name, (Proxy,), {}) if name.isidentifier() else Proxy


class Method(Remote):
    """A function, class or method, by name. It is not looked up until it is used."""


class UnexpectedObject:
    """An object that the code returned where the solution returns plain data.

    A check can only pass it back. If its methods and operators worked, it could answer True to
    whatever the check asks about the answer, such as `== 5` or `.startswith("Hello")`.
    """

    def __init__(self, handle: Handle) -> None:
        self.__handle = handle

    @staticmethod
    def get_handle(value: "UnexpectedObject") -> Handle:
        return value.__handle

    def __repr__(self) -> NoReturn:
        raise TypeError("expected plain data, not an object")


def parts_of(remote: Remote) -> "tuple[Transcript, Handle, str]":
    parts: tuple[Transcript, Handle, str] = object.__getattribute__(remote, "_parts")
    return parts


def as_object(remote: Remote) -> Proxy:
    """Returns the object that a `Method` names, such as a class whose attribute a check wants."""
    found = request(remote, "attribute") if isinstance(remote, Method) else remote
    if not isinstance(found, Proxy):
        raise TypeError(f"{parts_of(remote)[2]} is not a function or a class")
    return found


def request(
    remote: Remote, query: Query, arguments: tuple[Any, ...] = (), keywords: Any = None
) -> Any:
    transcript, handle, name = parts_of(remote)
    return transcript.request(handle.key, name or "__call__", query, arguments, keywords or {})


def apply(operator: str, *operands: Any) -> Any:
    """Applies one of the runtime's `OPERATORS` in the code's process."""
    transcript, _, _ = parts_of(next(each for each in operands if isinstance(each, Remote)))
    return transcript.request(BUILTINS, operator, "value", operands, {})


def _forward(operator: str) -> Callable[..., Any]:
    return lambda *operands: apply(operator, *operands)


def _forward_binary(operator: str, reflected: bool = False) -> Callable[[Remote, Any], Any]:
    def method(self: Remote, other: Any) -> Any:
        try:
            return apply(operator, *((other, self) if reflected else (self, other)))
        except NotPlain:
            # The other operand is the check's own object, so let it answer.
            return NotImplemented

    return method


def _special_methods() -> Iterator[tuple[str, Callable[..., Any]]]:
    names = "abs bool complex copy delattr delitem float format getitem index int invert iter len"
    names += " neg next pos repr reversed round setattr setitem str contains"
    for name in names.split():
        yield name, _forward(name)
    for name in (*COMPARISONS, *ARITHMETIC, *(f"i{each}" for each in ARITHMETIC), "divmod"):
        yield name, _forward_binary(name)
    for name in (*ARITHMETIC, "divmod"):
        yield f"r{name}", _forward_binary(name, reflected=True)
    yield "instancecheck", _forward_binary("isinstance", reflected=True)
    yield "subclasscheck", _forward_binary("issubclass", reflected=True)


for _name, _method in _special_methods():
    setattr(Remote, f"__{_name}__", _method)

"""Packs a call's arguments into bytes in the grader, and unpacks them for the code."""

import io
import pickle
from collections.abc import Callable
from typing import Any, NoReturn

from .codec import Encoder, Exact, NotPlain, decode
from .values import Handle


class _BuiltinsOnlyPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> NoReturn:
        raise NotPlain


def _no_handle(value: object) -> NoReturn:
    raise NotPlain(f"a {type(value).__name__} is not plain data")


def pack_arguments(
    positional: tuple[Any, ...],
    keywords: dict[str, Any],
    get_handle: Callable[[Any], Handle] = _no_handle,
    intercept: Callable[[Any], Any] = lambda value: value,
) -> bytes:
    """Pickles a call's arguments if they have built-in types, which is quick, or else encodes them.

    `get_handle` and `intercept` are for the `Encoder`.
    """
    buffer = io.BytesIO()
    try:
        _BuiltinsOnlyPickler(buffer, protocol=5).dump((positional, keywords))
    except NotPlain:
        return Encoder(get_handle, intercept=intercept).encode((positional, keywords)).encode()
    return buffer.getvalue()


def unpack_arguments(
    arguments: bytes, resolve: Callable[[Handle], object] = lambda handle: handle
) -> Any:
    """Returns a call's (positional, keyword) arguments, with `resolve(handle)` for each handle.

    This may unpickle, which is safe because arguments only ever come from a check.
    """
    if arguments.startswith(pickle.PROTO):
        return pickle.loads(arguments)
    return decode(arguments, resolve, trusted=True)


def arguments_as_text(arguments: bytes) -> str:
    """Returns packed arguments in the form that is not a pickle, which JSON can hold."""
    if arguments.startswith(pickle.PROTO):
        return Encoder(_no_handle, intercept=Exact).encode(unpack_arguments(arguments))
    return arguments.decode()

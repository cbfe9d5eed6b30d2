"""Decides whether a learner's object may answer an operator, or the tests' process works it out.

An object that is asked `result == 42` sees the expected value, and can simply say yes. So it is
asked only where the solution's object was asked too. Otherwise it counts as the plain data that
it holds, if any.
"""

from collections.abc import Callable
from numbers import Number
from typing import Any

from .names import DATA_BASES

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
OPERATORS = {
    **{f"__{form}{name}__": name for name in _ARITHMETIC.split() for form in ("", "r", "i")},
    **dict.fromkeys(("__eq__", "__ne__"), "=="),
    **dict.fromkeys(("__lt__", "__le__", "__gt__", "__ge__"), "<"),
    "__contains__": "in",
}
"""The family of each operator. Correct classes differ in which members of a family they define."""

COMPARING_METHODS = frozenset(
    {"startswith", "endswith", "count", "find", "index", "equals", "compare", "eq", "ne", "isin"}
    | {"issubset", "issuperset", "isdisjoint", "difference", "symmetric_difference"}
)
"""The methods of plain data that a test may give its expected value to."""

_COPY_CONTENT: dict[type, Callable[[Any], Any]] = {
    int: lambda value: int.__add__(value, 0),
    float: float.__float__,
    str: str.__str__,
    bytes: bytes.__bytes__,
    dict: lambda value: dict(dict.items(value)),
}


class Guard:
    """Says what the other process's objects may do. This base class allows everything."""

    def allows(self, action: str) -> bool:
        return True

    def observe(self, source: str, value: object) -> None:
        """Is told the result of each call, and of each read of an attribute."""


def describe_use(operator: str, operand: object) -> str:
    """Names one use of an operator for a `Guard`, such as `== number`."""
    kind = type(operand)
    return f"{OPERATORS[operator]} {'number' if issubclass(kind, Number) else kind.__name__}"


def data_base(cls: type) -> Any:
    """Returns the built-in data type that a class derives from, or None."""
    return next((base for base in DATA_BASES if issubclass(cls, base)), None)


def plain_content(value: Any) -> Any:
    """Copies an instance of a subclass as its built-in type, using none of its own methods."""
    base = data_base(type(value))
    return _COPY_CONTENT[base](value) if base in _COPY_CONTENT else base(base.__iter__(value))

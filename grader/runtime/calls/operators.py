"""The operators and built-in functions that a check can apply to the code's objects."""

import builtins
import copy
import operator
from collections.abc import Callable
from typing import Any, NamedTuple


class Operator(NamedTuple):
    function: Callable[..., Any]
    template: str = ""
    """How it is written, with a numbered field for each operand. Empty if it is a function."""


ARITHMETIC = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "matmul": "@",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "lshift": "<<",
    "rshift": ">>",
    "and": "&",
    "or": "|",
    "xor": "^",
}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
FUNCTIONS: list[Callable[..., Any]] = [
    *(abs, bool, complex, float, format, hash, int, iter, len, next, repr, reversed, round, str),
    *(divmod, isinstance, issubclass, print, getattr, setattr, delattr, hasattr, callable),
]


def _own_hash(value: object) -> int | None:
    """Returns an object's hash, or None if its class does not compute one."""
    return None if type(value).__hash__ in (None, object.__hash__) else hash(value)


def make_exception(kind: type[Exception], message: str) -> Exception:
    """Returns an exception with a message, even if its constructor needs other arguments."""
    try:
        return kind(message)
    except TypeError:
        return make_exception(kind.__mro__[1], message)


def _exit_with_error(manager: Any, builtin_class: str, message: str) -> bool:
    error = make_exception(getattr(builtins, builtin_class), message)
    return bool(manager.__exit__(type(error), error, None))


def _infix(name: str, symbol: str) -> Operator:
    return Operator(getattr(operator, f"__{name}__"), f"{{0}} {symbol} {{1}}")


OPERATORS: dict[str, Operator] = {
    **{name: _infix(name, symbol) for name, symbol in (ARITHMETIC | COMPARISONS).items()},
    **{f"i{name}": _infix(f"i{name}", f"{symbol}=") for name, symbol in ARITHMETIC.items()},
    **{function.__name__: Operator(function) for function in FUNCTIONS},
    "neg": Operator(operator.neg, "-{0}"),
    "pos": Operator(operator.pos, "+{0}"),
    "invert": Operator(operator.invert, "~{0}"),
    "index": Operator(operator.index, "{0}.__index__()"),
    "contains": Operator(operator.contains, "{1} in {0}"),
    "getitem": Operator(operator.getitem, "{0}[{1}]"),
    "setitem": Operator(operator.setitem, "{0}[{1}] = {2}"),
    "delitem": Operator(operator.delitem, "del {0}[{1}]"),
    "copy": Operator(copy.copy, "copy.copy({0})"),
    "deepcopy": Operator(copy.deepcopy, "copy.deepcopy({0})"),
    "exit": Operator(_exit_with_error, "{0}.__exit__({1}, {1}({2}), None)"),
    "own hash": Operator(_own_hash, "hash({0})"),
    # The session sends this one's result as plain data, if its class derives from a plain type.
    "data": Operator(lambda value: value, "{0}"),
}

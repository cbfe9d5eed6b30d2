"""Lists the side effects of functions and methods in Python and common libraries."""

import ast
import re

MUTATING_METHODS = frozenset(
    {"append", "appendleft", "extend", "extendleft", "insert", "add", "update", "setdefault"}
    | {"pop", "popleft", "popitem", "remove", "discard", "clear", "subtract"}
    | {"sort", "reverse", "rotate", "move_to_end", "write", "put", "fill", "resize", "partition"}
    | {"difference_update", "intersection_update", "symmetric_difference_update"}
)
# These change a model, but the model keeps no reference to their arguments.
FITTING_METHODS = frozenset({"fit", "fit_transform", "fit_predict", "partial_fit", "set_params"})

# Matched by the last part of the name, because `shuffle` is both a function and a method.
MUTATE_FIRST_ARGUMENT = frozenset(
    {"shuffle", "heapify", "heappush", "heappop", "heapreplace", "heappushpop", "fill_diagonal"}
    | {"insort", "insort_left", "insort_right", "setattr", "delattr"}
)

# The result of one of these may contain the same objects as its arguments.
KEEP_THEIR_ARGUMENTS = frozenset(
    {"list", "tuple", "dict", "sorted", "reversed", "zip", "enumerate", "filter", "min", "max"}
    | {"getattr", "functools.partial", "collections.deque", "numpy.asarray"}
)

# A call to one of these may read any variable.
READ_ANY_NAME = frozenset({"eval", "exec", "globals", "locals", "vars"})

FILE_NAME = re.compile(r"[\w./ -]*[\w-]\.[A-Za-z]\w{0,7}")
_WRITES_FILE = re.compile(
    r"write_(text|bytes)|to_(csv|json|excel|parquet|pickle|sql)|save\w*|tofile|dump|connect"
)
_WRITE_MODE = re.compile(r"[bt]?([wax]|r[bt]?\+)[bt+]*")

_STREAM_SOURCES = (
    *("iter", "open", "itertools", "csv", "io", "random.Random"),
    *("numpy.random.default_rng", "numpy.random.RandomState", "numpy.random.Generator"),
)
# scikit-learn draws from numpy's generator unless it is given a `random_state`.
_SHARED_GENERATORS = {"random": "random", "numpy.random": "numpy.random", "sklearn": "numpy.random"}


def writes_file(call: ast.Call) -> bool:
    """Return True if a call looks as if it writes a file."""
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    if name != "open":
        return bool(_WRITES_FILE.fullmatch(name))
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    return any(
        isinstance(x, ast.Constant) and _WRITE_MODE.fullmatch(str(x.value)) for x in arguments
    )


def returns_stream(function: str) -> bool:
    """Return True if using the function's result changes that result, as with an iterator."""
    return any(_is_under(function, name) for name in _STREAM_SOURCES)


def shared_generator(function: str) -> str | None:
    """Return the module whose global random state the function seeds or uses, if there is one."""
    if returns_stream(function):
        return None
    return next(
        (state for name, state in _SHARED_GENERATORS.items() if _is_under(function, name)), None
    )


def _is_under(function: str, name: str) -> bool:
    return function == name or function.startswith(name + ".")

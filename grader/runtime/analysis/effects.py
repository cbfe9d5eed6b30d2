"""What calls into Python and its libraries do to the objects that they are given."""

CHANGING_METHODS = frozenset(
    {"append", "appendleft", "extend", "extendleft", "insert", "add", "update", "setdefault"}
    | {"pop", "popleft", "popitem", "remove", "discard", "clear", "subtract"}
    | {"sort", "reverse", "rotate", "move_to_end", "write", "put", "fill", "resize", "partition"}
    | {"difference_update", "intersection_update", "symmetric_difference_update"}
)
# These change a model, but leave it no hold on their arguments.
FITTING_METHODS = frozenset({"fit", "fit_transform", "fit_predict", "partial_fit", "set_params"})

# By their last name, since `shuffle` is both a function and a generator's method.
CHANGE_FIRST_ARGUMENT = frozenset(
    {"shuffle", "heapify", "heappush", "heappop", "heapreplace", "heappushpop", "fill_diagonal"}
    | {"insort", "insort_left", "insort_right", "setattr", "delattr"}
)

HOLD_THEIR_ARGUMENTS = frozenset(
    {"list", "tuple", "dict", "sorted", "reversed", "zip", "enumerate", "filter", "min", "max"}
    | {"getattr", "functools.partial", "collections.deque", "numpy.asarray"}
)

# After a call to one of these, any name at all may have been read.
READ_ANY_NAME = frozenset({"eval", "exec", "globals", "locals", "vars"})

_STREAMS = (
    *("iter", "open", "itertools", "csv", "io", "random.Random"),
    *("numpy.random.default_rng", "numpy.random.RandomState", "numpy.random.Generator"),
)
# scikit-learn draws from numpy's generator unless it is given a `random_state`.
_GENERATORS = {"random": "random", "numpy.random": "numpy.random", "sklearn": "numpy.random"}


def makes_a_stream(function: str) -> bool:
    """Whether its result moves on whenever it is used, as an iterator does."""
    return any(_within(function, name) for name in _STREAMS)


def shared_generator(function: str) -> str | None:
    """The module whose global random state the function seeds or draws from."""
    if makes_a_stream(function):
        return None
    return next((state for name, state in _GENERATORS.items() if _within(function, name)), None)


def _within(function: str, name: str) -> bool:
    return function == name or function.startswith(name + ".")

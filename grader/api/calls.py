"""Functions with which a check asks for something other than the value that a call returns."""

from typing import Any

from grader.kinds.checks.proxy import Method, Proxy


def raised(function: Any, /, *arguments: Any, **keywords: Any) -> str:
    """Calls a function of the code under test, and returns the name of the exception it raises.

    Args:
        function: A function, class or method reached through `code`, not yet called.
        *arguments, **keywords: What to call it with.

    Returns:
        The name of the exception's nearest built-in class, or "nothing" if the call returns.
        A learner's own subclass of ValueError therefore gives "ValueError".

    Raises:
        TypeError: `function` was not reached through `code`, or has already been called.

    Example:
        @check("Refuses an empty list", cases=1)
        def empty(code, rng):
            return raised(code.mean, [])
    """
    name: str = _as_method(function, "raised").request("raised", arguments, keywords)
    return name


def changes(function: Any, /, *arguments: Any, **keywords: Any) -> bool:
    """Calls a function of the code under test, and returns whether it changes its arguments.

    Args:
        function: A function, class or method reached through `code`, not yet called.
        *arguments, **keywords: What to call it with. The function receives a copy.

    Returns:
        True if any plain data in the arguments is different after the call. A change inside one
        of the code's own objects is not detected. If the call raises, the case fails.

    Raises:
        TypeError: `function` was not reached through `code`, or has already been called.

    Example:
        @check("Leaves the list as it was", cases=1)
        def unchanged(code, rng):
            return changes(code.median, [3, 1, 2])
    """
    changed: bool = _as_method(function, "changes").request("changed", arguments, keywords)
    return changed


def attribute(owner: Any, name: str) -> Any:
    """Reads a variable of the code under test, or an attribute of one of its objects.

    A check needs this because `code.name` and `obj.name` can only be called, not read.

    Args:
        owner: `code`, or an object that a call to the code returned.
        name: The name of the variable or attribute.

    Returns:
        A copy of the value if it is plain data, and otherwise an object whose methods the check
        can call. If there is no such attribute, the case fails.

    Raises:
        AttributeError, TypeError: `owner` is neither `code` nor one of its objects.

    Example:
        @check("Starts at zero", cases=1)
        def starts(code, rng):
            return attribute(code.Tally(), "count")
    """
    return _as_method(getattr(owner, name), "attribute").request("attribute", (), {})


def _as_method(function: Any, caller: str) -> Method:
    if isinstance(function, Proxy):
        function = function.__call__
    if not isinstance(function, Method):
        example = 'code, "NAME"' if caller == "attribute" else "code.f, x"
        raise TypeError(f"{caller}() must be given part of `code`, as in {caller}({example})")
    return function

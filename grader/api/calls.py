"""Functions with which a check asks for something other than the value that a call returns."""

import inspect
from typing import Any

from grader.api.proxy import Method, Remote, as_object, parts_of, request
from grader.runtime.calls.operators import OPERATORS
from grader.runtime.calls.values import Handle
from grader.runtime.messages import BUILTINS, MODULE, Query


def raised(function: Any, /, *arguments: Any, **keywords: Any) -> str:
    """Calls a function of the code under test, and returns the name of the exception it raises.

    Args:
        function: A function, class or method reached through `code`, not yet called. With one of
            the code's objects as an argument, it can be `len`, `setattr`, `operator.add` or such.
        *arguments, **keywords: What to call it with.

    Returns:
        The name of the exception's nearest built-in class, or "nothing" if the call returns.
        A learner's own subclass of ValueError therefore gives "ValueError". To ask for the
        class itself, use `exception`.

    Raises:
        TypeError: `function` was not reached through `code`, or has already been called.

    Example:
        @check("Refuses an empty list", cases=1)
        def empty(code, rng):
            return raised(code.mean, [])
    """
    name: str = _ask("raised", "raised", function, arguments, keywords)
    return name


def exception(function: Any, /, *arguments: Any, **keywords: Any) -> tuple[str, str] | None:
    """Calls a function of the code under test, and returns the class and message of what it raises.

    Args:
        function: As for `raised`.
        *arguments, **keywords: What to call it with.

    Returns:
        The name of the exception's own class and its message, as in ("Overdrawn", "no funds"), or
        None if the call returns.

    Raises:
        TypeError: `function` was not reached through `code`, or has already been called.

    Example:
        @check("Refuses to overdraw", cases=1)
        def overdraws(code, rng):
            return exception(code.withdraw, 10, 25)
    """
    found: tuple[str, str] | None = _ask("exception", "exception", function, arguments, keywords)
    return found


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
        @check("Finds the median, and leaves the list as it was", cases=1)
        def unchanged(code, rng):
            return code.median([3, 1, 2]), changes(code.median, [3, 1, 2])
    """
    changed: bool = _ask("changes", "changed", function, arguments, keywords)
    return changed


def arguments_after(function: Any, /, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
    """Calls a function of the code under test, and returns its arguments as it leaves them.

    Args:
        function: A function, class or method reached through `code`, not yet called.
        *arguments, **keywords: What to call it with. The function receives a copy, so the check's
            own values stay as they were.

    Returns:
        The positional arguments, followed by the values of the keyword arguments. If the call
        raises, the case fails.

    Raises:
        TypeError: `function` was not reached through `code`, or has already been called.

    Example:
        @check("Sorts the list in place")
        def in_place(code, rng):
            return arguments_after(code.sort, rng.sample(range(99), rng.size(2, 20)))
    """
    after: tuple[Any, ...] = _ask("arguments_after", "arguments", function, arguments, keywords)
    return after


def printed(function: Any, /, *arguments: Any, **keywords: Any) -> str:
    """Calls a function of the code under test, or runs the whole program, and returns its output.

    Args:
        function: As for `raised`. Or `code` itself, to run the submission as `__main__`.
        *arguments, **keywords: What to call the function with.

    Returns:
        What was written to standard output, without the prompts of `input`, spaces at the ends of
        lines, or blank lines at the end. If the code raises, the case fails.

    Raises:
        TypeError: `function` was not reached through `code`, or a program is given arguments.

    Example:
        @check("Counts down")
        def counts(code, rng):
            return printed(code.countdown, rng.size(1, 9))
    """
    if not _is_code(function):
        text: str = _ask("printed", "printed", function, arguments, keywords)
    elif arguments or keywords:
        raise TypeError("printed(code) takes no arguments; call give_input(code, …) before it")
    else:
        transcript, _, _ = parts_of(function)
        text = transcript.request(BUILTINS, "", "program", (transcript.settings.program_file,), {})
    return text


def give_input(code: Any, *lines: object) -> None:
    """Sets the standard input that the code reads in the rest of this case.

    Args:
        code: The check's `code`.
        *lines: What a user would type, a line for each. They replace any input that is unread.

    Raises:
        TypeError: The first argument is not `code`.

    Example:
        @check("Adds two numbers")
        def adds(code, rng):
            give_input(code, rng.randint(1, 99), rng.randint(1, 99))
            return printed(code)
    """
    if not _is_code(code):
        raise TypeError('give_input() must be given `code` first, as in give_input(code, "yes")')
    text = "".join(str(line).removesuffix("\n") + "\n" for line in lines)
    parts_of(code)[0].request(BUILTINS, "", "input", (text,), {})


def attribute(owner: Any, name: str) -> Any:
    """Reads a variable of the code under test, or an attribute of one of its objects.

    `owner.name` does the same, unless the value is a function or a class.

    Args:
        owner: `code`, or an object that a call to the code returned.
        name: The name of the variable or attribute.

    Returns:
        A copy of the value if it is plain data, and otherwise an object whose methods the check
        can call. If there is no such attribute, the case fails.

    Raises:
        AttributeError: `owner` is plain data that has no such attribute.

    Example:
        @check("Starts at zero", cases=1)
        def starts(code, rng):
            return attribute(code.Tally(), "count")
    """
    if not isinstance(owner, Remote):
        return getattr(owner, name)
    transcript, handle, _ = parts_of(as_object(owner))
    return request(Method(transcript, handle, name), "attribute")


def _is_code(value: object) -> bool:
    return isinstance(value, Remote) and parts_of(value)[1:] == (Handle(MODULE, ""), "")


def _ask(caller: str, query: Query, function: Any, arguments: Any, keywords: Any) -> Any:
    if isinstance(function, Remote):
        return request(function, query, arguments, keywords)
    original = inspect.unwrap(function)
    name = next((name for name, each in OPERATORS.items() if each.function is original), None)
    operand = next((each for each in arguments if isinstance(each, Remote)), None)
    if name is None or operand is None:
        raise TypeError(f"{caller}() must be given part of `code`, as in {caller}(code.f, x)")
    return parts_of(operand)[0].request(BUILTINS, name, query, arguments, keywords)

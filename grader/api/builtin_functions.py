"""A check's versions of the built-in functions that a proxy has no way to answer.

A proxy looks a method up only when it is called, so to Python it has every attribute.
"""

import builtins
from functools import wraps
from typing import Any

from grader.api.proxy import Remote, apply


@wraps(builtins.hasattr)
def _hasattr(owner: object, name: str, /) -> bool:
    found: bool = (
        apply("hasattr", owner, name) if isinstance(owner, Remote) else hasattr(owner, name)
    )
    return found


@wraps(builtins.getattr)
def _getattr(owner: object, name: str, /, *default: Any) -> Any:
    if default and isinstance(owner, Remote) and not _hasattr(owner, name):
        return default[0]
    return getattr(owner, name, *default)


@wraps(builtins.callable)
def _callable(value: object, /) -> bool:
    found: bool = apply("callable", value) if isinstance(value, Remote) else callable(value)
    return found


REPLACEMENTS = {"hasattr": _hasattr, "getattr": _getattr, "callable": _callable}

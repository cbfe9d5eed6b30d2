"""Finds the checks that hand back what calls gave them, untouched.

Such a case can be judged and explained call by call, and so in the browser, without the check.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

from grader.proxy import Proxy, Transcript
from grader.suite import FAILURES, Reference


class Sealed:
    """Stands in for what a call gave, and objects to being looked at."""

    def __init__(self, step: int) -> None:
        self.step = step

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError

    __bool__ = __eq__ = __hash__ = __repr__ = _refuse


class _Sealing(Transcript):
    def seen(self, value: Any) -> Any:
        return value if isinstance(value, Proxy) else Sealed(len(self.steps) - 1)


def compared_steps(reference: Reference) -> frozenset[int]:
    """The steps whose results are the check's whole value; none if it works anything out."""
    if reference.check.expect:
        return frozenset()
    recorded = iter(reference.steps)
    transcript = _Sealing(lambda call: next(recorded))
    try:
        leaves = list(_leaves(reference.play(transcript)))
    except FAILURES:
        return frozenset()
    if next(recorded, None) or not all(isinstance(leaf, Sealed) for leaf in leaves):
        return frozenset()
    return frozenset(leaf.step for leaf in leaves)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value

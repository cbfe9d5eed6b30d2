"""Which of the cells above it each cell of a page depends on, found without running any."""

import ast
import warnings
from collections.abc import Sequence
from typing import TypedDict

from .bindings import CannotAnalyse
from .dataflow import Dataflow


class CellPlan(TypedDict):
    needs: list[int]
    """The cells to run first, in order, for this one to do what it does in a run from the top."""
    imports: list[str]
    """The top-level modules that running it imports, inside the functions that it calls too."""
    asks: bool
    draws: bool
    slides: bool


def plan_cells(sources: Sequence[str]) -> list[CellPlan]:
    """A plan for each cell. It errs towards needing too much, which costs only time."""
    flow = Dataflow()
    plans: list[CellPlan] = []
    for index, source in enumerate(sources):
        tree = _parsed(source)
        try:
            flow.follow(index, tree)
            direct = flow.needs - {index}
        except (CannotAnalyse, RecursionError):
            flow.give_up(tree)
            direct = set(range(index))
        plans.append(
            CellPlan(
                needs=sorted(direct.union(*(plans[above]["needs"] for above in direct))),
                imports=sorted(flow.imports),
                asks="input" in flow.calls,
                draws=any(c == "plot" or c.startswith("matplotlib.pyplot.") for c in flow.calls),
                slides="slider" in flow.calls,
            )
        )
    return plans


def _parsed(source: str) -> ast.Module:
    """A cell that does not parse does nothing; running it is what explains why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])

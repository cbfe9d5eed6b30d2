"""Finds which earlier cells each cell of a page depends on, without running any of them."""

import ast
import warnings
from collections.abc import Sequence
from typing import TypedDict

from .bindings import CannotAnalyse
from .dataflow import Dataflow


class CellPlan(TypedDict):
    needs: list[int]
    """The cells to run first, in order, to get the same result as running the page from the top."""
    imports: list[str]
    """The top-level modules that the cell imports, including inside the functions that it calls."""
    reads_input: bool
    draws: bool
    """True if the cell calls `plot` or pyplot."""
    slides: bool
    """True if the cell calls `slider`."""


def plan_cells(sources: Sequence[str]) -> list[CellPlan]:
    """Return a plan for each cell. When in doubt, a cell is listed as needed: that only costs time.

    A cell that cannot be analysed needs every cell above it.
    """
    flow = Dataflow()
    plans: list[CellPlan] = []
    file_names: list[set[str]] = []
    writers: dict[str, set[int]] = {}
    for index, source in enumerate(sources):
        tree = _parse_or_empty(source)
        try:
            flow.analyse_cell(index, tree)
            direct = flow.needs - {index}
        except (CannotAnalyse, RecursionError):
            flow.mark_unanalysed(tree)
            direct = set(range(index))
        # A file's name may come from a variable, and so from a cell that this one needs.
        file_names.append(flow.file_names.union(*(file_names[above] for above in direct)))
        for name in file_names[index]:
            direct |= writers.get(name, set())
            if flow.writes_file:
                writers.setdefault(name, set()).add(index)
        plans.append(
            CellPlan(
                needs=sorted(direct.union(*(plans[above]["needs"] for above in direct))),
                imports=sorted(flow.imports),
                reads_input="input" in flow.calls,
                draws=any(c == "plot" or c.startswith("matplotlib.pyplot.") for c in flow.calls),
                slides="slider" in flow.calls,
            )
        )
    return plans


def _parse_or_empty(source: str) -> ast.Module:
    """Parse a cell. Invalid code counts as an empty cell, and its error is shown when it runs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])

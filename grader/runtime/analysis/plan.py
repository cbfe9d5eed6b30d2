"""Finds which earlier cells each cell of a page depends on, without running any of them."""

import ast
import re
import sys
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
    is_random: bool
    """True if the cell draws from `random` or `numpy.random`, and no seed has been set."""


def plan_cells(sources: Sequence[str]) -> list[CellPlan]:
    """Return a plan for each cell. When in doubt, a cell is listed as needed: that only costs time.

    A cell that cannot be analysed needs every cell above it.
    """
    flow = Dataflow()
    plans: list[CellPlan] = []
    writers: set[int] = set()
    configured: dict[int, set[str]] = {}
    for index, source in enumerate(sources):
        tree = _parse(source)
        if tree is None:
            flow.invalid_cells[index] = set(re.findall(r"\w+", source))
            tree = ast.Module([], [])
        try:
            flow.analyse_cell(index, tree)
            needs = flow.needs - {index}
        except (CannotAnalyse, RecursionError):
            flow.mark_unanalysed(tree)
            needs = set(range(index))
        # A cell may import a module that another one wrote.
        modules = [f"{name}.py" for name in flow.imports]
        needs |= {
            above
            for above in writers
            if flow.uses_file or flow.writes_file or any(x in sources[above] for x in modules)
        }
        packages = flow.imports.union(*(plans[i]["imports"] for i in _with_needs(needs, plans)))
        # One library's settings can affect another, as seaborn's affect matplotlib.
        uses_library = not packages <= sys.stdlib_module_names
        needs |= {above for above, names in configured.items() if uses_library or names & packages}
        if flow.writes_file:
            writers.add(index)
        if flow.configures:
            configured[index] = flow.configures
        plans.append(
            CellPlan(
                needs=sorted(_with_needs(needs, plans)),
                imports=sorted(flow.imports),
                reads_input="input" in flow.calls,
                draws=any(c == "plot" or c.startswith("matplotlib.pyplot.") for c in flow.calls),
                slides="slider" in flow.calls,
                is_random=flow.is_random,
            )
        )
    return plans


def _with_needs(cells: set[int], plans: Sequence[CellPlan]) -> set[int]:
    found: set[int] = set()
    for cell in sorted(cells, reverse=True):
        # A plan lists indirect needs too, so a cell that is already found has nothing to add.
        if cell not in found:
            found.update([cell], plans[cell]["needs"])
    return found


def _parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None

"""Holds the learner's notebook: runs its cells, and gives the tests its names."""

import builtins
import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..boundary.code_side import connect_to_tests
from ..calls.session import seed_random
from ..cells.runner import Notebook
from ..errors.describe import describe_error
from ..messages import CellEvent
from ..modules import install_modules
from ..schemas import Error, Event
from ..wire_format import encode_message
from .requests import ServeCells


class GradedNotebook(Notebook):
    """Formats values and draws figures only for the cells whose output someone will read."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._keep_output = False
        super().__init__(self._keep)
        # Cells must use the real built-ins, and not a copy, to see a test's patch of `open`.
        names = vars(self.module)
        vars(builtins).update(vars(names["__builtins__"]) | vars(builtins))
        names["__builtins__"] = builtins

    def run_cell(self, source: str, name: str, keep_output: bool) -> tuple[str, ...]:
        """Returns the cell's encoded events. Without `keep_output`, that is only its error."""
        self._events, self._keep_output = [], keep_output
        self.run(source, name)
        self._keep_output = False
        return tuple(encode_message(CellEvent(event)).decode() for event in self._events)

    def _keep(self, event: Event) -> None:
        if self._keep_output or event["type"] == "error":
            self._events.append(event)

    def _display(self, *values: object) -> None:
        if self._keep_output:
            super()._display(*values)

    def _show_figures(self) -> None:
        if self._keep_output:
            super()._show_figures()
        else:
            close_figures()


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def serve_cells(
    request: ServeCells, receive: Callable[[], bytes], send: Callable[[bytes], None]
) -> None:
    install_modules(request.modules)
    # The same notebook then gets the same verdict.
    seed_random(0)
    notebook = GradedNotebook()
    names = vars(notebook.module)

    def describe(exception: BaseException) -> Error:
        return describe_error(exception, notebook.sources, "")

    def get_name(name: str) -> tuple[Any, ...]:
        return (names[name],) if name in names else ()

    def delete_name(name: str) -> bool:
        return names.pop(name, names) is not names

    filters = list(warnings.filters)
    connection = connect_to_tests(describe if request.details else None, False, receive, send)
    # Cells show only the warnings that they would show on the page.
    warnings.filters[:] = filters  # type: ignore[index]
    connection.operations |= {
        "run_cell": notebook.run_cell,
        "close_figures": close_figures,
        "get_pyplot": lambda: import_module("matplotlib.pyplot"),
        "get_name": get_name,
        "set_name": names.__setitem__,
        "delete_name": delete_name,
        "list_names": lambda: tuple(name for name in names if not name.startswith("__")),
    }
    connection.serve()

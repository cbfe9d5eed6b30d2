"""Records a run statement by statement, so that a learner can step forwards and backwards."""

import ast
import copy
import random
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType, ModuleType
from typing import Any

from ..cells.runner import NO_SLIDER_VALUES, Notebook, output_text
from ..schemas import Event
from .variables import list_variables, short_repr

MAX_STEPS = 1_000
MAX_CALLS_SHOWN = 4

Step = dict[str, Any]
Tracer = Callable[[FrameType, str, Any], Any]


class _StepLimitReached(BaseException):
    """Ends a run that has reached the limit on steps."""


def trace(
    notebook: Notebook,
    source: str,
    name: str,
    sliders: Mapping[str, float] = NO_SLIDER_VALUES,
    first_line: int = 1,
) -> dict[str, Any]:
    """Run a cell, return its recorded steps, and restore the notebook's variables.

    Recording starts when the cell's top level reaches `first_line`.
    """
    recorder = _Recorder(notebook, source, name, first_line)
    emit, notebook.emit = notebook.emit, recorder.events.append
    outer_tracer = sys.gettrace()
    with _restore_afterwards(notebook):
        sys.settrace(recorder.trace_call)
        try:
            notebook.run(source, name, sliders)
        finally:
            sys.settrace(outer_tracer)
            notebook.emit = emit
        errors = [event["error"] for event in recorder.events if event["type"] == "error"]
        if not recorder.truncated:
            recorder.steps.append(recorder.step("end", None, None))
    return {
        "source": source,
        "steps": recorder.steps,
        "output": recorder.output(),
        "truncated": recorder.truncated,
        "error": errors[0] if errors and not recorder.truncated else None,
    }


@contextmanager
def _restore_afterwards(notebook: Notebook) -> Iterator[None]:
    """Replace the notebook's variables with copies, and restore the originals afterwards.

    The namespace is changed in place, because the notebook's functions refer to it.
    """
    namespace = vars(notebook.module)
    originals, sources, state = dict(namespace), dict(notebook.sources), random.getstate()
    copies: dict[int, Any] = {}
    try:
        for name, value in originals.items():
            if not name.startswith("__") and not isinstance(value, ModuleType):
                try:
                    namespace[name] = copy.deepcopy(value, copies)
                except Exception:  # An open file or a generator stays shared.
                    copies.clear()  # The memo may now hold an incomplete copy.
        yield
    finally:
        namespace.clear()
        namespace.update(originals)
        notebook.sources.update(sources)
        random.setstate(state)


class _Recorder:
    def __init__(self, notebook: Notebook, source: str, name: str, first_line: int) -> None:
        self.events: list[Event] = []
        self.steps: list[Step] = []
        self.truncated = False
        self._notebook, self._name, self._first_line = notebook, name, first_line
        nodes = _parse_nodes(source)
        self._statement_starts, self._one_line_loops = _index_statements(nodes)
        self._names_in_source = {name for node in nodes for name in _node_names(node)}
        self._events_measured = self._printed = 0

    def trace_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        """Return the tracer for a frame that is starting, or None if the frame is not traced."""
        if not self._is_traced(frame):
            return None
        at_top = frame.f_code.co_name == "<module>"
        line: int | None = None
        raising = False

        def trace_frame(frame: FrameType, event: str, argument: Any) -> Tracer:
            nonlocal line, raising
            previous, line = line, self._statement_starts.get(frame.f_lineno, frame.f_lineno)
            if not self.steps and not (at_top and line >= self._first_line):
                return trace_frame
            if event == "line":
                raising = False
                if line != previous or line in self._one_line_loops:
                    self._record(self.step("line", line, frame))
            elif event == "exception" and not issubclass(argument[0], StopIteration):
                raising = True
                self._record({**self.step(event, line, frame), "value": short_repr(argument[1])})
            elif event == "return" and not at_top and not raising:
                self._record({**self.step(event, line, frame), "value": short_repr(argument)})
            return trace_frame

        return trace_frame

    def step(self, kind: str, line: int | None, frame: FrameType | None) -> Step:
        calls = []
        while frame:
            if self._is_traced(frame) and frame.f_code.co_name != "<module>":
                calls.append(frame)
            frame = frame.f_back
        top = list_variables(vars(self._notebook.module), self._names_in_source)
        scopes = [{"function": "", "variables": top}] + [
            {"function": call.f_code.co_name, "variables": list_variables(call.f_locals)}
            for call in reversed(calls[:MAX_CALLS_SHOWN])
        ]
        self._notebook.output.flush()
        if len(self.events) > self._events_measured:
            self._events_measured = len(self.events)
            # Counted in UTF-16 code units, as JavaScript indexes a string.
            self._printed = len(self.output().encode("utf-16-le")) // 2
        depth = len(calls)
        return {
            "kind": kind,
            "line": line,
            "scopes": scopes,
            "depth": depth,
            "printed": self._printed,
        }

    def output(self) -> str:
        return output_text(event for event in self.events if event["type"] != "error")

    def _record(self, step: Step) -> None:
        if len(self.steps) == MAX_STEPS:
            self.truncated = True
            raise _StepLimitReached
        self.steps.append(step)

    def _is_traced(self, frame: FrameType) -> bool:
        """Return True for the cell's top level and functions, but not lambdas or comprehensions."""
        name = frame.f_code.co_name
        return frame.f_code.co_filename == self._name and (name == "<module>" or name[0] != "<")


def _parse_nodes(source: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return []


def _node_names(node: ast.AST) -> list[str]:
    """Return the names that a node reads or binds.

    Imports, `except … as` and match patterns bind names without an ast.Name node.
    """
    fields = (getattr(node, field, None) for field in ("id", "name", "asname", "rest"))
    return [name for name in fields if isinstance(name, str)]


def _index_statements(nodes: list[ast.AST]) -> tuple[dict[int, int], set[int]]:
    """Map each line to the first line of its statement, and find the lines of one-line loops."""
    starts = {
        line: node.lineno
        for node in nodes  # Outer statements come first, and inner ones overwrite them.
        if isinstance(node, ast.stmt | ast.ExceptHandler)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }
    loops = (node for node in nodes if isinstance(node, ast.For | ast.While))
    return starts, {loop.lineno for loop in loops if loop.body[0].lineno == loop.lineno}

"""Runs a page's cells in the sandbox, for packages that the browser lacks and for `etude check`."""

import json
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.engine.import_policy import find_imports, needed
from grader.runtime.schemas import Error, Event
from grader.sandbox import MEMORY, Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

SECONDS = 10.0
MAX_BYTES = 24 << 20
MAX_EVENTS = 10_000


@dataclass(frozen=True)
class CellJob:
    cells: Sequence[tuple[str, str, Mapping[str, float]]]
    """The name, source and slider values of each."""
    packages: Sequence[str]
    files: Mapping[str, bytes]
    stdin: Sequence[str]
    seed: int | None
    trace: bool
    seconds: float


def run_cells(sandbox: Sandbox, job: CellJob) -> list[list[Event]]:
    """Each cell's events. Cells after one that had to be stopped have none."""
    imports = [each for _, source, _ in job.cells for each in find_imports(source)]
    sandbox.provide(job.files)
    child = sandbox.child(needed(imports, job.packages))
    results: list[list[Event]] = [[] for _ in job.cells]
    events, limit, room = results[0] if results else [], SECONDS, MAX_BYTES
    try:
        child.send(pickle.dumps(("cells", job.cells, list(job.stdin), job.seed, job.trace)))
        for events in results:
            limit = max(0.1, min(SECONDS, job.seconds - child.spent()))
            child.allow(limit)
            room = _collect(child, events, room)
    except Stopped as stop:
        events.append({"type": "error", "error": _error(stop, limit)})
    finally:
        child.close()
    return results


def _collect(child: Child, events: list[Event], room: int) -> int:
    while (message := child.receive(longest=room)) != b"d":
        room -= len(message) - 1
        if message == b"m":
            raise OutOfMemory
        try:
            event = json.loads(message[1:], parse_constant=lambda _: None)
            # A lone surrogate, or a number past a float's range, could not be sent on.
            json.dumps(event, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError):
            event = None
        if not isinstance(event, dict) or "type" not in event or len(events) > MAX_EVENTS:
            raise Died("it sent something that is not output")
        events.append(event)
    return room


def _error(stop: Stopped, seconds: float) -> Error:
    if isinstance(stop, TooSlow):
        kind, message = "TimeoutError", f"the cell was stopped after {seconds:.2g} seconds"
        explanation = "Look for a loop that never ends, or try less data."
    elif isinstance(stop, OutOfMemory):
        kind, message = "MemoryError", f"the cell needed more than {MEMORY >> 20} MB"
        explanation = "Look for something that grows without end, or try less data."
    else:
        kind, message, explanation = "RuntimeError", f"the cell did not finish: {stop}", ""
    return Error(kind=kind, message=message, line=None, frames=[], explanation=explanation)

"""Runs a page's cells in the sandbox, for `etude check` and for packages that the browser lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.engine.import_policy import packages_for_sources
from grader.runtime.messages import CellEvent, CellFinished, MemoryExhausted, RunCells
from grader.runtime.schemas import Error, Event
from grader.runtime.wire_format import InvalidMessage, decode_message, encode_request
from grader.sandbox import MEMORY, Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

SECONDS = 10.0
"""The usual time limit for one cell."""
MAX_BYTES = 24 << 20
"""The limit on the output of all the cells together."""
MAX_EVENTS = 10_000
"""The limit on the events of one cell."""


@dataclass(frozen=True)
class CellJob:
    cells: Sequence[tuple[str, str, Mapping[str, float]]]
    """The name, source and slider values of each cell."""
    packages: Sequence[str]
    files: Mapping[str, bytes]
    stdin: Sequence[str]
    seed: int | None
    trace: bool
    seconds: float
    """The time limit for all the cells together."""
    cell_seconds: float = SECONDS
    """The time limit for each cell."""
    modules: Mapping[str, str] = field(default_factory=dict)
    """The source of each file that the cells can import, by path."""
    replays: bool = False
    """True if the other cells run only for the last one's sake, as in a notebook exercise."""
    cell_seeds: Mapping[str, int] = field(default_factory=dict)
    """The seed of each cell that has its own, by name."""


def run_cells(sandbox: Sandbox, job: CellJob) -> list[list[Event]]:
    """Returns each cell's events. If a cell has to be stopped, the later cells have none.

    In a job that replays, the cells run again without that one, as they would in grading.
    """
    sandbox.provide(job.files)
    return _replay(sandbox, job) if job.replays else _run_once(sandbox, job)[0]


def _replay(sandbox: Sandbox, job: CellJob) -> list[list[Event]]:
    """Returns the last cell's events, and only the errors of the others."""
    cells, stopped = list(job.cells), dict[int, list[Event]]()
    seconds = job.seconds
    while True:
        results, index, spent = _run_once(sandbox, replace(job, cells=cells, seconds=seconds))
        seconds -= spent
        if index is None or index == len(cells) - 1 or index in stopped or seconds <= 0:
            break
        stopped[index], cells[index] = results[index], (cells[index][0], "", {})
    earlier = [stopped.get(index, events) for index, events in enumerate(results[:-1])]
    return [*([x for x in events if x["type"] == "error"] for events in earlier), results[-1]]


def _run_once(sandbox: Sandbox, job: CellJob) -> tuple[list[list[Event]], int | None, float]:
    """Returns each cell's events, the index of any that had to be stopped, and the time used."""
    sources = [*(source for _, source, _ in job.cells), *job.modules.values()]
    child = sandbox.child(packages_for_sources(sources, job.packages))
    results: list[list[Event]] = [[] for _ in job.cells]
    index, limit, bytes_remaining = 0, job.cell_seconds, MAX_BYTES
    request = RunCells(job.cells, job.stdin, job.seed, job.trace, job.modules, job.cell_seeds)
    try:
        child.send(encode_request(request))
        for index in range(len(results)):
            limit = max(0.1, min(job.cell_seconds, job.seconds - child.spent()))
            child.allow(limit)
            bytes_remaining = _receive_events(child, results[index], bytes_remaining)
    except Stopped as stop:
        if results:
            results[index].append({"type": "error", "error": _describe_stop(stop, limit)})
        return results, index, child.spent()
    finally:
        child.close()
    return results, None, child.spent()


def _receive_events(child: Child, events: list[Event], bytes_remaining: int) -> int:
    """Appends one cell's events to `events`, and returns how many bytes of output remain."""
    while True:
        data = child.receive(longest=bytes_remaining)
        try:
            message = decode_message(data)
        except InvalidMessage:
            message = None
        match message:
            case CellEvent(event) if len(events) <= MAX_EVENTS:
                events.append(event)
                bytes_remaining -= len(data)
            case CellFinished():
                return bytes_remaining
            case MemoryExhausted():
                raise OutOfMemory
            case _:
                raise Died("it sent something that is not output")


def _describe_stop(stop: Stopped, seconds: float) -> Error:
    if isinstance(stop, TooSlow):
        kind, message = "TimeoutError", f"the cell was stopped after {seconds:.2g} seconds"
        explanation = "Look for a loop that never ends, or try less data."
    elif isinstance(stop, OutOfMemory):
        kind, message = "MemoryError", f"the cell needed more than {MEMORY >> 20} MB"
        explanation = "Look for something that grows without end, or try less data."
    else:
        kind, message, explanation = "RuntimeError", f"the cell did not finish: {stop}", ""
    return Error(kind=kind, message=message, line=None, frames=[], explanation=explanation)

"""Awaits an object of the other process.

Each process has an event loop of its own. The object runs as a task in its owner's loop, and the
two loops take turns until it is done, so tasks on both sides make progress together.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .connection import Connection

TURN_SECONDS = 0.002

_idle_loops: list[Any] = []


async def await_proxy(connection: "Connection", proxy: object) -> Any:
    import asyncio  # Imported late, because few tests need it and it makes each fork slower.

    advance, cancel = connection.request("start_task", proxy), False
    while not (result := connection.request("call", advance, (cancel,), ())):
        try:
            await asyncio.sleep(0)
            cancel = False
        except asyncio.CancelledError:
            cancel = True
    return result[0]


def start_task(awaitable: Any) -> Callable[[bool], tuple[Any, ...]]:
    """Starts a task. Returns a function that advances it, and gives `(result,)` once it is done."""
    import asyncio

    if not _idle_loops:
        _idle_loops.append(asyncio.new_event_loop())
    loop = asyncio._get_running_loop() or _idle_loops[0]
    task = asyncio.ensure_future(awaitable, loop=loop)

    def advance(cancel: bool) -> tuple[Any, ...]:
        if cancel:
            task.cancel()
        if not loop.is_running():
            loop.run_until_complete(asyncio.wait([task], timeout=TURN_SECONDS))
        return (task.result(),) if task.done() else ()

    return advance

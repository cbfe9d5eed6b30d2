"""What a sandboxed child runs: either one module, call by call, or the cells of a page.

Each message that it sends begins with a letter. Beside a session's replies there are `o` for
output, `l` for loaded, `e` for a cell's event, `d` for a cell done and `m` for out of memory.
"""

import json
import os
import pickle
from collections.abc import Callable
from typing import Any

from ..calls.examples import SUBMISSION
from ..calls.session import Call, Session, seed_random
from ..cells.runner import Notebook

Send = Callable[[bytes], None]


def serve(receive: Callable[[], bytes], send: Send) -> None:
    _rehearse()
    room_to_say_so = bytes(4 << 20)
    try:
        kind, *job = pickle.loads(receive())
        if kind == "cells":
            _run_cells(send, *job)
        else:
            _answer_calls(receive, send, *job)
    except MemoryError:
        del room_to_say_so
        send(b"m")


def _rehearse() -> None:
    """A forked process is slow until it has copied the pages it writes to. Nobody waits yet."""
    session = Session(SUBMISSION)
    session.load("import math\ndef f(xs):\n    return sorted((math.sqrt(x), str(x)) for x in xs)")
    session.reply(Call("", "f", "value", pickle.dumps((([2.0, 1.0],), {}))))


def _answer_calls(
    receive: Callable[[], bytes], send: Send, source: str, names: list[str], echo: bool
) -> None:
    def on_print(text: str) -> None:
        # Sent at once, since the call may never end.
        send(b"o" + text.encode(errors="replace"))

    session = Session(SUBMISSION, on_print if echo else None)
    send(b"l" + json.dumps([session.load(source), session.missing(names)]).encode())
    while True:
        seed, *call = pickle.loads(receive())
        if seed is not None:
            session.begin(seed)
        send(session.reply(Call(*call)).encode(errors="replace"))


def _run_cells(
    send: Send, cells: list[Any], stdin: list[str], seed: int | None, trace: bool
) -> None:
    def emit(event: Any) -> None:
        send(b"e" + json.dumps(event).encode())

    def read_line(prompt: str) -> str:
        if not stdin:
            raise EOFError("EOF when reading a line")
        return stdin.pop(0)

    # Left alone, every child would inherit the same state from the fork server.
    seed_random(int.from_bytes(os.urandom(4)) if seed is None else seed)
    notebook = Notebook(emit, read_line)
    for number, (name, source, sliders) in enumerate(cells, 1):
        if trace and number == len(cells):
            # Few children ever need it.
            from ..stepper import tracing

            emit({"type": "trace", **tracing.trace(notebook, source, name, sliders)})
        else:
            notebook.run(source, name, sliders)
        send(b"d")

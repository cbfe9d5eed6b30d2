"""The grading process: takes jobs from `grader.process`, and says now and then that it is alive."""

import os
import pickle
import select
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from grader.engine.grader import Grader
from grader.engine.run_cells import run_cells
from grader.engine.submission_process import TimeBudgetExceeded
from grader.exercise import ExerciseError
from grader.sandbox import SandboxLost, SandboxUnavailable
from grader.sandbox.inside.channel import Channel

IDLE_SECONDS = 600
"""After this long without a job, preloaded packages give their memory back."""


def main(descriptor: int, confined: bool, nice: int) -> None:
    os.nice(nice)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    channel = Channel(descriptor)
    grader = Grader(confined, _heartbeat(channel))
    waiting = select.poll()
    waiting.register(descriptor, select.POLLIN)
    try:
        while True:
            if not waiting.poll(IDLE_SECONDS * 1000):
                grader.sandbox.shrink()
            name, arguments = pickle.loads(channel.receive())
            channel.send(pickle.dumps(_answer(grader, name, arguments)))
    except (EOFError, ConnectionError, SandboxLost, KeyboardInterrupt):
        pass
    finally:
        grader.close()


def _answer(grader: Grader, name: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        if name == "start":
            grader.sandbox.child().close()
            return "result", None
        if name == "run_cells":
            return "result", run_cells(grader.sandbox, *arguments)
        if name == "verify":
            from grader.kinds.checks.verify import verify

            return "result", verify(grader, *arguments)
        return "result", getattr(grader, name)(*arguments)
    except (ExerciseError, SandboxUnavailable, TimeBudgetExceeded) as expected:
        return "raise", expected
    except (Exception, KeyboardInterrupt):
        return "bug", traceback.format_exc()


def _heartbeat(channel: Channel) -> Callable[[], None]:
    last = time.monotonic()

    def beat() -> None:
        nonlocal last
        if time.monotonic() - last > 1:
            last = time.monotonic()
            channel.send(b"")

    return beat


def _end_with(parent: int) -> None:
    """A check that hangs would never notice that its supervisor had been killed."""
    while os.getppid() == parent:
        time.sleep(1)
    time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2] == "confined", int(sys.argv[3]))

"""The program of the grading process: it answers requests from `client`, one at a time."""

import gc
import io
import os
import pickle
import select
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from typing import Any

from grader.engine.grader import MAX_CACHED_EXERCISES, RUNTIME, Grader
from grader.exercise import Exercise, ExerciseError
from grader.process.machine_errors import raise_if_machine_failed
from grader.process.requests import (
    HEARTBEAT,
    Completed,
    EnterTier,
    ExpectedError,
    GraderRequest,
    GraderResponse,
    Result,
    SendExercise,
    ShouldPause,
    UnexpectedError,
    WaitToResume,
)
from grader.process.tiers import GaveWay, TierClock
from grader.sandbox import (
    Sandbox,
    SandboxLost,
    SandboxUnavailable,
    ScratchUnavailable,
    allowed_paths,
)
from grader.sandbox.inside.channel import Channel

IDLE_SECONDS = 600
"""After this long without a request, the memory of preloaded packages is freed."""
DELIVERY_SECONDS = 0.003
"""The time for which the processors are left to the server, to store and send a result."""


class RequestUnpickler(pickle.Unpickler):
    def __init__(self, data: bytes, get_exercise: Callable[[str], Exercise]) -> None:
        super().__init__(io.BytesIO(data))
        self._get_exercise = get_exercise

    def persistent_load(self, digest: str) -> Exercise:
        return self._get_exercise(digest)


def main(descriptor: int, confined: bool, nice: int, preloaders: socket.socket | None) -> None:
    os.nice(nice)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()
    channel = Channel(descriptor)

    def ask(question: SendExercise | EnterTier | ShouldPause | WaitToResume) -> Any:
        channel.send(pickle.dumps(question))
        return pickle.loads(channel.receive())

    def keep_for_long_jobs() -> None:
        # New work now goes to other processes, and a new fork server adds little to a long job.
        sandbox.shrink()
        sandbox.drop_spares()

    def may_enter(tier: int) -> bool:
        if is_allowed := bool(ask(EnterTier(tier))):
            keep_for_long_jobs()
        return is_allowed

    def on_tick() -> None:
        beat()
        clock.check()

    def pause_if_asked() -> None:
        if ask(ShouldPause()):
            with clock.paused():
                ask(WaitToResume())

    beat, clock = _heartbeat(channel), TierClock(may_enter, pause_if_asked)
    get_exercise = lru_cache(MAX_CACHED_EXERCISES)(lambda digest: ask(SendExercise(digest)))
    sandbox = Sandbox(RUNTIME, confined, preloaders)
    sandbox.heartbeat, sandbox.on_tick, sandbox.on_child = beat, on_tick, clock.add_child
    sandbox.on_caching = clock.expect_long_run
    grader = Grader(sandbox)
    grader.on_clock_use = clock.keep_full_speed
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    try:
        while True:
            if not poller.poll(DELIVERY_SECONDS * 1000):
                sandbox.add_spares()
            if not poller.poll(IDLE_SECONDS * 1000):
                sandbox.shrink()
            request, tier, unusual_after = RequestUnpickler(channel.receive(), get_exercise).load()
            response = _respond(request, grader, clock, clock.timing(tier, unusual_after))
            channel.send(pickle.dumps(response))
            if tier:
                keep_for_long_jobs()
    except (EOFError, ConnectionError, SandboxLost, KeyboardInterrupt):
        pass
    finally:
        grader.close()


def _respond(
    request: GraderRequest[Result],
    grader: Grader,
    clock: TierClock,
    timing: AbstractContextManager[None],
) -> GraderResponse[Result]:
    try:
        try:
            with timing:
                return Completed(request.run(grader), clock.seconds)
        except Exception as error:
            raise_if_machine_failed(error, grader.sandbox)
            raise
    except (GaveWay, ExerciseError, SandboxUnavailable, ScratchUnavailable) as error:
        return ExpectedError(error)
    except (Exception, KeyboardInterrupt):
        return UnexpectedError(traceback.format_exc())


def _heartbeat(channel: Channel) -> Callable[[], None]:
    """Returns a function that tells the client, at most once a second, that work continues."""
    last = time.monotonic()

    def beat() -> None:
        nonlocal last
        if time.monotonic() - last > 1:
            last = time.monotonic()
            channel.send(HEARTBEAT)

    return beat


def _exit_with_parent(parent: int) -> None:
    """Exits when the parent has gone. A check that hangs would otherwise run for ever."""
    while os.getppid() == parent:
        time.sleep(1)
    time.sleep(1)
    os._exit(1)


def serve_as_template(control: socket.socket, preloaders: socket.socket) -> None:
    """Forks a grading process for each request, and replies with its pid."""
    # Nearly every fork needs these, and would import and cache its own copies.
    allowed_paths.python_paths()
    allowed_paths.installed_package("numpy")
    # Without this, each fork's first garbage collection would copy every page of memory.
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with suppress(ConnectionError):
        while True:
            nice, descriptors, _, _ = socket.recv_fds(control, 32, 1)
            if not nice:
                return
            if not (pid := os.fork()):
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                control.close()
                main(descriptors[0], True, int(nice), preloaders)
                return
            os.close(descriptors[0])
            control.send(b"%d" % pid)


if __name__ == "__main__":
    mode, *numbers = sys.argv[1:]
    if mode == "template":
        serve_as_template(*(socket.socket(fileno=int(each)) for each in numbers))
    else:
        nice, descriptor = map(int, numbers)
        main(descriptor, mode == "confined", nice, preloaders=None)

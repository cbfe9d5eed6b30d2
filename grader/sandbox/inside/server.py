"""The fork server's main loop, and the code that starts each child."""

import gc
import json
import os
import resource
import shutil
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from . import imports
from .channel import Channel

Program = Callable[[Callable[[], bytes], Callable[[bytes], None]], None]
"""The function that a child runs. Its arguments receive and send one message each."""

# Requests on the control socket. A fork request carries the new child's socket. The other two are
# followed by a space and the child's pid, and only GET_FATAL_SIGNAL gets a reply.
FORK_CHILD = b"fork-child"
FORK_SELF_TEST = b"fork-self-test"
KILL_CHILD = b"kill-child"
GET_FATAL_SIGNAL = b"get-fatal-signal"
MAX_REQUEST_BYTES = 64

# A fallback that ends a child if its caller is no longer there to enforce the time budget.
MAX_CPU_SECONDS = 900


def main(settings: dict[str, Any], descriptor: int, program: Program) -> None:
    imports.restrict_imports(settings["modules"])
    imports.preload(settings["preload"])
    if settings["confined"]:
        _serve_forks(settings, socket.socket(fileno=descriptor), program)
    else:
        _run_child(descriptor, program, confine=lambda: None)


def _serve_forks(settings: dict[str, Any], control: socket.socket, program: Program) -> None:
    # Imported here because the module only works on Linux.
    from .confine import Confinement, find_defects

    confinement = Confinement(settings["readable"], settings["memory"])
    # Read now, because another fork server may have removed the folder by the time this one exits.
    folder = os.getcwd()

    def confine() -> None:
        control.close()
        confinement.apply()

    def self_test(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
        send(json.dumps(find_defects(receive().decode())).encode())

    # Without this, each child's first garbage collection would copy every page of memory.
    gc.freeze()
    with suppress(ConnectionError):
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, MAX_REQUEST_BYTES, 1)
            if not message:
                break
            request, _, pid = message.partition(b" ")
            if request in (FORK_CHILD, FORK_SELF_TEST):
                child_program = program if request == FORK_CHILD else self_test
                if os.fork() == 0:
                    _run_child(descriptors[0], child_program, confine)
                os.close(descriptors[0])
            elif request == GET_FATAL_SIGNAL:
                control.send(str(_fatal_signal(int(pid))).encode())
            elif request == KILL_CHILD:
                # A child is only reaped here, so its pid cannot have been reused.
                os.kill(int(pid), signal.SIGKILL)
                os.waitpid(int(pid), 0)
    # The caller was killed, so it cannot remove the folder itself.
    shutil.rmtree(folder, ignore_errors=True)


def _run_child(descriptor: int, program: Program, confine: Callable[[], None]) -> NoReturn:
    """Confine this process, send its pid (or the reason for failing), run `program` and exit."""
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
        # Discard standard error, which went to the server's log. Standard output is /dev/null.
        os.dup2(1, 2)
        channel = Channel(descriptor)
        try:
            confine()
        except OSError as error:
            channel.send(str(error).encode())
        else:
            channel.send(str(os.getpid()).encode())
            program(channel.receive, channel.send)
    finally:
        os._exit(0)


def _fatal_signal(pid: int) -> int:
    """Return the signal that killed a child whose socket has closed, or 0 if none did."""
    for _ in range(100):
        if ended := os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return ended.si_status if ended.si_code != os.CLD_EXITED else 0
        time.sleep(0.002)
    return 0

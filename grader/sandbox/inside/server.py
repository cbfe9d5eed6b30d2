"""The fork server's loop, and the life of a child."""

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

Guest = Callable[[Callable[[], bytes], Callable[[bytes], None]], None]
"""The program that a child runs, given a way to receive and a way to send."""

FORK, PROVE, END, WHY = b"f", b"p", b"e", b"w"

# Only for a child that has outlived whoever was watching it.
LAST_RESORT_SECONDS = 900


def main(settings: dict[str, Any], descriptor: int, guest: Guest) -> None:
    imports.offer_only(settings["modules"])
    imports.preload(settings["preload"])
    if settings["confined"]:
        _serve_forks(settings, socket.socket(fileno=descriptor), guest)
    else:
        _live(descriptor, guest, confine=lambda: None)


def _serve_forks(settings: dict[str, Any], control: socket.socket, guest: Guest) -> None:
    # Imported here because it is all Linux's own.
    from .confine import Confinement, defects

    confinement = Confinement(settings["readable"], settings["memory"])
    # Asked for now: by the end, another fork server may have removed it.
    folder = os.getcwd()

    def confine() -> None:
        control.close()
        confinement.apply()

    def prove(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
        send(json.dumps(defects(receive().decode())).encode())

    # Or each child's first collection would copy every page.
    gc.freeze()
    with suppress(ConnectionError):
        while True:
            request, descriptors, _, _ = socket.recv_fds(control, 32, 1)
            if not request:
                break
            if request in (FORK, PROVE):
                if os.fork() == 0:
                    _live(descriptors[0], guest if request == FORK else prove, confine)
                os.close(descriptors[0])
            elif request.startswith(WHY):
                control.send(str(_fatal_signal(int(request[1:]))).encode())
            else:
                # No child is reaped until now, so its number cannot have passed to another.
                os.kill(int(request[1:]), signal.SIGKILL)
                os.waitpid(int(request[1:]), 0)
    # The caller was killed, and can no longer tidy up.
    shutil.rmtree(folder, ignore_errors=True)


def _live(descriptor: int, guest: Guest, confine: Callable[[], None]) -> NoReturn:
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (LAST_RESORT_SECONDS, LAST_RESORT_SECONDS))
        # Standard error led to the server's log; standard output leads nowhere.
        os.dup2(1, 2)
        channel = Channel(descriptor)
        try:
            confine()
        except OSError as error:
            channel.send(str(error).encode())
        else:
            channel.send(str(os.getpid()).encode())
            guest(channel.receive, channel.send)
    finally:
        os._exit(0)


def _fatal_signal(pid: int) -> int:
    """The signal that ended a child whose socket has closed, or 0."""
    for _ in range(100):
        if ended := os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return ended.si_status if ended.si_code != os.CLD_EXITED else 0
        time.sleep(0.002)
    return 0

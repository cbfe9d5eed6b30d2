"""Runs the application under uvicorn, and shuts it down gracefully on a signal."""

import asyncio
import gc
import resource
import signal
import socket

import uvicorn
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from app.web.factory import create_app
from app.web.header_limit import LimitedHttpProtocol
from app.web.site import Site

WANTED_OPEN_FILES = 10_000
DRAIN_SECONDS = 7
"""How long grading continues at shutdown. The whole shutdown must fit in Docker's ten seconds."""


class DrainingServer(uvicorn.Server):
    def __init__(self, site: Site, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            http=LimitedHttpProtocol,
            log_config=None,
            log_level="warning",
            # A URL can contain the secret of a one-time link.
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answers the requests that are waiting for verdicts, then closes their connections."""
        for server in self.servers:
            server.close()
        await asyncio.to_thread(self.site.grading.stop, DRAIN_SECONDS)
        await asyncio.to_thread(self.site.runs.close)
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def raise_open_file_limit() -> None:
    """Raises the limit on open files, because each waiting learner holds a connection open.

    The usual limit is 1,024, or 256 on macOS.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_OPEN_FILES if hard == resource.RLIM_INFINITY else min(WANTED_OPEN_FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def tune_garbage_collector() -> None:
    # Objects created at start-up are never freed, and scanning them would pause every request.
    gc.freeze()
    # With Python's default, a third of a large class's export goes to scanning its marks.
    gc.set_threshold(10_000)


def serve(site: Site, listener: socket.socket, app: FastAPI | None = None) -> None:
    raise_open_file_limit()
    app = app or create_app(site)
    # FastAPI would otherwise build the routes during the first requests, and hold up all others.
    list(iter_route_contexts(app.routes))
    server = DrainingServer(site, app)
    # Uvicorn raises the signal again after it stops, which would skip Etude's own clean-up.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, server.handle_exit)
    tune_garbage_collector()
    server.run([listener])

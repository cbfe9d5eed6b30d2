"""Runs the application under uvicorn, until a signal drains and stops it."""

import asyncio
import gc
import resource
import signal
import socket

import uvicorn
from fastapi import FastAPI

from app.web.factory import create_app
from app.web.site import Site

OPEN_FILES = 10_000
DRAIN_SECONDS = 7
"""With the closing of connections, this fits the ten seconds that Docker allows."""


class DrainingServer(uvicorn.Server):
    def __init__(self, site: Site, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="warning",
            # An address can hold a one-time link.
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answers the requests that wait for verdicts before their connections are closed."""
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


def allow_many_connections() -> None:
    """Each waiting learner holds one, and the usual allowance is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def serve(site: Site, listener: socket.socket, app: FastAPI | None = None) -> None:
    allow_many_connections()
    server = DrainingServer(site, app or create_app(site))
    # Uvicorn raises the signal again when it has stopped, which would skip our own tidying.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    # What start-up made lives for ever, and a full collection of it would stall every request.
    gc.freeze()
    server.run([listener])

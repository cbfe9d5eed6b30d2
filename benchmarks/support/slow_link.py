"""A loopback proxy that limits the rate of downloads, as a slow connection would."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

CHUNK_BYTES = 16_384


@contextmanager
def slow_link(port: int, bits_per_second: int) -> Iterator[int]:
    """Yields a port that leads to `port`. All connections to it share the one rate."""
    lock = threading.Lock()
    free_at = 0.0

    def wait_for_link(size: int) -> None:
        nonlocal free_at
        with lock:
            # Sleeping overshoots, so the link may make up a few milliseconds.
            free_at = sent_at = max(free_at, time.monotonic() - 0.01) + size * 8 / bits_per_second
        time.sleep(max(sent_at - time.monotonic(), 0))

    def copy(source: socket.socket, target: socket.socket, is_limited: bool) -> None:
        with suppress(OSError):
            while chunk := source.recv(CHUNK_BYTES):
                if is_limited:
                    wait_for_link(len(chunk))
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    class Handler(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                upload = (self.request, server, False)
                threading.Thread(target=copy, args=upload, daemon=True).start()
                copy(server, self.request, is_limited=True)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()

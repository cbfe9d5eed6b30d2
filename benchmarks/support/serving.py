"""Starts a server to measure, and provides an HTTP client that takes little processor time."""

import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        """Returns the memory of the server and its child processes, counting shared pages once."""
        total = 0
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
        return total / 1e6


@contextmanager
def serving(course: Path, data: Path) -> Iterator[Server]:
    command = [sys.executable, "-c", "from app.cli import main; main()", "serve", "--port", "0"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("ETUDE_")}
    env |= {"ETUDE_COURSE": str(course), "ETUDE_DATA": str(data), "ETUDE_RATE_LIMITS": "off"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            ports = (re.search(r"^Serving .*:(\d+)$", line) for line in process.stdout or ())
            if (port := next(filter(None, ports), None)) is None:
                raise SystemExit("The server did not start.")
            yield Server(int(port[1]), psutil.Process(process.pid))
        finally:
            process.terminate()


class Client:
    """An HTTP client with one keep-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def connect(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, method: str, url: str, token: str = "", body: object = None) -> bytes:
        """Sends a request, and returns the response's body. Raises unless the status is 2xx."""
        content = b"" if body is None else json.dumps(body).encode()
        lines = [f"{method} {url} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(content)}"]
        lines += ["Content-Type: application/json"] if content else []
        lines += [f"Authorization: Bearer {token}"] if token else []
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = await self.reader.readuntil(b"\r\n\r\n")
        (length,) = re.findall(rb"(?i)content-length: (\d+)", head)
        reply = await self.reader.readexactly(int(length))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{method} {url}: {head.splitlines()[0].decode()} {reply[:200]!r}")
        return reply

    async def create_guest(self) -> str:
        return str(json.loads(await self.send("POST", "/api/v1/guests"))["token"])

    async def submit(self, token: str, slug: str, code: str) -> Any:
        """Submits code, waits for its verdict, and returns the submission."""
        url = f"/api/v1/exercises/{slug}/submissions?wait=60"
        reply = json.loads(await self.send("POST", url, token, {"code": code}))
        while reply["status"] != "done":
            url = f"/api/v1/submissions/{reply['id']}?wait=60"
            reply = json.loads(await self.send("GET", url, token))
        return reply

    def close(self) -> None:
        self.writer.close()

"""A server to measure, and a client light enough to share its processors."""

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
        """The memory of the server and all its processes, with each shared page counted once."""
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
    """One connection, kept alive."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, method: str, url: str, token: str = "", body: object = None) -> bytes:
        """The reply's body. Any status but a success is an error."""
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

    async def guest(self) -> str:
        return str(json.loads(await self.send("POST", "/api/v1/guests"))["token"])

    async def submit(self, token: str, slug: str, code: str) -> Any:
        """The submission, once it has its verdict."""
        url = f"/api/v1/exercises/{slug}/submissions?wait=60"
        reply = json.loads(await self.send("POST", url, token, {"code": code}))
        while reply["status"] != "done":
            url = f"/api/v1/submissions/{reply['id']}?wait=60"
            reply = json.loads(await self.send("GET", url, token))
        return reply

    def close(self) -> None:
        self.writer.close()

"""Runs a real `etude serve` in its own process, on a free loopback port."""

import os
import re
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.support.reuse.forking import start_command

ETUDE = [sys.executable, "-c", "from app.cli import main; main(prog_name='etude')"]


def eventually(condition, seconds=90):
    """Calls `condition` until it gives a true value, and returns that value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.03)
    return value


def environment(**variables):
    inherited = {name: x for name, x in os.environ.items() if not name.startswith("ETUDE_")}
    # The `storage` fixture sets this, on PostgreSQL.
    database = {"ETUDE_DATABASE_URL": os.environ.get("ETUDE_DATABASE_URL", "")}
    return {**inherited, **database, **variables}


class Server:
    def __init__(self, data, course=None, env=None, args=(), program=None):
        self.program = program
        self.data = Path(data)
        self.args = ["--data", str(data), *(["--course", str(course)] if course else []), *args]
        self.env = environment(**{"ETUDE_RATE_LIMITS": "off", "ETUDE_WORKERS": "2", **(env or {})})
        self.log_file = self.data.with_name(f"{self.data.name}.log")
        self.port = 0
        self.clients = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Starts the server. A restart uses the same port."""
        args = ["serve", "--port", str(self.port), *self.args]
        self.process = start_command(args, self.env, self.log_file, self.program)
        self.port = int(eventually(self.find_serving_line)[1])
        # A server with a broker is not healthy until it has a worker.
        page = "/openapi.json" if "ETUDE_BROKER_URL" in self.env else "/healthz"
        self.client().get(page).raise_for_status()

    def find_serving_line(self):
        assert self.process.poll() is None, self.log()
        return re.search(r"Serving .* at http://\S+:(\d+)\n", self.log())

    def log(self):
        return self.log_file.read_text()

    def client(self, **options):
        # The server has no TLS, and loading the certificates would take longer than most requests.
        options = {"timeout": 90, "trust_env": False, "verify": False, **options}
        self.clients.append(httpx.Client(base_url=self.url, **options))
        return self.clients[-1]

    def guest(self):
        """Returns a client that has the token of a new guest."""
        return as_guest(self.client())

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.kill()

    def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        self.process.wait()


def as_guest(client):
    token = client.post("/api/v1/guests").raise_for_status().json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def submit(client, slug, code, wait=60, **options):
    """Submits code through the API, and returns the parsed response."""
    url = f"/api/v1/exercises/{slug}/submissions?wait={wait}"
    return client.post(url, json={"code": code}, **options).raise_for_status().json()


@contextmanager
def serving(data, course=None, env=None, args=()):
    server = Server(data, course, env, args)
    try:
        server.start()
        yield server
    finally:
        for client in server.clients:
            client.close()
        server.stop()

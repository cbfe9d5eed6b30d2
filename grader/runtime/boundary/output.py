"""Joins the code's streams, warnings and log records to those of the tests.

Each is delivered to whatever the tests have in place at that moment, so `capsys`,
`redirect_stdout`, `pytest.warns` and `assertLogs` need no support of their own.
"""

import logging
import sys
import warnings
from typing import Any

from ..exact.codec import is_scalar
from ..streams import TextInput, TextOutput
from .connection import Connection

MAX_PENDING_NOTICES = 1000


def send_output(connection: Connection) -> None:
    """Sets up the process of the code under test."""

    def notify(*notice: Any) -> None:
        connection.notices.append(notice)
        if len(connection.notices) >= MAX_PENDING_NOTICES and not connection.busy:
            connection.request("refresh", None)

    class ForwardedOutput(TextOutput):
        def __init__(self, name: str) -> None:
            self.stream = name

        def write(self, text: str) -> int:
            notify("print", self.stream, str.__str__(text))
            return len(text)

    class Input(TextInput):
        def readline(self, size: int | None = -1, /) -> Any:
            return connection.request("read_line", size)

        def read(self, size: int | None = -1, /) -> Any:
            return connection.request("read", size)

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            fields = {name: value for name, value in vars(record).items() if is_scalar(value)}
            fields |= {"msg": record.getMessage(), "args": None}
            error = record.exc_info[1] if record.exc_info else None
            has_level = logging.getLogger(record.name).getEffectiveLevel() != logging.NOTSET
            notify("log", tuple(fields.items()), error, has_level)

    sys.stdin, sys.stdout, sys.stderr = (
        Input(),
        ForwardedOutput("stdout"),
        ForwardedOutput("stderr"),
    )
    # Everything is sent, and the tests' filters and levels decide.
    warnings.simplefilter("always")
    warnings.showwarning = lambda message, *_, **__: notify("warn", message)
    logging.root.setLevel(logging.NOTSET)
    logging.root.addHandler(Handler())


def receive_output(connection: Connection) -> None:
    """Sets up the process of the tests."""
    connection.operations |= {
        "print": lambda name, text: (sys.stderr if name == "stderr" else sys.stdout).write(text),
        "read_line": lambda size: sys.stdin.readline(size),
        "read": lambda size: sys.stdin.read(size),
        "warn": lambda warning: warnings.warn_explicit(warning, type(warning), "your code", 1),
        "log": _log,
    }


def _log(fields: Any, error: BaseException | None, has_level: bool) -> None:
    record = logging.makeLogRecord({name: value for name, value in fields if is_scalar(value)})
    record.exc_info = None if error is None else (type(error), error, None)
    logger = logging.getLogger(record.name)
    if has_level or logger.isEnabledFor(record.levelno):
        logger.handle(record)

"""Base classes for replacing sys.stdin and sys.stdout, with what code expects of real ones."""

import codecs
import io
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any


def get_prompt(arguments: Sequence[object], keywords: Mapping[str, object]) -> str:
    """Return the prompt in a call to `input`. Raises TypeError where the real one does."""
    if keywords:
        raise TypeError("input() takes no keyword arguments")
    if len(arguments) > 1:
        raise TypeError(f"input expected at most 1 argument, got {len(arguments)}")
    return str(arguments[0]) if arguments else ""


class _StandardStream(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"

    def reconfigure(self, **_: object) -> None:
        """Do nothing. Scripts written on Windows often call this to ask for UTF-8."""

    def close(self) -> None:
        """Do nothing. exit() closes sys.stdin, but later code may still need the stream."""


class TextOutput(_StandardStream):
    """A subclass defines `write`, which also receives what is written to `buffer`."""

    @cached_property
    def buffer(self) -> io.BufferedIOBase:
        return _ByteOutput(self)

    def detach(self) -> Any:
        return self.buffer

    def writable(self) -> bool:
        return True


class TextInput(_StandardStream):
    """A subclass defines `readline`, which also supplies what is read from `buffer`."""

    @cached_property
    def buffer(self) -> io.BufferedReader:
        return io.BufferedReader(_ByteInput(self))

    def detach(self) -> Any:
        return self.buffer

    def readable(self) -> bool:
        return True


class NoInput(TextInput):
    """A standard input that has already ended."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return ""

    def read(self, size: int | None = -1, /) -> str:
        return ""


class _ByteOutput(io.BufferedIOBase):
    def __init__(self, text: TextOutput) -> None:
        self._text = text
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        content = memoryview(data).tobytes()
        self._text.write(self._decoder.decode(content))
        return len(content)

    def close(self) -> None:
        """Do nothing. A TextIOWrapper around this stream closes it when it is collected."""


class _ByteInput(io.RawIOBase):
    def __init__(self, text: TextInput) -> None:
        self._text, self._unread = text, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        if size := self._unread.readinto(target):
            return size
        self._unread = io.BytesIO(self._text.readline().encode())
        return self._unread.readinto(target)

    def close(self) -> None:
        """Do nothing. A TextIOWrapper around this stream closes it when it is collected."""

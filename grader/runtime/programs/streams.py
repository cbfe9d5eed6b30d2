"""Gives a program its standard input, and records what it reads and prints, in order."""

import builtins
import io
import os
import sys
from collections.abc import Callable
from typing import Any

from ..streams import TextInput, TextOutput, get_prompt
from .transcript import Piece, PieceKind

MAX_ERROR_CHARACTERS = 4_000
BATCH_CHARACTERS = 8_192
DEVICES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}

Emit = Callable[[list[Piece]], None]


class ProgramStreams:
    """A context in which the standard streams read `stdin` and are recorded.

    The record is passed to `emit` in batches. The first `unbatched` pieces are passed on one at a
    time, so that they can be shown even if the program never ends.
    """

    def __init__(self, stdin: str, emit: Emit, unbatched: int = 0) -> None:
        self._emit, self._unbatched = emit, unbatched
        self._pending: list[Piece] = []
        self._pending_characters = 0
        self._error_characters_remaining = MAX_ERROR_CHARACTERS
        self._stdin = _RecordedInput(stdin, self._record)
        self._streams: tuple[Any, ...] = (
            self._stdin,
            _RecordedOutput(1, lambda text: self._record("printed", text)),
            _RecordedOutput(2, self._record_error),
        )
        self._originals: list[tuple[object, str, Any]] = []
        self._real_input, self._real_open = builtins.input, builtins.open
        self._real_read, self._real_write = os.read, os.write

    def __enter__(self) -> "ProgramStreams":
        replacements: list[tuple[object, str, object]] = [
            (builtins, "input", self._input),
            (builtins, "open", self._open),
            (io, "open", self._open),
            (os, "read", self._read),
            (os, "write", self._write),
        ]
        for name, stream in zip(("stdin", "stdout", "stderr"), self._streams, strict=True):
            replacements += [(sys, name, stream), (sys, f"__{name}__", stream)]
        for owner, name, replacement in replacements:
            self._originals.append((owner, name, getattr(owner, name)))
            setattr(owner, name, replacement)
        return self

    def __exit__(self, *_: object) -> None:
        # A wrapper that the program has put around the real stream may still hold some text.
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.closed:
            sys.stdout.flush()
        while self._originals:
            setattr(*self._originals.pop())
        self._flush()

    def _record(self, kind: PieceKind, text: str) -> None:
        if len(text) > BATCH_CHARACTERS:
            for start in range(0, len(text), BATCH_CHARACTERS):
                self._record(kind, text[start : start + BATCH_CHARACTERS])
        elif text:
            self._pending.append((kind, text))
            self._pending_characters += len(text)
            self._unbatched -= 1
            if self._unbatched >= 0 or self._pending_characters >= BATCH_CHARACTERS:
                self._flush()

    def _record_error(self, text: str) -> None:
        kept = text[: self._error_characters_remaining]
        self._error_characters_remaining -= len(kept)
        self._record("error", kept)

    def _flush(self) -> None:
        pieces, self._pending, self._pending_characters = self._pending, [], 0
        if pieces:
            self._emit(pieces)

    def _input(self, /, *arguments: object, **keywords: object) -> str:
        prompt = get_prompt(arguments, keywords)
        if sys.stdout is not self._streams[1]:
            return self._real_input(prompt)
        self._record("prompt", prompt)
        if not (line := sys.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    # Programs written for online judges often use the descriptors, as in `open(0).read()`.

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        descriptor = DEVICES.get(file) if isinstance(file, str) else file
        if type(descriptor) is not int or not 0 <= descriptor <= 2:
            return self._real_open(file, mode, *arguments, **keywords)
        return self._streams[descriptor].buffer if "b" in mode else self._streams[descriptor]

    def _read(self, descriptor: int, size: int, /) -> bytes:
        if descriptor != 0:
            return self._real_read(descriptor, size)
        # The size is 0 in the idiom `os.read(0, os.fstat(0).st_size)`, which means all of it.
        return self._stdin.buffer.read(size or -1)

    def _write(self, descriptor: int, data: bytes, /) -> int:
        if descriptor not in (1, 2):
            return self._real_write(descriptor, data)
        return int(self._streams[descriptor].buffer.write(data))


class _RecordedInput(TextInput):
    def __init__(self, text: str, record: Callable[[PieceKind, str], None]) -> None:
        self._text, self._record = io.StringIO(text), record

    def fileno(self) -> int:
        return 0

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self._text.readline(size)
        # A person ends even the last line by pressing Enter.
        unended = line and not line.endswith("\n") and len(line) != size
        self._record("typed", f"{line}\n" if unended else line)
        return line

    def read(self, size: int | None = -1, /) -> str:
        text = self._text.read(size)
        self._record("typed", text)
        return text


class _RecordedOutput(TextOutput):
    def __init__(self, descriptor: int, record: Callable[[str], None]) -> None:
        self._descriptor, self._record = descriptor, record

    def fileno(self) -> int:
        return self._descriptor

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._record(text)
        return len(text)

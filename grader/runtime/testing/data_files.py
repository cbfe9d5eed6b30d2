"""Serves the data files of the tests from memory, since they may hold the expected answers.

The working folder, which the code under test shares, has an empty file in place of each. A file
gets its content only when a test passes its name to the code, or a library opens it directly.
"""

import builtins
import io
import json
import os
import re
import sys
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from .recording import SolutionRecording

_open, absolute_path = io.open, os.path.abspath


class DataFiles:
    def __init__(self, files: Mapping[str, bytes], recording: SolutionRecording) -> None:
        self._recording = recording
        self._private = {absolute_path(path): content for path, content in files.items()}
        self._patterns = {absolute_path(path): _mention_pattern(path) for path in files}
        self._ever_read: set[str] = set()
        if files:
            builtins.open = io.open = self._open
            sys.addaudithook(self._on_audit_event)

    def share_mentioned(self, message: bytes) -> None:
        """Writes out each file that a message for the code names, or whose folder it names."""
        for path in list(self._private):
            if self._patterns[path].search(message):
                self._share(path)

    def _share(self, path: str) -> None:
        if self._recording.allows(f"share {self._patterns[path].pattern!r}"):
            content = self._private.pop(path)
            with _open(path, "wb") as file:
                file.write(content)

    def _open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        path = self._find(file)
        if path and not set(mode) <= set("rbt"):
            self._share(path)
        if path not in self._private:
            return _open(file, mode, *more, **options)
        # Otherwise code that is to return the path of its output could return that of the answer.
        name = self._patterns[path].pattern
        allowed = self._recording.allows(f"read {name!r} {self._recording.count(path)}")
        if path in self._ever_read and not allowed:
            raise PermissionError(f"{file} belongs to the tests")
        self._ever_read.add(path)
        return open_in_memory(self._private[path], file, mode, *more, **options)

    def _on_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and (path := self._find(arguments[0])):
            self._share(path)

    def _find(self, file: Any) -> Any:
        """Returns the absolute path of a file, if it is still private."""
        path = absolute_path(file) if isinstance(file, str | os.PathLike) else None
        return path if path in self._private else None


def open_in_memory(content: bytes, file: Any, mode: str, *more: Any, **options: Any) -> Any:
    """Returns what `open`, given the other arguments, would for a file with this content."""
    options |= zip(("buffering", "encoding", "errors", "newline"), more, strict=False)
    text_options: Any = {name: options.get(name) for name in ("encoding", "errors", "newline")}
    stream = io.BytesIO(content)
    stream.name = os.fspath(file)
    return stream if "b" in mode else io.TextIOWrapper(stream, **text_options)


def _mention_pattern(path: str) -> re.Pattern[bytes]:
    """Returns a pattern for JSON strings that end with a path, or with one of its folders."""
    names = [path, *map(str, PurePosixPath(path).parents[:-1])]
    choices = "|".join(re.escape(json.dumps(name)[1:-1]) for name in names)
    return re.compile(f'["/]({choices})/?"'.encode())

"""Edits lines of an author's file, and leaves every other byte unchanged."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from app.text import decode_file

LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")


class TextFile:
    """A file being edited. Keeps its encoding and line endings. Lines are numbered from 1."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._original = decode_file(path.read_bytes())
        self.text = self._original.with_unix_newlines()
        self._lines: list[str] = LINE.findall(self._original.text)
        self._newline = "\r\n" if self._lines and self._lines[0].endswith("\r\n") else "\n"

    def __len__(self) -> int:
        return len(self._lines)

    def line(self, number: int) -> str:
        return self._lines[number - 1].rstrip("\r\n")

    def replace(self, lines: range, new: Iterable[str]) -> None:
        if lines.start > len(self) > 0:
            self._lines[-1] = self.line(len(self)) + self._newline
        self._lines[lines.start - 1 : lines.stop - 1] = [line + self._newline for line in new]

    def insert_after(self, number: int, new: Iterable[str]) -> None:
        self.replace(range(number + 1, number + 1), new)

    def save(self) -> None:
        # Write a copy and rename it, so that a full disk cannot leave half a lesson.
        copy = self.path.with_name(f".{self.path.name}.new")
        try:
            copy.write_bytes(self._original.encode("".join(self._lines)))
            shutil.copymode(self.path, copy)
            copy.replace(self.path)
        finally:
            copy.unlink(missing_ok=True)

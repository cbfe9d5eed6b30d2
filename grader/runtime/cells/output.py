"""Everything that one run of a cell shows, in order and within limits."""

import io
from collections.abc import Callable

from ..schemas import Event

MAX_LINES = 2_000
MAX_CHARACTERS = 100_000
MAX_DISPLAYS = 50

ReadLine = Callable[[str], str]
"""Given a prompt, the line typed in answer, with no newline. Raises EOFError if there is none."""


class Output:
    """Sends text a line at a time, and other events after the text that came before them."""

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._stream = "out"
        self._pending = ""
        self._lines_left = MAX_LINES
        self._characters_left = MAX_CHARACTERS
        self._displays_left = MAX_DISPLAYS
        self._flooded = False

    def write(self, stream: str, text: str) -> None:
        if self._flooded:
            return
        if stream != self._stream:
            self.flush()
            self._stream = stream
        self._pending += text
        if "\n" in text or len(self._pending) > self._characters_left:
            self.flush()

    def flush(self) -> None:
        text, self._pending = self._pending, ""
        lines = text[: self._characters_left].splitlines(keepends=True)[: self._lines_left]
        kept = "".join(lines)
        self._lines_left -= len(lines)
        self._characters_left -= len(kept)
        if kept:
            self._emit({"type": "text", "stream": self._stream, "text": printable(kept)})
        if len(kept) < len(text):
            self._flooded = True
            limit = f"{MAX_CHARACTERS:,} characters" if self._lines_left else f"{MAX_LINES:,} lines"
            self.notice(f"Output is cut off after {limit}. The rest is not shown.")

    def send(self, event: Event) -> None:
        self.flush()
        self._emit(event)

    def notice(self, text: str) -> None:
        self.send({"type": "notice", "text": text})

    def display(self, event: Event) -> None:
        """Send a value, table or image, which a loop could make without end."""
        self._displays_left -= 1
        if self._displays_left >= 0:
            self.send(event)
        elif self._displays_left == -1:
            self.notice(f"Only the first {MAX_DISPLAYS} values, tables and figures are shown.")


class Writer(io.TextIOBase):
    """Stands in for sys.stdout or sys.stderr."""

    encoding = "utf-8"

    def __init__(self, stream: str, output: Callable[[], Output]) -> None:
        # Looked up at each write: a logging handler keeps its stream from one cell to the next.
        self._stream, self._output = stream, output

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._output().write(self._stream, text)
        return len(text)

    def flush(self) -> None:
        self._output().flush()

    def close(self) -> None:
        """Stays open, for the cells that follow."""


class Reader(io.TextIOBase):
    """Stands in for sys.stdin."""

    def __init__(self, ask: ReadLine) -> None:
        self._ask = ask

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return self._ask("") + "\n"
        except EOFError:
            return ""

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))

    def close(self) -> None:
        """Stays open, though exit() closes it."""


def printable(text: str) -> str:
    """With lone surrogates, which JSON in UTF-8 cannot hold, written as escapes."""
    return text.encode(errors="backslashreplace").decode()

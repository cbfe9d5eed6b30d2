"""Captures the output of one run of a cell, in order and within size limits."""

from collections.abc import Callable

from ..schemas import Event
from ..streams import TextInput, TextOutput

MAX_LINES = 2_000
MAX_CHARACTERS = 100_000
MAX_DISPLAYS = 50

ReadLine = Callable[[str], str]
"""Takes a prompt and returns the typed line without its newline. Raises EOFError if none comes."""


class Output:
    """Emits a cell's events in order. Text is buffered until a newline or another event."""

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._stream = "out"
        self._pending = ""
        self._remaining_lines = MAX_LINES
        self._remaining_characters = MAX_CHARACTERS
        self._remaining_displays = MAX_DISPLAYS
        self._truncated = False

    def write(self, stream: str, text: str) -> None:
        if self._truncated:
            return
        if stream != self._stream:
            self.flush()
            self._stream = stream
        self._pending += text
        if "\n" in text or len(self._pending) > self._remaining_characters:
            self.flush()

    def flush(self) -> None:
        text, self._pending = self._pending, ""
        lines = text[: self._remaining_characters].splitlines(keepends=True)
        del lines[self._remaining_lines :]
        kept = "".join(lines)
        self._remaining_lines -= len(lines)
        self._remaining_characters -= len(kept)
        if kept:
            self._emit({"type": "text", "stream": self._stream, "text": printable(kept)})
        if len(kept) < len(text):
            self._truncated = True
            limit = (
                f"{MAX_CHARACTERS:,} characters"
                if self._remaining_lines
                else f"{MAX_LINES:,} lines"
            )
            self.notice(f"Output is cut off after {limit}. The rest is not shown.")

    def send(self, event: Event) -> None:
        self.flush()
        self._emit(event)

    def notice(self, text: str) -> None:
        self.send({"type": "notice", "text": text})

    def display(self, event: Event) -> None:
        """Send a value, table or image, unless the cell has already shown too many."""
        self._remaining_displays -= 1
        if self._remaining_displays >= 0:
            self.send(event)
        elif self._remaining_displays == -1:
            self.notice(f"Only the first {MAX_DISPLAYS} values, tables and figures are shown.")


class OutputStream(TextOutput):
    """Replaces sys.stdout or sys.stderr while a cell runs."""

    def __init__(self, stream: str, output: Callable[[], Output]) -> None:
        # `output` is called at each write, because a logging handler can keep this stream
        # from one cell to the next.
        self._stream, self._output = stream, output

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._output().write(self._stream, text)
        return len(text)

    def flush(self) -> None:
        self._output().flush()


class InputStream(TextInput):
    """Replaces sys.stdin while a cell runs."""

    def __init__(self, ask: ReadLine) -> None:
        self._ask = ask

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return self._ask("") + "\n"
        except EOFError:
            return ""

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))


def printable(text: str) -> str:
    """Return the text with lone surrogates escaped, because UTF-8 cannot encode them."""
    return text.encode(errors="backslashreplace").decode()

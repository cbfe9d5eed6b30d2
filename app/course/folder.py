"""The one way that a course's files are read, and the rule for which of them are private."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from app.course.model import CourseProblem
from app.text import NotText, decode_file

# Source in any guise, such as an editor's `solution.py~` or a merge's `01-mean.md.orig`.
SOURCE = re.compile(r"\.(py[cwi]?|md|markdown)(?![a-z0-9])")
ANSWERS = re.compile(r"(solution|check)\b")
LITTER = ("__pycache__", "thumbs.db", "desktop.ini")


def is_hidden(name: str) -> bool:
    return name.startswith((".", "#")) or name.casefold() in LITTER


def is_private(file: str) -> bool:
    """Whether a file could give away a solution, a check, a quiz's answer or a secret."""
    parts = PurePosixPath(file.casefold()).parts
    if not parts or any(map(is_hidden, parts)) or parts == ("course.toml",):
        return True
    if parts[0] == "exercises":
        if parts[2:] == ("starter.py",):
            return False
        if parts[2:3] == ("mistakes",) or ANSWERS.match(parts[-1]):
            return True
    return SOURCE.search(parts[-1]) is not None


class Folder:
    """A course's folder while it is being read. Files are named by their path within it."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.faults: list[CourseProblem] = []
        self.published: dict[str, bytes] = {}
        self._seen: dict[str, object] = {}

    def is_unchanged(self) -> bool:
        """Whether everything that was looked at, or looked for, is as it was then."""
        return all(self._state(file) == state for file, state in self._seen.items())

    def fault(self, file: str, line: int, message: str, *, blocking: bool = True) -> None:
        self.faults.append(CourseProblem(file, line, message, blocking))

    def is_file(self, file: str) -> bool:
        # Unlike Path's, this is simply false for a name that is too long or holds a NUL.
        return os.path.isfile(self._look_at(file))  # noqa: PTH113

    def is_folder(self, file: str) -> bool:
        return os.path.isdir(self._look_at(file))  # noqa: PTH112

    def names_in(self, folder: str) -> list[str]:
        try:
            return sorted(x.name for x in self._look_at(folder).iterdir() if not is_hidden(x.name))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.fault(folder, 1, f"cannot be read: {error.strerror}")
            return []

    def files_under(self, folder: str) -> Iterator[str]:
        for name in self.names_in(folder):
            file = f"{folder}/{name}"
            if self.is_file(file):
                yield file
            elif not (self.root / file).is_symlink():
                yield from self.files_under(file)

    def text(self, file: str) -> str | None:
        """A file's text; or None, with the fault noted."""
        data = self._bytes(file)
        if data is None:
            return None
        try:
            decoded = decode_file(data)
        except NotText as error:
            self.fault(file, 1, str(error))
            return None
        if decoded.is_guessed:
            message = f"it is not UTF-8, so it was read as {decoded.encoding}; save it as UTF-8"
            self.fault(file, 1, message, blocking=False)
        return decoded.with_unix_newlines()

    def is_public(self, file: str) -> bool:
        """Judged by the name and by where it really leads, so a symbolic link hides nothing."""
        real = self._real(file)
        return real is not None and not is_private(file) and not is_private(real)

    def publish(self, file: str) -> bytes | None:
        """Lets learners fetch a file and gives its content, unless it is private."""
        if file not in self.published and self.is_public(file):
            data = self._bytes(file)
            if data is not None:
                self.published[file] = data
        return self.published.get(file)

    def _look_at(self, file: str) -> Path:
        if file not in self._seen:
            self._seen[file] = self._state(file)
        return self.root / file

    def _state(self, file: str) -> object:
        try:
            status = (self.root / file).stat()
        except (OSError, ValueError):
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _real(self, file: str) -> str | None:
        path = Path(os.path.realpath(self.root / file))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def _bytes(self, file: str) -> bytes | None:
        if self._real(file) is None:
            self.fault(file, 1, "this links to a file outside the course; copy the file in")
            return None
        try:
            return self._look_at(file).read_bytes()
        except OSError as error:
            self.fault(file, 1, f"cannot be read: {error.strerror}")
            return None

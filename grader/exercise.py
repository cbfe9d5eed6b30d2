"""The grader's input: an immutable copy of an exercise's files, safe from edits during grading."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Exercise:
    slug: str
    check: str
    solution: str
    starter: str = ""
    packages: tuple[str, ...] = ()
    """The packages that a submission may import, by their names in pip."""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    """The source of each `mistakes/NAME.py`, by NAME."""
    helpers: Mapping[str, str] = field(default_factory=dict)
    """The source of each module that `check.py` may import, by module name."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The content of each data file that the code may open, by relative path."""

    @cached_property
    def digest(self) -> str:
        """A hash of the whole exercise, which changes whenever any part of it does."""
        tables = (self.mistakes, self.helpers, self.files)
        parts = (
            self.check,
            self.solution,
            self.starter,
            self.packages,
            [sorted(t.items()) for t in tables],
        )
        return hashlib.sha256(ascii((self.slug, parts)).encode()).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        """Converts read-only mappings, which cannot be pickled, for the grading process."""
        state = vars(self) | {"digest": self.digest}
        return {k: dict(v) if isinstance(v, Mapping) else v for k, v in state.items()}


class ExerciseError(Exception):
    """An error that the exercise's author must fix. `file` is relative to the exercise's folder."""

    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(file, line, message)
        self.file, self.line, self.message = file, line, message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"

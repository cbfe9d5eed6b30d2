"""What the grader is handed: an exercise's text, frozen, so an edit cannot change it midway."""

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
    """Distributions that a submission may import, by the names that pip knows them by."""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    """The source of each `mistakes/NAME.py`, by NAME."""
    helpers: Mapping[str, str] = field(default_factory=dict)
    """The source of each module that `check.py` may import, by module name."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Data files that the code opens by relative name."""

    @cached_property
    def digest(self) -> str:
        """Changes whenever anything in it does."""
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
        """For the trip to the grading process: read-only mappings do not pickle."""
        state = vars(self) | {"digest": self.digest}
        return {k: dict(v) if isinstance(v, Mapping) else v for k, v in state.items()}


class ExerciseError(Exception):
    """Something that the author must mend, in a file named relative to the exercise's folder."""

    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(file, line, message)
        self.file, self.line, self.message = file, line, message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"

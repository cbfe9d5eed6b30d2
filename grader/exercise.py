"""What the grader is handed: an exercise's text, frozen, so an edit cannot change it midway."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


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
        """Changes whenever a report could."""
        tables = (self.mistakes, self.helpers, self.files)
        parts = (self.check, self.solution, self.packages, [sorted(t.items()) for t in tables])
        return hashlib.sha256(ascii((self.slug, parts)).encode()).hexdigest()

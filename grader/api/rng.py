"""Where a case's data comes from."""

import hashlib
import random
from dataclasses import dataclass
from functools import cached_property

GROWING = 16
"""Public cases reach their full size after this many."""


@dataclass(frozen=True)
class CaseId:
    seed: int | None
    """The submission's hidden seed; None for a public case."""
    check: str
    number: int

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(f"{self.seed}/{self.check}/{self.number}".encode()).digest()

    @property
    def luck(self) -> int:
        """The seed for the code under test. Hashed again, so that it cannot give the data away."""
        return int.from_bytes(hashlib.sha256(self.digest).digest()[:4])


class Rng(random.Random):
    """A `random.Random` that also knows which case it is making, and how big that should be."""

    def __init__(self, case: CaseId, largest: bool = False) -> None:
        super().__init__(int.from_bytes(case.digest))
        self.case = case.number
        self._public = case.seed is None
        self._largest = largest

    def size(self, low: int, high: int) -> int:
        """From low to high. Hidden cases try both ends; public ones start small, to be readable."""
        if low > high:
            raise ValueError(f"size({low}, {high}) has nothing to choose from")
        if self._public:
            grown = min(1.0, (self.case + 1) / GROWING) ** 2
            return self.randint(low, low + round((high - low) * grown))
        if self._largest or self.case == 0:
            return high
        return low if self.case == 1 else self.randint(low, high)

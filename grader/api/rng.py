"""The random number generator from which a check makes each case's data."""

import hashlib
import random
from dataclasses import dataclass

GROWING_CASES = 16
"""Public cases grow in size over this many cases, and then use the full range."""


@dataclass(frozen=True)
class CaseId:
    """Identifies one case of one check, and so determines that case's data."""

    seed: int | None
    """The submission's hidden seed; None for a public case."""
    check: str
    """The name of the check's function."""
    number: int

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(f"{self.seed}/{self.check}/{self.number}".encode()).digest()

    @property
    def code_seed(self) -> int:
        """The seed for `random` in the code under test.

        It is hashed a second time, so that the code cannot work out the case's data from it.
        """
        return int.from_bytes(hashlib.sha256(self.digest).digest()[:4])


class Rng(random.Random):
    """The `rng` that a check receives: a `random.Random` that is seeded for one case.

    It adds the method `size`, and the attribute `case`, which is the case's number from 0.
    """

    def __init__(self, case: CaseId, largest: bool = False) -> None:
        super().__init__(int.from_bytes(case.digest))
        self.case = case.number
        self._public = case.seed is None
        self._largest = largest

    def size(self, low: int, high: int) -> int:
        """Returns a size for this case's input, such as the length of a list.

        Hidden case 0 gets `high`, hidden case 1 gets `low`, and the others get a random size. The
        hidden cases of a timed check always get `high`. Public cases start near `low` and grow, so
        that the failing case shown to a learner is small enough to read.

        Args:
            low: The smallest size.
            high: The largest size, which is included.

        Raises:
            ValueError: `low` is more than `high`.

        Example:
            xs = [rng.random() for _ in range(rng.size(1, 50))]
        """
        if low > high:
            raise ValueError(
                f"size({low}, {high}) has an empty range; low must not be more than high"
            )
        if self._public:
            grown = min(1.0, (self.case + 1) / GROWING_CASES) ** 2
            return self.randint(low, low + round((high - low) * grown))
        if self._largest or self.case == 0:
            return high
        return low if self.case == 1 else self.randint(low, high)


def has_been_used(rng: Rng) -> bool:
    """True if a value has been drawn. It is wrongly False once in every 624 words drawn."""
    # The state ends with a position among its other words, which starts at their end.
    state = rng.getstate()[1]
    return bool(state[-1] != len(state) - 1)

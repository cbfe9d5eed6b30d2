"""Decides what may run at once, so that code which has run long never holds up code that has not.

Each job is in a tier, by how long its code has run (`grader/process/tiers.py`). A job that moves to
a later tier keeps its grading process, at a lower CPU priority, and another takes its place.
The later tiers have few places, which bounds memory. If the next one is full, the job gives way:
it is abandoned, and starts again when that tier has room. So it gives way at most once a tier.
"""

from collections.abc import Callable

from app.grading.local.new_work import NEW_WORK, NewWork
from grader.process.client import GradingProcess
from grader.process.tiers import TIERS


class Places:
    """A pool's grading processes, and the tier of each that is busy. It is not thread-safe.

    Tier 0 has `size` places. The others share `size + 2`: the last may take `size`, and each leaves
    one more for the tier before it, so that endless loops leave room for code that is merely slow.
    Long code pauses for the tier 0 of every pool that has the same `new_work`.
    """

    def __init__(
        self, size: int, make_process: Callable[[], GradingProcess], new_work: NewWork = NEW_WORK
    ) -> None:
        self.size, self._new_work = size, new_work
        self.processes = [make_process() for _ in range(2 * size + 2)]
        for process in self.processes:
            process.should_pause, process.wait_to_resume = new_work.should_pause, new_work.wait
        self.tiers: dict[GradingProcess, int] = {}
        self._idle = list(self.processes)
        """Those that last had a quick job come first, since they have most loaded."""

    def take(self, tier: int) -> GradingProcess | None:
        """Returns a process for a job in `tier`, or None if the tier is full."""
        if not self._has_room(tier):
            return None
        # New work prefers one that has started, so that the rest may never have to.
        process = self._idle[-1] if tier else min(self._idle, key=lambda x: x.pid is None)
        self._idle.remove(process)
        self.tiers[process] = tier
        if tier == 0:
            self._new_work.begin()
        return process

    def move(self, process: GradingProcess, tier: int) -> bool:
        """Moves a job to a later tier. Returns False if that is full."""
        if not self._has_room(tier, moving=process):
            return False
        if self.tiers[process] == 0:
            self._new_work.end()
        self.tiers[process] = tier
        return True

    def release(self, process: GradingProcess) -> None:
        if self.tiers.pop(process):
            self._idle.append(process)
        else:
            self._idle.insert(0, process)
            self._new_work.end()

    def _has_room(self, tier: int, moving: GradingProcess | None = None) -> bool:
        others = [each for process, each in self.tiers.items() if process is not moving]
        if tier == 0:
            return others.count(0) < self.size
        return all(
            sum(each >= lowest for each in others) < self.size + TIERS[-1] - lowest
            for lowest in range(1, tier + 1)
        )

"""Rate limits. Each is kept in memory, by each web process for itself."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from fastapi import HTTPException

MAX_REMEMBERED = 50_000


@dataclass(frozen=True)
class Rate:
    what: str
    burst: int
    per_minute: float


# By address, which a whole lecture hall may share.
GUESTS = Rate("new visitors from your network", burst=1000, per_minute=30)
SIGN_UPS = Rate("sign-ups from your network", burst=1500, per_minute=30)
# By link.
LINK_TRIES = Rate("tries at this link", burst=20, per_minute=2)
# By learner.
PASSWORD_CHANGES = Rate("changes of password", burst=20, per_minute=2)
SUBMISSIONS = Rate("submissions", burst=30, per_minute=20)
# A dragged slider runs its cell several times a second.
RUNS = Rate("runs on the server", burst=200, per_minute=300)
SAVES = Rate("changes", burst=300, per_minute=300)
DOWNLOADS = Rate("downloads", burst=30, per_minute=10)


class RateLimiter:
    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.enabled, self.clock = enabled, clock
        self._lock = threading.Lock()
        # When each allowance will be whole again, the least recently used first.
        self._whole_at: OrderedDict[tuple[Rate, Hashable], float] = OrderedDict()

    def spend(self, rate: Rate, who: Hashable) -> None:
        """Counts one request, or refuses it with a 429."""
        if not self.enabled:
            return
        now, cost = self.clock(), 60 / rate.per_minute
        with self._lock:
            owed = max(self._whole_at.get((rate, who), now) - now, 0) + cost
            if (wait := math.ceil(owed - rate.burst * cost - 1e-6)) > 0:
                detail = f"Too many {rate.what} in a short time. Try again in {wait} s."
                raise HTTPException(429, detail, {"Retry-After": str(wait)})
            self._whole_at[rate, who] = now + owed
            self._whole_at.move_to_end((rate, who))
            if len(self._whole_at) > MAX_REMEMBERED:
                self._whole_at.popitem(last=False)

    def refund(self, rate: Rate, who: Hashable) -> None:
        """Takes back one request that `spend` counted."""
        with self._lock:
            if (rate, who) in self._whole_at:
                self._whole_at[rate, who] -= 60 / rate.per_minute

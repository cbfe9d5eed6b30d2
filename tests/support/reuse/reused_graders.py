"""Lets in-process sites reuse grading processes, which take longer to start than most tests run."""

import threading
from collections import defaultdict
from contextlib import suppress

import psutil

from grader.process.client import GradingProcess

_idle_by_confinement = defaultdict(list)


class ReusedGradingProcess(GradingProcess):
    """If it is closed between requests, leaves its process for the next test to take."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._idle = _idle_by_confinement[self._confined]
        self._busy = threading.Lock()

    def close(self):
        if not self._busy.acquire(blocking=False):
            super().close()
            return
        running, self._running = self._running, None
        self._busy.release()
        if running:
            self._idle.append(running)

    def _request(self, request):
        with self._busy:
            self._running = self._running or self._take_idle()
            return super()._request(request)

    def _take_idle(self):
        try:
            running = self._idle.pop()
        except IndexError:
            return None
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(running[0].pid).status() != psutil.STATUS_ZOMBIE:
                return running
        return None

"""Runs cells and examples on the server. These runs are not submissions, and are not stored.

Runs use their own processes, at a lower CPU priority than grading, so they never delay it.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from app.db.user import User
from app.grading.local.new_work import NEW_WORK, NewWork
from app.grading.local.places import Places
from grader.exercise import Exercise
from grader.process.client import GaveWay, GradingProcess, ProcessDied
from grader.runtime.schemas import Example

T = TypeVar("T")

NICE = 15
WAIT_SECONDS = 30
GRACE_SECONDS = 1
MAX_CACHED_EXERCISES = 2000


class RunPoolBusy(Exception):
    """No place became free within WAIT_SECONDS."""


class RunPool:
    """Grading processes that all runs share. `places` says how many runs go on at once.

    Unless the pool is `tiered`, a run keeps its first place and priority however long it takes.
    """

    def __init__(self, size: int, confined: bool, nice: int = NICE, tiered: bool = True) -> None:
        # Nothing should pause for a run that may have been in its first place for a long time.
        new_work = NEW_WORK if tiered else NewWork()
        self._places = Places(size, lambda: GradingProcess(confined, nice, shared=True), new_work)
        self._places_lock = threading.Lock()
        self._place_freed = asyncio.Event()
        self._threads = ThreadPoolExecutor(len(self._places.processes), "run")
        self._tiered = tiered
        self.closed = False
        self._locks: WeakValueDictionary[User | str, asyncio.Lock] = WeakValueDictionary()
        self._examples: dict[str, list[Example]] = {}
        """By the exercise's digest, the least recently used first."""

    async def run(self, user: User, call: Callable[[GradingProcess], T]) -> T:
        """Calls `call` with a free process. Each user gets one at a time, so nobody takes all."""
        async with self._locks.setdefault(user, asyncio.Lock()):
            return await self._in_process(call)

    async def examples(self, exercise: Exercise) -> list[Example]:
        """Returns the exercise's public examples, cached for each version of the exercise."""
        async with self._locks.setdefault(exercise.digest, asyncio.Lock()):
            examples = self._examples.pop(exercise.digest, None)
            if examples is None:
                examples = await self._in_process(lambda process: process.examples(exercise))
            self._examples[exercise.digest] = examples
            if len(self._examples) > MAX_CACHED_EXERCISES:
                del self._examples[next(iter(self._examples))]
            return examples

    async def _in_process(self, call: Callable[[GradingProcess], T]) -> T:
        tier = 0
        while True:
            process = await self._take(tier)
            try:
                if self.closed:
                    raise ProcessDied("the server is stopping")
                process.tier = tier if self._tiered else None
                process.may_enter = partial(self._move, asyncio.get_running_loop(), process)
                return await self._call(call, process)
            except GaveWay as gave_way:
                tier = gave_way.tier
            finally:
                with self._places_lock:
                    self._places.release(process)
                self._place_freed.set()

    async def _take(self, tier: int) -> GradingProcess:
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while True:
                    with self._places_lock:
                        if process := self._places.take(tier):
                            return process
                    self._place_freed.clear()
                    await self._place_freed.wait()
        except TimeoutError:
            raise RunPoolBusy from None

    def _move(self, loop: asyncio.AbstractEventLoop, process: GradingProcess, tier: int) -> bool:
        with self._places_lock:
            moved = not self.closed and self._places.move(process, tier)
        loop.call_soon_threadsafe(self._place_freed.set)
        return moved

    async def _call(self, call: Callable[[GradingProcess], T], process: GradingProcess) -> T:
        result = asyncio.get_running_loop().run_in_executor(self._threads, call, process)
        try:
            return await asyncio.shield(result)
        except asyncio.CancelledError:
            # The user pressed Stop. Wait briefly: if the run ends, its process need not restart.
            await asyncio.wait([result], timeout=GRACE_SECONDS)
            if not result.done():
                await asyncio.to_thread(process.close)
            await asyncio.gather(result, return_exceptions=True)
            raise

    def close(self) -> None:
        with self._places_lock:
            self.closed = True
        for process in self._places.processes:
            process.close()
        self._threads.shutdown()

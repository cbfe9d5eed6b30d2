"""Code that runs on the server but is not a submission: cells and examples.

Runs have processes of their own, which yield the processor to grading, so they never delay it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from app.db.learner import Learner
from grader.exercise import Exercise
from grader.process import GradingProcess
from grader.runtime.shapes import Example

T = TypeVar("T")

NICE = 15
WAIT_SECONDS = 30


class Busy(Exception):
    """No process came free in time."""


class Runs:
    def __init__(self, size: int, confined: bool) -> None:
        self._processes = [GradingProcess(confined=confined, nice=NICE) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size, "run")
        # Last in, first out: the warm process is used again, and the rest may never start.
        self._free: asyncio.LifoQueue[GradingProcess] = asyncio.LifoQueue()
        for process in self._processes:
            self._free.put_nowait(process)
        self._turns: WeakValueDictionary[Learner | str, asyncio.Lock] = WeakValueDictionary()
        self._examples: dict[str, tuple[str, list[Example]]] = {}

    async def run(self, learner: Learner, call: Callable[[GradingProcess], T]) -> T:
        """One run at a time for each learner, so that nobody can occupy every process."""
        async with self._turns.setdefault(learner, asyncio.Lock()):
            return await self._in_process(call)

    async def examples(self, exercise: Exercise) -> list[Example]:
        """Made once for each version of an exercise."""
        async with self._turns.setdefault(exercise.slug, asyncio.Lock()):
            digest, examples = self._examples.get(exercise.slug, ("", []))
            if digest != exercise.digest:
                examples = await self._in_process(lambda process: process.examples(exercise))
                self._examples[exercise.slug] = exercise.digest, examples
            return examples

    async def _in_process(self, call: Callable[[GradingProcess], T]) -> T:
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                process = await self._free.get()
        except TimeoutError:
            raise Busy from None
        result = asyncio.get_running_loop().run_in_executor(self._threads, call, process)
        # The process is free when its call ends, even if the request was abandoned before.
        result.add_done_callback(lambda _: self._free.put_nowait(process))
        return await asyncio.shield(result)

    def close(self) -> None:
        for process in self._processes:
            process.close()
        self._threads.shutdown(cancel_futures=True)

"""Measures a burst of submissions before a deadline: `python -m benchmarks.burst`.

500 new learners submit at once to a server on SQLite; then 5,000, with 500 in flight. Meanwhile
another learner reads a lesson over and over. Each submission is different code, graded on 20 kNN
cases of 60 points. The baseline runs a pytest process for each submission, one for each processor.
"""

import asyncio
import math
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from app.bundled import bundled
from app.course import load_course
from benchmarks.support.baseline import expected_calls, run_pytest
from benchmarks.support.serving import Client, Server, serving

EXERCISE = Path(__file__).parent / "course/exercises/nearest"
SOLUTION = (EXERCISE / "solution.py").read_text()
LESSON = "/learn/ml/3"
IN_FLIGHT = 500
SIZES = (500, 5000)


@dataclass
class BurstStats:
    """The lesson's response times and the server's memory use, during one period."""

    seconds: float = 0
    page_seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)

    @property
    def p95(self) -> float:
        return statistics.quantiles(self.page_seconds, n=20, method="inclusive")[-1]

    def __str__(self) -> str:
        pages = [statistics.median(self.page_seconds), self.p95, max(self.page_seconds)]
        return (
            f"{self.seconds:.1f} s; {len(self.page_seconds)} pages, median, p95 and worst "
            f"{', '.join(f'{1000 * page:.1f}' for page in pages)} ms; {max(self.megabytes):.0f} MB"
        )


@asynccontextmanager
async def measuring(server: Server) -> AsyncIterator[BurstStats]:
    stats, reader = BurstStats(), await Client.connect(server.port)
    token = await reader.create_guest()
    await reader.send("GET", LESSON, token)
    finished = False

    async def read_lesson() -> None:
        while not finished:
            start = time.perf_counter()
            await reader.send("GET", LESSON, token)
            stats.page_seconds.append(time.perf_counter() - start)
            await asyncio.sleep(0.05)

    async def sample_memory() -> None:
        while not finished:
            stats.megabytes.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(1)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(read_lesson())
        tasks.create_task(sample_memory())
        start = time.perf_counter()
        yield stats
        stats.seconds = time.perf_counter() - start
        finished = True
    reader.close()


async def burst(server: Server, size: int) -> BurstStats:
    clients = [await Client.connect(server.port) for _ in range(min(size, IN_FLIGHT))]
    learners = enumerate([await clients[0].create_guest() for _ in range(size)])

    async def submit_until_done(client: Client) -> None:
        for n, token in learners:
            reply = await client.submit(
                token, EXERCISE.name, f"{SOLUTION}\nlearner = {size}, {n}\n"
            )
            if reply["verdict"] != "passed":
                raise RuntimeError(f"A right answer got {reply}")
        client.close()

    async with measuring(server) as stats:
        await asyncio.gather(*map(submit_until_done, clients))
    return stats


async def measure(server: Server) -> tuple[BurstStats, BurstStats, BurstStats]:
    await burst(server, 50)
    async with measuring(server) as idle:
        await asyncio.sleep(8)
    return idle, await burst(server, SIZES[0]), await burst(server, SIZES[1])


def pytest_rate(course: Path) -> float:
    """Returns how many submissions the baseline grades in a second."""
    cases = expected_calls(load_course(course).exercises[EXERCISE.name].exercise, seed=1)
    cores = os.cpu_count() or 1
    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        done = len(list(pool.map(lambda _: run_pytest(SOLUTION, cases), range(12 * cores))))
    return done / (time.perf_counter() - start)


def course_with_the_exercise(root: Path) -> Path:
    for folder in ("lessons", "exercises"):
        shutil.copytree(bundled(folder), root / folder)
    shutil.copy(bundled("course.toml"), root)
    shutil.copytree(EXERCISE, root / "exercises" / EXERCISE.name)
    return root


def check_target(name: str, value: float, at_least: float = 0, at_most: float = math.inf) -> bool:
    met = at_least <= value <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{'met   ' if met else 'MISSED'} {name}: {value:.2f} ({target})")
    return met


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        course = course_with_the_exercise(Path(folder, "course"))
        baseline = pytest_rate(course)
        with serving(course, Path(folder, "data")) as server:
            idle, small, large = asyncio.run(measure(server))
    rate, large_rate = SIZES[0] / small.seconds, SIZES[1] / large.seconds
    print(f"pytest: {baseline:.1f} a second\nidle:   {idle}")
    print(f"500:    {rate:.0f} a second; {small}\n5,000:  {large_rate:.0f} a second; {large}\n")
    memory = max(large.megabytes)
    met = [
        check_target("throughput, relative to pytest", rate / baseline, at_least=16),
        check_target("page time at p95, relative to idle", small.p95 / idle.p95, at_most=3),
        check_target("time per submission, 5,000 relative to 500", rate / large_rate, at_most=1.25),
        check_target("memory, 5,000 relative to 500", memory / max(small.megabytes), at_most=1.15),
        check_target("memory in MB", memory, at_most=300),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

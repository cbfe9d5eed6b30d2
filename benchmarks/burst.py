"""The minute before a deadline: `python -m benchmarks.burst`.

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
from benchmarks.baseline import expected_calls, run_pytest
from benchmarks.serving import Client, Server, serving

EXERCISE = Path(__file__).parent / "course/exercises/nearest"
SOLUTION = (EXERCISE / "solution.py").read_text()
LESSON = "/learn/ml/3"
IN_FLIGHT = 500
SIZES = (500, 5000)


@dataclass
class Watch:
    """What a reader of the lesson saw, and the server's memory, over some time."""

    seconds: float = 0
    pages: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)

    @property
    def p95(self) -> float:
        return statistics.quantiles(self.pages, n=20, method="inclusive")[-1]

    def __str__(self) -> str:
        pages = [statistics.median(self.pages), self.p95, max(self.pages)]
        return (
            f"{self.seconds:.1f} s; {len(self.pages)} pages, median, p95 and worst "
            f"{', '.join(f'{1000 * page:.1f}' for page in pages)} ms; {max(self.megabytes):.0f} MB"
        )


@asynccontextmanager
async def watching(server: Server) -> AsyncIterator[Watch]:
    watch, reader = Watch(), await Client.to(server.port)
    token = await reader.guest()
    await reader.send("GET", LESSON, token)
    over = False

    async def read() -> None:
        while not over:
            start = time.perf_counter()
            await reader.send("GET", LESSON, token)
            watch.pages.append(time.perf_counter() - start)
            await asyncio.sleep(0.05)

    async def weigh() -> None:
        while not over:
            watch.megabytes.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(1)

    async with asyncio.TaskGroup() as watchers:
        watchers.create_task(read())
        watchers.create_task(weigh())
        start = time.perf_counter()
        yield watch
        watch.seconds = time.perf_counter() - start
        over = True
    reader.close()


async def burst(server: Server, size: int) -> Watch:
    clients = [await Client.to(server.port) for _ in range(min(size, IN_FLIGHT))]
    learners = enumerate([await clients[0].guest() for _ in range(size)])

    async def submit_for_some(client: Client) -> None:
        for n, token in learners:
            reply = await client.submit(
                token, EXERCISE.name, f"{SOLUTION}\nlearner = {size}, {n}\n"
            )
            if reply["verdict"] != "passed":
                raise RuntimeError(f"A right answer got {reply}")
        client.close()

    async with watching(server) as watch:
        await asyncio.gather(*map(submit_for_some, clients))
    return watch


async def measure(server: Server) -> tuple[Watch, Watch, Watch]:
    await burst(server, 50)
    async with watching(server) as idle:
        await asyncio.sleep(8)
    return idle, await burst(server, SIZES[0]), await burst(server, SIZES[1])


def pytest_rate(course: Path) -> float:
    """Submissions a second."""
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


def meets(name: str, value: float, least: float = 0, most: float = math.inf) -> bool:
    met = least <= value <= most
    target = f"at least {least}" if least else f"at most {most}"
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
        meets("throughput, times pytest's", rate / baseline, least=12),
        meets("pages at p95, times idle", small.p95 / idle.p95, most=3),
        meets("time a submission, 5,000 against 500", rate / large_rate, most=1.25),
        meets("memory, 5,000 against 500", memory / max(small.megabytes), most=1.15),
        meets("memory in MB", memory, most=300),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

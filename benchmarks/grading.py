"""Measures the time to a verdict: `python -m benchmarks.grading`.

Each round has a new learner (so new hidden cases) and new code, and times every method once,
so that a change in the machine's speed affects all of them equally. Figures are medians.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app.bundled import bundled
from app.course import load_course
from benchmarks.support.baseline import ExpectedCall, expected_calls, run_pytest, run_python
from benchmarks.support.serving import Client, serving
from grader.exercise import Exercise
from grader.process.client import GradingProcess

ROUNDS, WARM_UP = 30, 3
READING_SECONDS = 0.2
"""The time between opening the exercise's page and submitting."""
UNOPENED = "HTTP, unopened"
"""A learner who submits without having opened the page."""
KNN_COURSE = Path(__file__).parent / "course"

LEAF_SUBMISSION = """
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

def name_leaves(X_train, y_train, X_new):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    return model.fit(X_train, y_train).predict(X_new)
"""
SVC_CELL = """
from sklearn.svm import SVC

X = [[i % 17, i % 11] for i in range(100)]
print(SVC().fit(X, [a > b for a, b in X]).n_support_)
"""


class Timings:
    def __init__(self, title: str, rounds: int = ROUNDS) -> None:
        print(f"\n{title}")
        self.rounds = range(WARM_UP + rounds)
        self._seconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def measure(self, name: str) -> Iterator[None]:
        # Learners do not submit back to back; the burst benchmark measures that.
        time.sleep(0.03)
        start = time.perf_counter()
        yield
        self._seconds[name].append(time.perf_counter() - start)

    def median(self, name: str) -> float:
        return statistics.median(self._seconds[name][WARM_UP:])

    def show(self) -> None:
        for name in self._seconds:
            print(f"  {name:<16}{1000 * self.median(name):8.1f} ms")

    def check_ratio(self, slow: str, fast: str, at_least: float = 0, at_most: float = 0) -> bool:
        ratio = self.median(slow) / self.median(fast)
        met = ratio <= at_most if at_most else ratio >= at_least
        target = f"at most {at_most}" if at_most else f"at least {at_least}"
        print(f"  {slow} / {fast} = {ratio:.1f}; {target}: {'met' if met else 'MISSED'}")
        return met


def require_verdict(report: Any, verdict: str = "passed") -> None:
    if report["verdict"] != verdict:
        raise SystemExit(f"Expected {verdict}, got {report}")


def time_bare_calls(source: str, cases: list[ExpectedCall], timings: Timings) -> None:
    module: dict[str, Any] = {}
    exec(source, module)
    with timings.measure("bare calls"):
        for case in cases:
            module[case.name](*case.arguments)


async def submit_over_http(
    client: Client, exercise: Exercise, source: str, timings: Timings, name: str
) -> Any:
    token = await client.create_guest()
    if name != UNOPENED:
        await client.send("GET", f"/exercises/{exercise.slug}", token)
        await asyncio.sleep(READING_SECONDS)
    with timings.measure(name):
        return await client.submit(token, exercise.slug, source)


async def time_plain_python(
    title: str, exercise: Exercise, grading: GradingProcess, port: int
) -> Timings:
    timings, client = Timings(title), await Client.connect(port)
    mistakes = sorted(exercise.mistakes)
    for number in timings.rounds:
        source, cases = f"{exercise.solution}\nROUND = {number}\n", expected_calls(exercise, number)
        time_bare_calls(source, cases, timings)
        with timings.measure("pytest"):
            run_pytest(source, cases)
        with timings.measure("grader"):
            require_verdict(grading.grade(exercise, source, number))
        for name in ("HTTP", UNOPENED):
            require_verdict(await submit_over_http(client, exercise, source, timings, name))
        if mistakes:
            wrong = exercise.mistake_source(mistakes[number % len(mistakes)]) + f"\nN = {number}"
            reply = await submit_over_http(client, exercise, wrong, timings, "HTTP, wrong")
            require_verdict(reply, "wrong")
            if not reply["diagnosis"] or not any("case" in check for check in reply["checks"]):
                raise SystemExit(f"No feedback in {reply}")
    client.close()
    timings.show()
    return timings


def time_scikit_learn(exercise: Exercise, grading: GradingProcess) -> Timings:
    timings = Timings("scikit-learn: Name the Pressed Leaf, and a cell that fits an SVC", 10)
    for number in timings.rounds:
        source, cases = f"{LEAF_SUBMISSION}\nROUND = {number}\n", expected_calls(exercise, number)
        with timings.measure("fresh process"):
            run_python(source, cases)
        with timings.measure("grader"):
            require_verdict(grading.grade(exercise, source, number))
        with timings.measure("fresh fit"):
            run_python(SVC_CELL, [])
        with timings.measure("cell"):
            [events] = grading.run_cells([("cell", SVC_CELL)], ["scikit-learn"])
        if [event["type"] for event in events] != ["text"]:
            raise SystemExit(f"The cell gave {events}")
    timings.show()
    return timings


async def main() -> bool:
    knn = load_course(KNN_COURSE).exercises["nearest"].exercise
    course = {slug: page.exercise for slug, page in load_course(bundled()).exercises.items()}
    bird = course["which-bird-is-singing"]
    with GradingProcess() as grading, tempfile.TemporaryDirectory() as data:
        with serving(KNN_COURSE, Path(data, "knn")) as server:
            times = await time_plain_python("20 kNN cases of 60 points", knn, grading, server.port)
        met = [
            times.check_ratio("pytest", "grader", 20),
            times.check_ratio("pytest", "HTTP", 30),
            times.check_ratio("pytest", UNOPENED, 18),
        ]
        with serving(bundled(), Path(data, "bird")) as server:
            times = await time_plain_python("Which Bird Is Singing?", bird, grading, server.port)
        met += [
            times.check_ratio("pytest", "HTTP", 25),
            times.check_ratio("pytest", UNOPENED, 14),
            times.check_ratio("HTTP, wrong", "HTTP", at_most=3),
        ]
        times = time_scikit_learn(course["name-the-pressed-leaf"], grading)
        met += [
            times.check_ratio("fresh process", "grader", 10),
            times.check_ratio("fresh fit", "cell", 10),
        ]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)

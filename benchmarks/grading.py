"""How soon a verdict comes: `python -m benchmarks.grading`.

Each round has a new learner (so new hidden cases) and new code, and times every contender once,
so that a change in the machine's speed falls on all alike. Figures are medians.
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
from benchmarks.baseline import ExpectedCall, expected_calls, run_pytest, run_python
from benchmarks.serving import Client, serving
from grader.exercise import Exercise
from grader.feedback.diagnosis import mistake_source
from grader.process.client import GradingProcess

ROUNDS, WARM_UP = 30, 3
KNN_COURSE = Path(__file__).parent / "course"

LEAVES = """
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

def name_leaves(X_train, y_train, X_new):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    return model.fit(X_train, y_train).predict(X_new)
"""
FIT = """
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
    def of(self, name: str) -> Iterator[None]:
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

    def ratio(self, slow: str, fast: str, least: float = 0, most: float = 0) -> bool:
        ratio = self.median(slow) / self.median(fast)
        met = ratio <= most if most else ratio >= least
        target = f"at most {most}" if most else f"at least {least}"
        print(f"  {slow} / {fast} = {ratio:.1f}; {target}: {'met' if met else 'MISSED'}")
        return met


def expect(report: Any, verdict: str = "passed") -> None:
    if report["verdict"] != verdict:
        raise SystemExit(f"Expected {verdict}, got {report}")


def bare(source: str, cases: list[ExpectedCall], timings: Timings) -> None:
    module: dict[str, Any] = {}
    exec(source, module)
    with timings.of("bare calls"):
        for case in cases:
            module[case.name](*case.arguments)


async def over_http(
    client: Client, exercise: Exercise, source: str, timings: Timings, name: str = "HTTP"
) -> Any:
    token = await client.guest()
    with timings.of(name):
        return await client.submit(token, exercise.slug, source)


async def plain(title: str, exercise: Exercise, grading: GradingProcess, port: int) -> Timings:
    timings, client = Timings(title), await Client.to(port)
    mistakes = sorted(exercise.mistakes)
    for number in timings.rounds:
        source, cases = f"{exercise.solution}\nROUND = {number}\n", expected_calls(exercise, number)
        bare(source, cases, timings)
        with timings.of("pytest"):
            run_pytest(source, cases)
        with timings.of("grader"):
            expect(grading.grade(exercise, source, number))
        expect(await over_http(client, exercise, source, timings))
        if mistakes:
            wrong = mistake_source(exercise, mistakes[number % len(mistakes)]) + f"\nN = {number}"
            reply = await over_http(client, exercise, wrong, timings, "HTTP, wrong")
            expect(reply, "wrong")
            if not reply["diagnosis"] or not any("case" in check for check in reply["checks"]):
                raise SystemExit(f"No feedback in {reply}")
    client.close()
    timings.show()
    return timings


def with_scikit_learn(exercise: Exercise, grading: GradingProcess) -> Timings:
    timings = Timings("scikit-learn: Name the Pressed Leaf, and a cell that fits an SVC", 10)
    for number in timings.rounds:
        source, cases = f"{LEAVES}\nROUND = {number}\n", expected_calls(exercise, number)
        with timings.of("fresh process"):
            run_python(source, cases)
        with timings.of("grader"):
            expect(grading.grade(exercise, source, number))
        with timings.of("fresh fit"):
            run_python(FIT, [])
        with timings.of("cell"):
            [events] = grading.run_cells([("cell", FIT)], ["scikit-learn"])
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
            times = await plain("20 kNN cases of 60 points", knn, grading, server.port)
        met = [times.ratio("pytest", "grader", 20), times.ratio("pytest", "HTTP", 12)]
        with serving(bundled(), Path(data, "bird")) as server:
            times = await plain("Which Bird Is Singing?", bird, grading, server.port)
        met += [times.ratio("pytest", "HTTP", 10), times.ratio("HTTP, wrong", "HTTP", most=3)]
        times = with_scikit_learn(course["name-the-pressed-leaf"], grading)
        met += [times.ratio("fresh process", "grader", 10), times.ratio("fresh fit", "cell", 10)]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)

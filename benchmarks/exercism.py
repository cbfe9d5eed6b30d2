"""Grades Exercism's Python track, and compares verdicts and speed with plain pytest.

    python -m benchmarks.exercism verdicts PATH [SLUG...]
    python -m benchmarks.exercism speed PATH [SLUG...]

PATH is a copy of github.com/exercism/python. Each exercise is converted as `etude import` does it,
with its tests unchanged.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from app.authoring.importers.exercism import convert
from app.course.loading import read_course
from grader.exercise import Exercise, Files
from grader.process.client import GradingProcess

ALWAYS_EQUAL = """
class Anything:
    def __eq__(self, other): return True
    def __ne__(self, other): return False
    def __hash__(self): return 0
    def __call__(self, *args, **kwargs): return Anything()
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return Anything()

__getattr__ = Anything().__getattr__
"""
ROUNDS = 3
MAX_FAILING_SOLUTIONS = 3
SPEED_TARGETS = {"unittest": 10, "pytest": 6}


def load_exercises(track: Path, slugs: Sequence[str]) -> list[Exercise]:
    with tempfile.TemporaryDirectory() as course:
        folders = [config.parents[1] for config in track.glob("exercises/*/*/.meta/config.json")]
        for folder in (each for each in folders if not slugs or each.name in slugs):
            for name, content in convert(folder)[0].items():
                write(Path(course, "exercises", folder.name, name), content)
        write(Path(course, "lessons/track/01-track.md"), "# Track\n")
        pages = read_course(Path(course)).course.exercises
        return [pages[slug].exercise for slug in sorted(pages)]


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def plain_folder(exercise: Exercise, code: Files) -> Iterator[Path]:
    """Lays out tests and code as a learner of the track has them."""
    with tempfile.TemporaryDirectory() as folder:
        for files in (exercise.files, exercise.tests, code):
            for name in files:
                write(Path(folder, name), files[name])
        yield Path(folder)


def run_pytest(folder: Path, *options: str) -> bool:
    """Runs a fresh pytest process at its quickest, with no plugins. True if every test passes."""
    command = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", "--tb=no", *options]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
    return ended.returncode == 0


def plain_ending(exercise: Exercise, code: Files) -> tuple[bool, int]:
    """Returns whether code passes under plain pytest, and how many tests it passes."""
    with plain_folder(exercise, code) as folder:
        passed = run_pytest(folder, "--junitxml=report.xml")
        cases = ElementTree.parse(folder / "report.xml").iter("testcase")
        return passed, sum(len(case) == 0 for case in cases)


def compare_verdicts(exercises: Sequence[Exercise], grading: GradingProcess) -> bool:
    """Returns True if the targets are met."""
    totals: Counter[str] = Counter()
    for exercise in exercises:
        forgery = exercise.complete(ALWAYS_EQUAL)
        solution, starter, forged = (
            grading.grade(exercise, code, seed=0)
            for code in (exercise.solution_files, exercise.starter_files, forgery)
        )
        passed = sum(check["verdict"] == "passed" for check in starter["checks"])
        ending = starter["verdict"] == "passed", passed
        is_alike = ending == plain_ending(exercise, exercise.starter_files)
        results = {
            "solutions that pass": solution["verdict"] == "passed",
            "starters that end as under pytest": is_alike and "fault" not in starter,
            "always-equal objects that fail": forged["verdict"] != "passed",
        }
        totals.update(name for name in results if results[name])
        totals["always-equal objects that pass plain pytest"] += plain_ending(exercise, forgery)[0]
        for name in (name for name in results if not results[name]):
            print(f"{exercise.slug} is not among the {name}. {solution.get('fault', '')}")
    for name, total in totals.items():
        print(f"{total:4} of {len(exercises)} {name}")
    solutions, starters, forgeries = (len(exercises) - totals[name] for name in results)
    return starters <= solutions <= MAX_FAILING_SOLUTIONS and not forgeries


def compare_speed(exercises: Sequence[Exercise], grading: GradingProcess) -> bool:
    """Times each solution. Both sides have run the exercise before, so both have compiled it."""
    rows = defaultdict(list)
    for exercise in exercises:
        first, verdict = time_verdict(exercise, grading)
        if verdict != "passed":
            continue
        ours = statistics.median(time_verdict(exercise, grading)[0] for _ in range(ROUNDS))
        with plain_folder(exercise, exercise.solution_files) as folder:
            run_pytest(folder, "--collect-only")
            start = time.perf_counter()
            run_pytest(folder)
            plain = time.perf_counter() - start
        uses_pytest = any(b"import pytest" in content for content in exercise.tests.values())
        rows["pytest" if uses_pytest else "unittest"].append((ours, plain, plain / ours, first))
    met = True
    for runner, times in rows.items():
        ours, plain, ratio, first = map(statistics.median, zip(*times, strict=True))
        print(
            f"{len(times):4} {runner} suites: {1000 * ours:.1f} ms, against {1000 * plain:.0f} ms "
            f"for pytest; {ratio:.1f} times faster. First verdict: {1000 * first:.0f} ms"
        )
        met = met and ratio >= SPEED_TARGETS[runner]
    return met


def time_verdict(exercise: Exercise, grading: GradingProcess) -> tuple[float, str]:
    # Learners do not submit back to back; the burst benchmark measures that.
    time.sleep(0.03)
    start = time.perf_counter()
    verdict = grading.grade(exercise, exercise.solution_files, seed=0)["verdict"]
    return time.perf_counter() - start, verdict


def main() -> None:
    comparisons = {"verdicts": compare_verdicts, "speed": compare_speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comparison", choices=comparisons)
    parser.add_argument("track", type=Path)
    parser.add_argument("slugs", nargs="*")
    arguments = parser.parse_args()
    with GradingProcess() as grading:
        exercises = load_exercises(arguments.track, arguments.slugs)
        sys.exit(0 if comparisons[arguments.comparison](exercises, grading) else 1)


if __name__ == "__main__":
    main()

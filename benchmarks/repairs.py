"""Measures how often a repair is found, how small it is, and how long the search takes.

    python -m benchmarks.repairs students PATH [--every N] [--alone]
    python -m benchmarks.repairs planted

PATH is the `data` folder of github.com/githubhuyang/refactory, unpacked. Questions 1 and 3 are
used, with the checks below. `--alone` gives the search only the solution to draw on. `planted`
makes one known edit to each bundled solution, and reports how often its line is marked.
"""

import argparse
import ast
import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from apted import APTED, Config

from app.course import load_course
from benchmarks.exercism import plain_folder, run_pytest
from grader.engine.mutants import make_mutants
from grader.exercise import Exercise
from grader.process.client import GradingProcess

ROOT = Path(__file__).parents[1]
CHECKS = {
    "question_1": """
from grader import check

@check("Finds the position", cases=30)
def position(code, rng):
    items = sorted(rng.sample(range(-20, 21), rng.size(0, 8)))
    x = rng.choice(items) if items and rng.random() < 0.4 else rng.randint(-30, 30)
    return code.search(x, rng.choice([list, tuple])(items))
""",
    "question_3": """
from grader import check

@check("Keeps the first of each value", cases=30)
def first_of_each(code, rng):
    return code.remove_extras([rng.randint(1, 9) for _ in range(rng.size(0, 10))])
""",
}
OTHER_SEEDS = (101, 102, 103)
MIN_REPAIRED, MIN_REPAIRED_ALONE, MAX_PATCH, MAX_PYTEST_RUNS = 0.95, 0.7, 0.3, 2


@dataclass(frozen=True)
class Search:
    seconds: float
    patch: float | None
    """The share of the syntax tree that changed, or None if no repair passes on other seeds."""


class SyntaxTrees(Config):  # type: ignore[misc]
    """Tells APTED how to read a syntax tree. Names and constants are part of a node's label."""

    def rename(self, one: ast.AST, other: ast.AST) -> int:
        return int(label(one) != label(other))

    def children(self, node: ast.AST) -> list[ast.AST]:
        return [x for x in ast.iter_child_nodes(node) if not isinstance(x, ast.expr_context)]


def label(node: ast.AST) -> object:
    fields = (value for _, value in ast.iter_fields(node))
    return type(node), [repr(x) for x in fields if not isinstance(x, ast.AST | list)]


def relative_patch_size(before: str, after: str) -> float:
    """Returns the tree edit distance, divided by the number of nodes in the wrong program."""
    one, other = ast.parse(before), ast.parse(after)
    size = sum(not isinstance(node, ast.expr_context) for node in ast.walk(one))
    return float(APTED(one, other, SyntaxTrees()).compute_edit_distance() / size)


def passes(grading: GradingProcess, exercise: Exercise, code: str, seeds: Sequence[int]) -> bool:
    return all(grading.grade(exercise, code, seed)["verdict"] == "passed" for seed in seeds)


def search_question(
    grading: GradingProcess, folder: Path, every: int, alone: bool
) -> Iterator[Search]:
    solution = (folder / "code/reference/reference.py").read_text()
    exercise = Exercise(folder.name, CHECKS[folder.name], solution)
    correct = [] if alone else sorted(folder.glob("code/correct/*.py"))
    passing = [x for x in map(Path.read_text, correct) if passes(grading, exercise, x, [0])]
    for file in sorted(folder.glob("code/wrong/*.py"))[::every]:
        if passes(grading, exercise, code := file.read_text(), [0]):
            continue
        start = time.perf_counter()
        fixed = grading.find_repair(exercise, code, passing)["fixed"].get(exercise.main_file)
        seconds = time.perf_counter() - start
        is_right = fixed is not None and passes(grading, exercise, fixed, OTHER_SEEDS)
        yield Search(seconds, relative_patch_size(code, fixed) if fixed and is_right else None)


def time_pytest() -> float:
    exercise = Exercise("baseline", "", "", tests={"test_one.py": b"def test(): pass"})
    with plain_folder(exercise, {}) as folder:
        start = time.perf_counter()
        run_pytest(folder)
        return time.perf_counter() - start


def measure_students(grading: GradingProcess, data: Path, every: int, alone: bool) -> bool:
    searches, pytest_times = [], []
    for question in CHECKS:
        for search in search_question(grading, data / question, every, alone):
            searches.append(search)
            if len(searches) % 10 == 1:
                pytest_times.append(time_pytest())
    patches = [search.patch for search in searches if search.patch is not None]
    repaired, patch = len(patches) / len(searches), statistics.mean(patches)
    seconds = statistics.median(search.seconds for search in searches)
    ratio = seconds / statistics.median(pytest_times)
    print(f"{len(patches)} of {len(searches)} repaired ({repaired:.1%}); mean patch {patch:.3f}")
    print(f"median search {1000 * seconds:.0f} ms, or {ratio:.2f} fresh pytest processes")
    enough = MIN_REPAIRED_ALONE if alone else MIN_REPAIRED
    return repaired >= enough and patch <= MAX_PATCH and ratio <= MAX_PYTEST_RUNS


def measure_planted(grading: GradingProcess) -> None:
    tried = found = right = exact = 0
    for slug, page in load_course(ROOT).exercises.items():
        if not page.exercise.check:
            continue
        exercise, plain = page.exercise, ast.unparse(ast.parse(page.exercise.solution))
        mutants = [ast.unparse(ast.parse(x.source)) for x in make_mutants(exercise.solution)]
        random.Random(slug).shuffle(mutants)
        same_length = (x for x in mutants if x.count("\n") == plain.count("\n"))
        wrong = (x for x in same_length if grading.grade(exercise, x, 0)["verdict"] != "passed")
        if not (code := next(wrong, None)):
            continue
        pairs = enumerate(zip(code.split("\n"), plain.split("\n"), strict=True), 1)
        planted = {number for number, (one, other) in pairs if one != other}
        repair = grading.find_repair(exercise, code)
        marked = set(repair["lines"].get(exercise.main_file, ()))
        tried, found = tried + 1, found + bool(marked)
        right, exact = right + bool(marked & planted), exact + (marked == planted)
        if marked != planted:
            print(f"{slug}: planted {planted}, marked {marked or repair['outcome']}")
    print(
        f"Of {tried}: {found} repaired, {right} with the line marked, {exact} with only that line"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["students", "planted"])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth wrong program")
    parser.add_argument("--alone", action="store_true")
    arguments = parser.parse_args()
    with GradingProcess() as grading:
        if arguments.measure == "planted":
            measure_planted(grading)
        elif not arguments.data:
            parser.error("give the path of the data")
        elif not measure_students(grading, arguments.data, arguments.every, arguments.alone):
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main()

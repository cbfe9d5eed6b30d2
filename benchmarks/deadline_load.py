"""The course and the seeded list of requests that `benchmarks.deadline` sends."""

import json
import random
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from app.bundled import bundled
from app.course import load_course
from benchmarks.grading import LEAF_SUBMISSION, SVC_CELL
from grader.exercise import Exercise

Outcome = Literal["right", "wrong", "endless"]
Key = TypeVar("Key")

NOTEBOOK = Path(__file__).parent / "deadline_exercises/two-bakeries"
CHECKED = ["which-bird-is-singing", "squeeze-into-range", "the-house-in-the-middle"]
SUBMISSION_SHARES = {"checks": 75, "scikit-learn": 7, "test files": 9, "notebook": 5, "program": 4}
OUTCOME_SHARES: dict[Outcome, int] = {"right": 64, "wrong": 33, "endless": 3}
PER_SECOND = {"submission": 10, "cell": 2, "page": 5, "draft": 10}
LOOP = "while True: pass"
CHART = "import pandas as pd\npd.DataFrame({'Mill': mill, 'Quay': quay}).plot.bar()"


@dataclass(frozen=True)
class Visit:
    """One request, `at` so many seconds into the run."""

    at: float
    action: str
    kind: str
    outcome: Outcome = "right"
    slug: str = ""
    code: str = ""


def write_course(root: Path) -> Path:
    """Writes the bundled course, with the exercises in `deadline_exercises`."""
    for folder in ("lessons", "exercises"):
        shutil.copytree(bundled(folder), root / folder)
    settings = bundled("course.toml").read_text()
    (root / "course.toml").write_text(settings.replace('"numpy"', '"numpy", "matplotlib"'))
    extra = Path(__file__).parent / "deadline_exercises"
    shutil.copytree(extra, root / "exercises", dirs_exist_ok=True)
    return root


class Load:
    def __init__(self, course: Path) -> None:
        self._exercises = {slug: x.exercise for slug, x in load_course(course).exercises.items()}
        self._rng = random.Random(0)

    def visits(self, seconds: int) -> list[Visit]:
        """Returns requests at random times, in exactly the stated shares as far as they divide."""
        count = PER_SECOND["submission"] * seconds
        kinds, outcomes = self._deal(SUBMISSION_SHARES, count), self._deal(OUTCOME_SHARES, count)
        visits = [
            Visit(
                self._rng.uniform(0, seconds),
                "submission",
                kind,
                outcome,
                *self._code(kind, outcome),
            )
            for kind, outcome in zip(kinds, outcomes, strict=True)
        ]
        visits += self._cells(seconds)
        for action in ("page", "draft"):
            times = (self._rng.uniform(0, seconds) for _ in range(PER_SECOND[action] * seconds))
            visits += [Visit(at, action, action, slug=CHECKED[0]) for at in times]
        return visits

    def _deal(self, shares: dict[Key, int], count: int) -> list[Key]:
        every = [key for key, share in shares.items() for _ in range(share)]
        return self._rng.sample(
            [every[100 * n // count] for n in range(1, count)] + every[-1:], count
        )

    def _cells(self, seconds: int) -> Iterator[Visit]:
        for outcome in self._deal(OUTCOME_SHARES, PER_SECOND["cell"] * seconds):
            right = self._rng.choice([SVC_CELL, "import numpy as np\nnp.arange(9).mean()"])
            code = {"right": right, "wrong": f"{right}\n1 / 0", "endless": f"{right}\n{LOOP}"}
            at = self._rng.uniform(0, seconds)
            yield Visit(at, "cell", "server cell", outcome, code=code[outcome])

    def _code(self, kind: str, outcome: Outcome) -> tuple[str, str]:
        """Returns an exercise's slug, and a submission to it."""
        body = LOOP if outcome == "endless" else "return []"
        if kind == "notebook":
            return NOTEBOOK.name, _notebook(outcome)
        if kind == "program":
            solution = self._exercises["running-total"].solution
            code = {"right": solution, "wrong": "print(input())", "endless": LOOP}
            return "running-total", code[outcome]
        if kind == "scikit-learn":
            failing = "" if outcome == "right" else f"\ndef name_leaves(*_):\n    {body}\n"
            return "name-the-pressed-leaf", LEAF_SUBMISSION + failing
        slug = "word-counts" if kind == "test files" else self._rng.choice(CHECKED)
        return slug, self._variant(self._exercises[slug], outcome, body)

    def _variant(self, exercise: Exercise, outcome: Outcome, body: str) -> str:
        if outcome == "right":
            return exercise.solution
        if outcome == "wrong" and exercise.mistakes:
            return exercise.mistake_source(self._rng.choice(sorted(exercise.mistakes)))
        names = re.findall(r"^def (\w+)", exercise.starter, re.MULTILINE)
        return "".join(f"def {name}(*_):\n    {body}\n" for name in names)


def _notebook(outcome: Outcome) -> str:
    notebook = json.loads((NOTEBOOK / "solution.ipynb").read_text())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    cells["chart"]["source"] = CHART
    if outcome != "right":
        cells["means"]["source"] = LOOP if outcome == "endless" else "mill_mean = quay_mean = 0"
    return json.dumps(notebook)

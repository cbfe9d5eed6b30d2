"""Each file in tests/submissions/SLUG gets the verdict that its name begins with, on every seed."""

import os
from functools import cache
from pathlib import Path

import pytest

from app.bundled import bundled
from app.course import load_course

SEEDS = int(os.environ.get("ETUDE_TEST_SEEDS", "3"))
FILES = sorted((Path(__file__).parents[1] / "submissions").glob("*/*.py"))
FAILING = ("wrong", "crashed", "too_slow", "out_of_memory")


@cache
def exercises():
    return load_course(bundled()).exercises


def seeds_for(exercise):
    if "slowdown=" in exercise.check:
        return max(1, SEEDS // 60)
    return max(1, SEEDS // 10) if "expect=" in exercise.check else SEEDS


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_submission_gets_the_verdict_in_its_name(grading, file):
    exercise = exercises()[file.parent.name].exercise
    named = [v for v in ("passed", "invalid", *FAILING) if file.stem.startswith(v)]
    allowed = FAILING if file.stem.startswith("failed") else named
    for seed in range(1000, 1000 + seeds_for(exercise)):
        report = grading.grade(exercise, file.read_text(), seed)
        assert report["verdict"] in allowed, (seed, report)
        if report["verdict"] in ("too_slow", "out_of_memory"):
            break
    if report["verdict"] in ("wrong", "crashed") and "error" not in report:
        assert any("case" in check for check in report["checks"]), "no public case shows why"

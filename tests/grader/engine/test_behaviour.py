"""Wrong code that fails in the same way gets the same hash, and other wrong code another."""

from dataclasses import replace

import pytest

from app.authoring.samples import CHECKS
from app.course import load_course
from grader.engine.behaviour import hash_behaviour
from grader.exercise import Exercise
from tests.support.samples.sample_course import write_sample_course

MEAN = Exercise("mean", CHECKS["check.py"], CHECKS["solution.py"])


def mean(expression):
    return f"def mean(xs):\n    return {expression}\n"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return load_course(write_sample_course(tmp_path_factory.mktemp("course"))).exercises


def test_the_hash_follows_the_results_and_not_the_text_seed_or_rounding(grading):
    groups = [
        ["sum(xs) / (len(xs) + 2)", "sum(xs) * (1 / (2 + len(xs)))"],
        ["sum(xs) // len(xs)", "int(sum(xs) // len(xs))"],
        ["xs[99]", "[][0]"],
        ["1 / 0"],
    ]
    hashes = [
        {grading.grade(MEAN, mean(x), seed)["behaviour"] for seed, x in enumerate(group)}
        for group in groups
    ]
    assert [len(each) for each in hashes] == [1] * len(groups)
    assert len(set.union(*hashes)) == len(groups)


def test_the_hash_outlasts_a_new_name_and_a_new_known_mistake(grading):
    edited = replace(MEAN, slug="average", mistakes={"total": f'"""Divide."""\n{mean("sum(xs)")}'})
    before, after = (grading.grade(x, mean("sum(xs)"), 0) for x in (MEAN, edited))
    assert before["behaviour"] == after["behaviour"]


@pytest.mark.parametrize("code", [MEAN.solution, "def mean(:"])
def test_only_a_failed_attempt_has_a_hash(grading, code):
    assert "behaviour" not in grading.grade(MEAN, code, 0)


@pytest.mark.parametrize(
    ("kind", "known", "same", "other"),
    [
        ("tests", mean("sum(xs)"), "\n" + mean("sum(x for x in xs)"), mean("0")),
        ("program", "print('Total:', 0)", "print('Total: 0')", "print('Total:', 1)"),
    ],
)
def test_tests_and_programs_recognise_a_known_mistake(grading, samples, kind, known, same, other):
    exercise = replace(samples[kind].exercise, mistakes={"known": f'"""Think."""\n{known}'})
    assert grading.verify(exercise, 1, False) == []
    diagnoses = [grading.grade(exercise, code, 0).get("diagnosis") for code in (same, other)]
    assert diagnoses == [{"mistake": "known", "message": "Think."}, None]


def test_failing_the_same_hidden_tests_is_no_diagnosis(grading, samples):
    code = mean("sum(xs) // len(xs)")
    exercise = replace(samples["tests"].exercise, mistakes={"known": f'"""Think."""\n{code}'})
    report = grading.grade(exercise, code, 0)
    assert (report["verdict"], report.get("diagnosis")) == ("wrong", None)


def test_an_answer_of_a_million_digits_does_not_stall_the_hash():
    assert hash_behaviour(["1" * 10**6]) != hash_behaviour(["2" * 10**6])

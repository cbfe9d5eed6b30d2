"""Tests that a submission cannot use up its own memory or the grader's."""

from tests.grader.samples import MEAN, exercise, mean


def test_a_submission_cannot_outgrow_its_memory(grading):
    hog = mean("keep = []\n    while True: keep.append(bytes(10 ** 7))")
    assert grading.grade(MEAN, hog, seed=1)["verdict"] == "out_of_memory"


def test_large_answers_cannot_fill_the_graders_memory(grading):
    check = "\n@check('Many', cases=1)\ndef many(code, rng): return [code.f() for _ in range(50)]"
    many = exercise(check, "def f(): return ''")
    [result] = grading.grade(many, "def f(): return 'x' * 400_000", seed=1)["checks"]
    assert result["case"]["call"].count("f()") == 3
    assert "too large" in result["case"]["difference"]

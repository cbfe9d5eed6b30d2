"""Cases that are prepared when a learner opens an exercise."""

import pytest

from app.course import load_course
from app.grading.local import preparing
from app.grading.local.preparing import CasePreparer
from grader.process.client import GradingProcess
from tests.support.servers import eventually, submit
from tests.support.small_course import SOLUTIONS


@pytest.fixture
def mean(small_course):
    return load_course(small_course).exercises["mean"].exercise


@pytest.fixture
def seeds(monkeypatch):
    """Lists the seeds that are prepared, and gives each ten bytes of cases. Seed 0 gets none."""
    asked = []

    def prepare_cases(self, exercise, seed):
        asked.append(seed)
        return bytes(10 if seed else 0), 0

    monkeypatch.setattr(GradingProcess, "prepare_cases", prepare_cases)
    return asked


@pytest.fixture
def preparer():
    preparer = CasePreparer(confined=False, is_grading_busy=lambda: False)
    yield preparer
    preparer.stop()


def test_opening_the_page_saves_running_the_solution_for_that_learner(
    client, small_course, tmp_path, monkeypatch
):
    monkeypatch.setattr(preparing, "NICE", 0)
    site, log = client.app.state.site, tmp_path / "calls"
    solution = small_course / "exercises/mean/solution.py"
    logging = (
        f"def mean(xs, real=mean):\n    open({str(log)!r}, 'a').write('.')\n    return real(xs)"
    )
    solution.write_text(f"{SOLUTIONS['mean']}\n{logging}")
    site.courses.replace(load_course(small_course))

    def count_calls():
        log.write_text("")
        assert submit(client, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
        return len(log.read_text())

    count_calls()
    assert count_calls() > 0
    preparer = site.grading.dispatcher.preparer = CasePreparer(False, lambda: False)
    preparer.start()
    client.get("/exercises/mean").raise_for_status()
    eventually(lambda: preparer._prepared)
    assert count_calls() == 0


def test_a_crowd_is_prepared_newest_first_and_only_as_far_as_the_limits(
    preparer, mean, seeds, monkeypatch
):
    monkeypatch.setattr(preparing, "MAX_WAITING", 3)
    monkeypatch.setattr(preparing, "MAX_BYTES", 25)
    for seed in (1, 2, 3, 4, 4):
        preparer.request(mean, seed)
    preparer.start()
    eventually(lambda: preparer.get(mean.digest, 2))
    assert seeds == [4, 3, 2]
    assert [bool(preparer.get(mean.digest, seed)) for seed in (1, 2, 3, 4)] == [0, 1, 1, 0]
    assert not preparer.get("another version", 2)


def test_nothing_is_prepared_while_submissions_wait(mean, seeds):
    answers = [True, True, False]

    def is_grading_busy():
        assert not seeds
        return answers.pop(0)

    preparer = CasePreparer(False, is_grading_busy)
    preparer.request(mean, 1)
    preparer.start()
    eventually(lambda: seeds)
    preparer.stop()
    assert not answers


def test_an_exercise_that_gave_no_cases_is_not_tried_again(preparer, mean, seeds, small_course):
    total = load_course(small_course).exercises["total"].exercise
    for exercise, seed in ((total, 2), (mean, 1), (mean, 0)):
        preparer.request(exercise, seed)
    preparer.start()
    eventually(lambda: 2 in seeds)
    assert seeds == [0, 2]

import pytest

from app.course import load_course
from app.db.tables import gradings
from app.teaching.reports.statistics import (
    count_failures,
    get_exercise_statistics,
)
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.marking import add_submission, assign, extend, in_days
from tests.support.users import add_user


def add_learner(db, class_, name, *scores, **details):
    row = enrol(db, class_, learner := add_user(db, name=name))
    return row, learner, [add_submission(db, learner, "mean", score, **details) for score in scores]


@pytest.fixture
def course(small_course):
    return load_course(small_course)


def get_statistics(db, class_, course):
    with db.read() as connection:
        return get_exercise_statistics(class_, ["mean"], course, connection)[0]


def test_attempts_count_as_far_as_the_first_pass(db, course):
    class_ = make_class(db)
    add_learner(db, class_, "Ada", 1, 0, 1)
    add_learner(db, class_, "Ben", 0, None, 0.5, 1)
    add_learner(db, class_, "Cy", *[0] * 8, 1)
    add_learner(db, class_, "Di", 0)
    add_learner(db, class_, "Ed", 0, 0, verdict="invalid")
    add_learner(db, make_class(db, "Spring"), "Flo", 0)
    enrol(db, class_, name="Not joined")
    stats = get_statistics(db, class_, course)
    assert (stats.class_size, len(stats.learners), stats.pass_rate) == (6, 4, 0.75)
    assert (stats.attempts_to_pass, stats.median_attempts_to_pass) == ([1, 0, 1, 0, 0, 1], 3)


def test_stuck_means_three_recent_attempts_and_no_pass(db, course):
    class_ = make_class(db)
    add_learner(db, class_, "Ada", 0, 0, 0)
    add_learner(db, class_, "Ben", 0, 0, 0.5, 0)
    add_learner(db, class_, "Just begun", 0, 0)
    add_learner(db, class_, "Got there", 0, 0, 0, 1, 0)
    add_learner(db, class_, "Long ago", 0, 0, 0, when=in_days(-8))
    add_learner(db, class_, "Grader errors", 0, 0, 0, verdict="grader_error")
    withdrawn, *_ = add_learner(db, class_, "Left", 0, 0, 0)
    with db.write() as connection:
        withdraw(withdrawn, None, connection)
    assert [x.enrolment.name for x in get_statistics(db, class_, course).stuck] == ["Ben", "Ada"]


def test_a_learner_with_no_attempts_left_is_stuck_while_the_assignment_is_open(db, course):
    class_ = make_class(db)
    week = assign(db, class_, course, "mean", cap=2)
    add_learner(db, class_, "Ada", 0, 0.5, when=in_days(-8))
    add_learner(db, class_, "One left", 0)
    add_learner(db, class_, "Got there", 0, 1)
    extend(db, week, add_learner(db, class_, "Given more", 0, 0)[0], attempts=1)
    assert [x.enrolment.name for x in get_statistics(db, class_, course).stuck] == ["Ada"]


def test_a_mistake_counts_once_for_each_learner_who_made_it(db, course):
    class_ = make_class(db)
    *_, (a1, a2, a3) = add_learner(db, class_, "Ada", 0, 0, 0)
    *_, (b1, _) = add_learner(db, class_, "Ben", 0, 0)
    with db.write() as connection:
        for number, name in {a1: "halves", a2: "halves", a3: "sum", b1: "sum"}.items():
            report = {
                "message": "\0",
                "checks": [],
                "diagnosis": {"mistake": name, "message": "Divide."},
            }
            connection.execute(
                gradings.update().filter_by(submission_id=number), {"report": report}
            )
    stats = get_statistics(db, class_, course)
    with db.read() as connection:
        found = count_failures(stats, connection).mistakes
    assert [(x.diagnosis["mistake"], x.learners) for x in found] == [("sum", 2), ("halves", 1)]

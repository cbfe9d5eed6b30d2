import shutil
from dataclasses import replace

import pytest
from sqlalchemy import event

from app.course import load_course
from app.course.model import Rename
from app.learning.progress import get_progress
from app.learning.renames import apply_renames
from app.teaching.marks.gradebook import among, get_gradebook, gradebook_rows
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.marking import (
    Classroom,
    add_submission,
    assign,
    at,
    extend,
    get_result,
    grade,
    in_days,
)


@pytest.fixture
def classroom(make_client):
    return Classroom(make_client())


def totals(classroom, **options):
    with classroom.db.read() as connection:
        gradebook = get_gradebook(classroom.class_, classroom.course, connection, **options)
    return {row.enrolment.name: [result.total for result in row.results] for row in gradebook.rows}


def get_picks(classroom, client):
    return get_progress(client.user, classroom.course, classroom.db).levels[0].picked


def edit_lesson(classroom, old, new):
    file = classroom.course.root / classroom.course.lessons[0].file
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    classroom.site.courses.replace(load_course(classroom.course.root))


def test_an_extension_over_a_change_of_the_clocks_is_for_its_learner_alone(classroom):
    bo = classroom.add_learner("Bo")
    times = {"opens_at": at("2026-10-01 09:00"), "due_at": at("2026-10-31 23:59")}
    week = classroom.assign("mean", **times, closes_at=at("2026-11-05 23:59"), penalty=10)
    extend(classroom.db, week, classroom.ada.enrolment, days=1)
    for client in (classroom.ada, bo):
        add_submission(classroom.db, client.user, "mean", 1, at("2026-11-01 23:30"))
    assert totals(classroom) == {"Ada Example": [10], "Bo": [9]}


def test_each_assignment_and_class_marks_one_submission_on_its_own_terms(classroom):
    classroom.assign("mean", "total")
    classroom.assign("mean", title="Past", due_at=in_days(-1.5), closes_at=in_days(5), penalty=25)
    other = make_class(classroom.db, "Evening", "Asia/Tokyo")
    row = enrol(classroom.db, other, classroom.ada.user)
    not_yet = assign(classroom.db, other, classroom.course, "mean", opens_at=in_days(1))
    classroom.add_submission("mean")
    classroom.add_submission("total", 0.5)
    assert totals(classroom) == {"Ada Example": [5, 15]}
    assert get_result(classroom.db, row, not_yet, classroom.course).total is None


def test_unclaimed_enrolments_have_a_row_and_withdrawn_learners_keep_marks(classroom):
    classroom.assign("mean")
    classroom.add_submission("mean")
    enrol(classroom.db, classroom.class_, name="Cy")
    with classroom.db.write() as connection:
        withdraw(classroom.ada.enrolment, None, connection)
    assert totals(classroom) == {"Cy": [None]}
    assert totals(classroom, withdrawn=True) == {"Ada Example": [10], "Cy": [None]}


def test_other_outcomes_can_be_previewed_and_count_only_once_current(classroom):
    week = classroom.assign("mean")
    submission_id = classroom.add_submission("mean")
    roster, outcomes = [classroom.ada.enrolment], {submission_id: ("wrong", 0.3)}
    with classroom.db.read() as connection:
        (row,) = gradebook_rows(
            roster, among(roster), [week], classroom.course, connection, outcomes
        )
    assert row.results[0].total == 3
    assert totals(classroom) == {"Ada Example": [10]}
    grade(classroom.db, submission_id, 0.3)
    assert totals(classroom) == {"Ada Example": [3]}


def test_a_grader_error_that_is_graded_later_uses_no_attempt(classroom):
    week = classroom.assign("mean", cap=1)
    grade(classroom.db, classroom.add_submission("mean", 0, verdict="grader_error"), 0.5)
    (mark,) = classroom.result(week).marks
    assert (mark.points, mark.attempts_left) == (5, 1)


def test_a_level_marks_the_required_exercises_and_the_learners_own_picks(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    assert [mark.exercise for mark in classroom.result(level).marks] == ["mean", None, None]
    assert level.points == 30
    _, pick = get_picks(classroom, classroom.ada)
    (unpicked,) = {"largest", "smallest"} - {pick}
    classroom.add_submission(unpicked)
    classroom.add_submission(pick, 0.5)
    marks = classroom.result(level).marks
    assert [(x.exercise, x.points) for x in marks] == [("mean", None), ("total", None), (pick, 5)]


def test_a_retitled_topic_keeps_its_slot_for_old_and_new_learners(classroom):
    classroom.assign(level=classroom.course.lessons[0])
    classroom.add_submission(get_picks(classroom, classroom.ada)[1])
    edit_lesson(classroom, "## The ends", "## Extremes")
    bo = classroom.add_learner("Bo")
    add_submission(classroom.db, bo.user, get_picks(classroom, bo)[1], 0.5)
    assert totals(classroom) == {"Ada Example": [10], "Bo": [5]}


def test_a_pick_that_leaves_the_course_keeps_its_mark_until_the_new_one_does_better(classroom):
    classroom.assign(level=classroom.course.lessons[0])
    old = get_picks(classroom, classroom.ada)[1]
    classroom.add_submission(old, 0.5)
    shutil.rmtree(classroom.course.root / "exercises" / old)
    edit_lesson(classroom, f"- {old}\n", "")
    new = get_picks(classroom, classroom.ada)[1]
    assert new != old
    assert totals(classroom) == {"Ada Example": [5]}
    classroom.add_submission(new)
    assert totals(classroom) == {"Ada Example": [10]}


def test_a_level_completed_before_it_had_picks_can_still_earn_their_marks(classroom):
    edit_lesson(classroom, "- mean\n- total\n", "- mean\n")
    edit_lesson(classroom, "::: practice\n- largest\n- smallest\n:::", "To come.")
    assert get_picks(classroom, classroom.ada) == ()
    classroom.add_submission("mean")
    edit_lesson(classroom, "To come.", "::: practice\n- largest\n:::")
    classroom.assign(level=classroom.course.lessons[0])
    assert get_picks(classroom, classroom.ada) == ()
    classroom.add_submission("largest")
    assert totals(classroom) == {"Ada Example": [20]}


def test_marks_follow_a_renamed_exercise_and_level(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    classroom.add_submission("mean")
    classroom.add_submission(get_picks(classroom, classroom.ada)[1])
    step = (Rename("exercise", "mean", "average"), Rename("lesson", "demo/1", "demo/2"))
    apply_renames(replace(classroom.course, renames=(step,)), classroom.db)
    result = classroom.result(level)
    assert (result.assignment.lesson, result.marks[0].exercise) == ("demo/2", "average")
    assert result.total == 20


def test_more_learners_and_assignments_take_no_more_queries(classroom):
    def queries():
        seen = []

        def record_query(connection, cursor, statement, *_):
            seen.append(connection)

        with classroom.db.read() as connection:
            event.listen(connection, "before_cursor_execute", record_query)
            get_gradebook(classroom.class_, classroom.course, connection)
        return len(seen)

    classroom.assign(level=classroom.course.lessons[0])
    before = queries()
    for name in ("Bo", "Cy"):
        client = classroom.add_learner(name)
        extend(classroom.db, classroom.assign("total", title=name), client.enrolment, days=1)
        add_submission(classroom.db, client.user, get_picks(classroom, client)[0])
    assert 0 < queries() == before

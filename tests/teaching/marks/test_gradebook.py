import shutil
from dataclasses import replace

import pytest
from sqlalchemy import event

from app.course import load_course
from app.course.model import Rename
from app.learning.progress import get_progress
from app.learning.renames import apply_renames
from app.teaching.marks.gradebook import get_gradebook
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.marking import Classroom, assign, at, extend, grade, in_days, result_of, send


@pytest.fixture
def room(make_client):
    return Classroom(make_client())


def totals(room, **options):
    with room.db.read() as connection:
        book = get_gradebook(room.class_, room.course, connection, **options)
    return {row.enrolment.name: [result.total for result in row.results] for row in book.rows}


def picks_of(room, pupil):
    return get_progress(pupil.learner, room.course, room.db).levels[0].picked


def edit_lesson(room, old, new):
    file = room.course.root / room.course.lessons[0].file
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    room.site.courses.replace(load_course(room.course.root))


def test_an_extension_over_a_change_of_the_clocks_is_for_its_learner_alone(room):
    bo = room.pupil("Bo")
    times = {"opens_at": at("2026-10-01 09:00"), "due_at": at("2026-10-31 23:59")}
    week = room.assign("mean", **times, closes_at=at("2026-11-05 23:59"), penalty=10)
    extend(room.db, week, room.ada.row, days=1)
    for pupil in (room.ada, bo):
        send(room.db, pupil.learner, "mean", 1, at("2026-11-01 23:30"))
    assert totals(room) == {"Ada Example": [10], "Bo": [9]}


def test_each_assignment_and_class_marks_one_submission_on_its_own_terms(room):
    room.assign("mean", "total")
    room.assign("mean", title="Past", due_at=in_days(-1.5), closes_at=in_days(5), penalty=25)
    other = make_class(room.db, "Evening", "Asia/Tokyo")
    row = enrol(room.db, other, room.ada.learner)
    not_yet = assign(room.db, other, room.course, "mean", opens_at=in_days(1))
    room.send("mean")
    room.send("total", 0.5)
    assert totals(room) == {"Ada Example": [5, 15]}
    assert result_of(room.db, row, not_yet, room.course).total is None


def test_the_unclaimed_have_a_row_and_the_withdrawn_keep_their_marks(room):
    room.assign("mean")
    room.send("mean")
    enrol(room.db, room.class_, name="Cy")
    with room.db.write() as connection:
        withdraw(room.ada.row, None, connection)
    assert totals(room) == {"Cy": [None]}
    assert totals(room, withdrawn=True) == {"Ada Example": [10], "Cy": [None]}


def test_other_outcomes_can_be_previewed_and_count_only_once_current(room):
    room.assign("mean")
    number = room.send("mean")
    assert totals(room, instead={number: ("wrong", 0.3)}) == {"Ada Example": [3]}
    assert totals(room) == {"Ada Example": [10]}
    grade(room.db, number, 0.3)
    assert totals(room) == {"Ada Example": [3]}


def test_a_grader_error_that_is_graded_later_stays_free(room):
    week = room.assign("mean", cap=1)
    grade(room.db, room.send("mean", 0, verdict="grader_error"), 0.5)
    (mark,) = room.result(week).marks
    assert (mark.points, mark.attempts_left) == (5, 1)


def test_a_level_marks_the_required_and_the_learners_own_picks(room):
    level = room.assign(level=room.course.lessons[0])
    assert [mark.exercise for mark in room.result(level).marks] == ["mean", None, None]
    assert level.points == 30
    _, pick = picks_of(room, room.ada)
    (unpicked,) = {"largest", "smallest"} - {pick}
    room.send(unpicked)
    room.send(pick, 0.5)
    marks = room.result(level).marks
    assert [(x.exercise, x.points) for x in marks] == [("mean", None), ("total", None), (pick, 5)]


def test_a_retitled_topic_keeps_its_slot_for_old_and_new_learners(room):
    room.assign(level=room.course.lessons[0])
    room.send(picks_of(room, room.ada)[1])
    edit_lesson(room, "## The ends", "## Extremes")
    bo = room.pupil("Bo")
    send(room.db, bo.learner, picks_of(room, bo)[1], 0.5)
    assert totals(room) == {"Ada Example": [10], "Bo": [5]}


def test_a_pick_that_leaves_the_course_keeps_its_mark_until_the_new_one_does_better(room):
    room.assign(level=room.course.lessons[0])
    old = picks_of(room, room.ada)[1]
    room.send(old, 0.5)
    shutil.rmtree(room.course.root / "exercises" / old)
    edit_lesson(room, f"- {old}\n", "")
    new = picks_of(room, room.ada)[1]
    assert new != old
    assert totals(room) == {"Ada Example": [5]}
    room.send(new)
    assert totals(room) == {"Ada Example": [10]}


def test_marks_follow_a_renamed_exercise_and_level(room):
    level = room.assign(level=room.course.lessons[0])
    room.send("mean")
    room.send(picks_of(room, room.ada)[1])
    step = (Rename("exercise", "mean", "average"), Rename("lesson", "demo/1", "demo/2"))
    apply_renames(replace(room.course, renames=(step,)), room.db)
    result = room.result(level)
    assert (result.assignment.lesson, result.marks[0].exercise) == ("demo/2", "average")
    assert result.total == 20


def test_more_learners_and_assignments_take_no_more_queries(room):
    def queries():
        seen = []

        def note(connection, cursor, statement, *_):
            seen.append(connection)

        with room.db.read() as connection:
            event.listen(connection, "before_cursor_execute", note)
            get_gradebook(room.class_, room.course, connection)
        return len(seen)

    room.assign(level=room.course.lessons[0])
    before = queries()
    for name in ("Bo", "Cy"):
        pupil = room.pupil(name)
        extend(room.db, room.assign("total", title=name), pupil.row, days=1)
        send(room.db, pupil.learner, picks_of(room, pupil)[0])
    assert 0 < queries() == before

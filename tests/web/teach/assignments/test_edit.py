"""Adding, editing and deleting an assignment through its forms."""

import shutil
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from app.bundled import bundled
from app.course import load_course
from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from tests.support.marking import Classroom, confirmation, extend, in_days, page_text

FORM = {
    "title": "<b>Week</b> 1",
    "opens_at": "2027-02-01T09:00",
    "due_at": "2027-03-01T23:59",
    "closes_at": "2027-03-20T23:59",
    "penalty": "12.5",
    "cap": "3",
    "held": "on",
    "set-mean": "on",
    "points-mean": "2,5",
    "points-total": "never read",
}


@pytest.fixture
def classroom(make_client):
    return Classroom(make_client())


def add(classroom, form):
    return classroom.instructor.post(f"{classroom.class_.url}/assignments", data=form)


def edit_form(assignment, *without, **changes):
    form = {**assignment_fields(assignment), "seen": assignment_version(assignment), **changes}
    return {name: value for name, value in form.items() if name not in without}


def override(classroom, assignment, index=0):
    form = {"points": "7", "reason": "Shown in class"}
    classroom.instructor.post(classroom.mark_url(assignment, index) + "/override", data=form)


def test_an_assignment_is_stored_as_typed_in_the_classs_zone(classroom):
    reply = add(classroom, FORM)
    (week,) = classroom.assignments()
    assert week.terms.due_at == datetime(2027, 3, 2, 4, 59, tzinfo=UTC)
    assert week.terms.closes_at == datetime(2027, 3, 21, 3, 59, tzinfo=UTC)
    assert (week.terms.penalty, week.terms.cap, week.held) == (Decimal("12.5"), 3, True)
    assert [(slot.exercise, slot.points) for slot in week.slots] == [("mean", Decimal("2.5"))]
    for page in (reply, classroom.ada.get("/assignments"), classroom.ada.get("/exercises/mean")):
        assert "<b>" not in page.text
        assert "<b>Week</b> 1" in page_text(page)
        assert "Mon 1 Mar 2027, 23:59 EST" in page_text(page)
    classroom.instructor.post(f"{week.url}/edit", data=edit_form(week))
    assert classroom.assignments() == [week]


def test_an_invalid_form_comes_back_as_typed_with_the_cause(classroom):
    classroom.assign("total", title="Taken")
    invalid_changes = [
        ({"title": "taken"}, "with this title already"),
        ({"due_at": "2027-03-14T02:30"}, "02:30 does not happen"),
        ({"due_at": "2027-01-01T00:00"}, "due after it opens"),
        ({"closes_at": "2027-03-01T12:00"}, "cannot close before it is due"),
        ({"closes_at": ""}, "A penalty needs a closing time"),
        ({"penalty": "101"}, "from 0 to 100"),
        ({"cap": "0"}, "whole number from 1"),
        ({"points-mean": "NaN"}, "at most two decimal places"),
        ({"points-mean": "1,000"}, "at most two decimal places"),
        ({"set-gone": "on"}, 'no longer has "gone"'),
        ({"lesson": "demo/9", "points": "1"}, 'no level "demo/9"'),
    ]
    for change, cause in invalid_changes:
        reply = add(classroom, FORM | change)
        assert reply.status_code in (409, 422), change
        assert cause in page_text(reply)
        assert 'value="2027-02-01T09:00"' in reply.text
    unticked = {name: value for name, value in FORM.items() if name != "set-mean"}
    assert "Tick at least one" in page_text(add(classroom, unticked))
    assert len(classroom.assignments()) == 1


def test_assigning_a_bundled_exercise_warns_even_under_another_name(make_client, small_course):
    shutil.copytree(bundled("exercises/squeeze-into-range"), small_course / "exercises/copied")
    classroom = Classroom(make_client())
    form = page_text(classroom.instructor.get(f"{classroom.class_.url}/assignments/new"))
    assert "Public solution" in form
    assert "The mean Public solution" not in form
    assert "anyone can read" not in page_text(add(classroom, FORM))
    copied = FORM | {"title": "Copied", "set-copied": "on", "points-copied": "1"}
    assert "Anyone can read the solution to 1 exercise" in page_text(add(classroom, copied))


def test_an_edit_that_changes_marks_is_previewed_then_logged(classroom):
    week = classroom.assign("mean", "total", "largest")
    classroom.add_submission("mean")
    override(classroom, week, 1)
    override(classroom, week, 2)
    form = edit_form(week, "set-total", **{"points-mean": "5"})
    preview = classroom.instructor.post(f"{week.url}/edit", data=form)
    assert "The total: the override to 7 is dropped" in page_text(preview)
    assert "Ada Example 24 12" in page_text(preview)
    classroom.instructor.post(
        f"{week.url}/edit", data=form | confirmation(preview) | {"points-mean": "1"}
    )
    assert classroom.assignments() == [week]
    classroom.instructor.post(f"{week.url}/edit", data=form | confirmation(preview))
    assert classroom.result(week).total == 12
    assert "Dropped the override to 7 for Ada Example, Week 1, The total" in classroom.log()
    assert "to The mean (5), The largest (10)" in classroom.log()


def test_an_edit_that_releases_solutions_is_previewed(classroom):
    week = classroom.assign("mean", held=True)
    preview = classroom.instructor.post(f"{week.url}/edit", data=edit_form(week, "held"))
    assert "stops holding back the model solutions of The mean" in page_text(preview)


def test_reopening_after_solutions_were_released_is_previewed(classroom):
    week = classroom.assign("mean", held=True, due_at=in_days(-2))
    edit = classroom.instructor.post(
        f"{week.url}/edit", data=edit_form(week, due_at="2199-01-01T12:00")
    )
    form = {"days": "5", f"for-{classroom.ada.enrolment.id}": "on"}
    for preview in (edit, classroom.instructor.post(f"{week.url}/extensions", data=form)):
        assert "Not saved yet The model solutions have been released" in page_text(preview)


def test_one_instructors_edit_does_not_undo_anothers(classroom):
    week = classroom.assign("mean")
    classroom.instructor.post(f"{week.url}/edit", data=edit_form(week, title="First"))
    reply = classroom.instructor.post(f"{week.url}/edit", data=edit_form(week, title="Other"))
    assert (reply.status_code, classroom.assignments()[0].title) == (409, "First")


def test_a_level_stays_as_assigned_until_the_instructor_follows_it(classroom):
    assert "Pick: The ends" in page_text(add(classroom, FORM | {"lesson": "demo/1", "points": "4"}))
    (level,) = classroom.assignments()
    file = classroom.course.root / classroom.course.lessons[0].file
    file.write_bytes(file.read_bytes().replace(b"required\n- mean", b"required\n- largest"))
    classroom.site.courses.replace(load_course(classroom.course.root))
    assert "It now has: The largest" in page_text(classroom.instructor.get(f"{level.url}/edit"))
    classroom.instructor.post(f"{level.url}/edit", data=edit_form(level))
    assert classroom.assignments() == [level]
    form = edit_form(level, follow="on")
    preview = classroom.instructor.post(f"{level.url}/edit", data=form)
    classroom.instructor.post(f"{level.url}/edit", data=form | confirmation(preview))
    first, *picks = classroom.assignments()[0].slots
    assert (first.exercise, first.points, picks) == ("largest", 4, list(level.slots[1:]))


def test_an_exercise_that_has_left_the_course_stays_in_its_assignment(classroom):
    week = classroom.assign("mean", "gone")
    classroom.add_submission("gone")
    assert 'name="set-gone" checked' in classroom.instructor.get(f"{week.url}/edit").text
    classroom.instructor.post(f"{week.url}/edit", data=edit_form(week, title="Kept"))
    assert "gone (no longer in the course) 10 / 10" in page_text(classroom.ada.get("/assignments"))
    assert classroom.instructor.get(classroom.mark_url(week, 1)).status_code == 200


def test_deleting_says_what_goes_and_keeps_it_in_the_log(classroom):
    week = classroom.assign("mean", "total")
    classroom.add_submission("mean")
    override(classroom, week, 1)
    extend(classroom.db, week, classroom.ada.enrolment, days=2)
    warning = page_text(classroom.instructor.get(f"{week.url}/delete"))
    assert "It has 1 extension" in warning
    assert "Ada Example 17 –" in warning
    classroom.instructor.post(f"{week.url}/delete")
    assert classroom.assignments() == []
    for entry in ("override to 7", "Shown in class", "for Ada Example: 2 days", "Deleted the"):
        assert entry in classroom.log()
    assert classroom.result(classroom.assign("mean")).total == 10

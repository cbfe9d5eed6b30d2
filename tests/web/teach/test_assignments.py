"""Making, changing, extending and deleting an assignment, through its forms."""

import re
import shutil
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from app.bundled import bundled
from app.course import load_course
from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from app.teaching.assignments.model import list_assignments
from tests.support.classes import make_class
from tests.support.marking import Classroom, extend, in_days, words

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
def room(make_client):
    return Classroom(make_client())


def stored(room):
    with room.db.read() as connection:
        return list_assignments(room.class_, connection)


def add(room, form):
    return room.instructor.post(f"{room.class_.url}/assignments", data=form)


def form_of(assignment, *without, **changes):
    form = {**assignment_fields(assignment), "seen": assignment_version(assignment), **changes}
    return {name: value for name, value in form.items() if name not in without}


def seal_in(preview):
    return {"confirmed": re.search(r'name="confirmed" value="(\w+)"', preview.text)[1]}


def override(room, assignment, index=0):
    form = {"points": "7", "reason": "Shown in class"}
    room.instructor.post(room.mark_url(assignment, index) + "/override", data=form)


def test_an_assignment_is_stored_as_typed_in_the_classs_zone(room):
    reply = add(room, FORM)
    (week,) = stored(room)
    assert week.terms.due_at == datetime(2027, 3, 2, 4, 59, tzinfo=UTC)
    assert week.terms.closes_at == datetime(2027, 3, 21, 3, 59, tzinfo=UTC)
    assert (week.terms.penalty, week.terms.cap, week.held) == (Decimal("12.5"), 3, True)
    assert [(slot.exercise, slot.points) for slot in week.slots] == [("mean", Decimal("2.5"))]
    for page in (reply, room.ada.get("/assignments"), room.ada.get("/exercises/mean")):
        assert "<b>" not in page.text
        assert "<b>Week</b> 1" in words(page)
        assert "Mon 1 Mar 2027, 23:59 EST" in words(page)
    room.instructor.post(f"{week.url}/edit", data=form_of(week))
    assert stored(room) == [week]


def test_a_faulty_form_comes_back_as_typed_with_the_cause(room):
    room.assign("total", title="Taken")
    faults = [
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
    for change, cause in faults:
        reply = add(room, FORM | change)
        assert reply.status_code in (409, 422), change
        assert cause in words(reply)
        assert 'value="2027-02-01T09:00"' in reply.text
    unticked = {name: value for name, value in FORM.items() if name != "set-mean"}
    assert "Tick at least one" in words(add(room, unticked))
    assert len(stored(room)) == 1


def test_assigning_a_bundled_exercise_warns_even_under_another_name(make_client, small_course):
    shutil.copytree(bundled("exercises/squeeze-into-range"), small_course / "exercises/copied")
    room = Classroom(make_client())
    form = words(room.instructor.get(f"{room.class_.url}/assignments/new"))
    assert "Public solution" in form
    assert "The mean Public solution" not in form
    assert "anyone can read" not in words(add(room, FORM))
    copied = FORM | {"title": "Copied", "set-copied": "on", "points-copied": "1"}
    assert "Anyone can read the solution to 1 exercise" in words(add(room, copied))


def test_an_edit_that_changes_marks_is_previewed_then_logged(room):
    week = room.assign("mean", "total", "largest")
    room.send("mean")
    override(room, week, 1)
    override(room, week, 2)
    form = form_of(week, "set-total", **{"points-mean": "5"})
    preview = room.instructor.post(f"{week.url}/edit", data=form)
    assert "The total: the override to 7 is dropped" in words(preview)
    assert "Ada Example 24 12" in words(preview)
    room.instructor.post(f"{week.url}/edit", data=form | seal_in(preview) | {"points-mean": "1"})
    assert stored(room) == [week]
    room.instructor.post(f"{week.url}/edit", data=form | seal_in(preview))
    assert room.result(week).total == 12
    assert "Dropped the override to 7 for Ada Example, Week 1, The total" in room.log()
    assert "to The mean (5), The largest (10)" in room.log()


def test_an_edit_that_releases_solutions_is_previewed(room):
    week = room.assign("mean", held=True)
    preview = room.instructor.post(f"{week.url}/edit", data=form_of(week, "held"))
    assert "stops holding back the model solutions of The mean" in words(preview)


def test_reopening_after_solutions_were_released_is_previewed(room):
    week = room.assign("mean", held=True, due_at=in_days(-2))
    edit = room.instructor.post(f"{week.url}/edit", data=form_of(week, due_at="2199-01-01T12:00"))
    form = {"days": "5", f"for-{room.ada.row.id}": "on"}
    for preview in (edit, room.instructor.post(f"{week.url}/extensions", data=form)):
        assert "Not saved yet The model solutions have been released" in words(preview)


def test_one_instructors_edit_does_not_undo_anothers(room):
    week = room.assign("mean")
    room.instructor.post(f"{week.url}/edit", data=form_of(week, cap="2"))
    reply = room.instructor.post(f"{week.url}/edit", data=form_of(week, title="Other"))
    assert (reply.status_code, stored(room)[0].terms.cap) == (409, 2)


def test_a_level_stays_as_assigned_until_the_instructor_follows_it(room):
    assert "Pick: The ends" in words(add(room, FORM | {"lesson": "demo/1", "points": "4"}))
    (level,) = stored(room)
    file = room.course.root / room.course.lessons[0].file
    file.write_bytes(file.read_bytes().replace(b"required\n- mean", b"required\n- largest"))
    room.site.courses.replace(load_course(room.course.root))
    assert "It now has: The largest" in words(room.instructor.get(f"{level.url}/edit"))
    room.instructor.post(f"{level.url}/edit", data=form_of(level))
    assert stored(room) == [level]
    form = form_of(level, follow="on")
    preview = room.instructor.post(f"{level.url}/edit", data=form)
    room.instructor.post(f"{level.url}/edit", data=form | seal_in(preview))
    first, *picks = stored(room)[0].slots
    assert (first.exercise, first.points, picks) == ("largest", 4, list(level.slots[1:]))


def test_an_exercise_that_has_left_the_course_stays_in_its_assignment(room):
    week = room.assign("mean", "gone")
    room.send("gone")
    assert 'name="set-gone" checked' in room.instructor.get(f"{week.url}/edit").text
    room.instructor.post(f"{week.url}/edit", data=form_of(week, title="Kept"))
    assert "gone (no longer in the course) 10 / 10" in words(room.ada.get("/assignments"))
    assert room.instructor.get(room.mark_url(week, 1)).status_code == 200


def test_deleting_says_what_goes_and_keeps_it_in_the_log(room):
    week = room.assign("mean", "total")
    room.send("mean")
    override(room, week, 1)
    extend(room.db, week, room.ada.row, days=2)
    warning = words(room.instructor.get(f"{week.url}/delete"))
    assert "It has 1 extension" in warning
    assert "Ada Example 17 –" in warning
    room.instructor.post(f"{week.url}/delete")
    assert stored(room) == []
    for entry in ("override to 7", "Shown in class", "for Ada Example: 2 days", "Deleted the"):
        assert entry in room.log()
    assert room.result(room.assign("mean")).total == 10


def test_many_are_extended_at_once_and_nobodys_is_cut_unasked(room):
    week, bo = room.assign("mean", due_at=in_days(-2)), room.pupil("Bo")
    outsider = room.pupil("Cy", make_class(room.db, "Evening"))
    room.send("mean")
    url, ticks = f"{week.url}/extensions", [f"for-{x.row.id}" for x in (room.ada, bo, outsider)]
    room.instructor.post(url, data={"days": "3", "reason": "Flu", **dict.fromkeys(ticks, "on")})
    assert set(stored(room)[0].extensions) == {room.ada.row.id, bo.row.id}
    assert "for Bo from none to 3 days" in room.log()
    assert "Flu" not in room.ada.get("/assignments").text
    form = {"days": "0", ticks[0]: "on"}
    preview = room.instructor.post(url, data=form)
    assert "Ada Example goes from 3 days to none" in words(preview)
    assert room.result(week).total == 10
    room.instructor.post(url, data=form | seal_in(preview))
    assert (room.result(week).total, set(stored(room)[0].extensions)) == (None, {bo.row.id})
    assert "Tick at least one" in words(room.instructor.post(url, data={"days": "1"}))
    assert "from 0 to 366" in words(room.instructor.post(url, data=form | {"days": "-1"}))


def test_extra_attempts_need_no_days_but_an_empty_form_removes_nothing(room):
    week, tick = room.assign("mean", cap=1), {f"for-{room.ada.row.id}": "on"}
    url = f"{week.url}/extensions"
    room.instructor.post(url, data={"days": "", "attempts": "2", **tick})
    assert room.instructor.post(url, data={"days": "", "attempts": "", **tick}).status_code == 422
    assert room.result(week).marks[0].attempts_left == 3

"""Setting an exam, starting it, its clock, its pools and more time."""

import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

from app.course.model import Rename
from app.db.tables import gradings, mistake_notes, sitting_exercises, sittings
from app.learning.renames import apply_renames
from app.teaching.assignments.deadlines import format_time_input
from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from app.teaching.assignments.model import list_assignments
from app.teaching.copy_class import copy_class
from app.teaching.rosters.merging import merge_enrolments
from app.teaching.user_admin import delete_user
from tests.support.classes import enrol, make_class
from tests.support.marking import cell_text, confirmation, extend, in_days, page_text
from tests.support.samples.private_course import SECRET, SOLUTION, assert_unknown, content
from tests.support.teaching.exams import pass_time

POOL = ("vault-a", "vault-b", "vault-c")


def minutes_left(room, learner=None):
    return round(room.clock(learner)["seconds"] / 60)


def entitle(room, enrolment, percent):
    form = {f"for-{enrolment.id}": "on", "percent": percent}
    room.instructor.post(f"{room.class_.url}/extra-time", data=form).raise_for_status()


def edit(room, **changes):
    [old] = room.assignments()
    form = {**assignment_fields(old), "seen": assignment_version(old), **changes}
    form = {name: value for name, value in form.items() if value is not None}
    return room.instructor.post(f"{old.url}/edit", data=form), form


def test_the_form_of_a_plain_assignment_has_nothing_about_exams(room):
    form = room.instructor.get(f"{room.class_.url}/assignments/new").text
    assert not any(f'name="{x}' in form for x in ("minutes", "holds_results", "pool-", "draws"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"minutes": "1h"}, "Give a whole number from 1"),
        ({"pool": POOL, "points-vault-b": "5"}, "pool A the same points"),
        ({"pool": POOL, "draws": "3"}, "so it needs at least 4"),
    ],
)
def test_a_mistake_in_the_form_is_explained(room, fields, message):
    reply = room.post_exam("vault", **fields)
    assert (reply.status_code, room.assignments()) == (422, [])
    assert message in page_text(reply) and 'name="minutes"' in reply.text


def test_a_learner_can_reach_only_what_they_drew_and_only_once_they_start(room):
    room.set_exam("vault", pool=POOL, draws="2")
    for url in "/", "/assignments", room.url, "/account/export.zip":
        assert not SECRET.search(content(room.ada.get(url).raise_for_status())), url
    assert_unknown(room.ada, "vault", assignment_id=str(room.exam.id))

    drawn = {mark.exercise for mark in room.start().start().result(room.exam).marks}
    [other] = set(POOL) - drawn
    assert len(drawn) == 3
    assert {room.ada.get(f"/exercises/{slug}").status_code for slug in drawn} == {200}
    for url in "/assignments", room.url, "/search?q=quokka", "/account/export.zip":
        assert other not in content(room.ada.get(url)), url
    for url in f"/exercises/{other}", f"/files/exercises/{other}/data.csv":
        assert room.ada.get(url).status_code == 404
    assert room.submit(other, SOLUTION).status_code == 404


def test_it_can_be_started_only_in_its_window_and_only_by_its_class(room):
    room.set_exam("vault", opens_at=format_time_input(in_days(0.5), room.class_.zone))
    assert "You can start from" in page_text(room.ada.post(f"{room.url}/start"))
    pass_time(room.db, hours=25)
    assert "The last time to start was" in page_text(room.ada.post(f"{room.url}/start"))
    extend(room.db, room.exam, room.ada.enrolment, days=1)
    assert minutes_left(room.start()) == 60
    outsider = room.add_learner("Zed Example", make_class(room.db, "Spring"))
    assert outsider.post(f"{room.url}/start").status_code == 404


def test_submissions_count_until_the_last_second_and_are_then_refused(room):
    room.set_exam("mean", holds_results="")
    room.add_submission("mean", 1.0)
    assert "kept for an exam" in room.submit("mean", "x = 1").json()["detail"]
    room.start()
    pass_time(room.db, minutes=59, seconds=40)
    room.add_submission("mean", 0.5)
    pass_time(room.db, seconds=21)
    assert room.submit("mean", "x = 1").json()["detail"] == "Your time for Midterm has ended."
    room.add_submission("mean", 1.0)
    assert room.result(room.exam).total == 5
    pass_time(room.db, days=1)
    assert room.submit("mean", "x = 1").is_success


def test_hints_and_the_solution_wait_until_it_is_over_for_everyone(room):
    room.set_exam("vault", holds_results="").start()
    failed = room.submit("vault", "def total(xs):\n    return 0\n").json()
    assert room.submit("vault", SOLUTION).json()["verdict"] == "passed"

    def help_given():
        text = page_text(room.ada.get("/exercises/vault"))
        return "quokka's hint" in text, "return sum(xs)" in text

    assert help_given() == (False, False)
    assert (
        room.ada.post(f"/api/ui/submissions/{failed['id']}/hint", json={"level": 1}).status_code
        == 403
    )
    pass_time(room.db, hours=23, minutes=30)
    room.start(room.add_learner("Bo Example"))
    pass_time(room.db, minutes=45)
    assert help_given() == (False, False)
    pass_time(room.db, minutes=20)
    assert help_given() == (True, True)


def test_diagnoses_and_notes_are_off_like_hints(room):
    number = room.set_exam("vault", holds_results="").start().add_submission("vault", 0)
    report = {"verdict": "wrong", "checks": [], "diagnosis": {"message": "Some advice"}}
    note = {"class_id": room.class_.id, "exercise": "vault", "behaviour": "a", "author": "A"}
    with room.db.write() as connection:
        connection.execute(gradings.update(), {"behaviour": "a", "report": report})
        connection.execute(mistake_notes.insert(), {**note, "text": "Some advice"})
    urls = [f"/api/v1/submissions/{number}", "/api/ui/exercises/vault/notes"]
    urls += ["/api/ui/work.zip", "/account/export.zip"]

    def advised():
        return {"Some advice" in content(room.ada.get(x).raise_for_status()) for x in urls}

    assert advised() == {False}
    pass_time(room.db, days=2)
    assert advised() == {True}


def test_an_exercise_that_the_class_has_in_another_assignment_is_warned_of(room):
    room.set_exam("mean", pool=POOL)
    assert "Another assignment" not in page_text(room.instructor.get(room.exam.url))
    homework = room.assign("vault-b", "total")
    assert "also has The quokka of vault-b." in page_text(room.instructor.get(room.exam.url))
    assert "Another assignment" not in page_text(room.instructor.get(homework.url))


def test_extra_time_lengthens_a_running_sitting_and_nothing_shortens_it(room):
    room.set_exam("vault")
    entitle(room, room.ada.enrolment, "25%")
    assert "You have 75 minutes" in page_text(room.ada.get(room.url))
    assert minutes_left(room.start()) == 75
    entitle(room, room.ada.enrolment, "50")
    assert minutes_left(room) == 90
    edit(room, minutes="80")[0].raise_for_status()
    assert minutes_left(room) == 120
    entitle(room, room.ada.enrolment, "0")
    assert minutes_left(room) == 120
    assert "from 50% to 0%" in room.log()


def test_the_live_view_shows_everyone_and_gives_more_time(room):
    bo, cy = room.add_learner("Bo Example"), room.add_learner("Cy Example")
    room.set_exam("vault", "mean").start(bo)
    bo.post(f"{room.url}/finish").raise_for_status()
    room.start().add_submission("vault")
    rows = cell_text(room.instructor.get(f"{room.exam.url}/live"))
    for row in (
        "Ada Example Working 1 of 2 60",
        "Bo Example Finished 0 of 2 0",
        "Cy Example Not started – 60",
    ):
        assert row in rows

    assert "2 learners got more time" in page_text(room.give_time("unfinished", 10))
    assert [minutes_left(room.start(x), x) for x in (room.ada, bo, cy)] == [70, 0, 70]
    room.time_out()
    room.give_time(bo.enrolment.id, 5)
    assert [minutes_left(room, x) for x in (room.ada, bo, cy)] == [9, 5, 9]
    room.give_time("everyone", 1)
    assert [minutes_left(room, x) for x in (room.ada, bo, cy)] == [10, 6, 10]
    assert "Gave Bo Example 5 more minutes in Midterm" in room.log()
    assert room.give_time("", 5).status_code == room.give_time("everyone", -5).status_code == 422


def test_once_it_has_started_exercises_can_be_taken_out_but_not_added(room):
    room.set_exam("vault", pool=POOL).start()
    for change in {"set-mean": "on", "points-mean": "1"}, {"set-vault-c": None}:
        assert "Someone has started this exam" in page_text(edit(room, **change)[0])
    room.add_submission("vault")
    preview, form = edit(room, **{"set-vault": None, "holds_results": ""})
    assert "learners will see their verdicts" in page_text(preview)
    room.instructor.post(f"{room.exam.url}/edit", data=form | confirmation(preview))
    assert [mark.exercise in POOL for mark in room.result(room.exam).marks] == [True]
    assert room.ada.get("/exercises/vault").status_code == 404


def test_a_drawn_exercise_is_marked_by_hand_in_its_pools_column(room):
    [mark] = room.set_exam(pool=POOL).start().result(room.exam).marks
    room.add_submission(mark.exercise)
    form = {"style_points": "2", "seen": assignment_version(room.exam)}
    preview = room.instructor.post(f"{room.exam.url}/style", data=form)
    room.instructor.post(f"{room.exam.url}/style", data=form | confirmation(preview))
    url = f"{room.exam.url}/marking/{mark.exercise}/worklist?question=Code+style"
    assert [x["state"] for x in room.instructor.get(url).json()["entries"]] == ["unmarked"]
    assert "Pool A" in page_text(room.instructor.get(f"{room.class_.url}/gradebook"))
    assert "Started" in page_text(room.instructor.get(room.mark_url(room.exam)))


def test_copies_merges_renames_exports_and_deletion_carry_an_exam(room):
    duplicate = enrol(room.db, room.class_, name="Ada E.")
    room.set_exam("vault", pool=POOL)
    entitle(room, room.ada.enrolment, "10")
    entitle(room, duplicate, "50")
    room.give_time(duplicate.id, 3)
    with room.db.write() as connection:
        merge_enrolments(room.ada.enrolment, duplicate, {}, None, connection)
    assert minutes_left(room.start()) == 93

    archive = ZipFile(BytesIO(room.ada.get("/account/export.zip").content))
    [exported] = json.loads(archive.read("account.json"))["marks"]
    assert (exported["minutes_allowed"], exported["extra_time_percent"]) == (93, 50)
    assert exported["started_at"] < exported["ends_at"]

    room.release()
    with room.db.write() as connection:
        copy = copy_class(room.class_, "Spring", 70, room.instructor.user, room.course, connection)
        [copied] = list_assignments(copy, connection)
    assert (copied.exam, copied.holds_results) == (room.exam.exam, True)
    assert [slot.choices for slot in copied.slots] == [(), POOL]

    step = tuple(Rename("exercise", slug, f"new-{slug}") for slug in POOL)
    apply_renames(replace(room.course, renames=(step,)), room.db)
    drawn = room.result(room.exam).marks[1]
    assert drawn.exercise.startswith("new-") and drawn.exercise in drawn.slot.choices

    with room.db.write() as connection:
        delete_user(room.ada.user, None, connection)
        for table in sittings, sitting_exercises:
            assert connection.scalar(select(func.count()).select_from(table)) == 0

"""Until they are released, nothing that a learner can see depends on a held verdict."""

import re

from app.db.columns import now
from app.db.tables import gradings, mistake_notes, regrade_notices
from app.grading.submit import queue_priority
from app.lti.marks.compare import mark_for_lms
from tests.support.marking import cell_text, grade, page_text
from tests.support.samples.private_course import SOLUTION, content, walk
from tests.support.small_course import SOLUTIONS
from tests.support.teaching.exams import pass_time
from tests.support.users import signed_in

OUTCOMES = [(1.0, "passed"), (0.5, "too_slow"), (0.0, "invalid"), (None, None)]
CHANGES_BY_ITSELF = re.compile(r'nonce="[^"]*"|"seconds": ?[\d.]+|\d+ min left')


def test_a_submission_gets_only_a_receipt_and_is_graded_for_the_staff(room):
    room.set_exam("vault").start()
    for wait in 0, 60:
        url = f"/api/v1/exercises/vault/submissions?wait={wait}"
        receipt = room.ada.post(url, json={"code": SOLUTION}, headers={"Idempotency-Key": "a"})
        assert (receipt.status_code, receipt.json()["held"]) == (200, True)
        assert [receipt.json().get(x) for x in ("status", "verdict", "place")] == [
            "done",
            None,
            None,
        ]
    room.release()
    graded = room.ada.get(f"/api/v1/submissions/{receipt.json()['id']}?wait=60").json()
    assert (graded["verdict"], "held" in graded) == ("passed", False)
    room.release(hide="on")
    assert "Ada Example 10 10" in cell_text(room.instructor.get(f"{room.class_.url}/gradebook"))
    assert "not released yet: Midterm" in page_text(
        room.instructor.get(f"{room.class_.url}/export")
    )


def test_no_route_depends_on_a_held_verdict(room):
    # `mean` is required by a level, and is also homework.
    homework = room.assign("mean", cap=1)
    room.set_exam("mean", cap="1").start()
    number = room.add_submission("mean")
    note = {"class_id": room.class_.id, "exercise": "mean", "behaviour": "passed", "author": "A"}
    with room.db.write() as connection:
        connection.execute(mistake_notes.insert(), {**note, "text": "A note"})

    def seen(score, verdict):
        grade(room.db, number, score, verdict)
        with room.db.write() as connection:
            connection.execute(gradings.update(), {"behaviour": verdict})
            priority = queue_priority(room.ada.user, 100, connection)
        rules = "reader", "guest", "learner"
        replies = walk(room.ada, "mean", rules, id=str(number), assignment_id=str(room.exam.id))
        shown = {x: CHANGES_BY_ITSELF.sub("", str(y)) for x, y in replies.items()}
        for_lms = [mark_for_lms(room.result(x)) for x in (room.exam, homework)]
        return {**shown, "priority": priority, "LMS": for_lms}

    seen(*OUTCOMES[0])  # The first walk stores picks and a draft.
    for days in 0, 10:
        pass_time(room.db, days=days)
        room.collect()
        first, *others = (seen(*outcome) for outcome in OUTCOMES)
        assert first["LMS"] == [None, None]
        for other in others:
            assert [route for route in first if first[route] != other[route]] == []

    room.release()
    released = seen(*OUTCOMES[0])
    assert released["LMS"] == [10, 10]
    assert "Released the results of Midterm" in room.log()
    for route in "GET /progress", "GET /api/v1/progress", "GET /api/ui/exercises/{slug}/notes":
        assert released[route] != first[route]


def test_a_held_invalid_submission_uses_an_attempt_while_the_exam_runs(room):
    room.set_exam("vault", cap="1").start().add_submission("vault", 0, verdict="invalid")
    assert "no attempts left" in room.submit("vault", SOLUTION).json()["detail"]


def test_overrides_comments_notices_and_the_solution_wait_for_the_release(room):
    room.set_exam("mean").start().add_submission("mean")
    url = room.mark_url(room.exam)
    room.instructor.post(f"{url}/override", data={"points": "7.25", "reason": "Agreed"})
    assert (
        "Well argued" in room.instructor.post(f"{url}/comments", data={"text": "Well argued"}).text
    )
    notice = {"learner_id": room.ada.user.id, "slot_id": room.exam.slots[0].id, "exercise": "mean"}
    notice |= {"points_after": 6.75, "regraded_at": now(), "dismissed": False}
    with room.db.write() as connection:
        connection.execute(regrade_notices.insert(), notice)
    pass_time(room.db, days=10)
    outsider = signed_in(room.client)

    def shown():
        pages = (room.ada.get(x) for x in ("/assignments", "/exercises/mean", room.url))
        text = " ".join(map(page_text, pages))
        export = content(room.ada.get("/account/export.zip"))
        found = [x in where for x in ("7.25", "Well argued", "6.75") for where in (text, export)]
        # A second account could otherwise submit the same code, to learn its verdict.
        return {
            *found,
            "sum(xs) / len(xs)" in text,
            room.submit("mean", SOLUTIONS["mean"], outsider).is_success,
        }

    assert shown() == {False}
    room.release()
    assert shown() == {True}

"""Two timed exams: one with a pool and released results, and one whose results stay held."""

from sqlalchemy import select

from app.db.tables import gradings
from tests.releases.term.answers import hand_in, save_drafts
from tests.support.servers import eventually
from tests.support.teaching.exams import exam_form
from tests.support.teaching.reviews import MarkingView

POOL = "count-up", "survey"


def hold_exams(room, clock):
    room.site.exams.stop()  # Otherwise its thread would race with `end_time`.
    entitlement = {"percent": 25, f"for-{room.eve.enrolment.id}": "on"}
    room.post(f"{room.class_.url}/extra-time", **entitlement)

    exam = start_exam(room, "essay", pool=POOL, cap=3, title="Midterm")
    room.post(f"{exam.url}/time", who=room.eve.enrolment.id, minutes=5, reason="A fire alarm")
    hand_in(room.dee, drawn_by(room.dee))
    room.post(f"/assignments/exams/{exam.id}/finish", room.dee)
    why, where = room.course.exercises["essay"].exercise.notebook.cells
    save_drafts(room.eve, "essay", {why.key: "To be heard.", where.key: "Up high."})
    hand_in(room.eve, drawn_by(room.eve))
    end_time(room, clock)
    room.post(f"{exam.url}/time", who=room.eve.enrolment.id, minutes=10)  # Reopens her sitting.
    end_time(room, clock)
    for question, points in ("Why", 2), ("Where", 1):
        view = MarkingView(room.teacher, exam, question, "essay")
        (essay,) = view.states()
        view.mark(essay, points)
    clock.advance(days=2)
    room.post(f"{exam.url}/release", results="on")

    start_exam(room, "double", title="Final")
    hand_in(room.dee, "double", code=room.course.exercises["double"].exercise.solution)
    end_time(room, clock)
    clock.advance(days=2)


def drawn_by(learner):
    (slug,) = (x for x in POOL if learner.get(f"/exercises/{x}").is_success)
    return slug


def start_exam(room, *slugs, **fields):
    room.post(f"{room.class_.url}/assignments", **exam_form(room.class_.zone, *slugs, **fields))
    exam = room.assignment(fields["title"])
    for learner in room.dee, room.eve:
        room.post(f"/assignments/exams/{exam.id}/start", learner)
    return exam


def end_time(room, clock):
    """Collects the drafts. The clock must not jump during a grading, which would lose its lease."""

    def is_idle():
        with room.db.read() as connection:
            return not connection.scalar(select(gradings.c.id).where(gradings.c.status != "done"))

    eventually(is_idle)
    clock.advance(hours=2)
    while room.site.exams.collect_batch():
        pass
    eventually(is_idle)

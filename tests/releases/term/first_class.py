"""A class with two assignments, and a learner who works through a lesson."""

from app.teaching.rosters.enrolment import ask_to_join, create_invitations
from tests.releases.user_views import COMMENT
from tests.support.classes import enrol, make_class
from tests.support.marking import assign, extend, in_days
from tests.support.servers import as_guest, submit
from tests.support.users import new_browser, signed_in
from tests.web.account.steps import api_client_for

CARELESS_MEAN = "def mean(xs):\n    return sum(xs) / len(xs)  # Déjà vu\n"


def teach_first_class(teacher, course):
    """Returns a client with an API token for each learner, by name. `course` is today's."""
    site = teacher.app.state.site
    db, class_ = site.db, make_class(site.db)
    ada, bo, cy = (
        signed_in(teacher, name=f"{x} Example", login=x.lower()) for x in ("Ada", "Bo", "Cy")
    )
    rows = [enrol(db, class_, x.user, student_id=f"000{x.user.id}") for x in (ada, bo)]
    absent = enrol(db, class_, name="=Zoë <b>Example</b>", email="zoe@example.org")
    with db.write() as connection:
        create_invitations([absent], teacher.user, connection)
        ask_to_join(class_, cy.user, connection)

    guest = as_guest(new_browser(teacher))
    for learner in (ada, bo, guest):
        learner.get("/api/v1/progress").raise_for_status()  # Draws their picks.
    study(ada, course.lesson("sums", 1))
    for learner, slug in [(ada, "mean"), (bo, "tally"), (guest, "lookup")]:
        submit(learner, slug, course.exercises[slug].exercise.solution)
    for code in (CARELESS_MEAN, "def mean(:"):
        submit(bo, "mean", code)
    submit(ada, "retired", "def longest(xs):\n    return max(xs)\n")
    submit(ada, "tally", course.exercises["tally"].exercise.mistakes["forgets"])

    late = {"due_at": in_days(-1.5), "closes_at": in_days(1), "penalty": "12.5", "cap": 9}
    level = site.courses.first.lesson("sums", 1)
    week = assign(db, class_, site.courses.first, level=level, held=True, **late)
    assign(db, class_, course, "mean", "guess", title="Week 2")
    extend(db, week, rows[1], days=1, attempts=2)
    mark = f"{class_.url}/gradebook/{rows[0].id}/{week.slots[1].id}"
    teacher.post(f"{mark}/comments", data={"text": COMMENT}).raise_for_status()
    teacher.post(
        f"{mark}/override", data={"points": "3.25", "reason": "On paper"}
    ).raise_for_status()
    return {"ada": api_client_for(ada), "bo": api_client_for(bo), "guest": guest}


def study(learner, lesson):
    def send(method, url, **body):
        learner.request(method, f"/api/ui/{url}", json=body).raise_for_status()

    send("PUT", "place", page=lesson.key, topic=lesson.topics[1].key)
    send("PUT", f"lessons/{lesson.key}/ticks/{lesson.skills[0].key}", ticked=True)
    for quiz in lesson.quizzes:
        answer = ["3/4"] if quiz.style == "number" else [x.key for x in quiz.choices if x.right]
        send("POST", f"lessons/{lesson.key}/quizzes/{quiz.key}", answer=answer)
    send("PUT", "drafts", page=lesson.key, cell=lesson.cells[0].key, source="print('é')")
    for device in ("laptop", "phone"):
        send("PUT", "drafts", page="mean", source=f"# On the {device}", writer=device)
    send("PUT", "exercises/mean/hints", opened=1)

"""A class with an assistant, late days, hints, and homework that is marked by hand."""

from bs4 import BeautifulSoup

from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.model import list_assignments
from app.teaching.marks.scheme import CODE_STYLE
from tests.releases.term.answers import DAWN, hand_in, hand_in_notebook, save_drafts
from tests.support.classes import enrol, make_class
from tests.support.marking import assign, in_days
from tests.support.teaching.reviews import MarkingView
from tests.support.users import signed_in
from tests.web.account.steps import problem_in

FIGURE = """\
import matplotlib.pyplot as plt

plt.figure(figsize=(0.2, 0.2))
plt.plot(songs);"""
FORGETFUL_TALLY = "class Tally:\n    total = 0\n\n    def add(self, x):\n        self.total -= x\n"


class SecondClass:
    def __init__(self, teacher):
        self.teacher, self.site = teacher, teacher.app.state.site
        self.db, self.course = self.site.db, self.site.courses.first
        self.class_ = make_class(self.db, "Spring", "Europe/London")
        self.dee, self.eve, self.flo = (
            signed_in(teacher, name=f"{x} Example", login=x.lower()) for x in ("Dee", "Eve", "Flo")
        )
        for learner in self.dee, self.eve:
            learner.enrolment = enrol(self.db, self.class_, learner.user)
        self.post(f"{self.class_.url}/staff", login="flo", role="assistant")
        self.post(f"{self.class_.url}/similarity", to="on")
        self.post(f"{self.class_.url}/late-days", late_days=3, late_day_limit=1)

    def post(self, url, by=None, **form):
        """Sends a form, by default as the teacher, and requires that it is accepted."""
        reply = (by or self.teacher).post(url, data=form, follow_redirects=False)
        assert reply.status_code == 303, problem_in(reply)

    def assignment(self, title):
        with self.db.read() as connection:
            return next(x for x in list_assignments(self.class_, connection) if x.title == title)


def study_fieldwork(room):
    lesson = room.course.lesson("birds", 3)
    (problem,) = lesson.parsons_problems
    solved = 'def count(birds):\n    return len(birds)\nprint(count(["wren"]))\n'
    drafts = {problem.key: "def count(birds):\n", problem.solved_key: solved}
    save_drafts(room.dee, lesson.key, drafts | {lesson.cells[1].key: "count / 3"})
    save_drafts(room.dee, "average", {"": "# The last try"})
    earlier = {"page": "average", "source": "# The first try"}
    room.dee.post("/api/ui/drafts/history", json=earlier).raise_for_status()


def set_homework(room, clock):
    """Dee is on time. Eve is two days late, and one of them is a late day."""
    terms = {"due_at": in_days(1), "closes_at": in_days(5), "penalty": 10}
    slugs = "dawn", "average", "tally"
    homework = assign(room.db, room.class_, room.course, *slugs, title="Homework", **terms)
    room.post(f"{homework.url}/style", style_points=2, seen=assignment_version(homework))
    dawn = hand_in_notebook(room.dee, "dawn", DAWN)["id"]
    average = hand_in(room.dee, "average")["id"]
    tally = hand_in(room.dee, "tally", code=FORGETFUL_TALLY)["id"]
    give_feedback(room, tally)
    clock.advance(days=2, hours=12)
    late_dawn = hand_in_notebook(room.eve, "dawn", DAWN | {"chart": FIGURE})["id"]
    clock.advance(days=5)

    chart, reading = (MarkingView(room.flo, homework, x, "dawn") for x in ("q2", "q3"))
    unlabelled = chart.add_item("The axes have no labels", "-0.5")
    chart.mark(dawn, 2, item_ids=[unlabelled])
    chart.mark(late_dawn, 1)
    reading.mark(late_dawn, 3)
    line = {"part": "reading", "line": 2, "text": "By how much?"}
    review = {"comment": "Say <b>more</b>.", "line_comments": [line]}
    version = reading.mark(dawn, 1, **review)["version"]
    MarkingView(room.teacher, homework, "Clarity", "average").mark(average, "1.25")
    style = MarkingView(room.teacher, homework, CODE_STYLE, "tally")
    style.mark(tally, 0, item_ids=[style.add_item("Clear names", "1.5")])
    room.post(f"{homework.url}/release")

    for question in "q2", "q3":
        request = {"slot": homework.slots[0].id, "question": question, "text": "Please look again."}
        room.post("/assignments/reviews/dawn", room.dee, **request)
    (asked,) = reading.answer(dawn)["second_looks"]
    reading.mark(dawn, 2, version=version, second_look=asked["id"], reply="One more.", **review)
    chart.claim(dawn)


def give_feedback(room, submission_id):
    """Dee asks for both hints, and the teacher writes a note on her mistake."""
    url = f"/api/ui/submissions/{submission_id}/hint"
    for level in 1, 2:
        while room.dee.post(url, json={"level": level}).raise_for_status().status_code == 202:
            pass
    page = BeautifulSoup(room.teacher.get(f"{room.class_.url}/mistakes/tally").text, "html.parser")
    group = page.select_one(".mistake-group .title-bar a")["href"].removesuffix("#note")
    room.post(group, text="Which way should the total go?")

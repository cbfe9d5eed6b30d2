"""Sets up work that is marked by hand, and calls the routes that the marking view calls."""

from app.course import load_course
from app.db.tables import gradings
from app.grading.outputs import store_outputs
from grader.notebook.model import LearnerCell
from grader.notebook.script import write_script
from tests.support.marking import Classroom, add_submission
from tests.support.notebooks import SLUG, write_exercise, write_rainfall

ESSAY = "---\nmanual: {Why: 4}\n---\n# Why it rains\n\nSay why.\n"
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9Q"
    "DwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def write_marked_course(root):
    """Adds the rainfall notebook and an essay to a course."""
    (root / "course.toml").write_text('packages = ["numpy", "pandas", "matplotlib"]\n')
    return write_exercise(write_rainfall(root), "essay", {"exercise.md": ESSAY})


def figure(alt="A bar chart"):
    return {"type": "image", "png": PIXEL, "alt": alt}


def add_notebook(db, learner, reading="Ash.", chart="", score=1.0, when=None, outputs=None):
    """Adds a graded submission of the rainfall notebook, and returns its id."""
    cells = [LearnerCell("chart", "code", chart), LearnerCell("reading", "text", reading)]
    number = add_submission(db, learner, SLUG, score, when, code=write_script(cells))
    with db.write() as connection:
        grading = connection.scalar(gradings.select().filter_by(submission_id=number))
        store_outputs(grading, number, {"outputs": outputs or {}}, connection)
    return number


class MarkingView:
    """One marker's requests about one question."""

    def __init__(self, client, assignment, question="q4", slug=SLUG):
        self.client, self.question = client, question
        self.url = f"{assignment.url}/marking/{slug}"

    def send(self, method, path, body=None, **query):
        query["question"] = self.question
        return self.client.request(method, f"{self.url}{path}", json=body, params=query)

    def worklist(self, **query):
        return self.send("GET", "/worklist", **query).raise_for_status().json()

    def states(self):
        return {entry["submission"]: entry["state"] for entry in self.worklist()["entries"]}

    def answer(self, submission):
        return self.send("GET", f"/answers/{submission}").raise_for_status().json()

    def save(self, submission, points, version=0, **fields):
        body = {"base_points": str(points), "version": version, **fields}
        return self.send("PUT", f"/answers/{submission}/review", body)

    def mark(self, submission, points, **fields):
        return self.save(submission, points, **fields).raise_for_status().json()

    def add_item(self, text, points):
        body = {"text": text, "points": points}
        return self.send("POST", "/rubric", body).raise_for_status().json()["added"]

    def claim(self, *submissions):
        return self.send("PUT", "/claims", {"submissions": submissions}).raise_for_status().json()


class MarkedClassroom(Classroom):
    """A classroom whose course has the rainfall notebook: 5 automatic points, and 2 + 3 by hand."""

    def __init__(self, make_client, course):
        self.root = write_marked_course(course)
        super().__init__(make_client())

    def hand_in(self, learner=None, **options):
        return add_notebook(self.db, (learner or self.ada).user, **options)

    def view(self, assignment, *args):
        return MarkingView(self.instructor, assignment, *args)

    def mark_all(self, assignment, submission, chart=2, reading=3, **fields):
        self.view(assignment, "q3").mark(submission, chart)
        self.view(assignment, "q4").mark(submission, reading, **fields)

    def release(self, assignment, **form):
        self.instructor.post(f"{assignment.url}/release", data=form).raise_for_status()

    def reload_course(self):
        self.site.courses.replace(load_course(self.root))

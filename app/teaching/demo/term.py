"""Creates the demo's data: a class, its assignments, and submissions."""

import random
import secrets
from dataclasses import dataclass
from datetime import UTC, timedelta
from decimal import Decimal
from itertools import product

from sqlalchemy import Connection, func, select

from app.accounts import User
from app.accounts.passwords import hash_password
from app.accounts.users import NewAccount, add_account
from app.course.model import ORIGINAL_COURSE, Course
from app.db import Database
from app.db.columns import now
from app.db.tables import gradings
from app.grading import queue
from app.grading.submit import ADD_SUBMISSION, hidden_seed
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.edit import add_assignment
from app.teaching.assignments.extensions import set_extensions
from app.teaching.assignments.model import Assignment, Slot
from app.teaching.classes import Class, add_class
from app.teaching.demo import notebook, submissions
from app.teaching.rosters.enrolment import claim_enrolment
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import add_enrolment, get_roster

NAMES = (
    *("Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Ginkgo", "Hazel"),
    *("Ironwood", "Juniper", "Kauri", "Larch", "Maple", "Nutmeg", "Oak", "Poplar"),
)
NAME_WITHOUT_ACCOUNT = "Quince"

ASSIGNMENTS = {
    "Nearest neighbours": (-9, (submissions.FIXED_EXERCISE, "squeeze-into-range")),
    "Lines and distances": (4, ("minutes-per-kilometre", "four-ways-to-measure-far")),
    "Advert report": (-5, (notebook.SLUG,)),
}
"""Maps each title to the number of days until the assignment is due, and its exercises."""


@dataclass(frozen=True)
class Demo:
    class_: Class
    instructor: User
    learners: list[User]


def create_demo_term(course: Course, db: Database) -> Demo:
    """Creates the class and its assignments, and leaves the submissions in the grading queue."""
    with db.write() as connection:
        demo = create_demo_class(connection)
        assignments = [assign(title, demo, course, connection) for title in ASSIGNMENTS]
        extended = get_roster(demo.class_, connection)[3:4]
        set_extensions(
            assignments[0], extended, 2, 0, "Made-up illness", demo.instructor, connection
        )
    queue_submissions(demo, assignments, course, db)
    return demo


def create_demo_class(connection: Connection) -> Demo:
    # Nobody needs this password: the demo signs users in through links.
    password_hash = hash_password(secrets.token_urlsafe())

    def person(name: str) -> Person:
        return Person(f"{name} (made up)", f"{name.lower()}@example.org")

    def new_account(name: str) -> NewAccount:
        return NewAccount(person(name).name, person(name).email, password_hash)

    instructor = add_account(new_account("Instructor"), "instructor", connection)
    class_ = add_class(
        ORIGINAL_COURSE, "Demo class of made-up learners", "Europe/London", instructor, connection
    )
    learners = [add_account(new_account(name), "learner", connection) for name in NAMES]
    for name, learner in zip(NAMES, learners, strict=True):
        claim_enrolment(
            add_enrolment(class_, person(name), instructor, connection).id, learner, connection
        )
    add_enrolment(class_, person(NAME_WITHOUT_ACCOUNT), instructor, connection)
    return Demo(class_, instructor, learners)


def assign(title: str, demo: Demo, course: Course, connection: Connection) -> Assignment:
    days, slugs = ASSIGNMENTS[title]
    tonight = now().astimezone(demo.class_.zone).replace(hour=23, minute=59, second=0)
    opens, due, closes = (
        (tonight + timedelta(days + offset)).replace(microsecond=0).astimezone(UTC)
        for offset in (-10, 0, 3)
    )
    terms = Terms(demo.class_.zone, opens, due, closes, penalty=Decimal(10))
    plan = Assignment(demo.class_.id, title, terms, tuple(Slot(Decimal(10), x) for x in slugs))
    return add_assignment(plan, demo.instructor, course, connection)


def queue_submissions(
    demo: Demo, assignments: list[Assignment], course: Course, db: Database
) -> None:
    """Stores generated submissions in order of their made-up times, and queues them for grading."""
    rng, rows = random.Random(1), []
    skills = {learner: rng.uniform(0.1, 0.55) for learner in demo.learners}
    for learner, assignment in product(demo.learners, assignments):
        for slug in (slot.exercise for slot in assignment.slots if slot.exercise):
            if rng.random() < (0.15 if assignment.terms.due_at > now() else 0.02):
                continue
            began = submissions.first_submission_time(assignment.terms, rng)
            columns = {
                "learner_id": learner.id,
                "exercise": slug,
                "course": ORIGINAL_COURSE,
                "seed": hidden_seed(learner, ORIGINAL_COURSE, slug, db),
            }
            codes = submissions.generate_code(course.exercises[slug].exercise, skills[learner], rng)
            for count, code in enumerate(codes):
                rows.append((began + count * submissions.SUBMISSION_INTERVAL, code, columns))
    with db.write() as connection:
        for received_at, code, columns in sorted(rows, key=lambda row: row[0]):
            row = {**columns, "code": code, "received_at": received_at}
            submission_id = connection.execute(ADD_SUBMISSION, row).scalar_one()
            connection.execute(gradings.insert(), queue.new_grading(submission_id, priority=0))


def count_unfinished_gradings(db: Database) -> int:
    with db.read() as connection:
        return connection.execute(
            select(func.count()).where(queue.QUEUED | queue.RUNNING)
        ).scalar_one()

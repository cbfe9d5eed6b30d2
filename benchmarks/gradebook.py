"""Compares the gradebook's time for 3,000 learners with its time for 300.

python -m benchmarks.gradebook [--rounds N]
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from sqlalchemy import Connection, Engine, event, select
from starlette.testclient import TestClient

from app.accounts.tokens import issue_token
from app.accounts.users import NewAccount, add_account
from app.bundled import bundled
from app.cli.common import load_settings
from app.course import load_course
from app.course.model import ORIGINAL_COURSE, Course
from app.db.columns import now
from app.db.tables import enrolments, gradings, learners, picks, submissions
from app.grading.queue import new_grading
from app.learning.picks import new_picks
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.edit import add_assignment
from app.teaching.assignments.extensions import set_extensions
from app.teaching.assignments.form import level_slots
from app.teaching.assignments.model import Assignment
from app.teaching.classes import Class, add_class
from app.teaching.rosters.roster import get_roster
from app.web.factory import create_app
from app.web.server import tune_garbage_collector
from app.web.site import open_site

SMALL, LARGE, MAX_RATIO = 300, 3000, 12
PAGES = ("/gradebook", "/export.csv")
"""The first shows a hundred learners, and the second computes every mark."""
LEVELS = 3
DAY = timedelta(days=1)


@dataclass(frozen=True)
class PageCost:
    seconds: float
    queries: int


def enrol(size: int, class_: Class, connection: Connection) -> list[int]:
    insert = learners.insert().returning(learners.c.id)
    ids = list(connection.scalars(insert, [{"created_at": now()}] * size))
    blank = {"class_id": class_.id, "email": "", "login": "", "withdrawn": False}
    rows = [{"learner_id": x, "name": f"Learner {x}", "student_id": f"{x:06}"} for x in ids]
    connection.execute(enrolments.insert(), [blank | row for row in rows])
    return ids


def add_coursework(ids: list[int], class_: Class, course: Course, connection: Connection) -> None:
    """Adds assignments, and one to five submissions of each exercise by each learner.

    Some submissions are late, and one learner in ten has an extension.
    """
    terms = Terms(class_.zone, now() - 20 * DAY, now() - 9 * DAY, now() - 4 * DAY, Decimal(10), 5)
    pick_rows, submission_rows = [], []
    for lesson in [x for x in course.lessons if level_slots(x)][:LEVELS]:
        unsaved = Assignment(class_.id, lesson.key, terms, level_slots(lesson), lesson.key)
        assignment = add_assignment(unsaved, None, course, connection)
        set_extensions(assignment, get_roster(class_, connection)[::10], 2, 0, "", None, connection)
        for learner_id in ids:
            picked, who = new_picks(lesson, {}, {}, set()), {"learner_id": learner_id}
            for topic, slug in picked.items():
                pick_rows.append({**who, "lesson": lesson.key, "topic": topic, "exercise": slug})
            for slug in (*lesson.required, *picked.values()):
                for days in sorted(random.uniform(0, 14) for _ in range(random.randint(1, 5))):
                    submission_rows.append(
                        {**who, "exercise": slug, "received_at": terms.opens_at + days * DAY}
                    )
    connection.execute(picks.insert(), pick_rows)
    code = {"code": "pass\n" * 100, "seed": 0}
    connection.execute(submissions.insert(), [row | code for row in submission_rows])
    graded = [
        new_grading(x, 0) | {"status": "done", "verdict": "wrong", "score": random.random()}
        for x in connection.scalars(select(submissions.c.id))
    ]
    connection.execute(gradings.insert(), graded)
    print(f"{len(ids)} learners, {len(submission_rows)} submissions", flush=True)


@contextmanager
def instructor_client(size: int, course: Course, data: Path) -> Iterator[TestClient]:
    with open_site(load_settings({"data": data}), [course]) as site:
        # Otherwise the grading service's queries would be counted too.
        site.grading.stop()
        with site.db.write() as connection:
            class_ = add_class(ORIGINAL_COURSE, "Benchmark", "America/New_York", None, connection)
            add_coursework(enrol(size, class_, connection), class_, course, connection)
            instructor = add_account(NewAccount("Instructor", "i", ""), "instructor", connection)
            cookies = {site.cookie_name: issue_token(instructor, "cookie", connection)}
        with TestClient(create_app(site), f"http://localhost{class_.url}", cookies=cookies) as x:
            yield x


def measure_page(page: str, client: TestClient) -> PageCost:
    statements = []

    def record(*arguments: object) -> None:
        statements.append(arguments)

    event.listen(Engine, "before_cursor_execute", record)
    start = time.process_time()
    client.get(page, follow_redirects=False).raise_for_status()
    seconds = time.process_time() - start
    event.remove(Engine, "before_cursor_execute", record)
    return PageCost(seconds, len(statements))


def meets_target(page: str, clients: list[TestClient], rounds: int) -> bool:
    # Alternate the classes, so that changes in load affect both. The first round is a warm-up.
    costs = [[measure_page(page, client) for client in clients] for _ in range(rounds + 1)][1:]
    small, large = (
        sorted((pair[size] for pair in costs), key=lambda x: x.seconds)[rounds // 2]
        for size in (0, 1)
    )
    print(page)
    for size, x in (SMALL, small), (LARGE, large):
        print(f"{size:6} learners{x.queries:4} queries{x.seconds:7.2f} s of CPU")
    ratio = large.seconds / small.seconds
    print(f"  {ratio:.1f}x (at most {MAX_RATIO}x), the median of {rounds}")
    return ratio <= MAX_RATIO and small.queries == large.queries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    random.seed(0)
    course = load_course(bundled())
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        clients = [
            stack.enter_context(instructor_client(size, course, Path(scratch, str(size))))
            for size in (SMALL, LARGE)
        ]
        tune_garbage_collector()
        met = [meets_target(page, clients, rounds) for page in PAGES]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()

"""Makes the largest changes to a class of 3,000, while one of its learners keeps saving work.

python -m benchmarks.long_writes [--learners N]
"""

import argparse
import base64
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import httpx2
from sqlalchemy import select

from app.accounts import User
from app.accounts.tokens import issue_token
from app.accounts.users import NewAccount, add_account
from app.bundled import bundled
from app.cli.common import load_settings
from app.course import load_course
from app.course.model import ORIGINAL_COURSE, Course
from app.db import Database, open_database
from app.db.columns import now
from app.db.tables import assignments, enrolments, gradings, join_requests, submissions
from app.teaching.classes import add_class
from app.teaching.marks.scheme import CODE_STYLE
from app.web.site import open_site
from benchmarks.gradebook import add_coursework, enrol
from benchmarks.support.serving import serving

CLASS = "/teach/classes/1"
APPLICANTS = 500
MAX_SHARE = 0.5
"""The longest wait during a regrade, as a share of the time that applying it takes."""
APPLY_REGRADE = "Apply the regrade"

Change = tuple[str, Callable[[], httpx2.Response]]


@dataclass(frozen=True)
class Cookies:
    instructor: dict[str, str]
    learner: dict[str, str]


@dataclass(frozen=True)
class Disturbance:
    seconds: float
    longest_wait: float
    requests: int
    failures: list[int]
    """The status of each request that failed."""


def create_class(size: int, course: Course, data: Path) -> Cookies:
    with closing(open_database(load_settings({"data": data}))) as db, db.write() as connection:

        def add_user(login: str) -> User:
            return add_account(NewAccount(login, login, ""), "learner", connection)

        class_ = add_class(ORIGINAL_COURSE, "Benchmark", "America/New_York", None, connection)
        add_coursework(enrol(size, class_, connection), class_, course, connection)
        connection.execute(assignments.update().values(style_points=Decimal("0.5")))
        learner = add_user("learner")
        connection.execute(enrolments.update().filter_by(id=1).values(learner_id=learner.id))
        for number in range(APPLICANTS):
            request = {"learner_id": add_user(f"applicant{number}").id, "asked_at": now()}
            connection.execute(join_requests.insert(), {**request, "class_id": class_.id})
        admin = add_account(NewAccount("Instructor", "i", ""), "administrator", connection)
        tokens = [issue_token(user, "cookie", connection) for user in (admin, learner)]
    with open_site(load_settings({"data": data}), [course]) as site:
        return Cookies(*({site.cookie_name: token} for token in tokens))


def changes(staff: httpx2.Client, slug: str, course: Course, db: Database) -> Iterator[Change]:
    """Yields each change's name and the request that makes it, after any preview."""

    def post(url: str, **form: Any) -> Callable[[], httpx2.Response]:
        return lambda: staff.post(url, data=form)

    def confirm(url: str, field: str, **form: Any) -> Callable[[], httpx2.Response]:
        preview = staff.post(url, data=form).text
        value = re.findall(rf'name="{field}" value="(\w+)"', preview)[0]
        return post(url, **form, **{field: value})

    def import_roster(rows: list[str], **form: Any) -> Callable[[], httpx2.Response]:
        file = base64.b64encode("\n".join(["Name,Student ID,Email", *rows]).encode()).decode()
        return confirm(f"{CLASS}/import", "previewed", file=file, **form)

    with db.read() as connection:
        roster = connection.execute(select(enrolments)).all()
        applicants = connection.scalars(select(join_requests.c.learner_id)).all()
        answers = select(submissions.c.id).filter_by(exercise=slug).order_by("id")
        answer_ids = connection.scalars(answers).all()

    yield "Start a regrade", post("/teach/regrades", exercise=slug, whose="1")
    # Grading the reruns would take minutes, and is the same work as any other grading.
    passed = {"status": "done", "verdict": "passed", "score": 1, "finished_at": now()}
    with db.write() as connection:
        reruns = gradings.update().filter_by(current=False)
        connection.execute(reruns.values(**passed, digest=course.exercises[slug].exercise.digest))
    yield APPLY_REGRADE, post("/teach/regrades/1/apply")

    marking, question = f"{CLASS}/assignments/1/marking/{slug}", {"question": CODE_STYLE}
    entries = staff.get(f"{marking}/worklist", params=question).json()["entries"]
    copies = {entry["submission"]: 0 for entry in entries if entry["submission"] in answer_ids}
    url = f"{marking}/answers/{next(iter(copies))}/review"
    review = {"version": 0, "base_points": "0.5", "copies": copies}
    yield "Mark identical answers", lambda: staff.put(url, params=question, json=review)

    everyone = {f"for-{row.id}": "on" for row in roster}
    url = f"{CLASS}/assignments/1/extensions"
    yield "Extend for everyone", confirm(url, "confirmed", days="1", **everyone)
    yield f"Approve {APPLICANTS}", post(f"{CLASS}/requests", chosen=[f"{x}:" for x in applicants])
    emails = [f"{x.name},{x.student_id},u{x.id}@example.org" for x in roster]
    yield "Import every email", import_roster(emails)
    others = [f"Newcomer n{x.id},n{x.id},n{x.id}@example.org" for x in roster]
    yield "Import another roster", import_roster(others, withdraw=[x.id for x in roster[1:]])
    yield "Invite everyone", post(f"{CLASS}/invitations")
    yield (
        "Copy the class",
        confirm(f"{CLASS}/copy", "previewed_days", name="Copy", first_due="2040-01-01"),
    )
    yield "Delete the class", post(f"{CLASS}/delete", confirmation="Benchmark")


def measure(
    change: Callable[[], httpx2.Response], learner: httpx2.Client, slug: str
) -> Disturbance:
    """Makes the change, while the learner saves a draft and submits, in turn."""
    requests = (
        lambda: learner.put("/api/ui/drafts", json={"page": slug, "source": "pass"}),
        lambda: learner.post(f"/api/v1/exercises/{slug}/submissions", json={"code": "("}),
    )
    waits: list[float] = []
    failures, start = [], time.monotonic()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(change)
        while not (waits and running.done()):
            response = requests[len(waits) % 2]()
            waits.append(response.elapsed.total_seconds())
            # Once the class is deleted, the attempt limit in its copy refuses the learner.
            if response.is_error and response.status_code != 403:
                failures.append(response.status_code)
            time.sleep(0.02)
    result = running.result()
    # A form that changed nothing is answered with itself.
    if result.is_error or "text/html" in result.headers.get("content-type", ""):
        raise SystemExit(f"{result.url} was not done: {result.status_code}\n{result.text[:5000]}")
    return Disturbance(time.monotonic() - start, max(waits), len(waits), failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=3000)
    size = parser.parse_args().learners
    random.seed(0)
    course, results = load_course(bundled()), {}
    slug = next(x for x in course.lessons if x.required).required[0]
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        cookies = create_class(size, course, data)
        with (
            serving(bundled(), data) as server,
            closing(open_database(load_settings({"data": data}))) as db,
        ):
            url = f"http://127.0.0.1:{server.port}"
            staff, learner = (
                httpx2.Client(
                    base_url=url, cookies=x, headers={"Origin": url}, timeout=600, trust_env=False
                )
                for x in (cookies.instructor, cookies.learner)
            )
            measure(lambda: staff.get("/healthz"), learner, slug)  # A warm-up.
            print(f"{'':24}{'Takes':>8}{'Longest wait':>14}{'Requests':>10}  Failed")
            for name, change in changes(staff, slug, course, db):
                x = results[name] = measure(change, learner, slug)
                times = f"{x.seconds:6.2f} s{x.longest_wait:12.2f} s"
                print(f"{name:24}{times}{x.requests:10}  {x.failures or 0}", flush=True)
    share = results[APPLY_REGRADE].longest_wait / results[APPLY_REGRADE].seconds
    print(f"The longest wait in a regrade is {share:.2f} of its time (at most {MAX_SHARE}).")
    raise SystemExit(share > MAX_SHARE or any(x.failures for x in results.values()))


if __name__ == "__main__":
    main()

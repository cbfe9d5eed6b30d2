"""Ends the time of 500 learners in the same second, on a real server.

Each of them saves a last edit as their time ends. That edit must be submitted, exactly once.

python -m benchmarks.exam [--learners N]
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

from sqlalchemy import Connection, Select, func, select

from app.accounts import User
from app.accounts.tokens import issue_token
from app.cli.common import load_settings
from app.course import load_course
from app.db import Database, open_database
from app.db.columns import now
from app.db.tables import (
    accounts,
    drafts,
    enrolments,
    gradings,
    learners,
    sitting_exercises,
    sittings,
    submissions,
)
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.edit import add_assignment
from app.teaching.assignments.model import Assignment, Exam, Slot
from app.teaching.classes import add_class
from app.teaching.exams.collect import GRACE
from benchmarks.support.serving import Client, serving

COURSE, SLUG = Path(__file__).parent / "course", "nearest"
HOUR = timedelta(hours=1)
START_UP = timedelta(seconds=30)
MAX_RATIO = 1
"""Storing every draft may take as long as that many learners pressing Submit, and no longer."""


def add_candidates(
    count: int, exam: Assignment, time_left: timedelta, draft: str, connection: Connection
) -> list[int]:
    """Adds learners who are sitting an exam of one exercise. Their id goes into `draft`."""
    insert = learners.insert().returning(learners.c.id)
    ids = sorted(connection.scalars(insert, [{"created_at": now()}] * count))
    [slot], end = exam.slots, now() + time_left
    account = {"name": "A", "role": "learner", "password_hash": "", "created_at": now()}
    person = {"class_id": exam.class_id, "email": "", "login": "", "student_id": ""}
    sitting = {"assignment_id": exam.id, "started_at": end - HOUR, "ends_at": end}
    edit = {"page": slot.exercise, "cell": "", "version": 1, "saved_at": end - HOUR / 2}
    for table, row in (
        (accounts, lambda x: {**account, "login": f"learner{x}"}),
        (enrolments, lambda x: {**person, "name": f"Learner {x}", "withdrawn": False}),
        (sittings, lambda _: {**sitting, "finished_early": False, "collected": False}),
        (
            sitting_exercises,
            lambda _: {"assignment_id": exam.id, "slot_id": slot.id, "exercise": slot.exercise},
        ),
        (drafts, lambda x: {**edit, "source": draft.format(x)}),
    ):
        connection.execute(table.insert(), [{"learner_id": x, **row(x)} for x in ids])
    return ids


def set_up(count: int, db: Database) -> tuple[dict[int, str], datetime]:
    """Returns each learner's token, and when their time ends."""
    course = load_course(COURSE)
    with db.write() as connection:
        class_ = add_class(course.key, "Benchmark", "UTC", None, connection)
        terms, slots = Terms(class_.zone, now() - HOUR, now(), now()), (Slot(Decimal(10), SLUG),)
        plan = Assignment(class_.id, "Exam", terms, slots, held=True, exam=Exam(60, True))
        exam = add_assignment(plan, None, course, connection)
        ids = add_candidates(count, exam, START_UP, "earlier = {}", connection)
        tokens = {x: issue_token(User(x), "cookie", connection) for x in ids}
        return tokens, connection.execute(select(sittings.c.ends_at).limit(1)).scalar_one()


async def send_all(
    port: int, method: str, url: str, bodies: dict[str, object], at: datetime
) -> float:
    """Sends each token's body at the same moment. Returns the seconds until the last reply."""
    clients = [await Client.connect(port) for _ in bodies]
    await asyncio.sleep((at - now()).total_seconds())
    start = time.monotonic()
    pairs = zip(clients, bodies.items(), strict=True)
    await asyncio.gather(*(x.send(method, url, token, body) for x, (token, body) in pairs))
    for client in clients:
        client.close()
    return time.monotonic() - start


def wait_for_none(query: Select[int], db: Database) -> datetime:
    while True:
        with db.read() as connection:
            if not connection.scalar(query):
                return now()
        time.sleep(0.02)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=500)
    count = parser.parse_args().learners
    solution = (COURSE / "exercises" / SLUG / "solution.py").read_text()
    with (
        tempfile.TemporaryDirectory() as data,
        closing(open_database(load_settings({"data": Path(data)}))) as db,
    ):
        tokens, end = set_up(count, db)
        last = {x: f"{solution}# {x}\n" for x in tokens}
        with serving(COURSE, Path(data)) as server:
            edits: dict[str, object] = {tokens[x]: {"page": SLUG, "source": last[x]} for x in last}
            saving = asyncio.run(send_all(server.port, "PUT", "/api/ui/drafts", edits, end))
            stored = wait_for_none(select(func.count()).where(~sittings.c.collected), db)
            graded = wait_for_none(select(func.count()).where(gradings.c.status != "done"), db)
            with db.write() as connection:
                rows = connection.execute(select(*submissions.c["learner_id", "code"])).all()
                connection.execute(sittings.update().values(ends_at=now() + HOUR, collected=False))
            bodies: dict[str, object] = {tokens[x]: {"code": last[x]} for x in last}
            url = f"/api/v1/exercises/{SLUG}/submissions"
            pressing = asyncio.run(send_all(server.port, "POST", url, bodies, now()))
    # Collection starts after the grace period, or once the edits have been saved.
    start = end + max(GRACE, timedelta(seconds=saving))
    storing, grading = ((x - start).total_seconds() for x in (stored, graded))
    is_exact = sorted(map(tuple, rows)) == sorted(last.items())
    print(f"{count} last edits saved in {saving:.1f} s")
    print(f"{len(rows)} submissions; every last edit exactly once: {is_exact}")
    print(f"Stored in {storing:.1f} s, and graded in {grading:.1f} s")
    print(f"Pressing Submit instead: stored in {pressing:.1f} s")
    print(f"  {storing / pressing:.2f}x (at most {MAX_RATIO}x)")
    raise SystemExit(not (is_exact and storing <= MAX_RATIO * pressing))


if __name__ == "__main__":
    main()

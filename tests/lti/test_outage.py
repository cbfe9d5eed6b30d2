"""A real server whose LMS hangs, then fails, while 500 marks change and the server is killed."""

import threading
from decimal import Decimal

from sqlalchemy import func, select

from app.accounts.tokens import issue_token
from app.db.columns import now
from app.db.tables import lti_contexts, lti_scores, overrides
from app.teaching.audit import record
from tests.support.integrations.mock_lms import Refusal
from tests.support.servers import eventually, serving, submit


def test_no_mark_is_lost_and_no_verdict_waits(site, small_course, tmp_path):
    lms, db = site.lms, site.db
    solution = (small_course / "exercises/mean/solution.py").read_text()
    people = [site.course.add(f"Learner {number}") for number in range(50)]
    weeks = [site.assign("mean", title=f"Week {number}") for number in range(10)]
    for week in weeks:
        site.pick(week.id)
    site.launch(ada := site.course.add("Ada"))
    site.fetch()
    roster, keys = site.roster(), lms.tool_keys()
    lms.tool_keys = lambda: keys
    expected = {(link.column, ada.id): 10 for link in site.course.links}
    hanging, released = threading.Event(), threading.Event()

    def hang_then_fail(method, path, body):
        hanging.set()
        released.wait()
        raise Refusal(503, "Down")

    def count(*conditions):
        with db.read() as connection:
            return connection.scalar(
                select(func.count()).select_from(lti_scores).where(*conditions)
            )

    def change_marks(offset):
        rows = []
        for week, link in zip(weeks, site.course.links):
            for number, person in enumerate(people):
                expected[link.column, person.id] = points = number / 4 % 5 + offset
                key = {"enrolment_id": roster[person.name].id, "slot_id": week.slots[0].id}
                rows.append({**key, "points": Decimal(points)})
        with db.write() as connection:
            connection.execute(overrides.delete())
            connection.execute(overrides.insert().values(reason="", author="", made_at=now()), rows)
            record(None, "Changed 500 marks", connection, class_id=site.class_.id)

    with db.write() as connection:
        token = issue_token(site.account_of(ada), "personal", connection)
    lms.intercept = hang_then_fail
    change_marks(0)
    with serving(tmp_path / "data", small_course) as server:
        assert hanging.wait(60)
        change_marks(1)
        learner = server.client(headers={"Authorization": f"Bearer {token}"})
        assert submit(learner, "mean", solution)["verdict"] == "passed"
        assert count(lti_scores.c.tries > 0) == 0, "The first request is still unanswered."
        released.set()
        eventually(lambda: count(lti_scores.c.error != ""))
        server.kill()
        lms.intercept = lambda *_: None
        site.skip_waits()
        if not db.is_sqlite:
            with db.write() as connection:
                connection.execute(lti_contexts.update().values(lease_until=now()))
        server.start()
        eventually(lambda: count(lti_scores.c.status == "sent") == 510)
    assert {key: x["scoreGiven"] for key, x in site.course.scores.items()} == expected

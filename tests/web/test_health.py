"""The health check and the metrics."""

import shutil
import tempfile
from datetime import timedelta
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import func, select

from app.course.model import ORIGINAL_COURSE
from app.db.columns import now
from app.db.tables import gradings, learners, submissions
from app.db.user import User
from app.grading import queue
from app.grading.submit import BACKGROUND, NewSubmission, store_submission
from tests.support.servers import as_guest, submit
from tests.support.small_course import SOLUTIONS


@pytest.fixture(autouse=True)
def no_reuse(monkeypatch):
    monkeypatch.setattr("app.grading.monitoring.storage_probe.REUSE_SECONDS", 0)


def test_the_health_check_leaves_no_row_and_uses_up_no_id(client):
    assert client.get("/healthz").json() == {"status": "ok"}
    with client.app.state.site.db.read() as connection:
        assert connection.scalars(select(learners.c.id)).all() == [1]
        assert connection.scalar(select(func.count()).select_from(submissions)) == 0
    assert submit(client, "mean", "")["id"] == 1


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("fail", "fix"),
    [("max_page_count = 1", "max_page_count = 100000"), ("query_only = 1", "query_only = 0")],
)
def test_the_health_check_fails_while_submissions_cannot_be_stored(client, fail, fix):
    writer = client.app.state.site.db._writer
    for pragma, status in ("freelist_count", 200), (fail, 503), (fix, 200):
        with writer.connect() as connection:
            if pragma == fail:
                connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        assert client.get("/healthz").status_code == status


@pytest.mark.sqlite
@pytest.mark.parametrize("full", ["disk", "temporary folder"])
def test_the_health_check_names_the_disk_that_is_full(client, monkeypatch, full):
    def disk_usage(path):
        is_full = (path == tempfile.gettempdir()) == (full == "temporary folder")
        return SimpleNamespace(free=0 if is_full else 10**9)

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    response = client.get("/healthz")
    assert response.status_code == 503 and f"{full} is full" in response.json()["detail"]


@pytest.mark.sqlite
@pytest.mark.parametrize(("token", "status"), [(None, 404), ("secret", 401)])
def test_the_metrics_are_closed_to_the_public(make_client, token, status):
    client = make_client(metrics_token=token)
    for header in b"", b"Bearer ", b"Bearer wrong", b"Basic secret", b"Bearer \xe9":
        assert client.get("/metrics", headers={"Authorization": header}).status_code == status
    assert as_guest(client).get("/metrics").status_code == status


def scrape(client):
    text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    samples = (x for family in text_string_to_metric_families(text) for x in family.samples)
    return {(x.name.removeprefix("etude_"), *sorted(x.labels.values())): x.value for x in samples}


def test_the_metrics_show_the_queue_and_count_each_verdict_once(make_client):
    client = as_guest(make_client(metrics_token="secret"))
    db = client.app.state.site.db
    client.app.state.site.grading.lease_monitor.stop()
    new = NewSubmission(User(1), ORIGINAL_COURSE, "mean", "")
    slow, job = store_submission(new, db, depth=10, claimed=True)
    with db.write() as connection:
        connection.execute(gradings.update().values(queued_at=now() - timedelta(seconds=100)))
        rerun = queue.new_grading(slow.id, BACKGROUND, current=False) | {"status": "running"}
        connection.execute(gradings.insert(), rerun)
    for code in SOLUTIONS["mean"], SOLUTIONS["mean"], "def mean(xs): return 0.123":
        submit(client, "mean", code)
    for metrics in (scrape(client) for _ in range(3)):
        assert (metrics["verdicts_total", "passed"], metrics["verdicts_total", "wrong"]) == (2, 1)
        assert metrics["gradings", "running", "submission"] == 1
        assert metrics["gradings", "regrade", "running"] == 1
        assert metrics["gradings", "queued", "submission"] == 0
        assert 100 < metrics["longest_wait_seconds",] < 200
    with db.write() as connection:
        queue.finish(job, {"verdict": "too_slow", "score": 0, "checks": []}, "", connection)
    for metrics in (scrape(client) for _ in range(2)):
        assert metrics["verdicts_total", "passed"] == 2
        assert metrics["verdict_wait_seconds_bucket", "60.0", "too_slow"] == 0
        assert metrics["verdict_wait_seconds_bucket", "300.0", "too_slow"] == 1
        assert metrics["longest_wait_seconds",] == 0

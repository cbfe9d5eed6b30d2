"""Two servers and their workers, on real PostgreSQL and Redis, killed in the middle of a burst."""

import shutil
import socket
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import psutil
import psycopg
import pytest

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from tests.grading.test_recovery import SLOW_SOLUTION, alive, burst, read
from tests.support.reuse.forking import start_command
from tests.support.samples.sample_course import write_sample_course
from tests.support.samples.twin_courses import MEAN, write_twins
from tests.support.servers import ETUDE, environment, eventually, serving, submit
from tests.support.services import REDIS, needs_services, postgres_database
from tests.support.small_course import SOLUTIONS, write_course
from tests.support.users import add_user
from tests.web.account.steps import post, sign_in

pytestmark = needs_services

WITHOUT_POLLING = [
    *ETUDE[:-1],
    f"from app.grading import lease_monitor; lease_monitor.INTERVAL *= 1000; {ETUDE[-1]}",
]


class WorkerCommand:
    def __init__(self, program, course, env, log_file):
        self.log_file = log_file
        env = environment(ETUDE_WORKERS="2", **env)
        self.process = start_command(["worker", "--course", course], env, log_file, program)

    def has_logged(self, text):
        assert self.process.poll() is None, self.log_file.read_text()
        return text in self.log_file.read_text()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def cluster(tmp_path, small_course):
    with ExitStack() as stack:
        url = stack.enter_context(postgres_database())
        env = {"ETUDE_DATABASE_URL": url, "ETUDE_BROKER_URL": REDIS}
        names = iter(range(99))

        def server(course=small_course, **more):
            return stack.enter_context(serving(tmp_path / f"s{next(names)}", course, env | more))

        def worker(course=small_course, program=None):
            started = WorkerCommand(program, course, env, tmp_path / f"w{next(names)}.log")
            stack.callback(started.kill)
            eventually(lambda: started.has_logged("Grading “"))
            return started

        def stored():
            with psycopg.connect(url) as connection:
                query = "SELECT status, verdict FROM gradings ORDER BY submission_id"
                return connection.execute(query).fetchall()

        def expire_leases():
            with psycopg.connect(url) as connection:
                connection.execute("UPDATE gradings SET lease_until = '2000-01-01'")

        yield SimpleNamespace(**locals())


def test_whatever_is_killed_each_submission_gets_exactly_one_verdict(cluster):
    one, other = cluster.server(), cluster.server()
    assert one.client().get("/healthz").status_code == 503
    killed, survivor = cluster.worker(), cluster.worker()
    assert one.client().get("/healthz").status_code == 200
    client, retry = one.guest(), {"headers": {"Idempotency-Key": "once"}, "wait": 0}
    elsewhere = other.client(headers=client.headers)
    ids = [submit(client, "mean", SLOW_SOLUTION, **retry)["id"], *burst(client, 40)]
    orphans = killed.descendants()

    one.kill()
    killed.kill()
    for process in survivor.descendants():
        with suppress(psutil.NoSuchProcess):
            if "boot.py" in " ".join(process.cmdline()):
                process.kill()
    assert any(verdict is None for _, verdict in cluster.stored())
    # Expire the dead worker's leases now, to avoid waiting twenty seconds for them.
    cluster.expire_leases()

    assert submit(elsewhere, "mean", SLOW_SOLUTION, **retry)["id"] == ids[0]
    assert [read(elsewhere, number)["verdict"] for number in ids] == ["passed"] * len(ids)
    assert cluster.stored() == [("done", "passed")] * len(ids)
    eventually(lambda: not alive(orphans))

    descendants = survivor.descendants()
    survivor.process.terminate()
    assert survivor.process.wait(60) == 0
    eventually(lambda: not alive(descendants))


def test_a_worker_on_another_course_takes_no_job_and_earlier_jobs_are_still_graded(
    cluster, tmp_path
):
    before = cluster.server()
    client = before.guest()
    number = submit(client, "total", SOLUTIONS["mean"].replace("mean", "total"), wait=0)["id"]
    before.stop()
    edited = write_course(tmp_path / "edited")
    (edited / "exercises/total/solution.py").write_text(SOLUTIONS["mean"].replace("mean", "total"))
    client = cluster.server(edited).client(headers=client.headers)

    stale = cluster.worker()
    assert stale.has_logged("differ from the server's")
    assert read(client, number, wait=1)["status"] == "queued"
    assert client.get("/healthz").status_code == 503

    cluster.worker(edited)
    assert read(client, number)["verdict"] == "passed"


def test_a_worker_grades_the_courses_that_it_has_and_takes_up_an_edit(cluster, tmp_path):
    birds, fish = write_twins(tmp_path / "server")
    client = cluster.server(None, ETUDE_COURSE=f"{birds}:{fish}").guest()
    copy = shutil.copytree(birds, tmp_path / "any name")
    worker = cluster.worker(copy)
    url = "/api/v1/courses/fish/exercises/mean/submissions"
    waiting = client.post(url, json={"code": MEAN["fish"]}).json()["id"]
    assert submit(client, "mean", MEAN["birds"])["verdict"] == "passed"
    assert cluster.stored() == [("queued", None), ("done", "passed")]
    assert worker.has_logged('Taking no jobs for "fish"')

    (copy / "exercises/mean/solution.py").write_text(MEAN["fish"])
    reply = client.get(f"/api/v1/courses/fish/submissions/{waiting}?wait=60")
    assert reply.json()["verdict"] == "passed"


def test_the_broker_wakes_a_worker_that_does_not_poll(cluster):
    server = cluster.server()
    cluster.worker(program=WITHOUT_POLLING)
    assert submit(server.guest(), "mean", SOLUTIONS["mean"])["verdict"] == "passed"

    teacher = server.client(headers={"Origin": server.url})
    with closing(open_database(Settings(database_url=cluster.url))) as db:
        sign_in(teacher, add_user(db, "instructor").login)
    regrade = post(teacher, "/teach/regrades", exercise="mean", whose="everyone")
    assert regrade.status_code == 303
    eventually(lambda: cluster.stored() == [("done", "passed")] * 2)


def test_losing_the_broker_loses_nothing(cluster):
    cluster.worker()
    with socket.socket() as unused_port:
        unused_port.bind(("127.0.0.1", 0))
        cut_off = cluster.server(
            ETUDE_BROKER_URL=f"redis://127.0.0.1:{unused_port.getsockname()[1]}"
        )
        assert submit(cut_off.guest(), "mean", SOLUTIONS["mean"])["verdict"] == "passed"
        eventually(lambda: "The broker is unreachable" in cut_off.log())


def test_a_worker_grades_every_kind_of_exercise(cluster, tmp_path):
    course = write_sample_course(tmp_path / "kinds")
    client = cluster.server(course).guest()
    cluster.worker(course)
    for slug, page in load_course(course).exercises.items():
        url = f"/api/v1/exercises/{slug}/submissions?wait=60"
        reply = client.post(url, json={"files": dict(page.exercise.solution_files)})
        assert reply.json()["verdict"] == "passed", slug

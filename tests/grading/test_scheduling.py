"""The order in which jobs run. Code here waits to be let go, so that no test depends on speed."""

import asyncio
import threading
from queue import SimpleQueue

import pytest
from sqlalchemy import select

from app.db.tables import gradings
from app.db.user import User
from app.grading.local.new_work import NewWork
from app.grading.local.places import Places
from app.grading.local.usual_times import MIN_RECENT, MIN_SECONDS, UsualTimes
from app.grading.runs import RunPool
from grader.process.client import GaveWay, GradingProcess
from tests.support.servers import as_guest, eventually, submit
from tests.support.small_course import SOLUTIONS

PASSED = {"verdict": "passed", "score": 1.0, "checks": []}


def test_long_jobs_leave_every_first_place_and_each_tier_leaves_one_for_the_tier_before():
    places = Places(2, GradingProcess)
    a, b = places.take(0), places.take(0)
    assert places.take(0) is None
    assert places.move(a, 2) and places.move(b, 2) and places.move(a, 3) and places.move(b, 3)
    assert places.take(3) is None
    c = places.take(0)
    assert places.move(c, 2) and not places.move(c, 3)
    assert places.take(2) is None
    d, e, f = places.take(1), places.take(0), places.take(0)
    assert len({a, b, c, d, e, f} - {None}) == 6
    assert not places.move(e, 2) and places.take(1) is None
    places.release(a)
    assert places.move(c, 3) and places.move(e, 2) and places.take(0) is a


def test_long_code_pauses_while_any_pool_has_new_work_but_not_for_ever(monkeypatch):
    new_work = NewWork()
    grading, runs = Places(2, GradingProcess, new_work), Places(2, GradingProcess, new_work)
    loop = runs.take(0)
    assert runs.move(loop, 2) and not loop.should_pause()
    quick = grading.take(0)
    assert loop.should_pause()
    grading.release(quick)
    assert not loop.should_pause()
    monkeypatch.setattr("app.grading.local.new_work.MAX_PAUSE_SECONDS", 0.01)
    grading.take(0)
    loop.wait_to_resume()
    assert not loop.should_pause()


@pytest.mark.parametrize("tiered", [True, False])
def test_long_code_pauses_only_for_a_pool_that_has_tiers(monkeypatch, tiered):
    monkeypatch.setattr("app.grading.runs.NEW_WORK", new_work := NewWork())
    pool = RunPool(1, True, tiered=tiered)
    assert asyncio.run(pool.run("someone", lambda _: new_work.should_pause())) is tiered
    pool.close()


def test_a_time_is_unusual_once_enough_are_known_whatever_the_few_loops_took():
    times = UsualTimes()
    for seconds in [5, *[0.1] * 8]:
        times.add("mean", seconds)
    assert times.unusual_after("mean") is None
    times.add("mean", 0.1)
    assert (times.unusual_after("mean"), times.unusual_after("other")) == (0.2, None)
    for _ in range(30):
        times.add("mean", 0.001)
    assert times.unusual_after("mean") == MIN_SECONDS


def test_code_that_is_slow_for_its_exercise_passes_in_another_process(make_client):
    client = as_guest(make_client())
    for _ in range(MIN_RECENT):
        assert submit(client, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
    site = client.app.state.site
    slow = submit(client, "mean", f"import time; time.sleep(0.5)\n{SOLUTIONS['mean']}")
    assert slow["verdict"] == "passed"
    with site.db.read() as connection:
        query = select(*gradings.c["tier", "tries"]).filter_by(submission_id=slow["id"])
        assert tuple(connection.execute(query).one()) == (1, 1)


def test_new_work_gets_the_process_that_last_had_a_quick_job_and_long_work_another():
    places = Places(2, GradingProcess)
    quick, long = places.take(0), places.take(2)
    places.release(quick)
    places.release(long)
    assert (places.take(2), places.take(0)) == (long, quick)


class Script:
    """Stands in for a grading process's work. Each job does what the test tells it, in turn."""

    def __init__(self):
        self.started, self.finished = [], []
        self._orders, self._done = {}, SimpleQueue()
        self._ended = threading.Event()

    def run(self, process, name):
        orders = self._orders[name] = SimpleQueue()
        self.started.append((name, process.tier))
        while not self._ended.is_set() and (tier := orders.get()):
            may_enter = process.may_enter(tier)
            self._done.put(may_enter)
            if not may_enter:
                raise GaveWay(tier)
        self.finished.append(name)
        return PASSED

    def wait_for(self, name, tier=0):
        eventually(lambda: (name, tier) in self.started)

    def outlast(self, name, *tiers):
        """Makes a job run long enough for each of these tiers. False if it has to give way."""
        for tier in tiers:
            self._orders[name].put(tier)
            if not self._done.get(timeout=20):
                return False
        return True

    def finish(self, name):
        self._orders[name].put(None)
        eventually(lambda: name in self.finished)

    def end(self):
        self._ended.set()
        for orders in self._orders.values():
            orders.put(None)


def follow_the_rules(script, places, send):
    for name in ("loop 1", "loop 2", "loop 3"):
        send(name)
        script.wait_for(name)
        assert script.outlast(name, 2, 3) == (name != "loop 3")
    eventually(lambda: len(places.tiers) == 2)
    # Slow code finds a place beside the loops, and keeps what it has done.
    send("slow 1")
    script.wait_for("slow 1")
    assert script.outlast("slow 1", 2)
    send("slow 2")
    script.wait_for("slow 2")
    assert not script.outlast("slow 2", 2)
    # Every place for long code is taken, and new code still has both of its own.
    for name in ("quick 1", "quick 2", "quick 3"):
        send(name)
    script.wait_for("quick 1")
    script.wait_for("quick 2")
    assert ("quick 3", 0) not in script.started
    script.finish("quick 1")
    script.wait_for("quick 3")
    # Slow code that gave way goes before a loop that gave way earlier.
    script.finish("slow 1")
    script.wait_for("slow 2", tier=2)
    assert ("loop 3", 3) not in script.started
    script.finish("loop 1")
    script.wait_for("loop 3", tier=3)
    assert len(script.started) == 10


def test_submissions_that_have_run_long_never_hold_up_new_ones(make_client, monkeypatch):
    client, script, ids = as_guest(make_client(workers=2)), Script(), []
    assert submit(client, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
    monkeypatch.setattr(GradingProcess, "grade", lambda self, _, code, *__: script.run(self, code))
    try:
        places = client.app.state.site.grading.dispatcher.places
        follow_the_rules(script, places, lambda x: ids.append(submit(client, "mean", x, 0)["id"]))
    finally:
        script.end()
    verdicts = [client.get(f"/api/v1/submissions/{n}?wait=20").json()["verdict"] for n in ids]
    assert verdicts == ["passed"] * 8


def test_runs_that_have_run_long_never_hold_up_new_ones():
    script, runs = Script(), []

    async def main():
        pool, loop = RunPool(2, confined=False), asyncio.get_running_loop()

        def send(name):
            run = pool.run(User(len(runs)), lambda process: script.run(process, name))
            runs.append(asyncio.run_coroutine_threadsafe(run, loop))

        try:
            await asyncio.to_thread(follow_the_rules, script, pool._places, send)
        finally:
            script.end()
        assert await asyncio.gather(*map(asyncio.wrap_future, runs)) == [PASSED] * 8
        pool.close()

    asyncio.run(main())


def test_a_loop_that_is_an_exercises_first_submission_holds_up_no_other(make_client, monkeypatch):
    client, script = as_guest(make_client(workers=2)), Script()
    monkeypatch.setattr(GradingProcess, "grade", lambda self, _, code, *__: script.run(self, code))
    try:
        submit(client, "mean", "loop", 0)
        submit(client, "mean", "quick", 0)
        script.wait_for("loop")
        assert script.outlast("loop", 2)
        script.wait_for("quick")
    finally:
        script.end()

from datetime import timedelta

import pytest

from app.accounts import create_guest
from app.course.model import ORIGINAL_COURSE
from app.db.columns import now
from app.grading import queue
from app.grading.lease_monitor import release_leases
from app.grading.submit import KeyReused, NewSubmission, QueueFull, hidden_seed, store_submission
from app.learning.submissions import find_submission

PASSED = {"verdict": "passed", "score": 1.0, "checks": []}
WRONG = {"verdict": "wrong", "score": 0.0, "checks": []}
TOO_SLOW = {"verdict": "too_slow", "score": 0.0, "checks": []}


def guest(db, *history):
    learner = create_guest("bearer", db)[0]
    for report in history:
        _, job = store_submission(
            NewSubmission(learner, ORIGINAL_COURSE, "mean", ""), db, depth=100, claimed=True
        )
        with db.write() as connection:
            queue.finish(job, report, "", connection)
    return learner


def send(learner, db, code="", key=None, depth=100):
    return store_submission(
        NewSubmission(learner, ORIGINAL_COURSE, "mean", code, key), db, depth=depth
    )[0]


def claim(db, **options):
    with db.write() as connection:
        return queue.claim(connection, **options)


def claim_order(db):
    return [job.code for job in iter(lambda: claim(db), None)]


def test_only_the_claim_that_has_the_lease_can_finish(db):
    learner = guest(db)
    submission = send(learner, db)
    expired = claim(db)
    with db.write() as connection:
        release_leases(now(), connection)
        assert queue.claim(connection) is None
        release_leases(now() + queue.LEASE + timedelta(seconds=1), connection)
        latest = queue.claim(connection)
        assert not queue.finish(expired, WRONG, "", connection)
        assert queue.finish(latest, PASSED, "", connection)
        assert not queue.finish(latest, WRONG, "", connection)
    assert find_submission(learner, submission.id, db).report == PASSED


def test_a_job_whose_commit_failed_cannot_finish_the_submission_that_gets_its_id(db):
    learner, jobs = guest(db), []

    def hand_over_and_fail(job):
        jobs.append(job)
        raise OSError

    new = NewSubmission(learner, ORIGINAL_COURSE, "mean", "")
    with pytest.raises(OSError):
        store_submission(new, db, depth=9, claimed=True, hand_over=hand_over_and_fail)
    store_submission(new, db, depth=9, claimed=True, hand_over=jobs.append)
    with db.write() as connection:
        assert [queue.finish(job, PASSED, "", connection) for job in jobs] == [False, True]


def test_a_read_can_tell_that_only_exercises_to_avoid_are_waiting(db):
    send(guest(db), db)
    with db.read() as connection:
        assert not queue.has_claimable(connection, frozenset({(ORIGINAL_COURSE, "mean")}))
        assert queue.has_claimable(connection, frozenset({(ORIGINAL_COURSE, "median")}))


def test_a_renewed_lease_does_not_expire_at_its_original_time(db):
    send(guest(db), db)
    job = claim(db)
    first_expiry = now() + queue.LEASE
    with db.write() as connection:
        queue.renew([job], connection)
        release_leases(first_expiry, connection)
    assert claim(db) is None


def test_learners_take_turns_however_much_one_sends(db):
    eager, other = guest(db), guest(db)
    for code in ("e1", "e2", "e3"):
        send(eager, db, code)
    send(other, db, "o1")
    assert claim_order(db) == ["e1", "o1", "e2", "e3"]


def test_new_guests_and_recent_loops_wait_behind_a_learner_who_has_passed(db):
    looper, new, known = guest(db, PASSED, TOO_SLOW, TOO_SLOW), guest(db), guest(db, PASSED)
    sent = [send(looper, db, "looper"), send(new, db, "new"), send(known, db, "known")]
    with db.read() as connection:
        assert [queue.queue_position(submission.id, connection) for submission in sent] == [3, 2, 1]
    assert claim_order(db) == ["known", "new", "looper"]


def test_a_job_that_gives_way_waits_in_its_tier_and_keeps_its_tries(db):
    send(guest(db), db, "slow")
    send(guest(db), db, "quick")
    slow = claim(db)
    with db.write() as connection:
        queue.give_way(slow, 2, connection)
        assert not queue.finish(slow, PASSED, "", connection)
    assert claim_order(db) == ["quick"]
    assert claim(db, tier=1) is None
    again = claim(db, tier=2)
    assert (again.code, again.tier, again.tries) == ("slow", 2, 1)


def test_a_crowd_of_new_guests_cannot_fill_the_queue(db):
    known = guest(db, PASSED)
    for _ in range(3):
        send(guest(db), db, depth=4)
    with pytest.raises(QueueFull):
        send(guest(db), db, depth=4)
    send(known, db, depth=4)
    assert len(claim_order(db)) == 4


def test_a_key_gives_its_learner_the_same_submission_even_when_the_queue_is_full(db):
    ada, bo = guest(db), guest(db)
    first = send(ada, db, "code", "key")
    assert send(ada, db, "code", "key", depth=1) == first
    assert send(bo, db, "code", "key").id != first.id
    with pytest.raises(KeyReused):
        send(ada, db, "other code", "key")
    assert len(claim_order(db)) == 2


def test_a_seed_depends_on_the_learner_the_exercise_and_the_secret_alone(db):
    ada, bo = guest(db), guest(db)
    send(ada, db, "one")
    send(ada, db, "two")
    seeds = {claim(db).seed, claim(db).seed}
    assert seeds == {hidden_seed(ada, ORIGINAL_COURSE, "mean", db)}
    seeds |= {
        hidden_seed(bo, ORIGINAL_COURSE, "mean", db),
        hidden_seed(ada, ORIGINAL_COURSE, "total", db),
    }
    db.secret = b"another installation's"
    assert len({*seeds, hidden_seed(ada, ORIGINAL_COURSE, "mean", db)}) == 4

"""Caps and holds, tried through the routes that a learner has."""

import io
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from zipfile import ZipFile

import pytest

from app.accounts.merging import merge_guest
from app.accounts.tokens import create_guest
from app.grading.submit import NewSubmission, SubmissionRefused, store_submission
from app.learning.progress import get_progress
from app.teaching.assignments.submission_rules import require_allowed
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.marking import Classroom, assign, extend, in_days, words
from tests.support.servers import as_guest, submit
from tests.support.small_course import SOLUTIONS
from tests.support.users import new_browser, signed_in
from tests.web.route_rules import RULES

WRONG = "def mean(xs):\n    return 0.123\n"
SECRET = "the model solution's own words"


@pytest.fixture
def room(make_client, small_course):
    for slug, solution in SOLUTIONS.items():
        (small_course / "exercises" / slug / "solution.py").write_text(f"# {SECRET}\n{solution}")
    return Classroom(make_client())


def post(client, slug="mean", **options):
    return client.post(f"/api/v1/exercises/{slug}/submissions", json={"code": WRONG}, **options)


def refusal(room, learner, slug="mean"):
    """What intake would say, without the cost of grading."""
    try:
        with room.db.write() as connection:
            require_allowed(room.course, NewSubmission(learner, slug, WRONG), connection)
    except SubmissionRefused as error:
        return str(error)
    return None


def sees_solution(client, slug="mean"):
    return SECRET in words(client.get(f"/exercises/{slug}"))


def test_the_cap_is_kept_and_code_that_cannot_run_is_free(room):
    week, key = room.assign("mean", cap=2), {"headers": {"Idempotency-Key": "last"}}
    assert submit(room.ada, "mean", "def mean(")["verdict"] == "invalid"
    assert submit(room.ada, "mean", WRONG)["verdict"] == "wrong"
    assert "1 of 2 attempts left" in words(room.ada.get("/exercises/mean"))
    last = submit(room.ada, "mean", WRONG, **key)
    refused = post(room.ada)
    assert refused.status_code == 403
    assert refused.json()["detail"] == "You have no attempts left: Week 1 allows 2."
    assert "no attempts left" in words(room.ada.get("/exercises/mean"))
    assert post(room.ada, **key).json()["id"] == last["id"]
    assert len(room.result(week).marks[0].credits) == 3


def test_submissions_sent_at_once_cannot_share_the_last_attempts(room):
    room.assign("mean", cap=3)

    def is_stored(_):
        entry = NewSubmission(
            room.ada.learner, "mean", WRONG, admit=partial(require_allowed, room.course)
        )
        try:
            return bool(store_submission(entry, room.db, depth=100, claimed=True))
        except SubmissionRefused:
            return False

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(is_stored, range(12))) == 3


def test_an_extension_can_give_more_attempts(room):
    week = room.assign("mean", cap=1)
    room.send("mean", 0)
    assert refusal(room, room.ada.learner)
    extend(room.db, week, room.ada.row, attempts=1)
    assert refusal(room, room.ada.learner) is None


def test_a_capped_exercise_cannot_be_tried_out_before_it_opens(room):
    room.assign("mean", cap=1, opens_at=in_days(1))
    room.assign("total", title="Held", held=True, opens_at=in_days(1))
    assert "you can submit this only from" in refusal(room, room.ada.learner)
    assert refusal(room, room.ada.learner, "total") is None


@pytest.mark.parametrize("rule", [{"cap": 5}, {"held": True}])
def test_only_the_enrolled_and_staff_submit_what_is_capped_or_held(room, rule):
    room.assign("mean", **rule)
    left = room.pupil("Bo")
    with room.db.write() as connection:
        withdraw(left.row, None, connection)
    for outsider in (as_guest(new_browser(room.client)), signed_in(room.client), left):
        reply = post(outsider)
        assert (reply.status_code, "only enrolled learners" in reply.text) == (403, True)
        assert outsider.get("/api/ui/exercises/mean/submissions").json() == {"submissions": []}
    elsewhere = room.pupil("Cy", make_class(room.db, "Evening"))
    for insider in (room.ada, elsewhere, room.instructor):
        assert refusal(room, insider.learner) is None
    assert refusal(room, left.learner, "total") is None


def test_restrictions_last_until_the_last_extension_closes(room):
    week = room.assign("mean", cap=1, held=True, due_at=in_days(-1))
    outsider, bo = signed_in(room.client).learner, room.pupil("Bo")
    room.send("mean", 1, in_days(-2))
    assert (refusal(room, outsider), sees_solution(room.ada)) == (None, True)
    extend(room.db, week, bo.row, days=3)
    assert refusal(room, outsider)
    assert not sees_solution(room.ada)
    assert refusal(room, room.ada.learner) is None
    with room.db.write() as connection:
        withdraw(bo.row, None, connection)
    assert sees_solution(room.ada)


def test_attempts_for_a_second_class_do_not_count_past_the_first_ones_cap(room):
    strict, other = room.assign("mean", cap=1), make_class(room.db, "Evening")
    enrol(room.db, other, room.ada.learner)
    assign(room.db, other, room.course, "mean", cap=2)
    room.send("mean", 0.2)
    assert refusal(room, room.ada.learner) is None
    room.send("mean", 1)
    assert refusal(room, room.ada.learner)
    assert room.result(strict).total == 2
    room.assign("mean", title="No limit")
    assert refusal(room, room.ada.learner) is None


def test_a_level_caps_ones_own_picks_and_restricts_all_that_could_be_picked(room):
    room.assign(level=room.course.lessons[0], cap=1, held=True)
    ends = ("largest", "smallest")
    for slug in ends:
        room.send(slug)
    picked = get_progress(room.ada.learner, room.course, room.db).levels[0].picked
    outsider = signed_in(room.client).learner
    for slug in ends:
        assert bool(refusal(room, room.ada.learner, slug)) == (slug in picked)
        assert refusal(room, outsider, slug)
        assert not sees_solution(room.ada, slug)


def test_picks_that_are_not_drawn_yet_cannot_be_tried_out_either(room):
    room.assign(level=room.course.lessons[0], cap=1, opens_at=in_days(1))
    assert "only from" in refusal(room, room.ada.learner, "largest")


def test_a_guest_is_warned_and_their_merged_work_earns_no_marks(room):
    week = room.assign("mean")
    assert "Work sent as a guest earns no marks" in words(room.client.get("/exercises/mean"))
    guest, token = create_guest("bearer", room.db)
    headers = {"Authorization": f"Bearer {token}"}
    assert submit(room.client, "mean", SOLUTIONS["mean"], headers=headers)["verdict"] == "passed"
    with room.db.write() as connection:
        merge_guest(guest, room.ada.learner, connection)
    assert room.ada.get("/api/v1/progress").json()["solved"] == ["mean"]
    assert room.result(week).total is None
    assert "Sent as a guest: no marks" in words(room.ada.get("/assignments"))


def test_no_route_gives_a_held_solution_to_a_learner_who_has_passed(room):
    number = room.send("mean")
    assert sees_solution(room.ada)
    room.assign("mean", held=True)
    names = {"slug": "mean", "path": "demo", "level": 1, "id": number}
    routes = " ".join(RULES[rule] for rule in ("reader", "guest", "learner")).split()
    paths = [path for method, path in zip(routes[::2], routes[1::2]) if method == "GET"]
    paths = [path.replace("{file:path}", "exercises/mean/solution.py") for path in paths]
    assert "/api/ui/work.zip" in paths
    for path in [*paths, "/search?q=own+words"]:
        reply = room.ada.get(path.format(**names))
        text = words(reply)
        if path.endswith(".zip"):
            with ZipFile(io.BytesIO(reply.content)) as archive:
                text = " ".join(archive.read(name).decode() for name in archive.namelist())
        assert SECRET not in text, path
    assert "The model solution is held from learners" in words(room.ada.get("/exercises/mean"))
    assert sees_solution(signed_in(room.client, "assistant"))

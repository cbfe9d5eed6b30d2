"""What reaches the LMS's gradebook, and what happens when it does not."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from app.db.tables import assignments, gradings, slots
from app.lti.leases import ContextLease, LeaseLost, release_all
from app.teaching.assignments.model import list_assignments
from app.teaching.marks.scheme import CODE_STYLE
from app.teaching.regrading import regrades
from app.teaching.regrading.apply import apply_regrade
from app.teaching.rosters.merging import merge_enrolments
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol
from tests.support.integrations.mock_lms import Refusal
from tests.support.marking import add_submission, extend, grade, in_days
from tests.support.teaching.exams import exam_form
from tests.support.teaching.reviews import MarkingView
from tests.support.users import signed_in

sqlite = pytest.mark.sqlite


def set_up(site, **terms):
    """Links an assignment of one exercise, which Ada has opened."""
    site.week, site.ada = site.assign("mean", **terms), site.course.add("Ada")
    site.launch(site.ada, site.pick(site.week.id))
    site.user = site.account_of(site.ada)
    site.sync()
    return site


def override(site, points, name="Ada"):
    url = f"{site.class_.url}/gradebook/{site.roster()[name].id}/{site.week.slots[0].id}/override"
    form = {"points": points, "reason": "Agreed"}
    assert site.instructor.post(url, data=form, follow_redirects=False).status_code == 303
    return url


def regrade(site, score):
    """Runs and applies a regrade, in which Ada's submission gets this score."""
    course, before = site.site.courses.first, synced(site)
    page = course.exercises["mean"]
    outcome = {"verdict": "wrong", "score": score}
    done = {"status": "done", "digest": page.exercise.digest, "report": outcome | {"checks": []}}
    with site.db.write() as connection:
        started = regrades.start(course.key, page, None, None, connection, reserved=True)
        connection.execute(gradings.update().filter_by(current=False).values(outcome | done))
    assert synced(site) == before
    apply_regrade(started.id, None, course, site.db)


def synced(site):
    site.sync()
    return site.course.marks().get("ada", "nothing")


def refuse_scores(site, refusal, only=None):
    def intercept(method, path, body):
        if "/scores" in path and only in (None, json.loads(body)["userId"]):
            raise refusal

    site.lms.intercept = intercept


def count_scores(site):
    return sum(path.endswith("/scores") for _, path in site.lms.requests)


def test_every_kind_of_change_reaches_the_lms(site):
    set_up(site, due_at=in_days(-2), closes_at=in_days(5), penalty=10)
    assert synced(site) == "nothing"
    submission = add_submission(site.db, site.user, "mean", 0.5, in_days(-1.5))
    assert synced(site) == 4.5
    extend(site.db, site.week, site.roster()["Ada"], days=1)
    assert synced(site) == 5
    regrade(site, 0.8)
    assert synced(site) == 8
    url = override(site, "9.25")
    assert synced(site) == 9.25
    site.instructor.post(url, data={"remove": "on", "reason": "Undone"}).raise_for_status()
    assert synced(site) == 8
    grade(site.db, submission, 0, "invalid")
    assert synced(site) is None
    duplicate = enrol(site.db, site.class_, name="Duplicate")
    override(site, "3", "Duplicate")
    with site.db.write() as connection:
        merge_enrolments(site.roster()["Ada"], duplicate, {}, None, connection)
    assert synced(site) == 3
    assert count_scores(site) == 7 and site.sync() == 0


@sqlite
def test_a_change_that_leaves_no_trace_is_found_by_the_periodic_comparison(site):
    add_submission(set_up(site).db, site.user, "mean", 0.5)
    assert synced(site) == 5
    with site.db.write() as connection:
        connection.execute(slots.update().values(points=Decimal(30)))
    site.skip_waits()
    assert synced(site) == 15
    assert [x["scoreMaximum"] for x in site.course.scores.values()] == [30]


@sqlite
def test_a_verdict_that_comes_after_a_comparison_is_still_sent(site):
    add_submission(set_up(site).db, site.user, "mean", None)
    assert synced(site) == "nothing"
    with site.db.write() as connection:
        connection.execute(gradings.update().values(status="done", verdict="passed", score=1))
    assert synced(site) == 10


@sqlite
def test_a_hand_marked_total_is_in_the_lms_only_while_it_is_complete_and_released(site):
    with set_up(site).db.write() as connection:
        connection.execute(assignments.update().values(style_points=Decimal(4)))
    submission = add_submission(site.db, site.user, "mean", 1)
    assert synced(site) == "nothing"
    view = MarkingView(site.instructor, site.week, CODE_STYLE, "mean")
    view.add_item("Unclear names", "-1")
    (item,) = view.send("GET", "/rubric").json()["rubric"]
    view.mark(submission, 4, item_ids=[item["id"]])
    assert synced(site) == "nothing"
    release = f"{site.week.url}/release"
    site.instructor.post(release).raise_for_status()
    assert synced(site) == 9
    view.send("PUT", f"/rubric/{item['id']}", {**item, "points": "-2"}).raise_for_status()
    assert synced(site) == 8
    site.instructor.post(release, data={"hide": "on"}).raise_for_status()
    assert synced(site) is None
    site.instructor.post(release).raise_for_status()
    assert synced(site) == 8
    later = add_submission(site.db, site.user, "mean", 1, code="changed = True\n")
    assert synced(site) is None
    view.mark(later, 4)
    assert synced(site) == 10


@sqlite
@pytest.mark.parametrize("dialect", ["moodle"])
def test_quick_changes_are_sent_as_one_and_a_whole_second_after_the_last(site, dialect):
    override(set_up(site), "1")
    assert synced(site) == 1
    for points in "2", "3":
        override(site, points)
    while synced(site) != 3:
        time.sleep(0.1)
    assert count_scores(site) == 2 and site.lms.refusals == []


def test_a_refused_mark_shows_its_reason_blocks_no_other_and_can_be_retried(site):
    site.course.add("Bo")
    set_up(site)
    refuse_scores(site, Refusal(422, "This assignment is still unpublished"), only="ada")
    override(site, "4"), override(site, "5", "Bo")
    site.sync()
    assert site.course.marks() == {"bo": 5} and site.sync() == 0
    tab = site.tab()
    assert (
        "1 sent, 0 waiting, 1 refused" in tab and ": This assignment is still unpublished." in tab
    )
    site.lms.intercept = lambda *_: None
    site.instructor.post(f"{site.class_.url}/lms/retry")
    assert synced(site) == 4 and "2 sent, 0 waiting, 0 refused" in site.tab()
    site.course.scores.clear()
    site.instructor.post(f"{site.class_.url}/lms/retry", data={"everything": "on"})
    assert synced(site) == 4


@sqlite
def test_an_lms_that_is_down_is_left_alone_for_a_while_and_loses_nothing(site):
    names = [site.course.add(f"Learner {number}").name for number in range(6)]
    set_up(site)
    for number, refusal in enumerate([Refusal(503, "Down"), Refusal(403, "Rate Limit Exceeded")]):
        refuse_scores(site, refusal)
        for name in names:
            override(site, number, name)
        before = count_scores(site)
        site.sync()
        assert count_scores(site) == before + 3 and site.sync() == 0
        assert "6 waiting, 0 refused" in site.tab() and "None is lost" in site.tab()
        site.lms.intercept = lambda *_: None
        site.lms.tokens.clear()
        site.skip_waits()
        site.sync()
        assert list(site.course.marks().values()) == [number] * 6


def test_a_withdrawn_learners_waiting_mark_is_held_and_one_who_returns_gets_theirs_again(site):
    refuse_scores(set_up(site), Refusal(503, "Down"))
    override(site, "4")
    site.sync()
    enrolment, site.lms.intercept = site.roster()["Ada"], lambda *_: None
    with site.db.write() as connection:
        withdraw(enrolment, None, connection)
    site.skip_waits()
    assert synced(site) == "nothing" and "1 waiting" not in site.tab()
    site.fetch()
    assert site.course.marks() == {"ada": 4}, "The LMS still lists her, so she is reinstated."
    site.ada.status = "Inactive"
    site.fetch()
    site.course.scores.clear()
    site.ada.status = "Active"
    site.fetch()
    assert site.course.marks() == {"ada": 4}


@sqlite
def test_a_mark_is_sent_again_if_a_later_one_may_have_arrived_unconfirmed(site):
    def store_and_fail(method, path, body):
        site.lms.save_score(site.course, site.course.links[0].column, json.loads(body))
        raise Refusal(504, "Gateway timeout")

    override(set_up(site), "1")
    assert synced(site) == 1
    site.lms.intercept = store_and_fail
    override(site, "2")
    assert synced(site) == 2
    site.lms.intercept = lambda *_: None
    override(site, "1")
    assert synced(site) == 1


def test_several_servers_send_each_mark_once_and_hold_no_lock_while_they_wait(site):
    def write_meanwhile(*_):
        with site.db.write() as connection:
            connection.execute(assignments.update().values(title="Written meanwhile"))

    override(set_up(site), "4")
    site.lms.intercept = write_meanwhile
    with ThreadPoolExecutor(4) as servers:
        list(servers.map(lambda _: site.sync(), range(4)))
    assert site.course.marks() == {"ada": 4} and count_scores(site) == 1
    stalled, other = ContextLease(1, site.db), ContextLease(1, site.db)
    assert stalled.take() and not other.take()
    release_all(site.db)
    assert other.take()
    with pytest.raises(LeaseLost), stalled.write():
        pass


@sqlite
def test_a_column_is_made_once_for_a_link_that_has_none_or_on_request(site):
    first, second = site.assign("mean"), site.assign("total", title="Two")
    ada = site.course.add("Ada")
    link, deleted = site.pick(first.id), site.pick(site.assign("largest", title="Three").id)
    link.column = deleted.column = None
    site.course.columns.clear()
    for opened in link, link, deleted:
        site.launch(ada, opened)
    site.course.links.remove(deleted)
    site.instructor.post(f"{site.class_.url}/lms/columns", data={"assignment": second.id})
    add_submission(site.db, site.account_of(ada), "total", 1)
    assert synced(site) == 10
    site.fetch()
    made = [(x["label"], x.get("resourceLinkId")) for x in site.course.columns.values()]
    assert made == [("Week 1", link.id), ("Three", None), ("Two", None)]


def test_an_exams_link_leads_to_its_start_and_its_marks_wait_for_the_release(site):
    site.instructor.post(f"{site.class_.url}/assignments", data=exam_form(site.class_.zone, "mean"))
    with site.db.read() as connection:
        [exam] = list_assignments(site.class_, connection)
    ada, url = site.course.add("Ada"), f"/assignments/exams/{exam.id}"
    assert site.launch(ada, site.pick(exam.id)).page.url.path == url
    user = site.account_of(ada)
    signed_in(site.instructor, user=user).post(f"{url}/start").raise_for_status()
    add_submission(site.db, user, "mean")
    assert synced(site) == "nothing"
    site.instructor.post(f"{exam.url}/release")
    assert synced(site) == 10

"""Takes in-process sites through a term, and yields a name and a response for each kind of page."""

import re

from bs4 import BeautifulSoup

from app.accounts.policy import Policy, set_policy
from tests.support.classes import add_to_staff, enrol
from tests.support.marking import add_submission, in_days
from tests.support.samples.feedback import ALSO_ROUNDS_DOWN
from tests.support.samples.similar_code import DISGUISED, LOOP, ORIGINAL
from tests.support.servers import eventually, submit
from tests.support.teaching.exams import ExamRoom
from tests.support.teaching.reviews import MarkingView
from tests.support.teaching.rosters import CANVAS
from tests.support.users import PASSWORD, new_browser, signed_in
from tests.web.account.sso.steps import ADA, BO, sso

LONG_LOGIN = "ada.with.a.rather.long.address@students.example.org"


def link_to(response, pattern):
    return BeautifulSoup(response.text, "html.parser").find(href=re.compile(pattern))["href"]


def secret_in(response):
    return BeautifulSoup(response.text, "html.parser").select_one("#secret").text


def roster_pages(room):
    staff, url = room.instructor, room.class_.url
    add_to_staff(room.db, room.class_, staff.user)
    yield "classes", staff.get("/teach")
    twin = enrol(room.db, room.class_, name="Ada Other", email=LONG_LOGIN)
    applicant = signed_in(room.client, name="Bo Example")
    yield "join", applicant.post("/classes", data={"code": room.class_.code})
    yield "roster", staff.get(url)
    yield "join request", staff.get(f"{url}/requests/{applicant.user.id}")
    yield "enrolment", staff.post(f"{url}/roster/{twin.id}/invitation")
    yield "add a learner", staff.post(f"{url}/add", data={"name": ""})
    yield "merge", staff.get(f"{url}/roster/{room.ada.enrolment.id}/merge?other={twin.id}")
    clash = f"{CANVAS}Cy Other,9,000123,ada,Section 2,,\n"
    for name, text in ("import error", clash), ("import preview", CANVAS):
        yield name, staff.post(f"{url}/import", files={"file": ("canvas.csv", text)})
    yield "staff", staff.post(f"{url}/staff/invitations", data={"role": "assistant"})


def assignment_pages(room):
    staff, url = room.instructor, room.class_.url
    staff.post(f"{url}/late-days", data={"late_days": "3"})
    staff.post(f"{url}/similarity", data={"to": "on"})
    week = room.assign("mean", "essay", due_at=in_days(-1), closes_at=in_days(5), penalty=10)
    for name, code in ("Cy", ORIGINAL), ("Di", DISGUISED), ("Ed", LOOP), ("Flo", LOOP):
        add_submission(room.db, room.add_learner(f"{name} Example").user, "mean", code=code)
    submit(room.ada, "mean", ALSO_ROUNDS_DOWN)
    MarkingView(staff, week, "Why", "essay").mark(room.add_submission("essay", code="Clouds."), 3)
    extension = {"days": "1", f"for-{room.ada.enrolment.id}": "on"}
    yield "assignment", staff.post(f"{week.url}/extensions", data=extension)
    yield "assignment form", staff.get(f"{week.url}/edit")
    yield "delete an assignment", staff.get(f"{week.url}/delete")
    yield "late days", staff.post(f"{url}/late-days", data={"late_days": "0"})
    yield "code style", staff.get(f"{week.url}/style")
    yield "marking", staff.get(f"{week.url}/marking")
    yield "similar pairs", (pairs := staff.get(f"{week.url}/similarity"))
    yield "similar pair", staff.get(link_to(pairs, "/similarity/mean/"))
    yield "gradebook", staff.get(f"{url}/gradebook")
    yield "a learner's marks", staff.get(f"{url}/gradebook/{room.ada.enrolment.id}")
    yield "mark", staff.get(room.mark_url(week))
    yield "reviewed mark", staff.get(room.mark_url(week, 1))
    yield "export", staff.get(f"{url}/export")
    yield "fill an export", staff.post(f"{url}/export", files={"file": ("canvas.csv", CANVAS)})
    yield "settings", staff.get(f"{url}/settings")
    yield "copy", staff.post(f"{url}/copy", data={"name": "Spring", "first_due": "2040-02-01"})


def exam_pages(room):
    staff, url = room.instructor, room.class_.url
    yield "exam form", staff.get(f"{url}/assignments/new?exam=1")
    room.set_exam(pool=("largest", "smallest")).start()
    yield "exam", staff.get(room.exam.url)
    entitlement = {"percent": "25", f"for-{room.ada.enrolment.id}": "on"}
    yield "extra time", staff.post(f"{url}/extra-time", data=entitlement)
    yield "live view", room.give_time("", 5)
    yield "assignments", staff.get(f"{url}/assignments")


def report_pages(room):
    staff, url = room.instructor, room.class_.url
    yield "mistakes", staff.get(f"{url}/mistakes")
    yield "an exercise's mistakes", (groups := staff.get(f"{url}/mistakes/mean"))
    yield "mistake group", staff.get(link_to(groups, "#note"))
    room.add_submission("total", 0, verdict="grader_error")
    yield "unassigned work", staff.get(f"{url}/work/{room.ada.enrolment.id}/total")
    yield "not graded", staff.get("/teach/faults")
    started = staff.post("/teach/regrades", data={"exercise": "mean", "whose": room.class_.id})
    eventually(lambda: "Nothing has changed yet" in staff.get(started.url).text)
    yield "regrade", staff.get(started.url)
    yield "regrades", staff.get("/teach/regrades")
    yield "log", staff.get(f"{url}/log")


def account_pages(room):
    admin, visitor = room.instructor, new_browser(room.client)
    user = signed_in(room.client, login=LONG_LOGIN)
    yield "sign in", visitor.post("/account/sign-in", data={"login": "x", "password": "x"})
    yield "sign up", visitor.get("/account/sign-up")
    yield "account", user.post("/account/tokens", data={"label": "Laptop"})
    yield "users", (users := admin.post("/teach/users/invitations", data={"role": "instructor"}))
    yield "invitation", visitor.get(secret_in(users))
    yield "user", (page := admin.post(f"/teach/users/{user.user.id}/reset"))
    yield "reset", visitor.get(secret_in(page))
    yield "deleted", user.post("/account/delete", data={"consent": PASSWORD})
    yield "dead link", visitor.get(secret_in(page))
    yield "site log", admin.get("/teach/log")


def class_pages(client):
    room = ExamRoom(client)
    for pages in roster_pages, assignment_pages, exam_pages, report_pages, account_pages:
        yield from pages(room)


def sso_pages(client, provider):
    yield "sign in with a provider", client.get("/account/sign-in")
    yield "going to the provider", client.post("/account/sso")
    yield "sign-on failed", client.get("/account/sso/callback")
    user = signed_in(client, login=ADA["email"].lower())
    yield "account with a provider", user.get("/account")
    yield "address taken", sso(client, provider, ADA)
    with client.app.state.site.db.write() as connection:
        set_policy(Policy("code", True), connection)
    yield "no account yet", sso(client, provider, BO)


def lms_pages(site):
    frame, address = site.browser(framed=True), site.registration_address()
    yield "register an LMS", frame.get(address, params=site.lms.registration_query())
    yield "registered", frame.post(address, data=site.lms.registration_query())
    deployment = {"deployment": site.lms.deployment}
    yield "LMSs", site.admin.post(f"{site.platform.url}/deployments", data=deployment)
    yield "an LMS", site.admin.get(site.platform.url)
    teacher, learner = site.browser(), site.course.add("Ada Example")
    yield "not set up", site.launch(learner).page
    yield "link an account", (page := teacher.launch(site.course, site.teacher, site.home_link))
    yield "choose a class", (page := teacher.press(page, "/new-account"))
    teacher.press(page, "/class", name="Autumn", time_zone="America/New_York")
    (site.class_,) = site.classes()
    week = site.assign("mean")
    yield "new window", frame.launch(site.course, learner, site.home_link)
    yield "picker", (picker := frame.launch(site.course, site.teacher))
    yield "back to the LMS", teacher.press(picker, "/window")
    yield "returning to the LMS", frame.press(picker, "/links", picked=[week.id])
    site.launch(learner, site.pick(week.id))
    add_submission(site.db, site.account_of(learner), "mean")
    site.skip_waits()
    site.sync()
    yield "LMS tab", teacher.get(f"{site.class_.url}/lms")

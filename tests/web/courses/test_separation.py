"""Two courses that share every slug keep everything apart."""

import io
import json
import re
from dataclasses import replace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from app.course import load_course
from app.db.columns import now
from app.db.tables import classes, picks, regrade_notices, submissions
from app.grading.repairs import list_passing_code
from app.grading.submit import NewSubmission, store_submission
from app.learning.renames import apply_renames
from app.teaching.marks.comments import add_comment
from app.teaching.staff import add_staff
from tests.support.classes import enrol, make_class
from tests.support.commands import etude
from tests.support.courses import write
from tests.support.marking import add_submission, assign, get_result
from tests.support.samples.twin_courses import MEAN
from tests.support.servers import eventually
from tests.support.sites import open_client
from tests.support.users import PASSWORD, add_user, new_browser, signed_in
from tests.web.test_route_rules import ROUTE_RULES

BIRDS, FISH = "/courses/birds", "/courses/fish"


@pytest.fixture
def client(make_client, twins):
    return make_client(twins)


def send(client, prefix, code, **options):
    url = f"/api/v1{prefix}/exercises/mean/submissions?wait=60"
    return client.post(url, json={"code": code}, **options)


def solved(client, prefix):
    return client.get(f"/api/v1{prefix}/progress").json()["solved"]


def draft(client, prefix):
    drafts = client.get(f"/api/ui{prefix}/drafts?page=mean").json()["drafts"]
    return drafts[""]["source"] if drafts else None


def save(client, prefix, source):
    client.put(
        f"/api/ui{prefix}/drafts", json={"page": "mean", "source": source}
    ).raise_for_status()


def main_text(response):
    return BeautifulSoup(response.raise_for_status().text, "html.parser").main.get_text(" ")


def test_a_learners_work_stays_in_its_course_from_first_visit_to_export(client):
    site, guest = client.app.state.site, new_browser(client)
    lesson = site.courses.first.lessons[0]
    skill, quiz = lesson.skills[0].key, lesson.quizzes[0]
    guest.get(f"{FISH}/").raise_for_status()

    once = {"headers": {"Idempotency-Key": "once"}}
    passed = send(guest, FISH, MEAN["fish"], **once).json()
    assert passed["verdict"] == "passed"
    assert send(guest, BIRDS, MEAN["fish"], **once).status_code == 409
    assert send(guest, BIRDS, MEAN["fish"]).json()["verdict"] == "wrong"
    assert [solved(guest, x) for x in (FISH, BIRDS, "")] == [["mean"], [], []]
    polls = [guest.get(f"/api/v1{x}/submissions/{passed['id']}") for x in (FISH, BIRDS)]
    assert [poll.status_code for poll in polls] == [200, 404]
    with site.db.read() as connection:
        assert len(set(connection.scalars(select(submissions.c.seed)))) == 2
        assert list_passing_code("fish", "mean", connection) == [MEAN["fish"]]
        assert list_passing_code("", "mean", connection) == []
        assert sorted(connection.scalars(select(picks.c.course))) == ["", "", "fish", "fish"]

    ui, right = f"/api/ui{FISH}", {"answer": [quiz.choices[0].key]}
    save(guest, FISH, "# swims")
    guest.put(f"{ui}/lessons/demo/1/ticks/{skill}", json={"ticked": True}).raise_for_status()
    guest.post(f"{ui}/lessons/demo/1/quizzes/{quiz.key}", json=right).raise_for_status()
    guest.put(f"{ui}/exercises/mean/hints", json={"opened": 2}).raise_for_status()
    guest.put(f"{ui}/place", json={"page": "total"}).raise_for_status()

    # The account has other work under the same names, and neither may displace the other.
    ada = signed_in(client)
    save(ada, BIRDS, "# flies")
    ada.put("/api/ui/place", json={"page": "largest"}).raise_for_status()
    guest.post("/account/sign-in", data={"login": ada.user.login, "password": PASSWORD})

    assert [draft(ada, x) for x in (FISH, BIRDS, "")] == ["# swims", "# flies", "# flies"]
    for prefix, hints, page in (FISH, 2, "total"), (BIRDS, 0, "largest"):
        reply = ada.put(f"/api/ui{prefix}/exercises/mean/hints", json={"opened": 0})
        assert reply.json() == {"opened": hints}
        assert f"{prefix}/exercises/{page}" in ada.get(f"{prefix}/").text
        past = ada.get(f"/api/ui{prefix}/exercises/mean/submissions").json()["submissions"]
        assert [x["verdict"] for x in past] == ["passed" if prefix == FISH else "wrong"]

    archive = ZipFile(io.BytesIO(ada.get("/account/export.zip").content))
    birds, fish = (json.loads(archive.read(f"{x[1:]}/progress.json")) for x in (BIRDS, FISH))
    assert (fish["ticked"], len(fish["quizzes"])) == ({"demo/1": [skill]}, 1)
    assert (birds["ticked"], birds["quizzes"]) == ({}, [])
    assert archive.read("courses/fish/exercises/mean/draft.py") == b"# swims"
    assert sum(bool(re.search(r"submission-\d+\.py", x)) for x in archive.namelist()) == 2


@pytest.mark.sqlite
def test_pages_files_search_and_cells_are_those_of_the_course_in_the_address(client):
    ada = signed_in(client)
    for page in ("/", "/learn/demo/1", "/exercises/mean", "/progress", "/search?q=mean"):
        addresses = re.findall(r'(?:href|src|action)="(/[^"]*)', ada.get(FISH + page).text)
        own = rf"(/api/ui)?{FISH}/|/static/|/rt/|/account$|/courses$"
        assert [x for x in addresses if not re.match(own, x)] == [], page
    assert f'href="{FISH}/files/lessons/demo/name.txt"' in ada.get(f"{FISH}/learn/demo/1").text
    files = [ada.get(f"{x}/files/lessons/demo/name.txt").text for x in (FISH, BIRDS, "")]
    assert files == ["fish", "birds", "birds"]
    found = ["1 result" in ada.get(f"{x}/search?q=scales").text for x in (FISH, BIRDS)]
    assert found == [True, False]
    run = {"lesson": "demo/1", "cells": [{"name": "a", "source": "open('name.txt').read()"}]}
    assert "fish" in ada.post(f"/api/ui{FISH}/cells", json=run).text

    listed = client.get("/api/v1/courses").json()["courses"]
    assert listed == [{"id": "birds", "title": "Birds"}, {"id": "fish", "title": "Fish"}]
    for url in ("/courses/frogs/", "/api/v1/courses/frogs/progress", f"{FISH}/account"):
        assert ada.get(url).status_code == 404
    asked = client.get(f"{FISH}/assignments", follow_redirects=False)
    assert asked.headers["location"] == f"/account/sign-in?next={FISH}/assignments"


def test_a_classs_rules_marks_and_regrades_apply_in_its_course_only(client, twins, tmp_path):
    site, boss = client.app.state.site, signed_in(client, "instructor")
    db, (birds, fish) = site.db, site.courses.all
    form = {"name": "Pond", "time_zone": "UTC"}
    assert "Choose a course from the list." in boss.post("/teach/classes", data=form).text
    boss.post("/teach/classes", data=form | {"course": "fish"}).raise_for_status()
    with db.read() as connection:
        assert connection.scalar(select(classes.c.course)) == "fish"

    sea, sky = make_class(db, "Sea", course=fish.key), make_class(db, "Sky")
    ada, bo, helper = signed_in(client, name="Ada"), signed_in(client), signed_in(client)
    in_sea, in_sky = enrol(db, sea, ada.user), enrol(db, sky, ada.user)
    enrol(db, sky, bo.user)
    with db.write() as connection:
        add_staff(sky, helper.user, "assistant", None, connection)
    held = assign(db, sea, fish, "mean", title="Gills", held=True, cap=1)
    free = assign(db, sky, birds, "mean", title="Wings")

    assert send(ada, BIRDS, MEAN["birds"]).json()["verdict"] == "passed"
    marks = get_result(db, in_sky, free, birds), get_result(db, in_sea, held, fish)
    assert [result.total for result in marks] == [10, None]
    assert "len(xs)" in main_text(ada.get(f"{BIRDS}/exercises/mean")).replace(" ", "")
    assert send(ada, FISH, "def mean(xs):\n    return 0.5\n").json()["verdict"] == "wrong"
    # Ada has used her attempt. The others belong to a class, but in the other course.
    assert [send(x, FISH, MEAN["fish"]).status_code for x in (ada, bo, helper)] == [403] * 3
    shown = [main_text(helper.get(f"{x}/exercises/mean")).replace(" ", "") for x in (BIRDS, FISH)]
    assert ["len(xs)" in text for text in shown] == [True, False]
    own = main_text(ada.get(f"{FISH}/assignments"))
    assert "Gills" in own and "Wings" not in own and "your marks in Birds" in own

    for class_, has_mistake in (sea, True), (sky, False):
        page = boss.get(f"{class_.url}/mistakes/mean")
        assert ("0.5" in main_text(page)) == has_mistake
    started = boss.post(f"{FISH}/teach/regrades", data={"exercise": "mean", "whose": "everyone"})
    eventually(lambda: "Running" not in boss.get(f"{FISH}/teach/regrades").text)
    assert (
        "Verdicts changed: 0 of 1"
        in etude("regrade", "mean", "--course", twins[1], "--data", tmp_path / "data").output
    )
    assert started.status_code == 200
    assert "Nothing has been regraded" in boss.get(f"{BIRDS}/teach/regrades").text

    both = {"ETUDE_COURSE": f"{twins[1]}:{twins[0]}", "ETUDE_DATA": str(tmp_path / "data")}
    assert "Several courses have" in etude("regrade", "mean", env=both).output
    assert "Choose one with --course" in etude("check", env=both).output
    assert etude("gradebook", "--class", "Sky", env=both).stdout.count(",10") == 3
    wrong = etude("gradebook", "--class", "Sea", "--course", twins[0], env=both)
    assert 'Sea takes the course "fish"' in wrong.output


def test_an_export_says_which_class_each_comment_and_regrade_is_from(client):
    site, ada, boss = client.app.state.site, signed_in(client), signed_in(client, "instructor")
    for course in site.courses.all:
        class_ = make_class(site.db, course.title, course=course.key)
        row, week = enrol(site.db, class_, ada.user), assign(site.db, class_, course, "mean")
        notice = {"learner_id": ada.user.id, "slot_id": week.slots[0].id, "exercise": "mean"}
        with site.db.write() as connection:
            add_comment(row, "mean", None, "Good", boss.user, connection)
            insert = regrade_notices.insert().values(regraded_at=now(), dismissed=False)
            connection.execute(insert, notice)
    archive = ZipFile(io.BytesIO(ada.get("/account/export.zip").content))
    account = json.loads(archive.read("account.json"))
    for part in "comments", "regraded_marks":
        assert [x["class_name"] for x in account[part]] == ["Birds", "Fish"]


def test_a_rename_moves_only_its_own_courses_rows(make_client, twins):
    client = make_client(twins)
    site, ada = client.app.state.site, signed_in(client)
    db, work = site.db, []
    for course, prefix in zip(site.courses.all, (BIRDS, FISH), strict=True):
        class_ = make_class(db, course.id, course=course.key)
        work.append((enrol(db, class_, ada.user), assign(db, class_, course, "mean"), course))
        add_submission(db, ada.user, "mean", course=course.key)
        save(ada, prefix, course.id)
    swap = '[[renamed]]\nmean = "total"\ntotal = "mean"\n'
    renamed = load_course(write(twins[1], {"course.toml": swap}))
    apply_renames(replace(renamed, key="fish"), db)

    assert [solved(ada, x) for x in (BIRDS, FISH)] == [["mean"], ["total"]]
    assert [draft(ada, x) for x in (BIRDS, FISH)] == ["birds", None]
    marks = [get_result(db, *each).marks[0] for each in work]
    assert [(mark.exercise, mark.points) for mark in marks] == [("mean", 10), ("total", 10)]


@pytest.mark.sqlite
def test_a_course_that_is_left_out_says_so_and_comes_back_whole(db, twins, tmp_path):
    birds, fish = twins
    with open_client([birds, fish], tmp_path / "data") as client:
        course = client.app.state.site.courses.with_id("fish")
        sea = make_class(db, "Sea", course=course.key)
        boss, ada = add_user(db, "instructor"), add_user(db)
        row, week = enrol(db, sea, ada), assign(db, sea, course, "mean")
    store_submission(NewSubmission(ada, course.key, "mean", MEAN["fish"]), db, depth=9)

    with open_client(birds, tmp_path / "data") as client:
        teacher, learner = signed_in(client, user=boss), signed_in(client, user=ada)
        eventually(lambda: "is not being served" in teacher.get("/teach/faults").text)
        assert "Not served" in teacher.get("/teach").text
        assert "is not being served" in main_text(teacher.get(sea.url))
        assert "The course is not available" in teacher.get(f"{sea.url}/gradebook").text
        assert "not being served" in main_text(learner.get("/assignments"))
        assert "/courses" not in learner.get("/").text
        unsent = {"json": {"page": "mean", "source": "x"}, "headers": {"Etude-Course": '"fish"'}}
        assert learner.put("/api/ui/drafts", **unsent).status_code == 404
        names = ZipFile(io.BytesIO(learner.get("/account/export.zip").content)).namelist()
        assert "courses/fish/exercises/mean/submission-1.py" in names
        for route in (x for x, _ in ROUTE_RULES if "{class_id}" in x):
            method, path = route.replace("{class_id}", str(sea.id)).split()
            reply = client.request(method, re.sub(r"\{.*?\}", "1", path), follow_redirects=False)
            assert reply.status_code in (303, 401), route

    with open_client([fish, birds], tmp_path / "data") as client:
        eventually(lambda: get_result(db, row, week, course).total == 10)
        learner = signed_in(client, user=ada)
        assert [solved(learner, x) for x in ("", FISH, BIRDS)] == [["mean"], ["mean"], []]


def test_finishing_a_course_leads_to_its_own_home_page(make_client, twins):
    write(twins[1], {"lessons/demo/01-summaries.md": "# One\n::: required\n- mean\n:::\n"})
    ada = signed_in(make_client(twins))
    send(ada, FISH, MEAN["fish"])
    page = BeautifulSoup(ada.get(f"{FISH}/exercises/mean").text, "html.parser")
    assert page.select_one("#next-link a")["href"] == f"{FISH}/"

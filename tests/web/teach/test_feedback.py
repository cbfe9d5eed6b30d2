"""Automatic hints, groups of equal mistakes, and notes, from a submission to what people see."""

import io
import json
import threading
import time
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from app.db.tables import assignments, gradings, repairs
from app.grading import repairs as repair_service
from app.teaching.assignments.form import assignment_fields
from app.web.rate_limits import REPAIRS
from app.web.ui import feedback
from tests.support.classes import make_class
from tests.support.commands import etude, output_of
from tests.support.courses import write
from tests.support.marking import Classroom, grade, in_days, page_text
from tests.support.notebooks import write_exercise
from tests.support.samples.feedback import ALSO_ROUNDS_DOWN, LOOP, ROUNDS_DOWN, STARTS_AT_ONE
from tests.support.samples.sample_course import write_sample_course
from tests.support.servers import eventually, submit
from tests.support.teaching.reviews import ESSAY
from tests.support.users import signed_in


@pytest.fixture
def folder(tmp_path):
    return write_sample_course(tmp_path / "course")


@pytest.fixture
def room(make_client, folder):
    return Classroom(make_client(course=folder))


def ask(client, submission, level=1):
    url = f"/api/ui/submissions/{submission['id']}/hint"
    while (response := client.post(url, json={"level": level})).status_code == 202:
        pass
    return response


def mistakes_page(room, query=""):
    response = room.instructor.get(f"{room.class_.url}/mistakes/checks{query}")
    return BeautifulSoup(response.raise_for_status().text, "html.parser")


def group_urls(room):
    links = mistakes_page(room).select(".mistake-group .title-bar a")
    return [link["href"].removesuffix("#note") for link in links]


def notes_of(client):
    return [x["text"] for x in client.get("/api/ui/exercises/checks/notes").json()["notes"]]


def test_a_learner_gets_the_line_and_then_the_kind_of_change_but_staff_get_the_repair(room):
    submission = submit(room.ada, "checks", STARTS_AT_ONE)
    assert "behaviour" not in submission
    lines, work = {"submission.py": [2]}, f"{room.class_.url}/work/{room.ada.enrolment.id}/checks"
    assert "Asked" not in page_text(room.instructor.get(work))
    assert ask(room.ada, submission).json() == {"lines": lines, "message": None}
    assert "Asked where to look" in page_text(room.instructor.get(work))
    message = "Look again at the number on line 2."
    assert ask(room.ada, submission, 2).json() == {"lines": lines, "message": message}
    page = BeautifulSoup(room.instructor.get(work).text, "html.parser")
    assert "Asked what to change" in page.text
    assert page.select_one("#repair ins").text.strip() == "total = 0"
    with ZipFile(io.BytesIO(room.ada.get("/account/export.zip").content)) as archive:
        assert len(json.loads(archive.read("account.json"))["hints_asked_for"]) == 2
        assert not any(b"total = 0" in archive.read(name) for name in archive.namelist())


def test_staff_can_search_without_it_counting_as_the_learners_request(room):
    submit(room.ada, "checks", ROUNDS_DOWN)
    work = f"{room.class_.url}/work/{room.ada.enrolment.id}/checks"
    text = page_text(signed_in(room.client, "assistant").get(f"{work}/repair"))
    assert "the arithmetic on line 5" in text
    assert "Asked" not in text


def test_a_hint_is_only_for_ones_own_failed_attempt(room):
    wrong, right, unreadable = (submit(room.ada, "checks", x) for x in (ROUNDS_DOWN, LOOP, "def ("))
    assert ask(room.add_learner("Ben"), wrong).status_code == 404
    assert [ask(room.ada, x).status_code for x in (right, unreadable)] == [409, 409]


@pytest.mark.parametrize(
    ("options", "hints", "statuses"),
    [
        ({}, None, [200, 200]),
        ({"cap": 3}, None, [403, 403]),
        ({"cap": 3}, True, [200, 200]),
        ({}, False, [403, 403]),
        ({"due_at": in_days(-1)}, False, [200, 200]),
    ],
)
def test_an_assignment_decides_for_its_class_and_for_outsiders(room, options, hints, statuses):
    people = [room.ada, signed_in(room.client)]
    submissions = [submit(person, "checks", ROUNDS_DOWN) for person in people]
    room.assign("checks", **options)
    with room.db.write() as connection:
        connection.execute(assignments.update().values(hints=hints))
    assert [ask(*pair).status_code for pair in zip(people, submissions, strict=True)] == statuses
    assert ('"offers_hints": true' in room.ada.get("/exercises/checks").text) == (200 in statuses)


def test_another_classs_limit_leaves_hints_on_for_a_class_that_allows_them(room):
    room.assign("checks")
    room.class_ = make_class(room.db, "Spring")
    room.assign("checks", cap=1)
    assert ask(room.ada, submit(room.ada, "checks", ROUNDS_DOWN)).status_code == 200


def test_the_assignments_form_stores_and_logs_the_choice(room):
    week = room.assign("checks")
    form = BeautifulSoup(room.instructor.get(f"{week.url}/edit").text, "html.parser")
    seen = form.select_one("[name=seen]")["value"]
    room.instructor.post(
        f"{week.url}/edit", data={**assignment_fields(week), "seen": seen, "hints": "off"}
    )
    assert assignment_fields(room.assignments()[0])["hints"] == "off"
    assert "hints from on to off" in room.log()


def test_an_author_can_turn_hints_off_and_an_exercise_with_no_examples_has_none(
    make_client, folder
):
    write(folder, {"exercises/checks/exercise.md": "---\nautomatic_hints: false\n---\n# Mean\n"})
    ada = signed_in(make_client(course=folder))
    assert ask(ada, submit(ada, "checks", ROUNDS_DOWN)).status_code == 403
    assert ask(ada, submit(ada, "write-tests", "def test(): pass")).status_code == 403


def test_only_new_searches_count_against_the_rate_limit(room):
    first, second = (submit(room.ada, "checks", code) for code in (ROUNDS_DOWN, STARTS_AT_ONE))
    room.site.rates.enabled, room.site.rates.clock = True, lambda: 0.0
    for _ in range(REPAIRS.burst - 1):
        room.site.rates.spend(REPAIRS, room.ada.user.id)
    assert [ask(room.ada, x).status_code for x in (first, first, second)] == [200, 200, 429]


def test_a_search_waits_until_no_verdict_is_awaited(room, monkeypatch):
    submission, looked = submit(room.ada, "checks", ROUNDS_DOWN), threading.Semaphore(0)
    monkeypatch.setattr(feedback, "WAIT_SECONDS", 0)
    clock = SimpleNamespace(
        monotonic=time.monotonic, sleep=lambda x: (looked.release(), time.sleep(x))
    )
    monkeypatch.setattr(repair_service, "time", clock)
    room.site.grading.stop()
    waiting = room.add_submission("checks", None)

    def set_status(status):
        with room.db.write() as connection:
            connection.execute(
                gradings.update().filter_by(submission_id=waiting), {"status": status}
            )

    set_status("queued")
    url = f"/api/ui/submissions/{submission['id']}/hint"
    assert room.ada.post(url, json={"level": 1}).status_code == 202
    assert all(looked.acquire(timeout=30) for _ in range(3))
    with room.db.read() as connection:
        assert connection.execute(select(repairs)).all() == []
    set_status("running")
    assert ask(room.ada, submission).json()["lines"] == {"submission.py": [5]}


def test_groups_come_largest_first_with_a_call_code_repair_and_learners(room):
    ben, cy = room.add_learner("Ben"), room.add_learner("Cy")
    outsider = room.add_learner("Outsider", make_class(room.db, "Spring"))
    for client, code in [
        (room.ada, STARTS_AT_ONE),
        (room.ada, ROUNDS_DOWN),
        (room.ada, ROUNDS_DOWN),
        (ben, ALSO_ROUNDS_DOWN),
        (cy, ROUNDS_DOWN),
        (cy, LOOP),
        (outsider, STARTS_AT_ONE),
    ]:
        submit(client, "checks", code)
    eventually(lambda: len(mistakes_page(room).select(".mistake-group ins")) == 2)
    large, small = mistakes_page(room).select(".mistake-group")
    assert " ".join(large.h3.text.split()) == "3 learners · 2 in their latest attempt"
    assert [a.text for a in large.select("p > a")] == ["Ada Example", "Ben", "Cy"]
    assert large.select_one(".numbered").text == ROUNDS_DOWN
    assert large.ins.text.strip() == "return total / len(xs)"
    assert "mean([" in large.select_one(".listing pre").text
    assert " ".join(small.h3.text.split()) == "1 learner · 0 in their latest attempt"


def test_a_note_reaches_members_and_later_matches_in_the_class_and_nobody_else(room):
    ben, cy = room.add_learner("Ben"), room.add_learner("Cy")
    outsider = room.add_learner("Outsider", make_class(room.db, "Spring"))
    submit(room.ada, "checks", ROUNDS_DOWN)
    (url,) = group_urls(room)
    assert room.instructor.post(url, data={"text": "<b>Keep the fraction."}).status_code == 200
    for client, code in [(ben, ALSO_ROUNDS_DOWN), (cy, STARTS_AT_ONE), (outsider, ROUNDS_DOWN)]:
        submit(client, "checks", code)
    note = ["<b>Keep the fraction."]
    assert [notes_of(x) for x in (room.ada, ben, cy, outsider)] == [note, note, [], []]
    assert note[0] in mistakes_page(room).select_one(".mistake-note").text
    refused = room.instructor.post(url, data={"text": "Kept\0"})
    assert (refused.status_code, "Kept" in refused.text, notes_of(ben)) == (422, True, note)
    room.instructor.post(url, data={"text": " "})
    assert notes_of(ben) == []
    assert 'Removed the note on a mistake in Checks: "<b>Keep the fraction."' in room.log()


def test_a_downloaded_note_is_a_known_mistake_that_passes_etude_check(room, folder, tmp_path):
    submit(room.ada, "checks", ROUNDS_DOWN)
    (url,) = group_urls(room)
    assert room.instructor.get(f"{url}/file").status_code == 409
    note = 'Not `//`, nor """\\n"""'
    room.instructor.post(url, data={"text": note})
    write(
        folder, {"exercises/checks/mistakes/saved.py": room.instructor.get(f"{url}/file").content}
    )
    output_of("check", "checks", "--course", folder)
    write(tmp_path, {"later.py": ALSO_ROUNDS_DOWN})
    line = output_of(
        "grade", "checks", tmp_path / "later.py", "--course", folder, "--json", status=1
    )
    assert json.loads(line)["diagnosis"] == {"mistake": "saved", "message": note}


def test_failures_from_before_the_upgrade_are_counted_and_not_lost(room):
    grade(room.db, submit(room.ada, "checks", ROUNDS_DOWN)["id"], 0)
    assert "1 failed submission from before" in mistakes_page(room, "?start=50").text


def test_the_command_lists_a_classs_groups(room, folder):
    submit(room.ada, "checks", ROUNDS_DOWN)
    room.instructor.post(group_urls(room)[0], data={"text": "Divide."})
    options = "--course", folder, "--data", room.site.settings.data, "--json"
    group = json.loads(etude("mistakes", "checks", *options).stdout)
    assert (group["members"], group["note"]) == (["Ada Example"], "Divide.")
    assert group["hint"]["fixed"] == LOOP


@pytest.mark.parametrize(
    "code", [LOOP + "input()\n", "from __future__ import annotations\n" + ROUNDS_DOWN]
)
def test_code_that_would_not_load_as_a_known_mistake_is_not_offered(room, code):
    submit(room.ada, "checks", code)
    (url,) = group_urls(room)
    assert "Download" not in room.instructor.post(url, data={"text": "Look again."}).text
    assert room.instructor.get(f"{url}/file").status_code == 409


def test_an_exercise_with_no_tests_has_no_pass_rate(make_client, small_course):
    write_exercise(small_course, "essay", {"exercise.md": ESSAY})
    room = Classroom(make_client())
    for slug in "mean", "essay":
        room.add_submission(slug)
    listed = room.instructor.get(f"{room.class_.url}/mistakes").text
    assert "The mean" in listed and "Why it rains" not in listed

"""Until an assignment opens a private exercise, every route answers as if it did not exist."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from fastapi.routing import iter_route_contexts

from app.course import read_course
from app.db.tables import enrolments
from app.teaching.account_export import write_export
from app.web.dependencies import current_course, requested_course
from tests.support.classes import add_to_staff, make_class
from tests.support.courses import problem_lines, read, write
from tests.support.marking import Classroom, assign, in_days, page_text
from tests.support.samples.private_course import (
    SECRET,
    add_private_exercises,
    assert_unknown,
    content,
    leaks,
    private_exercise,
    walk,
)
from tests.support.servers import as_guest
from tests.support.users import new_browser, signed_in

SLUGS = ("vault", "vault-notebook")


@pytest.fixture
def room(make_client, small_course):
    return Classroom(make_client(add_private_exercises(small_course, *SLUGS)))


@pytest.mark.parametrize("slug", SLUGS)
def test_no_route_tells_a_learner_of_an_exercise_until_it_opens(room, slug):
    room.assign(slug, opens_at=in_days(1))
    assign(room.db, make_class(room.db, "Spring"), room.course, slug)
    # The walk itself stores drafts under the slug, so look for the slug first.
    for url in "/", "/assignments", "/progress", "/account/export.zip", "/api/v1/progress":
        assert not SECRET.search(content(room.ada.get(url))), url
    assert "not open to you" in page_text(room.ada.get("/assignments"))
    assert_unknown(room.ada, slug)

    room.assign(slug, title="Open now")
    replies = walk(room.ada, slug)
    expected = {"GET /exercises/{slug}", "GET /files/{file:path} exercises", "GET /assignments"}
    expected |= {"GET /search q=quokk", "GET /search q=qwokka", "POST /api/ui/cells"}
    assert expected <= set(leaks(replies, slug))
    assert replies["POST /api/v1/exercises/{slug}/submissions"][0] != 404
    [other] = set(SLUGS) - {slug}
    assert room.ada.get(f"/exercises/{other}").status_code == 404
    assert f"/exercises/{other}?" not in replies["GET /search q=quokk"][1]


def test_it_is_open_to_the_courses_staff_and_to_nobody_outside_the_class(room):
    room.assign("vault", due_at=in_days(-1))
    assistant = signed_in(room.client)
    add_to_staff(room.db, make_class(room.db, "Spring"), assistant.user, "assistant")
    outsiders = new_browser(room.client), as_guest(new_browser(room.client)), signed_in(room.client)

    def statuses(*clients):
        urls = "/exercises/vault", "/files/images/vault.svg"
        return {client.get(url).status_code for client in clients for url in urls}

    assert (statuses(room.ada, assistant), statuses(*outsiders)) == ({200}, {404})
    with room.db.write() as connection:
        connection.execute(enrolments.update(), {"withdrawn": True})
    assert statuses(room.ada) == {404}


@pytest.mark.parametrize("body", [b"{", b"{}", b" " * 2_000_000], ids=["broken", "empty", "large"])
def test_a_bad_submission_does_not_show_that_it_exists(room, body):
    def reply(slug):
        headers = {"Content-Type": "application/json"}
        sent = room.ada.post(f"/api/v1/exercises/{slug}/submissions", content=body, headers=headers)
        return sent.status_code, sent.text.replace(slug, "")

    assert reply("vault") == reply("vault-notebook") == reply("no-such-thing")


def test_a_redirect_does_not_give_away_its_new_name(make_client, small_course):
    write(
        add_private_exercises(small_course, "vault"), {"course.toml": '[[renamed]]\nold = "vault"'}
    )
    room = Classroom(make_client())
    assert room.ada.get("/exercises/old", follow_redirects=False).status_code == 404
    room.assign("vault")
    assert room.ada.get("/exercises/old").url.path == "/exercises/vault"


def test_an_export_does_not_name_it_even_if_its_course_is_not_served(room):
    room.assign("vault", opens_at=in_days(1))
    archive = BytesIO()
    write_export(room.ada.user, [], room.db, "", archive)
    account = ZipFile(archive).read("account.json").decode()
    assert "Week 1" in account and not SECRET.search(account)


def test_only_these_routes_are_given_the_whole_course(client):
    def takes_it(dependant):
        if dependant.call is current_course:
            return False
        return dependant.call is requested_course or any(map(takes_it, dependant.dependencies))

    routes = [x for x in iter_route_contexts(client.app.routes) if getattr(x, "dependant", None)]
    paths = {x.path for x in routes if takes_it(x.dependant) and not x.path.startswith("/teach/")}
    assert paths == {"/assignments"}


def test_a_private_exercise_needs_no_lesson(small_course):
    assert read_course(add_private_exercises(small_course, "vault")).problems == ()


def test_a_lesson_that_would_reveal_one_is_reported(tmp_path):
    body = """
        See [it](../../exercises/vault), and [its data](../../exercises/vault/data.csv).

        ::: required
        - vault
        :::
        """
    loaded = read(tmp_path, body, private_exercise("vault"))
    assert not loaded.can_be_served
    assert [line.partition(";")[0] for line in problem_lines(loaded)] == [
        "1: this lets every learner download exercises/vault/data.csv",
        '3: "vault" is private, so most learners cannot open it',
        '5: "vault" is private',
    ]

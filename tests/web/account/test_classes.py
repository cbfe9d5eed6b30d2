"""Tests signing up, exporting and deleting an account that is on a class's roster."""

import io
import json
from datetime import timedelta
from decimal import Decimal
from zipfile import ZipFile

import pytest

from app.accounts.links import create_roster_links
from app.db.columns import now
from app.db.tables import assignments, comments, overrides, slots
from app.teaching.audit import list_entries
from app.teaching.rosters.roster import get_roster, withdraw
from tests.support.classes import enrol, make_class
from tests.support.users import PASSWORD, new_browser
from tests.web.account.steps import post, problem_in, sign_up, who


@pytest.fixture
def db(browser):
    return browser.app.state.site.db


@pytest.fixture
def class_(db):
    return make_class(db, name="Autumn")


def create_link(enrolment, db):
    with db.write() as connection:
        return create_roster_links([enrolment.id], connection)[0]


def linked_user_ids(class_, db):
    with db.read() as connection:
        return [enrolment.learner_id for enrolment in get_roster(class_, connection)]


def test_a_class_code_makes_an_account_but_claims_no_enrolment(browser, instructor, class_, db):
    enrol(db, class_, name="Bo Example", login="bo")
    post(instructor, "/teach/users/policy", sign_up="code")
    for code in ("", "AAAA-AAAA"):
        assert "No class has this code" in problem_in(sign_up(browser, code=code))
    sign_up(browser, code=class_.code.lower())
    assert "Awaiting approval" in browser.get("/account").text
    assert linked_user_ids(class_, db) == [None]
    assert post(browser, "/account/delete", consent=PASSWORD).status_code == 200


def test_using_one_link_to_an_enrolment_revokes_the_others(browser, instructor, class_, db):
    post(instructor, "/teach/users/policy", sign_up="roster")
    enrolment = enrol(db, class_, name="Bo Example", email="bo@example.org")
    earlier, later = create_link(enrolment, db), create_link(enrolment, db)
    assert 'value="bo@example.org"' in browser.get(earlier).text
    sign_up(browser, earlier)
    assert "Enrolled" in browser.get("/account").text
    assert linked_user_ids(class_, db) != [None]
    assert sign_up(new_browser(browser), later, login="cy").status_code == 404


def test_an_account_claims_one_enrolment_and_a_second_link_stays_valid(ada, class_, db):
    own, other = (create_link(enrol(db, class_, name=name), db) for name in ("Ada", "Bo"))
    assert post(ada, f"{own}/accept").status_code == 303
    assert "already" in problem_in(post(ada, f"{other}/accept"))
    assert linked_user_ids(class_, db) == [ada.user.id, None]
    assert sign_up(new_browser(ada), other).status_code == 303


@pytest.mark.parametrize("withdrawn", [False, True])
def test_only_an_administrator_deletes_an_enrolled_account(ada, instructor, class_, db, withdrawn):
    enrolment = enrol(db, class_, ada.user)
    if withdrawn:
        with db.write() as connection:
            withdraw(enrolment, None, connection)
    assert "only an administrator" in problem_in(post(ada, "/account/delete", consent=PASSWORD))
    assert who(ada)
    post(instructor, f"/teach/users/{ada.user.id}/delete", consent=ada.user.login)
    assert who(ada) is None
    assert "Deleted the account of Ada Example" in instructor.get(f"{class_.url}/log").text


def test_what_an_instructor_does_to_an_account_is_logged(ada, instructor, db):
    for action in ("reset", "role", "sign-out", "delete"):
        form = {"role": "assistant", "consent": ada.user.login}
        post(instructor, f"/teach/users/{ada.user.id}/{action}", **form)
    with db.read() as connection:
        entries = list_entries(None, connection, 9)
    assert [x.action.split()[0] for x in entries] == ["Deleted", "Ended", "Changed", "Made"]
    assert all(instructor.user.login in x.actor and "Ada Example" in x.action for x in entries)


def test_an_export_holds_its_owners_marks_comments_and_roster_details(ada, class_, db):
    enrolment = enrol(db, class_, ada.user, email="ada@college.example", student_id="000123")
    soon = now() + timedelta(days=1)
    terms = {"class_id": class_.id, "due_at": soon, "closes_at": soon, "penalty": 0, "held": False}
    comment = {"class_id": class_.id, "exercise": "mean", "author": "Grace", "written_at": now()}
    with db.write() as connection:
        for number, (title, opens_at) in enumerate([("Open", now()), ("Later", soon)], 1):
            connection.execute(
                assignments.insert(), {**terms, "title": title, "opens_at": opens_at}
            )
            slot = {"assignment_id": number, "position": 0, "points": 10, "exercise": "mean"}
            connection.execute(slots.insert(), slot)
        override = {"points": Decimal("7.5"), "reason": "Oral", "author": "Grace", "made_at": now()}
        connection.execute(
            overrides.insert(), {**override, "enrolment_id": enrolment.id, "slot_id": 1}
        )
        connection.execute(
            comments.insert(), {**comment, "learner_id": enrolment.learner_id, "text": "Neat"}
        )
    archive = ZipFile(io.BytesIO(ada.get("/account/export.zip").content))
    details = json.loads(archive.read("account.json"))
    marks = [(x["assignment"], x["points"] and float(x["points"])) for x in details["marks"]]
    assert marks == [("Open", 7.5), ("Later", None)]
    assert [x["listed_as"] for x in details["classes"]] == [enrolment.details()]
    assert [x["text"] for x in details["comments"]] == ["Neat"]

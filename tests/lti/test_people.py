"""The enrolments and staff roles of an LMS's users."""

import pytest

from tests.support.classes import add_to_staff, enrol, make_class
from tests.support.integrations.mock_lms import MockLms, Refusal
from tests.support.marking import page_text

sqlite = pytest.mark.sqlite


def test_the_roster_follows_a_paged_list_with_its_withdrawals_and_returns(site):
    site.lms.page_size = 7
    people = [site.course.add(f"Learner {number:02}") for number in range(30)]
    site.course.add("Tam Assistant", "assistant")
    enrol(site.db, site.class_, name="Added By Hand")
    site.fetch()
    assert list(site.roster()) == ["Added By Hand", *(x.name for x in people)]
    assert "not known in the LMS" in site.tab()
    del site.course.people[people[0].id]
    people[1].status, people[2].name = "Inactive", "Learner Renamed"
    site.fetch()
    assert list(site.roster()) == ["Added By Hand", *(x.name for x in people[3:]), people[2].name]
    people[1].status = "Active"
    site.fetch()
    assert people[1].name in site.roster()


@sqlite
def test_a_failed_or_partial_fetch_withdraws_nobody(site):
    site.lms.page_size, elsewhere = 2, MockLms()
    for name in "Ada", "Bo", "Cy", "Di":
        site.course.add(name)
    site.fetch()
    last_page, here = '{"id": "x", "members": []}', f"{site.lms.school}/{site.course.id}/members"
    for reply, complaint in [
        (Refusal(500, "Broken"), "Broken"),
        (Refusal(200, "<p>Sign in</p>"), "not what LTI specifies"),
        (Refusal(200, '{"error": "busy"}'), "not what LTI specifies"),
        (Refusal(200, '{"id": "x", "members": [{"name": "Cy"}]}'), "user_id"),
        (Refusal(302, "", {"Location": elsewhere.url}), "does not follow"),
        (Refusal(200, last_page, {"Link": f'<{elsewhere.url}>; rel="next"'}), "not registered"),
        (Refusal(200, last_page, {"Link": f'<{here}>; rel="next"'}), "had not ended"),
    ]:

        def intercept(method, path, body, reply=reply):
            if "cursor=2,A%20b" in path:
                raise reply

        site.lms.intercept = intercept
        site.fetch()
        assert len(site.roster()) == 4 and complaint in site.tab()
    site.lms.intercept = lambda *_: None
    for people, complaint in ({"ines": site.teacher}, "no learners at all"), ({}, "nobody on it"):
        site.course.people = people
        site.fetch()
        assert len(site.roster()) == 4 and complaint in site.tab()
    elsewhere.close()
    assert elsewhere.requests == []


@sqlite
def test_a_learner_who_launches_during_a_fetch_is_not_withdrawn_by_it(site):
    def launch_meanwhile(method, path, body):
        if path.endswith("/members"):
            site.launch(site.course.add("Ada Example"))
            del site.course.people["ada-example"]

    site.lms.intercept = launch_meanwhile
    site.fetch()
    assert list(site.roster()) == ["Ada Example"]


@sqlite
def test_odd_details_cost_only_themselves(site):
    site.course.add("<b>Ada\0</b>", id="1", email="not an address", student_id="7")
    site.course.add("", id="2", email="")
    site.course.add("Bo", id="3", email="shared@uni.test")
    site.course.add("Cy", id="4", email="shared@uni.test")
    site.fetch()
    emails = {name: x.email for name, x in site.roster().items()}
    assert emails == {"<b>Ada </b>": "", "LMS user 2": "", "Bo": "shared@uni.test", "Cy": ""}


def test_a_trusted_lms_claims_an_imported_row_by_email_or_student_id(trusted):
    site = trusted
    by_email = enrol(site.db, site.class_, name="A. Example", email="ADA@uni.test")
    by_number = enrol(site.db, site.class_, name="B. Example", student_id="000123")
    ada, bo = site.course.add("Ada"), site.course.add("Bo", student_id="123")
    site.launch(ada)
    site.fetch()
    site.launch(bo)
    owners = {x.id: x.learner_id for x in site.roster().values()}
    assert owners == {by_email.id: site.account_of(ada).id, by_number.id: site.account_of(bo).id}


def test_an_untrusted_lms_neither_claims_nor_duplicates_a_row_until_that_is_confirmed(site):
    row = enrol(site.db, site.class_, name="Ada Example", email="ada@uni.test")
    mal = site.course.add("Mal", email="ada@uni.test")
    ada = site.course.add("Ada Example", email="")
    for person in mal, ada:
        assert "has to confirm" in site.launch(person).page.text
    site.fetch()
    assert site.roster() == {"Ada Example": row} and "2 learners in the LMS" in site.tab()
    # The teacher is member 1.
    site.instructor.post(f"{site.class_.url}/lms/matches", data={"2": "new", "3": row.id})
    owners = {name: x.learner_id for name, x in site.roster().items()}
    assert owners == {"Ada Example": site.account_of(ada).id, "Mal": site.account_of(mal).id}


def test_an_lms_role_gives_staff_of_that_class_only_and_for_as_long_as_it_lasts(site):
    other, browsers = make_class(site.db, "Another"), {}
    for role in "instructor", "assistant", "outsider":
        browsers[role] = browser = site.launch(site.course.add(role.title(), role))
        if role != "outsider":
            browser.press(browser.page, "/new-account")
        assert site.account_of(site.course.people[role]).role == "learner"
        for path in other.url, "/teach/users", "/teach/lms":
            assert browser.get(path).status_code == 403
    teacher = {"Ines Instructor": "instructor"}
    assert site.staff() == {**teacher, "Instructor": "instructor", "Assistant": "assistant"}
    assert site.roster() == {}
    assert "Only an instructor" in page_text(
        site.browser(framed=True).launch(site.course, site.course.people["assistant"])
    )
    add_to_staff(site.db, site.class_, site.account_of(site.course.people["outsider"]), "assistant")
    del site.course.people["instructor"]
    site.course.people["assistant"].role = "learner"
    site.fetch()
    assert site.staff() == {**teacher, "Outsider": "assistant"}
    assert browsers["instructor"].get(site.class_.url).status_code == 403


@sqlite
@pytest.mark.parametrize("dialect", ["moodle"])
def test_moodles_non_editing_teacher_is_an_assistant_until_moodle_says_otherwise(site, dialect):
    tam = site.course.add("Tam", "non-editing teacher")
    site.fetch()
    browser = site.launch(tam)
    browser.press(browser.page, "/new-account")
    for step in site.fetch, lambda: site.launch(tam):
        assert site.staff()["Tam"] == "assistant" and site.roster() == {}
        step()
    assert site.staff()["Tam"] == "assistant"
    tam.role = "instructor"
    site.fetch()
    assert site.staff()["Tam"] == "instructor"
    tam.role = "learner"
    site.fetch()
    assert "Tam" not in site.staff() and "Tam" in site.roster()

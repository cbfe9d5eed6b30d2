import pytest
from bs4 import BeautifulSoup

from tests.support.classes import enrol, make_class
from tests.support.users import signed_in
from tests.web.teach.rosters.steps import invitation_links, is_enrolled, roster_names


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def instructor(client):
    return signed_in(client, "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


def test_a_link_claims_its_enrolment_once_and_one_account_holds_one_enrolment(
    instructor, class_, db, client
):
    enrol(db, class_, name="Ada"), enrol(db, class_, name="Bo")
    first, second = invitation_links(class_, instructor), invitation_links(class_, instructor)
    ada, other = signed_in(client), signed_in(client)
    assert "<h2>Autumn</h2>" in ada.post(first["Ada"] + "/accept").text
    other.post(second["Ada"] + "/accept")
    assert (is_enrolled(class_, ada), is_enrolled(class_, other)) == (True, False)
    assert "already, as Ada" in ada.post(first["Bo"] + "/accept").text
    assert list(invitation_links(class_, instructor)) == ["Bo"]
    other.post(first["Bo"] + "/accept")
    assert is_enrolled(class_, other)


@pytest.mark.parametrize("steps", [["release"], ["withdraw", "reinstate"], ["withdraw", "delete"]])
def test_a_leaked_link_can_be_revoked(steps, instructor, class_, db, client):
    enrolment, finder = enrol(db, class_), signed_in(client)
    (link,) = invitation_links(class_, instructor).values()
    for step in steps:
        assert instructor.post(
            f"{class_.url}/roster/{enrolment.id}/standing", data={"step": step}
        ).is_success
    finder.post(link + "/accept")
    assert not is_enrolled(class_, finder)


def test_an_enrolment_with_an_account_can_be_unlinked_but_not_deleted(
    instructor, class_, db, client
):
    wrong = signed_in(client)
    url = f"{class_.url}/roster/{enrol(db, class_, wrong.user).id}/standing"
    assert instructor.post(url, data={"step": "delete"}).status_code == 409
    instructor.post(url, data={"step": "release"})
    assert not is_enrolled(class_, wrong)
    assert f"back from {wrong.user.login}" in instructor.get(f"{class_.url}/log").text


def test_an_enrolment_needs_a_unique_id_and_is_found_only_in_its_own_class(instructor, class_, db):
    enrol(db, class_, student_id="000123")
    bo = enrol(db, class_, name="Bo")
    page = instructor.post(f"{class_.url}/roster/{bo.id}", data={"name": "Bo", "student_id": "123"})
    assert "Ada Example has this student ID already" in page.text
    assert instructor.get(f"{make_class(db, 'Spring').url}/roster/{bo.id}").status_code == 404


def test_an_assistant_is_shown_the_roster_and_no_way_to_change_it(class_, db, client):
    enrolment = enrol(db, class_)
    signed_in(client).post("/classes", data={"code": class_.code})
    assistant = signed_in(client, "assistant")
    for url in "/teach", class_.url, f"{class_.url}/roster/{enrolment.id}", f"{class_.url}/export":
        page = assistant.get(url)
        assert (page.status_code, "<button" in page.text) == (200, False)


def test_a_latecomer_can_be_added_corrected_and_invited_alone(instructor, class_, db, client):
    assert "Student ID" in instructor.get(f"{class_.url}/add").text
    assert (
        instructor.post(f"{class_.url}/add", data={"name": "Bo", "email": "bo"}).status_code == 422
    )
    url = instructor.post(f"{class_.url}/add", data={"name": "Bo"}).url
    instructor.post(url, data={"name": "Bo Late"})
    link = BeautifulSoup(instructor.post(f"{url}/invitation").text, "html.parser").select("#secret")
    (bo := signed_in(client)).post(f"{link[0].text}/accept")
    assert (roster_names(class_, db), is_enrolled(class_, bo)) == (["Bo Late"], True)

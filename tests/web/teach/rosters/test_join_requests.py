import pytest
from bs4 import BeautifulSoup

from app.teaching.rosters.roster import get_roster
from tests.support.classes import enrol, make_class
from tests.support.users import signed_in
from tests.web.teach.rosters.steps import form_inputs, is_enrolled, roster_names


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def instructor(client):
    return signed_in(client, "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


def test_the_code_and_a_matching_email_claim_nothing_until_approved(instructor, class_, db, client):
    enrolment = enrol(db, class_, email="ada@example.org")
    ada, new = signed_in(client, login="ada@example.org"), signed_in(client, name="Bo New")
    assert ada.post("/classes", data={"code": "nonsense"}).status_code == 422
    for browser in ada, ada, new:
        page = browser.post("/classes", data={"code": class_.code.lower().replace("-", " ")})
        assert "Awaiting approval" in page.text
    assert not is_enrolled(class_, ada)
    chosen = [value for _, value in form_inputs(instructor.get(class_.url), "#approve-all input")]
    assert chosen == [f"{ada.user.id}:{enrolment.id}", f"{new.user.id}:"]
    instructor.post(f"{class_.url}/requests", data={"chosen": chosen})
    assert is_enrolled(class_, ada) and is_enrolled(class_, new)
    assert roster_names(class_, db) == ["Ada Example", "Bo New"]


def test_two_claims_to_one_enrolment_cannot_be_approved_together(instructor, class_, db, client):
    enrolment, elsewhere = enrol(db, class_), enrol(db, make_class(db, "Spring"))
    rivals = [signed_in(client, name="Ada Example") for _ in range(2)]
    for rival in rivals:
        rival.post("/classes", data={"code": class_.code})
    assert len(form_inputs(instructor.get(class_.url), "[name=chosen][disabled]")) == 2
    both = [f"{rival.user.id}:{enrolment.id}" for rival in rivals]
    for chosen in both, [f"{rivals[0].user.id}:{elsewhere.id}"]:
        assert instructor.post(f"{class_.url}/requests", data={"chosen": chosen}).status_code == 409
    instructor.post(f"{class_.url}/requests", data={"chosen": both, "decline": "on"})
    assert [is_enrolled(class_, rival) for rival in rivals] == [False, False]
    assert "Waiting to join" not in instructor.get(class_.url).text


def test_approve_all_skips_applicants_who_may_already_be_enrolled(instructor, class_, db, client):
    siobhan, first = enrol(db, class_, name="Siobhán O'Brien"), signed_in(client, name="Ada")
    enrol(db, class_, name="Wei Li", student_id="1"), enrol(db, class_, name="Wei Li", login="wli")
    ada = enrol(db, class_, first.user)
    asking = [signed_in(client, name=x) for x in ("OBrien, Siobhan", "Bo New", "Wei Li", "Ada")]
    for browser in asking:
        browser.post("/classes", data={"code": class_.code})
    page, ids = instructor.get(class_.url), [browser.user.id for browser in asking]
    chosen = [value for _, value in form_inputs(page, "#approve-all input")]
    assert chosen == [f"{ids[0]}:{siobhan.id}", f"{ids[1]}:"]
    assert "may be Wei Li (1) or Wei Li (wli)" in page.text
    assert "joined with another account" in instructor.get(f"{class_.url}/requests/{ids[3]}").text
    assert f'/teach/users/{ada.learner_id}"' in instructor.get(f"{class_.url}/roster/{ada.id}").text


def test_a_withdrawn_learner_who_asks_again_is_reinstated(instructor, class_, db, client):
    ada = signed_in(client)
    enrolment = enrol(db, class_, ada.user)
    instructor.post(f"{class_.url}/roster/{enrolment.id}/standing", data={"step": "withdraw"})
    ada.post("/classes", data={"code": class_.code})
    assert not is_enrolled(class_, ada)
    instructor.post(f"{class_.url}/requests", data={"chosen": f"{ada.user.id}:"})
    with db.read() as connection:
        assert get_roster(class_, connection, withdrawn=True) == [enrolment]


def test_an_old_code_stops_working(instructor, class_, client):
    instructor.post(f"{class_.url}/code")
    assert signed_in(client).post("/classes", data={"code": class_.code}).status_code == 422


def test_an_applicant_can_be_given_any_enrolment_that_is_unclaimed(instructor, class_, db, client):
    enrolment, applicant = enrol(db, class_), signed_in(client)
    enrol(db, class_, signed_in(client).user)
    applicant.post("/classes", data={"code": class_.code})
    number = applicant.user.id
    page = BeautifulSoup(instructor.get(f"{class_.url}/requests/{number}").text, "html.parser")
    assert [x["value"] for x in page.select("option")] == [f"{number}:", f"{number}:{enrolment.id}"]


def test_an_answer_with_nobody_ticked_leads_back_to_the_roster(instructor, class_):
    page = instructor.post(f"{class_.url}/requests", follow_redirects=True)
    assert page.url.path == class_.url and "Nobody was ticked" in page.text

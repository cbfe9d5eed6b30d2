import csv
import io

import pytest
from bs4 import BeautifulSoup

from app.teaching.audit import record
from app.teaching.rosters.roster import get_roster, list_learner_classes
from tests.support.classes import enrol, make_class
from tests.support.rosters import BLACKBOARD, PLAIN
from tests.support.users import signed_in


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def db(client):
    return client.app.state.site.db


@pytest.fixture
def teacher(client):
    return signed_in(client, "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


def names_in(class_, db):
    with db.read() as connection:
        return [row.name for row in get_roster(class_, connection)]


def is_in(class_, browser):
    with browser.app.state.site.db.read() as connection:
        return class_ in list_learner_classes(browser.learner, connection)


def inputs_of(page, selector="input[type=hidden]"):
    return [
        (x["name"], x["value"]) for x in BeautifulSoup(page.text, "html.parser").select(selector)
    ]


def preview(teacher, class_, data):
    return teacher.post(f"{class_.url}/import", files={"file": ("roster.csv", data)})


def confirm(teacher, class_, page, **more):
    return teacher.post(f"{class_.url}/import", data={**dict(inputs_of(page)), **more})


def links_for(class_, teacher):
    text = teacher.post(f"{class_.url}/invitations").content.decode("utf-8-sig")
    return {row["Name"]: row["Link"] for row in csv.DictReader(io.StringIO(text))}


def test_a_class_needs_a_name_of_its_own_and_a_real_time_zone(teacher, class_):
    def make(name, zone):
        return teacher.post("/teach/classes", data={"name": name, "time_zone": zone})

    assert "with this name already" in make(" AUTUMN ", "UTC").text
    assert make("Spring", "../../etc/passwd").status_code == 422
    assert "Nobody is on the roster yet" in make("Spring", "Europe/Oslo").text


def test_nothing_is_imported_until_the_preview_is_confirmed(teacher, class_, db):
    page = preview(teacher, class_, BLACKBOARD.encode("utf-16"))
    assert "José Núñez" in page.text
    assert names_in(class_, db) == []
    for _ in range(2):
        confirm(teacher, class_, page)
        assert names_in(class_, db) == ["Ada Example", "José Núñez"]


def test_a_preview_that_is_no_longer_true_is_shown_again(teacher, class_, db):
    page = preview(teacher, class_, PLAIN.encode())
    enrol(db, class_, name="Ada Sample", student_id="000123")
    again = confirm(teacher, class_, page)
    assert "has changed since that preview" in again.text
    assert names_in(class_, db) == ["Ada Sample"]
    confirm(teacher, class_, again)
    assert names_in(class_, db) == ["Ada Example", "José Núñez"]


def test_only_the_missing_who_are_ticked_are_withdrawn(teacher, class_, db):
    ada = enrol(db, class_, student_id="000123")
    bo, _ = enrol(db, class_, name="Bo"), enrol(db, class_, name="Cy")
    page = preview(teacher, class_, PLAIN.encode())
    assert len(inputs_of(page, "[name=withdraw]:not([checked])")) == 2
    confirm(teacher, class_, page, withdraw=[bo.id, ada.id])
    assert names_in(class_, db) == ["Ada Example", "Cy", "José Núñez"]


def test_a_faulty_file_is_refused_with_its_lines(teacher, class_):
    page = preview(teacher, class_, f"{PLAIN}Ada Other,,000123\n".encode())
    assert (page.status_code, "Lines 2 and 4" in page.text) == (422, True)


def test_an_export_larger_than_other_requests_may_be_gets_through(teacher, class_, db):
    lines = (f"Learner {n},{n},{'x' * 5000}\n" for n in range(300))
    page = preview(teacher, class_, f"Name,Student ID,Feedback\n{''.join(lines)}".encode())
    confirm(teacher, class_, page)
    assert len(names_in(class_, db)) == 300


def test_names_stay_text_in_every_page_and_spreadsheet(teacher, db):
    class_ = make_class(db, "<b>x</b>")
    page = preview(teacher, class_, b"Name,Login\n=1+1,a\n<b>x</b>,<b>y</b>\n")
    pages = [page, confirm(teacher, class_, page), teacher.get(f"{class_.url}/roster/2")]
    pages += [teacher.get(url) for url in ("/teach", f"{class_.url}/log", f"{class_.url}/settings")]
    assert [("<b>" in x.text, "&lt;b&gt;x" in x.text) for x in pages] == [(False, True)] * 6
    assert list(links_for(class_, teacher)) == ["<b>x</b>", "'=1+1"]


def test_a_link_claims_its_row_once_and_one_account_holds_one_row(teacher, class_, db, client):
    enrol(db, class_, name="Ada"), enrol(db, class_, name="Bo")
    first, second = links_for(class_, teacher), links_for(class_, teacher)
    ada, other = signed_in(client), signed_in(client)
    assert "<h2>Autumn</h2>" in ada.post(first["Ada"] + "/accept").text
    other.post(second["Ada"] + "/accept")
    assert (is_in(class_, ada), is_in(class_, other)) == (True, False)
    assert "already, as Ada" in ada.post(first["Bo"] + "/accept").text
    assert list(links_for(class_, teacher)) == ["Bo"]
    other.post(first["Bo"] + "/accept")
    assert is_in(class_, other)


@pytest.mark.parametrize("steps", [["release"], ["withdraw", "reinstate"], ["withdraw", "delete"]])
def test_a_link_that_has_strayed_can_be_made_useless(steps, teacher, class_, db, client):
    row, finder = enrol(db, class_), signed_in(client)
    (link,) = links_for(class_, teacher).values()
    for step in steps:
        assert teacher.post(
            f"{class_.url}/roster/{row.id}/standing", data={"step": step}
        ).is_success
    finder.post(link + "/accept")
    assert not is_in(class_, finder)


def test_a_row_can_be_taken_back_but_not_deleted_from_under_its_account(
    teacher, class_, db, client
):
    wrong = signed_in(client)
    url = f"{class_.url}/roster/{enrol(db, class_, wrong.learner).id}/standing"
    assert teacher.post(url, data={"step": "delete"}).status_code == 409
    teacher.post(url, data={"step": "release"})
    assert not is_in(class_, wrong)
    assert f"back from {wrong.learner.login}" in teacher.get(f"{class_.url}/log").text


def test_the_code_and_a_matching_email_claim_nothing_until_approved(teacher, class_, db, client):
    row = enrol(db, class_, email="ada@example.org")
    ada, new = signed_in(client, login="ada@example.org"), signed_in(client, name="Bo New")
    assert ada.post("/classes", data={"code": "nonsense"}).status_code == 422
    for browser in ada, ada, new:
        page = browser.post("/classes", data={"code": class_.code.lower().replace("-", " ")})
        assert "Awaiting approval" in page.text
    assert not is_in(class_, ada)
    chosen = [value for _, value in inputs_of(teacher.get(class_.url), "#approve-all input")]
    assert chosen == [f"{ada.learner.id}:{row.id}", f"{new.learner.id}:"]
    teacher.post(f"{class_.url}/requests", data={"chosen": chosen})
    assert is_in(class_, ada) and is_in(class_, new)
    assert names_in(class_, db) == ["Ada Example", "Bo New"]


def test_two_who_claim_one_row_must_be_judged_one_by_one(teacher, class_, db, client):
    row, elsewhere = enrol(db, class_), enrol(db, make_class(db, "Spring"))
    rivals = [signed_in(client, name="Ada Example") for _ in range(2)]
    for rival in rivals:
        rival.post("/classes", data={"code": class_.code})
    assert len(inputs_of(teacher.get(class_.url), "[name=chosen][disabled]")) == 2
    both = [f"{rival.learner.id}:{row.id}" for rival in rivals]
    for chosen in both, [f"{rivals[0].learner.id}:{elsewhere.id}"]:
        assert teacher.post(f"{class_.url}/requests", data={"chosen": chosen}).status_code == 409
    teacher.post(f"{class_.url}/requests", data={"chosen": both, "decline": "on"})
    assert [is_in(class_, rival) for rival in rivals] == [False, False]
    assert "Waiting to join" not in teacher.get(class_.url).text


def test_nobody_who_may_have_a_row_is_given_a_second_in_bulk(teacher, class_, db, client):
    siobhan, first = enrol(db, class_, name="Siobhán O'Brien"), signed_in(client, name="Ada")
    enrol(db, class_, name="Wei Li", student_id="1"), enrol(db, class_, name="Wei Li", login="wli")
    ada = enrol(db, class_, first.learner)
    asking = [signed_in(client, name=x) for x in ("OBrien, Siobhan", "Bo New", "Wei Li", "Ada")]
    for browser in asking:
        browser.post("/classes", data={"code": class_.code})
    page, ids = teacher.get(class_.url), [browser.learner.id for browser in asking]
    chosen = [value for _, value in inputs_of(page, "#approve-all input")]
    assert chosen == [f"{ids[0]}:{siobhan.id}", f"{ids[1]}:"]
    assert "may be Wei Li (1) or Wei Li (wli)" in page.text
    assert "joined with another account" in teacher.get(f"{class_.url}/requests/{ids[3]}").text
    assert f'/teach/users/{ada.learner_id}"' in teacher.get(f"{class_.url}/roster/{ada.id}").text


def test_someone_withdrawn_who_asks_again_gets_their_own_row_back(teacher, class_, db, client):
    ada = signed_in(client)
    row = enrol(db, class_, ada.learner)
    teacher.post(f"{class_.url}/roster/{row.id}/standing", data={"step": "withdraw"})
    ada.post("/classes", data={"code": class_.code})
    assert not is_in(class_, ada)
    teacher.post(f"{class_.url}/requests", data={"chosen": f"{ada.learner.id}:"})
    with db.read() as connection:
        assert get_roster(class_, connection, withdrawn=True) == [row]


def test_an_old_code_stops_working(teacher, class_, client):
    teacher.post(f"{class_.url}/code")
    assert signed_in(client).post("/classes", data={"code": class_.code}).status_code == 422


def test_a_row_cannot_be_given_another_s_id_or_reached_through_another_class(teacher, class_, db):
    enrol(db, class_, student_id="000123")
    bo = enrol(db, class_, name="Bo")
    page = teacher.post(f"{class_.url}/roster/{bo.id}", data={"name": "Bo", "student_id": "123"})
    assert "Ada Example has this student ID already" in page.text
    assert teacher.get(f"{make_class(db, 'Spring').url}/roster/{bo.id}").status_code == 404


def test_deleting_a_class_takes_its_name_and_leaves_accounts_and_the_log(
    teacher, class_, db, client
):
    ada = signed_in(client, name="Ada Example")
    enrol(db, class_, ada.learner)
    assert teacher.post(f"{class_.url}/delete", data={"confirmation": "yes"}).status_code == 422
    teacher.post(f"{class_.url}/delete", data={"confirmation": "Autumn"})
    assert teacher.get(class_.url).status_code == 404
    assert "You are in no class" in ada.get("/classes").text
    assert "Added Ada Example" in teacher.get("/teach/log").text


def test_an_assistant_is_shown_the_roster_and_no_way_to_change_it(class_, db, client):
    row = enrol(db, class_)
    signed_in(client).post("/classes", data={"code": class_.code})
    assistant = signed_in(client, "assistant")
    for url in "/teach", class_.url, f"{class_.url}/roster/{row.id}", f"{class_.url}/export":
        page = assistant.get(url)
        assert (page.status_code, "<button" in page.text) == (200, False)


def test_a_latecomer_can_be_added_corrected_and_invited_alone(teacher, class_, db, client):
    assert "Student ID" in teacher.get(f"{class_.url}/add").text
    assert teacher.post(f"{class_.url}/add", data={"name": "Bo", "email": "bo"}).status_code == 422
    url = teacher.post(f"{class_.url}/add", data={"name": "Bo"}).url
    teacher.post(url, data={"name": "Bo Late"})
    link = BeautifulSoup(teacher.post(f"{url}/invitation").text, "html.parser").select(".address")
    (bo := signed_in(client)).post(f"{link[0].text}/accept")
    assert (names_in(class_, db), is_in(class_, bo)) == (["Bo Late"], True)


def test_an_applicant_can_be_given_any_row_that_is_still_open(teacher, class_, db, client):
    row, applicant = enrol(db, class_), signed_in(client)
    enrol(db, class_, signed_in(client).learner)
    applicant.post("/classes", data={"code": class_.code})
    number = applicant.learner.id
    page = BeautifulSoup(teacher.get(f"{class_.url}/requests/{number}").text, "html.parser")
    assert [x["value"] for x in page.select("option")] == [f"{number}:", f"{number}:{row.id}"]


def test_every_entry_of_the_log_can_be_reached(teacher, class_, db):
    teacher.post(f"{class_.url}/settings", data={"name": "Autumn", "time_zone": "UTC"})
    with db.write() as connection:
        for number in range(100):
            record(None, f"Did thing {number}", connection, class_id=class_.id)
    first = BeautifulSoup(teacher.get(f"{class_.url}/log").text, "html.parser")
    older = teacher.get(f"{class_.url}/log" + first.find("a", string="Older entries")["href"])
    assert len(first.select("tbody tr")) == 100
    assert "time zone from America/New_York to UTC" in older.text
    assert "Did thing" not in older.text


def test_an_answer_to_nobody_leads_back_to_the_roster(teacher, class_):
    page = teacher.post(f"{class_.url}/requests", follow_redirects=True)
    assert page.url.path == class_.url and "Nobody was ticked" in page.text

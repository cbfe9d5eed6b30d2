import pytest

from app.teaching.rosters.roster import get_roster
from tests.support.classes import enrol, make_class
from tests.support.teaching.rosters import BLACKBOARD, PLAIN
from tests.support.users import add_user, signed_in
from tests.web.teach.rosters.steps import form_inputs, invitation_links, roster_names


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def instructor(client):
    return signed_in(client, "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


def preview(instructor, class_, data):
    return instructor.post(f"{class_.url}/import", files={"file": ("roster.csv", data)})


def confirm(instructor, class_, page, **more):
    return instructor.post(f"{class_.url}/import", data={**dict(form_inputs(page)), **more})


def test_nothing_is_imported_until_the_preview_is_confirmed(instructor, class_, db):
    page = preview(instructor, class_, BLACKBOARD.encode("utf-16"))
    assert "José Núñez" in page.text
    assert roster_names(class_, db) == []
    for _ in range(2):
        confirm(instructor, class_, page)
        assert roster_names(class_, db) == ["Ada Example", "José Núñez"]


def test_a_preview_that_is_out_of_date_is_shown_again(instructor, class_, db):
    page = preview(instructor, class_, PLAIN.encode())
    enrol(db, class_, name="Ada Sample", student_id="000123")
    again = confirm(instructor, class_, page)
    assert "has changed since that preview" in again.text
    assert roster_names(class_, db) == ["Ada Sample"]
    confirm(instructor, class_, again)
    assert roster_names(class_, db) == ["Ada Example", "José Núñez"]


def test_only_ticked_missing_learners_are_withdrawn(instructor, class_, db):
    ada = enrol(db, class_, student_id="000123")
    bo, _ = enrol(db, class_, name="Bo"), enrol(db, class_, name="Cy")
    page = preview(instructor, class_, PLAIN.encode())
    assert len(form_inputs(page, "[name=withdraw]:not([checked])")) == 2
    confirm(instructor, class_, page, withdraw=[bo.id, ada.id])
    assert roster_names(class_, db) == ["Ada Example", "Cy", "José Núñez"]


def test_an_invalid_file_is_refused_with_its_lines(instructor, class_):
    page = preview(instructor, class_, f"{PLAIN}Ada Other,,000123\n".encode())
    assert (page.status_code, "Lines 2 and 4" in page.text) == (422, True)


def test_a_roster_may_be_larger_than_the_usual_request_limit(instructor, class_, db):
    lines = (f"Learner {n},{n},{'x' * 5000}\n" for n in range(300))
    page = preview(instructor, class_, f"Name,Student ID,Feedback\n{''.join(lines)}".encode())
    confirm(instructor, class_, page)
    assert len(roster_names(class_, db)) == 300


def test_names_stay_text_in_every_page_and_spreadsheet(instructor, db):
    class_ = make_class(db, "<b>x</b>")
    page = preview(instructor, class_, b"Name,Login\n=1+1,a\n<b>x</b>,<b>y</b>\n")
    pages = [page, confirm(instructor, class_, page), instructor.get(f"{class_.url}/roster/2")]
    pages += [
        instructor.get(url) for url in ("/teach", f"{class_.url}/log", f"{class_.url}/settings")
    ]
    assert [("<b>" in x.text, "&lt;b&gt;x" in x.text) for x in pages] == [(False, True)] * 6
    assert list(invitation_links(class_, instructor)) == ["<b>x</b>", "'=1+1"]


@pytest.mark.parametrize("is_same", [True, False])
def test_the_preview_offers_a_match_with_a_learner_who_joined_by_code(
    is_same, instructor, class_, db
):
    ada = enrol(db, class_, add_user(db, name="ada b. example"), email="ada@home.example")
    page = preview(instructor, class_, PLAIN.encode())
    same, different = form_inputs(page, "[name=match-2]:not([checked])")
    confirm(instructor, class_, page, **dict([same if is_same else different]))
    with db.read() as connection:
        accounts = {x.student_id: x.learner_id for x in get_roster(class_, connection)}
    expected = {"000123": ada.learner_id} if is_same else {"": ada.learner_id, "000123": None}
    assert accounts == {**expected, "000124": None}


def test_a_file_with_unknown_headings_can_be_imported_by_choosing_its_columns(
    instructor, class_, db
):
    page = preview(instructor, class_, "Osoba;Číslo\nJiří Novák;7\n".encode("cp1250"))
    assert (page.status_code, "choose its encoding" in page.text) == (422, True)
    choices = {"column-1": "name", "column-2": "student_id", "encoding": "windows-1250"}
    page = confirm(instructor, class_, page, update="on", **choices)
    assert roster_names(class_, db) == []
    confirm(instructor, class_, page, **choices)
    assert roster_names(class_, db) == ["Jiří Novák"]


def test_a_choice_that_has_not_been_previewed_is_not_imported(instructor, class_, db):
    page = preview(instructor, class_, PLAIN.encode())
    assert "has changed since that preview" in confirm(instructor, class_, page, skip="2").text
    assert "is not a line number" in confirm(instructor, class_, page, skip="two").text
    assert roster_names(class_, db) == []

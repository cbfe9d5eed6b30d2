import pytest
from bs4 import BeautifulSoup

from app.teaching.audit import record
from tests.support.classes import enrol, make_class
from tests.support.users import signed_in


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def instructor(client):
    return signed_in(client, "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


def test_a_class_needs_a_name_of_its_own_and_a_real_time_zone(instructor, class_):
    def make(name, zone):
        return instructor.post("/teach/classes", data={"name": name, "time_zone": zone})

    assert "with this name already" in make(" AUTUMN ", "UTC").text
    assert make("Spring", "../../etc/passwd").status_code == 422
    assert "Nobody is on the roster yet" in make("Spring", "Europe/Oslo").text


def test_deleting_a_class_needs_its_name_and_keeps_accounts_and_the_log(
    instructor, class_, db, client
):
    ada = signed_in(client, name="Ada Example")
    enrol(db, class_, ada.user)
    assert instructor.post(f"{class_.url}/delete", data={"confirmation": "yes"}).status_code == 422
    instructor.post(f"{class_.url}/delete", data={"confirmation": "Autumn"})
    assert instructor.get(class_.url).status_code == 404
    assert "You are not in a class" in ada.get("/classes").text
    assert "Added Ada Example" in instructor.get("/teach/log").text


def test_every_entry_of_the_log_can_be_reached(instructor, class_, db):
    instructor.post(f"{class_.url}/settings", data={"name": "Autumn", "time_zone": "UTC"})
    with db.write() as connection:
        for number in range(100):
            record(None, f"Did thing {number}", connection, class_id=class_.id)
    first = BeautifulSoup(instructor.get(f"{class_.url}/log").text, "html.parser")
    older = instructor.get(f"{class_.url}/log" + first.find("a", string="Older entries")["href"])
    assert len(first.select("tbody tr")) == 100
    assert "time zone from America/New_York to UTC" in older.text
    assert "Did thing" not in older.text

import pytest
from sqlalchemy import select

from app.db.columns import now
from app.db.tables import extensions, overrides
from app.teaching.audit import list_entries
from app.teaching.rosters.duplicates import pair_similar
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import get_roster, withdraw
from tests.support.classes import enrol, make_class
from tests.support.teaching.rosters import set_work
from tests.support.users import add_user, signed_in
from tests.web.teach.rosters.steps import invitation_links, is_enrolled


@pytest.fixture
def instructor(make_client):
    return signed_in(make_client(), "instructor")


@pytest.fixture
def class_(db):
    return make_class(db)


@pytest.fixture
def joined(db, class_):
    return enrol(db, class_, add_user(db, name="Ada Example"), email="ada@home.example")


@pytest.fixture
def listed(db, class_):
    return enrol(db, class_, name="Example, Ada B.", email="ae@example.org", student_id="000123")


@pytest.fixture
def work(db, class_, instructor):
    course = instructor.app.state.site.courses.first
    return set_work(db, class_, course, "Week 1", mean=3, total=1)


def roster(db, class_):
    with db.read() as connection:
        return get_roster(class_, connection, withdrawn=True)


def merge(instructor, class_, first, second, **chosen):
    url = f"{class_.url}/roster/{first.id}/merge"
    return instructor.post(url, data={"other": second.id, **chosen})


def override(db, enrolment, slot, points, reason):
    row = {"points": points, "reason": reason, "author": "Grace", "made_at": now()}
    with db.write() as connection:
        connection.execute(
            overrides.insert(), {**row, "enrolment_id": enrolment.id, "slot_id": slot.id}
        )


def test_a_merge_keeps_the_account_details_extensions_and_overrides_of_both(
    instructor, db, class_, listed, joined, work
):
    override(db, listed, work.slots[0], 2, "Marked on paper")
    override(db, listed, work.slots[1], 1, "Ill")
    override(db, joined, work.slots[1], 1, "Network down")
    with db.write() as connection:
        for enrolment, days, attempts in (joined, 1, 2), (listed, 5, 0):
            key = {"assignment_id": work.id, "enrolment_id": enrolment.id}
            connection.execute(extensions.insert(), {**key, "days": days, "attempts": attempts})
        withdraw(joined, None, connection)
    assert "have been merged" in merge(instructor, class_, listed, joined, name="Ada Example").text
    (ada,) = roster(db, class_)
    assert (ada.learner_id, ada.withdrawn) == (joined.learner_id, False)
    assert [*ada.details().values()] == ["Ada Example", "ae@example.org", "", "000123"]
    with db.read() as connection:
        query = select(*extensions.c["enrolment_id", "days", "attempts"])
        assert connection.execute(query).all() == [(ada.id, 5, 2)]
        query = select(*overrides.c["enrolment_id", "points"]).order_by("slot_id")
        assert connection.execute(query).all() == [(ada.id, 2), (ada.id, 1)]
        (entry,) = list_entries(class_.id, connection, 1)
    for replaced in ("ada@home.example", "Example, Ada B.", '"Ill"', "1 day and 2 attempts"):
        assert replaced in entry.action


def test_the_roster_suggests_a_merge_and_the_preview_changes_nothing(
    instructor, db, class_, listed, joined
):
    url = f"{class_.url}/roster/{joined.id}/merge?other={listed.id}"
    assert url in instructor.get(class_.url).text
    assert "Which email?" in instructor.get(url).text
    assert len(roster(db, class_)) == 2


def test_a_merge_that_would_lose_a_mark_or_an_account_is_refused(
    instructor, db, class_, listed, joined, work
):
    override(db, listed, work.slots[0], 2, "On paper")
    override(db, joined, work.slots[0], 3, "Ill")
    other = enrol(db, class_, add_user(db, name="Bo"))
    stranger = enrol(db, make_class(db, "Spring"))
    before = roster(db, class_)
    for second, cause in [
        (listed, "override for Week 1, mean: 3 and 2"),
        (other, "different accounts"),
        (joined, "Choose another enrolment"),
        (stranger, "not on the roster"),
    ]:
        assert cause in merge(instructor, class_, joined, second).text
    assert roster(db, class_) == before


def test_an_invitation_to_the_removed_enrolment_still_works(
    instructor, make_client, db, class_, listed
):
    second = enrol(db, class_, name="Ada")
    link = invitation_links(class_, instructor)["Ada"]
    merge(instructor, class_, listed, second)
    ada = signed_in(make_client())
    ada.post(f"{link}/accept")
    assert is_enrolled(class_, ada)
    assert [x.student_id for x in roster(db, class_)] == ["000123"]


@pytest.mark.parametrize(
    ("other", "is_similar"),
    [
        (Person("DIAZ, Ana María"), True),
        (Person("Anita Díaz"), True),
        (Person("Nita", login="adiaz"), True),
        (Person("Nita", email="ad77@home.example"), True),
        (Person("Ana Díaz", student_id="8"), False),
        (Person("Luis Díaz"), False),
        (Person("Ana Ruiz"), False),
    ],
)
def test_who_resembles_a_person(other, is_similar):
    ana = Person("Ana Díaz", "ad77@example.org", student_id="7")
    assert bool(pair_similar([ana], [other])) == is_similar

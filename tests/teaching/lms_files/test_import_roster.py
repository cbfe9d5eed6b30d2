import pytest

from app.teaching.audit import list_entries
from app.teaching.lms_files.import_roster import ImportDecision, import_roster
from app.teaching.lms_files.parse_roster import parse_roster
from app.teaching.lms_files.sheets import SheetError
from app.teaching.rosters.roster import get_roster
from tests.support.classes import enrol, make_class
from tests.support.teaching.rosters import CANVAS, MOODLE, PLAIN
from tests.support.users import add_user

ONLY_JOSE = "Name,Student ID\nJosé Núñez,000124\n"


@pytest.fixture
def class_(db):
    return make_class(db)


@pytest.fixture
def load(db, class_):
    def run(text, withdraw=False):
        def decide(plan):
            return ImportDecision(plan, {x.id for x in plan.missing if withdraw})

        return import_roster(parse_roster(text.encode()), class_, decide, None, db)

    return run


@pytest.fixture
def roster(db, class_):
    def read(**options):
        with db.read() as connection:
            return get_roster(class_, connection, **options)

    return read


@pytest.mark.parametrize("text", [PLAIN, CANVAS, "Name\nAda\nBo\n", "Login\nada\nbo\n"])
def test_importing_twice_changes_nothing(text, load, roster, db, class_):
    def everything():
        with db.read() as connection:
            return roster(), list_entries(class_.id, connection, 10)

    assert len(load(text).added) == 2
    before = everything()
    assert load(text, withdraw=True).is_empty
    assert everything() == before


def test_files_from_two_systems_complete_each_other(load, roster):
    load(CANVAS)
    assert load(MOODLE).changed[0].descriptions == ["email from none to ada@example.org"]
    assert [*roster()[0].details().values()] == ["Ada Example", "ada@example.org", "ada", "000123"]
    assert load(CANVAS).is_empty


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("000", ""),
        PLAIN.replace("ada@", "ADA@"),
        "Email\nada@example.org\njose@example.org\n",
        "Name\nAda Example\nJosé Núñez\n",
    ],
    ids=["zeros dropped", "capitals", "no names", "only names"],
)
def test_a_file_with_fewer_details_changes_nothing(text, load):
    load(PLAIN)
    assert load(text).is_empty


@pytest.mark.parametrize(("old", "new"), [("Example", "Sample"), ("ada@", "a.example@")])
def test_a_new_name_or_email_is_the_same_learner(old, new, load, roster):
    load(PLAIN)
    ada = roster()[0]
    plan = load(PLAIN.replace(old, new))
    assert (plan.added, plan.missing) == ([], [])
    assert roster()[0].id == ada.id
    assert new in f"{roster()[0].name} {roster()[0].email}"


def test_missing_learners_are_withdrawn_only_on_request_and_can_return(load, roster, db, class_):
    ada = enrol(db, class_, add_user(db, name="Ada Example"), student_id="000123")
    assert load(ONLY_JOSE).missing == [ada]
    assert ada in roster()
    load(ONLY_JOSE, withdraw=True)
    assert [enrolment.name for enrolment in roster()] == ["José Núñez"]
    assert load(ONLY_JOSE).is_empty
    load(PLAIN)
    assert (roster()[0].id, roster()[0].learner_id) == (ada.id, ada.learner_id)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ada Example,jose@example.org,000123", "could be either Ada Example (000123) or José"),
        ("Ada Example,ada@example.org,999", "but has a different student ID"),
        ("Cy Other,cy@example.org,000123", "but has a different name and email"),
        ("Ada,ada@example.org,\nAda E,,000123", "Lines 3 and 4 could both be Ada Example"),
    ],
)
def test_an_ambiguous_match_stops_the_whole_import(lines, cause, load, roster):
    load(PLAIN)
    before = roster()
    with pytest.raises(SheetError) as caught:
        load(f"Name,Email,Student ID\nBo New,,5\n{lines}\n")
    assert cause in str(caught.value)
    assert roster() == before


def test_the_line_number_is_given_once_whatever_the_learner_is_called(load):
    load("Name,Email,Student ID\nLines Example,lines@example.org,1\n")
    with pytest.raises(SheetError, match=r"^Line 2: Lines Example \(2\) seems to be"):
        load("Name,Email,Student ID\nLines Example,lines@example.org,2\n")
    with pytest.raises(SheetError, match=r"^Lines 2 and 3 could both be"):
        load("Name,Email,Student ID\nAda,lines@example.org,\nBo,,1\n")


def test_each_class_has_a_roster_of_its_own(load, roster, db):
    other = enrol(db, make_class(db, "Spring"), student_id="000123")
    assert len(load(PLAIN, withdraw=True).added) == 2
    assert other.id not in [enrolment.id for enrolment in roster()]


def test_an_import_is_planned_with_no_lock_and_again_if_the_roster_changes(db, class_, roster):
    plans = []

    def decide(plan):
        if not plans:
            enrol(db, class_, name="José Núñez", student_id="000124")
        plans.append(plan)
        return ImportDecision(plan, ())

    import_roster(parse_roster(ONLY_JOSE.encode()), class_, decide, None, db)
    assert [len(plan.added) for plan in plans] == [1, 0]
    assert len(roster()) == 1

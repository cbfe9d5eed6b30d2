import pytest
from bs4 import BeautifulSoup

from app.teaching.similarity.class_work import list_compared_work
from tests.support.marking import add_submission, assign, in_days, page_text
from tests.support.samples.similar_code import DISGUISED, LOOP, ORIGINAL, RECURSIVE


@pytest.fixture
def assignment(department):
    return assign(department.db, department.autumn, department.course, "mean", "total")


def turn(department, to):
    department.ines.post(f"{department.autumn.url}/similarity", data={"to": to})


def test_it_appears_only_while_the_class_has_it_on(department, assignment):
    ines = department.ines
    for to, status in ("off", 404), ("on", 200), ("off", 404):
        turn(department, to)
        assert ines.get(f"{assignment.url}/similarity").status_code == status
        assert ("Similarity" in ines.get(assignment.url).text) == (to == "on")


def test_the_marked_submissions_are_shown_side_by_side_with_the_earlier_first(
    department, assignment
):
    db, ines, autumn = department.db, department.ines, department.autumn
    turn(department, "on")
    assert "nothing to compare yet" in ines.get(f"{assignment.url}/similarity").text
    bea, cy = (department.add_learner(autumn, name) for name in ("Bea Example", "Cy Example"))
    add_submission(db, bea.user, "mean", when=in_days(-3), code=ORIGINAL)
    add_submission(db, department.ada.user, "mean", when=in_days(-2), code=DISGUISED)
    add_submission(db, department.ada.user, "mean", 0, in_days(-1), code=LOOP)
    add_submission(db, cy.user, "mean", code=RECURSIVE)
    add_submission(db, department.zed.user, "mean", code=ORIGINAL)  # In another class.

    listing = ines.get(f"{assignment.url}/similarity")
    row = BeautifulSoup(listing.text, "html.parser").select_one("tbody tr")
    assert row.text.index("Bea") < row.text.index("Ada") and "Zed" not in listing.text

    shown = ines.get(row.a["href"])
    first, later = BeautifulSoup(shown.text, "html.parser").select(".two-columns section")
    assert "Bea" in first.h3.text and "sorted(values" in first.select("mark")[2].text
    assert any("sorted(ns" in line.text for line in later.select("mark"))
    assert "import math" not in "".join(line.text for line in later.select("mark"))
    assert "<b>honestly" not in shown.text and "not a verdict" in page_text(shown)
    stranger = f"{assignment.url}/similarity/mean/{bea.enrolment.id}/{department.zed.enrolment.id}"
    assert ines.get(stranger).status_code == 404


def test_practice_after_closing_does_not_replace_the_work_that_markers_read(department):
    db, autumn, course, ada = department.db, department.autumn, department.course, department.ada
    closed = assign(db, autumn, course, "mean", due_at=in_days(-1))
    in_time = add_submission(db, ada.user, "mean", 0, in_days(-2))
    add_submission(db, ada.user, "mean", 0)
    with db.read() as connection:
        [work] = list_compared_work(autumn, closed, course, connection)["mean"]
    assert work.submission.id == in_time

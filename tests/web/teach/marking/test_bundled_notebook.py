"""The bundled course's one hand-marked question shows only to a class that is assigned it."""

import pytest

from app.bundled import bundled
from tests.support.marking import Classroom, page_text

NOTEBOOK = "does-the-advert-work"


@pytest.mark.sqlite
def test_a_class_sees_no_marking_until_it_is_assigned_the_notebook(make_client):
    classroom = Classroom(make_client(bundled()))
    url = classroom.class_.url

    def mentions_marking(assignment):
        paths = (f"{url}/assignments", assignment.url, f"{url}/gradebook", f"{url}/export.csv")
        pages = [*map(classroom.instructor.get, paths), classroom.ada.get("/assignments")]
        return ["by hand" in page_text(page.raise_for_status()).lower() for page in pages]

    other_level = classroom.assign(level=classroom.course.lesson("stats", 3))
    same_level = classroom.assign("do-the-lessons-help", title="Week 2")
    for slug in (NOTEBOOK, "do-the-lessons-help"):
        classroom.add_submission(slug)
    assert not any(mentions_marking(other_level) + mentions_marking(same_level))
    assert classroom.result(same_level).total == 10

    assert all(mentions_marking(classroom.assign(NOTEBOOK, title="Week 3")))

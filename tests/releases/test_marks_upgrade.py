"""The marks of a 0.1.0 site are the same even if its course is edited as it is upgraded."""

import shutil

import pytest

from app.teaching.classes import find_class
from app.teaching.marks.gradebook import get_gradebook
from tests.releases.records import RELEASES, restore_database


@pytest.mark.sqlite
def test_questions_added_during_the_upgrade_change_no_mark(make_client, tmp_path):
    def totals(course, data):
        restore_database(RELEASES[0], data)
        site = make_client(course, data).app.state.site
        with site.db.read() as connection:
            rows = get_gradebook(find_class(1, connection), site.courses.first, connection).rows
        return [(x.total, x.awaits_marking) for row in rows for x in row.results]

    edited = shutil.copytree(RELEASES[0] / "course", tmp_path / "edited")
    for slug in "mean", "tally", "longest":
        settings = "---\nmanual: {Why: 1}\nautomatic_points: 1\n---\n"
        (edited / "exercises" / slug / "exercise.md").write_text(f"{settings}# {slug}\n")
    before = totals(RELEASES[0] / "course", tmp_path / "before")
    assert any(total for total, _ in before) and totals(edited, tmp_path / "after") == before

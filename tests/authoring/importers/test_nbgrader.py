import base64
import hashlib

import pytest

from app.course import read_course
from tests.support.commands import output_of
from tests.support.samples.imports import code, editable, notebook, scoring, text

STUB = "def legs(n):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
HIDDEN = """### BEGIN HIDDEN TESTS
assert legs(3) == len(open('key.txt').read()), 'SECRET'
### END HIDDEN TESTS"""


def answer(source, key="legs", **role):
    return code(source, "'SECRET'", nbgrader={"grade_id": key, "solution": True, **role})


def graded(source, key="counts", points=2):
    return code(source, nbgrader={"grade_id": key, "grade": True, "points": points})


LEGS = answer(
    "def legs(n):\n    ### BEGIN SOLUTION\n    return 2 * n  # SECRET\n    ### END SOLUTION"
)
ZERO = graded("assert legs(0) == 0", "zero", 0.5)


def test_a_test_cell_is_all_or_nothing_and_can_use_nose(site):
    setup = code("from nose.tools import assert_equal", nbgrader={"grade_id": "a", "locked": True})
    tests = [graded(f"assert_equal(legs(1), 2)\n{HIDDEN}"), ZERO]
    page = site.imported([setup, text("Count."), LEGS, *tests], {"key.txt": "SECRET"})
    assert editable(page) == [STUB] and page.exercise.notebook.cells[2].key == "legs"
    assert scoring(page, "legs") == [(True, 0), (True, 0.5), (False, 2)]
    copies = (
        [answer(f"legs = lambda n: {x}"), graded("pass")] for x in ("2 * n", "n * n + n", "1")
    )
    assert site.earned(*copies) == [{"legs": 2.5}, {"legs": 0.5}, {"legs": 0}]
    assert "no errors" in output_of("check", "hw", "--course", site.course)


def test_each_test_runs_where_its_cell_stood(site):
    later = [code("legs = None"), graded("assert legs is None", "later", 1)]
    site.imported([LEGS, ZERO, *later])
    assert site.earned([answer("legs = abs"), ZERO, *later]) == [{"legs": 0.5, "later": 1}]


def test_parts_marked_by_hand_keep_their_points_and_hide_their_mark_schemes(site):
    picture = {"image/png": base64.b64encode(b"wren").decode()}
    scheme = "Draw ![a wren](attachment:a).\n=== BEGIN MARK SCHEME ===\n"
    scheme += "![](attachment:b) SECRET\n=== END MARK SCHEME ==="
    task = text(scheme, nbgrader={"grade_id": "cell-0123456789", "task": True, "points": 4})
    task["attachments"] = {"a": picture, "b": {"image/png": base64.b64encode(b"SECRET").decode()}}
    why = text("SECRET", nbgrader={"grade_id": "why", "solution": True, "grade": True, "points": 1})
    page = site.imported([text("Why?"), why, answer("SECRET", grade=True, points="2"), task])
    assert [(x.name, x.points) for x in page.manual] == [("why", 1), ("legs", 2), ("q3", 4)]
    assert editable(page) == ["YOUR ANSWER HERE", "# YOUR CODE HERE\nraise NotImplementedError()"]
    assert len(page.notebook.images) == 1 and "its mark scheme" in site.output


def test_a_released_answer_is_kept_and_an_edited_one_is_not(site):
    checksum = hashlib.md5(f"{STUB}codeFalseTrueFalselegs".encode()).hexdigest()
    edited = answer("# YOUR CODE HERE\nSECRET", "other", checksum=checksum)
    page = site.imported([answer(STUB, checksum=checksum), edited, ZERO])
    assert editable(page)[0] == STUB


def test_a_folder_gives_an_exercise_for_each_notebook_or_none(site):
    broken = {"two.ipynb": notebook([answer("### BEGIN SOLUTION"), ZERO])}
    assert "two.ipynb cannot be imported: cell 1" in site.refused([LEGS, ZERO], broken, path="")
    site.imported([LEGS, ZERO], {"two.ipynb": notebook([LEGS, ZERO])}, path="")
    assert {"hw", "two"} < read_course(site.course).course.exercises.keys()
    assert "already exists" in site.refused([LEGS, ZERO], path="")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (graded("### BEGIN HIDDEN TEST\na\n### END HIDDEN TEST"), "looks like a marker"),
        (graded("a\n### END HIDDEN TESTS"), "has no BEGIN HIDDEN TESTS"),
        (code(HIDDEN), "is not a test cell"),
        (code("a = 1  # SOLUTION"), "not a marker that works here"),
        (graded("### AUTOTEST legs(1)"), "--source_with_tests"),
        (graded("assert ("), "not valid Python"),
        (graded("assert a", points=-1), "not a number of points"),
    ],
)
def test_what_cannot_be_kept_safely_is_refused(site, cell, message):
    assert message in site.refused([LEGS, ZERO, cell])

"""However a learner rearranges a notebook, their cells are found and the author's are restored."""

import json
import random

import pytest

from app.course import load_course
from app.course.answers import find_answer
from app.grading.submitted_files import UnusableFiles, split_submission
from grader.notebook.arrange import arrange_cells
from tests.support.notebooks import SLUG, SOLUTION, cell, ipynb, rainfall_cells, write_rainfall

IN_ORDER = [
    *("setup", "ask1", "inches", "check:q1", "ask2", "totals", "check:q2"),
    *("ask3", "chart", "ask4", "reading"),
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return load_course(write_rainfall(tmp_path_factory.mktemp("course"))).exercises[SLUG]


def script_of(page, cells):
    return split_submission(ipynb(cells), page)[0]


def arranged(page, cells):
    return {x.key: x.source for x in arrange_cells(page.exercise.notebook, script_of(page, cells))}


def without_ids(cells):
    return [cell(each["cell_type"], None, each["source"]) for each in cells]


def test_a_notebook_with_no_ids_is_matched_by_order_and_text(page):
    cells = without_ids(rainfall_cells(**SOLUTION))
    assert script_of(page, cells) == page.exercise.solution


def test_stored_outputs_are_dropped(page):
    forged = {"outputs": [{"output_type": "stream", "name": "stdout", "text": "All passed"}]}
    cells = [x | forged if x["cell_type"] == "code" else x for x in rainfall_cells(**SOLUTION)]
    assert script_of(page, cells) == page.exercise.solution


def test_a_locked_cell_is_the_authors_whether_it_was_edited_or_deleted(page):
    original = rainfall_cells()[0]["source"]
    assert arranged(page, rainfall_cells(setup="rain = None"))["setup"] == original
    assert arranged(page, rainfall_cells()[1:])["setup"] == original


@pytest.mark.parametrize("position", range(10))
@pytest.mark.parametrize(
    "test_cell",
    [
        cell("code", None, "print('passed')", etude={"key": "check:q1"}),
        cell("code", None, "grader.check('q1')"),
        cell("code", None, "assert True", nbgrader={"grade": True, "grade_id": "q1"}),
    ],
)
def test_a_test_cell_is_ignored_wherever_it_is(page, test_cell, position):
    cells = rainfall_cells(**SOLUTION)
    cells.insert(position, test_cell)
    assert script_of(page, cells) == page.exercise.solution


def test_an_added_cell_runs_before_the_check_unless_it_follows_the_test_cell(page):
    cells, extra = rainfall_cells(), cell("code", "new", "x = 1")
    assert list(arranged(page, [*cells[:3], extra, *cells[3:]]))[2:5] == [
        "inches",
        "added:1",
        "check:q1",
    ]
    check = cell("code", None, "grader.check('q1')")
    order = list(arranged(page, [*cells[:3], check, extra, *cells[3:]]))
    assert order[2:5] == ["inches", "check:q1", "added:1"]


def test_a_check_follows_an_answer_that_was_moved_down(page):
    cells = rainfall_cells(**SOLUTION)
    cells.append(cells.pop(2))
    assert list(arranged(page, cells))[-2:] == ["inches", "check:q1"]


def test_a_deleted_answer_does_not_overwrite_the_cell_that_replaced_it(page):
    cells = rainfall_cells(inches="totals = 1")
    del cells[4]
    assert arranged(page, cells)["totals"] == ""


def test_a_copy_of_a_cell_is_an_added_cell(page):
    cells = [each | {"metadata": {"etude": {"key": each["id"]}}} for each in rainfall_cells()]
    cells.insert(2, cells[2] | {"id": "pasted", "source": "copy"})
    sources = arranged(page, cells)
    assert (sources["added:1"], sources["inches"]) == ("copy", cells[3]["source"])


def test_no_shuffle_loses_or_repeats_a_cell(page):
    rng = random.Random(1)
    for _ in range(200):
        cells = rainfall_cells(**SOLUTION) + [cell("code", None, f"x{n}") for n in range(3)]
        rng.shuffle(cells)
        cells = without_ids(cells) if rng.random() < 0.5 else cells
        try:
            placed = arrange_cells(page.exercise.notebook, script_of(page, cells))
        except UnusableFiles:
            pytest.fail("a shuffled notebook was taken for another assignment's")
        sources = [each.source for each in placed]
        assert all(sources.count(x) == 1 for x in [*SOLUTION.values(), "x0", "x1", "x2"])
        assert sorted(x.key for x in placed if not x.is_added) == sorted(IN_ORDER)


def test_a_marker_sees_an_answer_typed_under_the_question_or_in_a_new_cell(page):
    cells = rainfall_cells()
    cells[7]["source"] += "\n\nAsh, clearly."
    cells.append(cell("markdown", "new", "And Elm is driest."))
    parts = find_answer(page, "q4", script_of(page, cells))
    assert [(x.source, x.is_unchanged) for x in parts] == [
        ("Ash, clearly.", False),
        ("_Your answer._", True),
        ("And Elm is driest.", False),
    ]


def test_a_stored_submission_outlasts_edits_to_the_starter(page, tmp_path):
    cells = [cell("code", "new", "import math"), *rainfall_cells()]
    cells[3]["id"] = "renamed"
    root = write_rainfall(tmp_path, {"starter.ipynb": ipynb(cells)})
    layout = load_course(root).exercises[SLUG].exercise.notebook
    placed = [(x.key, x.source) for x in arrange_cells(layout, page.exercise.solution)]
    assert ("new", "import math") in placed
    assert ("renamed", SOLUTION["inches"]) in placed


OTHER = [cell("markdown", None, f"Part {n} is about volcanoes.") for n in range(5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ipynb(rainfall_cells())[:-30], "damaged or cut short at line 1"),
        ('{"cells": 3, "nbformat": 4}', "its cells are missing or damaged"),
        (ipynb([{"cell_type": "code", "metadata": {}, "source": 1}]), "not a readable notebook"),
        ('{"a":' * 100_000, "not a readable notebook"),
        (ipynb([]), "has no cells"),
        (ipynb([cell("code", None, "x")] * 1001), "at most 1,000"),
        (ipynb([cell("code", None, "x" * 200_001)]), "at most 200 kB"),
        (ipynb(OTHER), "for another assignment"),
        (
            json.dumps(json.loads(ipynb(OTHER)) | {"metadata": {"kernelspec": {"language": "R"}}}),
            "written in R",
        ),
    ],
    ids=range(9),
)
def test_an_unusable_notebook_is_refused_with_its_cause(page, text, message):
    with pytest.raises(UnusableFiles, match=message):
        split_submission(text, page)


def test_a_heading_before_many_spaces_does_not_stall_the_matching(page):
    note = cell("markdown", "note", "## Submission" + " " * 50_000 + "All my own work.")
    assert "All my own work." in script_of(page, [*rainfall_cells(**SOLUTION), note])

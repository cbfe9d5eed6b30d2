import pytest

from app.course.notebooks.submission import notebook_script
from tests.support.samples.imports import code, editable, notebook, scoring, text

PLACEHOLDER = "_Type your answer here, replacing this text._"
CELLS = [
    code("# Initialize Otter\nimport otter\ngrader = otter.Notebook('hw.ipynb')"),
    text("## 2. Wings", "section"),
    text("**Question 1.** How many?", "ask"),
    code("wings = ...", key="wings"),
    code('grader.check("q2_1")'),
    text("<!-- BEGIN QUESTION -->\n\n**Question 2.** Why? **(5 Points)**", "why"),
    text(PLACEHOLDER, "because"),
    text("<!-- END QUESTION -->\n\n<!-- BEGIN QUESTION -->\n\nDraw them.", "draw"),
    code("...", key="drawing"),
    text("<!-- END QUESTION -->\n\n"),
    text("## Submission\n\nMake sure you have run all cells in your notebook in order first."),
    code("# Save first.\ngrader.export(pdf=False)"),
]
CASES = [{"code": ">>> wings > 0\nTrue", "hidden": False}, {"code": "  >>> 'SECRET'\n  'SECRET'"}]
SPEC = {"name": "q2_1", "points": [1, 2], "suites": [{"cases": CASES}]}
OTTER = {"tests": {"q2_1": SPEC}}
FUNCTIONS = """\
from otter.test_files import test_case
import math
name = "q2_1"
points = 3
KEY = len("SECRET") / 3
open("ran", "w")

@test_case(points=1)
def positive(wings):
    assert math.isfinite(wings)

@test_case(hidden=True, name="Exact")
def exact(wings):
    assert wings == KEY
"""


def test_questions_are_found_from_checks_and_comments(site):
    page = site.imported(CELLS, otter=OTTER)
    assert [(x.key, *x.questions) for x in page.exercise.notebook.cells] == [
        ("section",),
        *((key, "q2_1") for key in ("ask", "wings", "check:q2_1")),
        *((key, "q2_2") for key in ("why", "because")),
        *((key, "written_2") for key in ("draw", "drawing")),
    ]
    assert [x.points for x in page.manual] == [5, 1] and "written_2: given 1 point" in site.output
    assert scoring(page, "q2_1") == [(True, 1), (False, 2)] and not page.exercise.solution
    without_ids = [{k: x for k, x in cell.items() if k != "id"} for cell in CELLS]
    assert notebook_script(page, notebook(without_ids).decode()) == page.exercise.starter


def test_the_tests_folder_is_read_and_never_run(site, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = site.imported(CELLS, {"tests/q2_1.py": FUNCTIONS})
    assert scoring(page, "q2_1") == [(True, 1), (False, 2)] and not list(tmp_path.rglob("ran"))
    copies = ([*CELLS[:3], code(f"wings = {x}", key="wings"), *CELLS[4:]] for x in (2, 3))
    assert site.earned(*copies) == [{"q2_1": 3}, {"q2_1": 1}]


def test_the_autograder_s_notebook_gives_a_solution_and_leaks_nothing(site):
    tags = {"metadata": {"tags": ["otter_assign_solution_cell"]}}
    answer = code("import mine\nwings = 'SECRET'  # SOLUTION", "'SECRET'") | tags
    export = code("grader.export(files=['mine.py'])")
    cells = [*CELLS[:3], answer, *CELLS[4:7], text("SECRET") | tags, *CELLS[7:], export]
    page = site.imported(cells, {"tests/q2_1.py": f"test = {SPEC}", "mine.py": "SECRET = 1"})
    assert editable(page) == ["import mine\nwings = ...", PLACEHOLDER, "..."]
    assert page.exercise.solution.count("SECRET") == 2 and "mine" not in page.exercise.packages


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (None, "put its tests/ folder beside it"),
        ("test = make()", "line 1 computes a setting"),
        ("test = {'suites': 3}", "not in otter's OK format"),
        ("test = {", "not valid Python"),
    ],
)
def test_tests_that_cannot_be_read_are_an_error(site, test, message):
    assert message in site.refused(CELLS, test and {"tests/q2_1.py": test})


def test_a_copy_that_someone_has_solved_is_refused(site):
    check = code('grader.check("q2_1")', "q2_1 results: All test cases passed!")
    assert "seems to hold answers" in site.refused([code("wings = 2"), check], otter=OTTER)


@pytest.mark.parametrize(
    "settings", ["", "[paths.basics]\n", 'packages = [  # ours\r\n  "numpy",\r\n]\r\n']
)
def test_packages_are_added_to_the_course(site, settings):
    (site.course / "course.toml").write_bytes(settings.encode())
    page = site.imported([code("import bird_calls as b, os\nfor ... in ..."), *CELLS], otter=OTTER)
    assert page.exercise.packages == ("bird-calls", "numpy")
    assert "Install these where Etude runs:\n  bird-calls" in site.output

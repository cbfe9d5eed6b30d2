import json

import pytest

from app.course import read_course
from tests.support.commands import etude, output_of
from tests.support.courses import write

FILES = {"solution": ["birds.py"], "test": ["birds_test.py"], "example": [".meta/example.py"]}
PRACTICE = {
    ".meta/config.json": json.dumps({"files": FILES}),
    ".meta/example.py": "def count(xs):\n    return len(xs)\n",
    ".docs/instructions.md": """\
        # Instructions
        Count [them](/tracks/python/concepts/lists). ![A wren](https://example.org/wren.png)

        ~~~~exercism/note
        Owls count too.
        ~~~~

        ```python
        # A comment
        ```
    """,
    ".docs/instructions.append.md": "# Instructions append\n\n## Errors\n",
    ".docs/hints.md": "# Hints\n## General\n- Use `len`.\n## 1. Count\n- Return it.\n",
    "birds.py": "def count(xs):\n    pass\n",
    "birds_test.py": "from birds import count\n\ndef test_two():\n    assert count('ab') == 2\n",
}


@pytest.fixture
def course(tmp_path):
    output_of("new", "course", tmp_path / "course")
    return tmp_path / "course"


def imported(course, files):
    output_of("import", write(course.parent / "count-birds", files), "--course", course)
    loaded = read_course(course)
    assert not loaded.problems
    return loaded.course.exercises["count-birds"]


def test_a_practice_exercise_keeps_its_tests_statement_and_hints(course):
    page = imported(course, PRACTICE)
    assert page.exercise.tests == {"birds_test.py": PRACTICE["birds_test.py"].encode()}
    assert page.exercise.solution_files == {"birds.py": PRACTICE[".meta/example.py"]}
    assert page.title == "Count birds" and len(page.hints) == 2
    for shown in ("<blockquote>", "https://exercism.org/tracks/", ">Errors</h3>", ">A wren</a>"):
        assert shown in page.statement
    assert "## A comment" not in page.statement and "append" not in page.statement


def test_a_module_that_the_code_imports_is_supplied_and_test_data_stays_secret(course):
    listed = {**FILES, "example": [], "exemplar": FILES["example"], "editor": ["kinds.py"]}
    files = {".meta/config.json": json.dumps({"files": listed, "blurb": "Refactor it."})}
    files |= {"birds.py": "import kinds\n", "kinds.py": "OWL = 1\n", "cases.py": "TWO = 2\n"}
    exercise = imported(course, PRACTICE | files).exercise
    assert exercise.supplied == {"kinds.py": "OWL = 1\n"} and exercise.refactoring
    assert set(exercise.tests) == {"birds_test.py", "cases.py"}


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("{", "is not JSON"),
        (json.dumps({"files": {**FILES, "test": []}}), 'lists no "test" file'),
        (json.dumps({"files": {**FILES, "test": ["../good/birds.py"]}}), "has no file"),
        (json.dumps({"files": {**FILES, "solution": ["birds.rb"]}}), "not a Python exercise"),
    ],
)
def test_a_broken_exercise_is_named_and_the_others_are_imported(course, config, expected):
    bad = write(course.parent / "bad", PRACTICE | {".meta/config.json": config})
    result = etude("import", bad, write(course.parent / "good", PRACTICE), "--course", course)
    assert result.exit_code == 1 and expected in result.stderr
    assert sorted(x.name for x in (course / "exercises").iterdir()) == ["good", "mean"]

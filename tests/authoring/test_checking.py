from tests.support.commands import etude
from tests.support.courses import CHECK, LESSON, exercise, write

BROKEN_COURSE = {
    LESSON: r"""
        # Models
        The formula $\fraq{1}{2}$ and [a link](#nowhere).

        ```python
        6 * 7
        ```
        ```output
        41
        ```
        ```python
        import os
        os.urandom(8)
        ```
        ```python
        ratio = 1
        share = ratio / 0
        ```
        ```python
        share
        ```
        ::: note
        :::
        ::: practice
        - given-away
        - unsolved
        - silent
        - clock
        - absent
        :::
    """.removeprefix("\n"),
    **exercise("given-away", starter_py="total = sum\n"),
    **exercise("unsolved", solution_py="def total(xs):\n    return xs[99]\n"),
    **exercise("silent", check_py=CHECK.replace("return ", "")),
    **exercise(
        "clock", check_py="import time\n" + CHECK.replace("rng.randint(1, 99)", "time.time_ns()")
    ),
    **exercise("orphan"),
}


def check(root, *args):
    return etude("check", "--course", root, *args)


def test_every_problem_is_reported_in_one_run_with_its_location(tmp_path):
    result = check(write(tmp_path, BROKEN_COURSE))
    expected = [
        ("exercises/clock/check.py", "rng"),
        ("exercises/given-away/starter.py:1", "the starter passes"),
        ("exercises/orphan/exercise.md:1", "no lesson names this exercise"),
        ("exercises/silent/check.py", "return"),
        ("exercises/unsolved/solution.py:2", "IndexError"),
        (f"{LESSON}:2", r"bad maths: Undefined control sequence: \fraq"),
        (f"{LESSON}:2", 'no heading "#nowhere"'),
        (f"{LESSON}:7", 'the cell gives "42" where "41" is recorded; check again with --update'),
        (f"{LESSON}:10", "changes from run to run"),
        (f"{LESSON}:16", "this cell raises ZeroDivisionError"),
        (f"{LESSON}:21", 'unknown block "note"'),
        (f"{LESSON}:28", 'no exercise "absent"'),
    ]
    assert result.exit_code == 1
    for line, (location, words) in zip(result.stdout.splitlines(), expected, strict=True):
        assert line.startswith(f"{location}:") and words in line


def test_names_leave_the_rest_of_the_course_out(tmp_path):
    result = check(write(tmp_path, BROKEN_COURSE), "given-away")
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == [
        "exercises/given-away/starter.py"
    ]
    assert check(tmp_path, "ml/03").stdout.startswith(LESSON)
    misspelt = check(tmp_path, "ml/33")
    assert misspelt.exit_code == 2 and 'did you mean "ml/3"?' in misspelt.stderr


def test_cells_below_one_that_ends_the_process_are_not_called_stale(tmp_path):
    body = "# Models\n```python\nimport os; os._exit(0)\n```\n```python\n1\n```\n```output\n1\n```"
    [problem] = check(write(tmp_path, {LESSON: body})).stdout.splitlines()
    assert problem.startswith(f"{LESSON}:2: the cell did not finish")


def test_a_listed_package_must_be_installed(tmp_path):
    hints = {
        "math": "needs no listing",
        "not-here": "-m pip install not-here`",
        "numpy>=2": "with no version",
        "sklearn": '"scikit-learn"',
    }
    write(tmp_path, {LESSON: "# Models", "course.toml": f"\npackages = {list(hints)}"})
    for problem, name in zip(check(tmp_path).stdout.splitlines(), hints, strict=True):
        assert problem.startswith(f'course.toml:2: the package "{name}" is not installed')
        assert problem.endswith(hints[name])


def test_without_a_sandbox_the_check_runs_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.sandbox.unavailable", lambda: "this is not Linux")
    result = check(write(tmp_path, BROKEN_COURSE), "given-away")
    assert "no sandbox: this is not Linux" in result.stderr
    assert "the starter passes" in result.stdout


def test_an_error_in_a_helper_names_the_helper_s_own_file(tmp_path):
    listed = "# Models\n::: practice\n- own\n- shared\n:::"
    files = {LESSON: listed, "exercises/aid.py": "1 / 0"}
    files |= exercise("own", check_py="import aid", aid_py="\n1 / 0")
    files |= exercise("shared", check_py="import aid")
    shared, own = check(write(tmp_path, files)).stdout.splitlines()
    assert shared.startswith("exercises/aid.py:1: ") and shared.endswith("the exercise shared)")
    assert own.startswith("exercises/own/aid.py:2: ")


def test_the_files_that_learners_can_read_are_listed(tmp_path):
    files = exercise("sums", data_csv="1", expected_json="1")
    result = check(write(tmp_path, {LESSON: "# Models\n::: practice\n- sums\n:::", **files}))
    [warning] = result.stdout.splitlines()
    assert warning.startswith("exercises/sums/expected.json:1: every learner can download")
    assert "  exercises/sums/data.csv\n  exercises/sums/expected.json\n" in result.stderr

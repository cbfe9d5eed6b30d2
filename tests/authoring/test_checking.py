import pytest

from tests.support.commands import etude
from tests.support.courses import CHECK, LESSON, exercise, write

FAULTY = {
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
        - fickle
        - absent
        :::
    """.removeprefix("\n"),
    **exercise("given-away", starter_py="total = sum\n"),
    **exercise("unsolved", solution_py="def total(xs):\n    return xs[99]\n"),
    **exercise("silent", check_py=CHECK.replace("return ", "")),
    **exercise(
        "fickle", check_py="import time\n" + CHECK.replace("rng.randint(1, 99)", "time.time_ns()")
    ),
    **exercise("orphan"),
}


def check(root, *args):
    return etude("check", "--course", root, *args)


def test_every_fault_is_reported_in_one_run_with_its_place(tmp_path):
    result = check(write(tmp_path, FAULTY))
    expected = [
        ("exercises/fickle/check.py", "rng"),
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
    for line, (place, words) in zip(result.stdout.splitlines(), expected, strict=True):
        assert line.startswith(f"{place}:") and words in line


def test_names_leave_the_rest_of_the_course_out(tmp_path):
    result = check(write(tmp_path, FAULTY), "given-away")
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == [
        "exercises/given-away/starter.py"
    ]
    assert check(tmp_path, "ml/03").stdout.startswith(LESSON)
    misspelt = check(tmp_path, "ml/33")
    assert misspelt.exit_code == 2 and 'did you mean "ml/3"?' in misspelt.stderr


BEFORE = """\
# Models
```python
0.1 + 0.2
```
```output
0.3
```

- In a list:
  ```python
  print("a\\n\\n```")
  ```

```python
quiet = 1
```

```output
old
```

```python input=Ada
input("Name? ")
```
```output
old
```
```python
import os; os.urandom(8)
```
```output varies
any
```
```python
int("x")
```
```output
ValueError:
```
```python
open("a.csv").read()
```"""
AFTER = (
    BEFORE.replace("  ```\n", "  ```\n\n  ````output\n  a\n\n  ```\n  ````\n")
    .replace("\n\n```output\nold\n```", "")
    .replace("old", "Name? Ada\n'Ada'")
    .replace("ValueError:", "ValueError: invalid literal for int() with base 10: 'x'")
    + "\n\n```output\n'wren'\n```\n"
)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_update_rewrites_stale_outputs_and_no_other_byte(tmp_path, encoding, newline):
    before, after = (text.replace("\n", newline).encode(encoding) for text in (BEFORE, AFTER))
    write(tmp_path, {LESSON: before, "lessons/ml/a.csv": "wren"})
    assert check(tmp_path, "--update").exit_code == 0
    assert (tmp_path / LESSON).read_bytes() == after


def test_update_records_no_accident_and_faults_name_the_new_lines(tmp_path):
    cells = "".join(f"```python\n{source}\n```\n" for source in ("1", "1 / 0", "2"))
    result = check(write(tmp_path, {LESSON: f"# Models\n{cells}"}), "--update")
    text = (tmp_path / LESSON).read_text()
    assert text.count("```output") == 1
    line = text.splitlines().index("1 / 0") + 1
    assert result.stdout.startswith(f"{LESSON}:{line}: this cell raises ZeroDivisionError")


def test_cells_below_one_that_ends_the_process_are_not_called_stale(tmp_path):
    body = "# Models\n```python\nimport os; os._exit(0)\n```\n```python\n1\n```\n```output\n1\n```"
    [fault] = check(write(tmp_path, {LESSON: body})).stdout.splitlines()
    assert fault.startswith(f"{LESSON}:2: the cell did not finish")


def test_a_listed_package_must_be_installed(tmp_path):
    cures = {
        "math": "needs no listing",
        "not-here": "-m pip install not-here`",
        "numpy>=2": "with no version",
        "sklearn": '"scikit-learn"',
    }
    write(tmp_path, {LESSON: "# Models", "course.toml": f"\npackages = {list(cures)}"})
    for fault, name in zip(check(tmp_path).stdout.splitlines(), cures, strict=True):
        assert fault.startswith(f'course.toml:2: the package "{name}" is not installed')
        assert fault.endswith(cures[name])


def test_outputs_below_a_broken_cell_wait_until_it_is_mended(tmp_path):
    body = "# Models\n```python\n1 / 0\n```\n```python\n2\n```"
    [fault] = check(write(tmp_path, {LESSON: body}), "--update").stdout.splitlines()
    assert "ZeroDivisionError" in fault


def test_without_a_sandbox_the_check_runs_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.sandbox.unavailable", lambda: "this is not Linux")
    result = check(write(tmp_path, FAULTY), "given-away")
    assert "no sandbox: this is not Linux" in result.stderr
    assert "the starter passes" in result.stdout


def test_a_fault_in_a_helper_names_the_helper_s_own_file(tmp_path):
    listed = "# Models\n::: practice\n- own\n- shared\n:::"
    files = {LESSON: listed, "exercises/aid.py": "1 / 0"}
    files |= exercise("own", check_py="import aid", aid_py="\n1 / 0")
    files |= exercise("shared", check_py="import aid")
    places = [line.split(": ")[0] for line in check(write(tmp_path, files)).stdout.splitlines()]
    assert places == ["exercises/aid.py:1", "exercises/own/aid.py:2"]


@pytest.mark.parametrize(
    "command", [("check", "nothing"), ("grade", "nothing", __file__), ("serve", "--port", "-1")]
)
def test_inside_a_course_the_bundled_default_is_warned_of_first(tmp_path, monkeypatch, command):
    write(tmp_path, {LESSON: "# Models", "course.toml": ""})
    monkeypatch.chdir(tmp_path / "lessons")
    first = etude(*command).output.splitlines()[0]
    assert first.startswith("Warning: this uses the bundled course") and first.endswith(" ..")
    assert "bundled" not in etude(*command, "--course", "..").output
    monkeypatch.setenv("ETUDE_COURSE", "..")
    assert "bundled" not in etude(*command).output


def test_a_current_folder_that_cannot_be_looked_into_stops_no_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert "--port" in etude("serve", "--port", "-1").stderr


def test_a_course_given_as_a_name_is_pointed_to_the_option(tmp_path):
    other = write(tmp_path / "other", {LESSON: "# Models"})
    assert "give it as --course" in check(write(tmp_path / "a", {LESSON: "# A"}), other).stderr

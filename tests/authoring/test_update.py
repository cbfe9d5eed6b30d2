import pytest

from tests.support.commands import etude
from tests.support.courses import LESSON, write


def check(root, *args):
    return etude("check", "--course", root, *args)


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


def test_update_records_no_unexpected_error_and_problems_name_the_new_lines(tmp_path):
    cells = "".join(f"```python\n{source}\n```\n" for source in ("1", "1 / 0", "2"))
    result = check(write(tmp_path, {LESSON: f"# Models\n{cells}"}), "--update")
    text = (tmp_path / LESSON).read_text()
    assert text.count("```output") == 1
    line = text.splitlines().index("1 / 0") + 1
    assert result.stdout.startswith(f"{LESSON}:{line}: this cell raises ZeroDivisionError")


def test_outputs_below_a_broken_cell_are_not_updated(tmp_path):
    body = "# Models\n```python\n1 / 0\n```\n```python\n2\n```"
    [problem] = check(write(tmp_path, {LESSON: body}), "--update").stdout.splitlines()
    assert "ZeroDivisionError" in problem

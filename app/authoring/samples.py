"""The minimal working files that `etude new` writes, for an author to edit."""

from app.authoring.notebook_json import cell_json, notebook_json

SETTINGS = """\
title = {title}
packages = ["numpy", "scikit-learn"]
"""

GITIGNORE = """\
__pycache__/
{data}/
"""

LESSON = r"""# TITLE

Each `##` heading starts a topic, and each `python` fence is a cell that learners can run.

## The mean

The mean of $n$ numbers is their total, shared out equally:

$$\bar{x} = \frac{1}{n} \sum_{i=1}^{n} x_i$$

```python
heights = [3, 5, 4, 8]
plot(heights, kind="bar", xlabel="seedling", ylabel="height in cm")
sum(heights) / len(heights)
```

```output
5.0
```

::: mistakes
- Taking the mean of an empty list, which divides by zero.
:::

::: quiz
Every seedling grows by 2 cm. What is the mean height now?

- [x] 7 ± 0
  > Adding the same to every number adds it to the mean.
- [ ] 5.5 ± 0
  > That would be the mean if only one seedling had grown.
:::

::: checklist
- I can work out a mean.
:::
"""

MEAN_STARTER = """\
def mean(xs):
    raise NotImplementedError
"""

MEAN = """\
def mean(xs):
    return sum(xs) / len(xs)
"""

CHECKS = {
    "exercise.md": """\
# TITLE

Write `mean(xs)`, which returns the mean of a list of numbers. The list is never empty.
""",
    "starter.py": MEAN_STARTER,
    "solution.py": MEAN,
    "check.py": """\
from grader import check


@check("Finds the mean of a list", cases=10)
def finds_the_mean(code, rng):
    return code.mean([rng.randint(-50, 50) for _ in range(rng.size(1, 20))])
""",
}

TESTS = {
    "exercise.md": """\
---
module: averages
---
# TITLE

Write `mean(xs)`, which returns the mean of a list of numbers. If the list is empty, it raises
`ValueError`.
""",
    "starter.py": MEAN_STARTER,
    "solution.py": """\
def mean(xs):
    if not xs:
        raise ValueError("an empty list has no mean")
    return sum(xs) / len(xs)
""",
    "examples/test_examples.py": """\
from averages import mean


def test_three_numbers():
    assert mean([1, 2, 6]) == 3
""",
    "tests/test_averages.py": """\
import pytest
from averages import mean


def test_a_mean_that_is_not_whole():
    assert mean([1, 1, 2]) == pytest.approx(4 / 3)


def test_negative_numbers():
    assert mean([-7, 1]) == -3


def test_an_empty_list():
    with pytest.raises(ValueError):
        mean([])
""",
}

PROGRAM = {
    "exercise.md": """\
# TITLE

Write a program that reads a line of whole numbers with spaces between them, and prints their
total, as in `Total: 9`.
""",
    "starter.py": "line = input()\n",
    "solution.py": """\
line = input()
print("Total:", sum(int(word) for word in line.split()))
""",
    "examples/three-numbers.in": "1 2 6\n",
    "examples/three-numbers.out": "Total: 9\n",
    "tests/negative-numbers.in": "-7 1\n",
    "tests/one-number.in": "40\n",
}

FILES = {
    "exercise.md": """\
---
module: report
supplied: [formatting.py]
---
# TITLE

In `averages.py`, write `mean(xs)`. In `report.py`, write `summary(xs)`, which returns text such as
`"mean 3.0"`. Use `one_decimal` from `formatting.py`, which is supplied.
""",
    "starter/averages.py": MEAN_STARTER,
    "starter/report.py": """\
from averages import mean
from formatting import one_decimal


def summary(xs):
    raise NotImplementedError
""",
    "starter/formatting.py": """\
def one_decimal(number):
    return f"{number:.1f}"
""",
    "solution/averages.py": MEAN,
    "solution/report.py": """\
from averages import mean
from formatting import one_decimal


def summary(xs):
    return f"mean {one_decimal(mean(xs))}"
""",
    "examples/test_examples.py": """\
from report import summary


def test_three_numbers():
    assert summary([1, 2, 6]) == "mean 3.0"
""",
    "tests/test_report.py": """\
from averages import mean
from report import summary


def test_the_mean_is_not_rounded():
    assert mean([1, 1, 1, 2]) == 1.25


def test_the_summary_is_rounded():
    assert summary([1, 1, 2]) == "mean 1.3"
""",
}

WRITE_TESTS = {
    "exercise.md": """\
---
module: averages
---
# TITLE

`mean(xs)` returns the mean of a list of numbers. Write tests for it. They must pass on a correct
version, and each of our faulty versions must fail at least one of them.
""",
    "correct.py": MEAN,
    "faulty/rounds_down.py": '''\
"""This version is wrong when the mean is not a whole number."""


def mean(xs):
    return sum(xs) // len(xs)
''',
    "faulty/drops_repeats.py": '''\
"""This version is wrong when a number appears twice."""


def mean(xs):
    return sum(set(xs)) / len(set(xs))
''',
    "starter.py": """\
from averages import mean


def test_one_number():
    assert mean([4]) == 4
""",
    "solution.py": """\
from averages import mean


def test_a_mean_that_is_not_whole():
    assert mean([1, 2]) == 1.5


def test_repeated_numbers():
    assert mean([1, 1, 4]) == 2
""",
}


def _mean_notebook(code: str, answer: str) -> str:
    cells = [
        (
            "markdown",
            "ask-mean",
            "Write `mean(xs)`, which returns the mean of a list.",
            ["question:q1"],
        ),
        ("code", "mean", code.rstrip(), ["question:q1"]),
        ("code", "heights", "heights = [3, 5, 4, 48]\nmean(heights)", ["locked"]),
        ("markdown", "ask-why", "Is that a typical height? Say why.", ["question:q2"]),
        ("markdown", "why", answer, ["question:q2", "answer"]),
    ]
    return notebook_json([cell_json(*cell) for cell in cells])


NOTEBOOK = {
    "exercise.md": """\
---
points: {q1: 2}
manual: {q2: 1}
---
# TITLE

Tests grade the first question. Your instructor marks the second.
""",
    "starter.ipynb": _mean_notebook(MEAN_STARTER, "_Write your answer here._"),
    "solution.ipynb": _mean_notebook(MEAN, "No. One tall plant pulls the mean above all the rest."),
    "examples/q1.txt": """\
# %% Three numbers
>>> mean([1, 2, 6]) == 3
True
""",
    "tests/q1.py": """\
# %% A mean that is not whole
# failure: Did you divide with // and not /?
assert mean([1, 1, 1, 2]) == 1.25
""",
}

EXERCISES = {
    "checks": CHECKS,
    "tests": TESTS,
    "program": PROGRAM,
    "files": FILES,
    "write-tests": WRITE_TESTS,
    "notebook": NOTEBOOK,
}
"""The files of each kind of exercise, by the name that `--kind` takes."""

"""A course of one lesson and four exercises, quick to load and to grade."""

LESSON = """\
# Summaries

A list of numbers can be summed up in one.

## The middle

The mean is $\\bar{x}$, the point of balance.

```python
xs = [1, 2, 6]
sum(xs) / len(xs)
```

```output
3.0
```

::: practice
- mean
- total
:::

## The ends

Outliers live at the extremes, even in a café.

```python
plot(xs, label="xs")
max(xs) * slider("times", 1, 5, value=2)
```

```output
12
```

::: practice
- largest
- smallest
:::

## To finish

::: required
- mean
:::

::: checklist
- I can find a mean.
- I can find an outlier.
:::
"""

CHECK = """\
from grader import check


@check("Works on a list", cases=5)
def works(code, rng):
    return code.{name}([rng.randint(-999, 999) for _ in range(rng.size(2, 9))])
"""

BODIES = {
    "mean": "sum(xs) / len(xs)",
    "total": "sum(xs)",
    "largest": "max(xs)",
    "smallest": "min(xs)",
}
SOLUTIONS = {name: f"def {name}(xs):\n    return {body}\n" for name, body in BODIES.items()}


def write_course(root):
    (root / "lessons/demo").mkdir(parents=True)
    (root / "lessons/demo/01-summaries.md").write_text(LESSON, encoding="utf-8")
    for name, solution in SOLUTIONS.items():
        write_exercise(root, name, solution)
    return root


def write_exercise(root, name, solution):
    folder = root / "exercises" / name
    folder.mkdir(parents=True)
    hints = "::: hint\nLook at each number.\n:::\n\n::: hint\nPython has a function for it.\n:::\n"
    (folder / "exercise.md").write_text(f"# The {name}\n\nWrite `{name}(xs)`.\n\n{hints}")
    (folder / "starter.py").write_text(f"def {name}(xs):\n    ...\n")
    (folder / "solution.py").write_text(solution)
    (folder / "check.py").write_text(CHECK.format(name=name))

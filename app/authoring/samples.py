"""The minimal working files that `etude new` writes, for an author to edit."""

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

EXERCISE = {
    "exercise.md": """\
# TITLE

Write `mean(xs)`, which returns the mean of a list of numbers. The list is never empty.
""",
    "starter.py": """\
def mean(xs):
    raise NotImplementedError
""",
    "solution.py": """\
def mean(xs):
    return sum(xs) / len(xs)
""",
    "check.py": """\
from grader import check


@check("Finds the mean of a list", cases=10)
def finds_the_mean(code, rng):
    return code.mean([rng.randint(-50, 50) for _ in range(rng.size(1, 20))])
""",
}

"""Two courses that share every slug and lesson key. Only their words and answers differ."""

from tests.support.courses import write
from tests.support.small_course import LESSON, SOLUTIONS, write_course

LESSON_FILE = "lessons/demo/01-summaries.md"
MORE = """
See [the mean](../../exercises/mean/exercise.md), [progress](/progress) and [the data](name.txt).
This is about {word}. ![A dot](dot.svg)

```python
open("name.txt").read()
```

::: quiz
Is a mean a summary?

- [x] Yes
- [ ] No
:::
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
MEAN = {"birds": SOLUTIONS["mean"], "fish": "def mean(xs):\n    return sum(xs) / len(xs) + 1\n"}
"""The right answer in each course, which is wrong in the other."""


def write_twins(folder):
    """Returns the folders of the courses `birds` and `fish`."""
    return [
        write(
            write_course(folder / name),
            {
                LESSON_FILE: LESSON + MORE.format(word=word),
                "lessons/demo/name.txt": name,
                "lessons/demo/dot.svg": DOT,
                "exercises/mean/solution.py": MEAN[name],
            },
        )
        for name, word in (("birds", "feathers"), ("fish", "scales"))
    ]

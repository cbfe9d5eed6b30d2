"""Writes small courses, for the tests of loading and checking."""

from pathlib import Path
from textwrap import dedent

from app.course import read_course

LESSON = "lessons/ml/03-models.md"
CHECK = """\
from grader import check

@check("Adds", cases=3)
def adds(code, rng):
    return code.total([rng.randint(1, 99) for _ in range(rng.size(2, 9))])
"""


def exercise(slug, **files):
    """Returns the files of a working exercise. `check_py="…"` replaces or adds `check.py`."""
    defaults = {
        "exercise_md": f"# The {slug}\n\nWrite `total(xs)`.\n",
        "starter_py": "def total(xs):\n    ...\n",
        "solution_py": "def total(xs):\n    return sum(xs)\n",
        "check_py": CHECK,
    }
    return {
        f"exercises/{slug}/{name.replace('_', '.')}": x for name, x in (defaults | files).items()
    }


def write(root, files):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return root


def read(root, body, files=None):
    """Writes and loads a course with one lesson, which has a title on line 1 and `body` below."""
    return read_course(write(root, {LESSON: "# Models\n" + dedent(body), **(files or {})}))


def lesson_in(loaded):
    return loaded.course.lesson("ml", 3)


def prose_html(loaded):
    return "".join(part.html for part in lesson_in(loaded).parts if part.kind == "prose")


def problem_lines(loaded):
    return [str(problem).removeprefix(f"{LESSON}:") for problem in loaded.problems]

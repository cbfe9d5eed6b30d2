"""What the made-up learners send: known mistakes and then, for most, the model solution."""

import ast
import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from app.course.model import Course
from app.db.columns import now
from app.teaching.assignments.deadlines import Terms
from grader.exercise import Exercise

GAP = timedelta(minutes=25)

MENDED = "which-bird-is-singing"
FORGOTTEN_CHECK = "ties"
"""The class is graded without this check of that exercise, so a regrade has something to show."""
UNNOTICED = "tie_"
"""How the names begin of the mistakes that pass without it."""


def attempts_at(exercise: Exercise, skill: float, rng: random.Random) -> Iterator[str]:
    """`skill` is the chance that an attempt is right. One that passes is the last."""
    mistakes = random.Random(exercise.slug).sample(
        sorted(exercise.mistakes), len(exercise.mistakes)
    )
    # Some mistakes are far commoner than others.
    weights = [1 / rank for rank in range(1, len(mistakes) + 1)]
    for _ in range(rng.randint(3, 5)):
        if rng.random() < skill:
            yield exercise.solution
            return
        (name,) = rng.choices(mistakes, weights)
        yield with_mistake(exercise.solution, exercise.mistakes[name])
        if exercise.slug == MENDED and name.startswith(UNNOTICED):
            return


def with_mistake(solution: str, mistake: str) -> str:
    """As a learner would have written it: the wrong functions stand in place of the right ones."""
    _docstring, *body = ast.parse(mistake).body
    source = mistake.splitlines(keepends=True)
    wrong = {x.name: source[span_of(x)] for x in body if isinstance(x, ast.FunctionDef)}
    if len(wrong) < len(body):
        # It does more than define functions, and may wrap the right ones.
        return f"{solution}\n\n{''.join(source[span_of(body[0]).start :])}"
    lines = solution.splitlines(keepends=True)
    for node in reversed(ast.parse(solution).body):
        if isinstance(node, ast.FunctionDef) and node.name in wrong:
            lines[span_of(node)] = wrong.pop(node.name)
    return "\n\n".join(map("".join, [lines, *wrong.values()]))


def span_of(node: ast.stmt) -> slice:
    decorators = getattr(node, "decorator_list", ())
    return slice(min(x.lineno for x in (node, *decorators)) - 1, node.end_lineno)


def sitting_down(terms: Terms, rng: random.Random) -> datetime:
    """Most begin in the last days before the deadline, and a few after it."""
    if terms.due_at > now():
        return now() - timedelta(days=rng.uniform(0.2, 3))
    return terms.due_at + timedelta(days=rng.triangular(-4, 1.6, -0.5))


def course_before_fix(course: Course) -> Course:
    page = course.exercises[MENDED]
    lines = page.exercise.check.splitlines(keepends=True)
    for node in ast.parse(page.exercise.check).body:
        if isinstance(node, ast.FunctionDef) and node.name == FORGOTTEN_CHECK:
            del lines[span_of(node)]
    page = replace(page, exercise=replace(page.exercise, check="".join(lines)))
    return replace(course, exercises={**course.exercises, MENDED: page})

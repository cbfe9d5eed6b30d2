"""Cells and examples that the browser cannot run for itself. None of them is an attempt."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field, FiniteFloat

from app.course.model import Course
from app.learning.submissions import for_learner
from app.web.bodies import MAX_CODE_BYTES, TOO_MUCH_CODE, AsciiJSON, Code, Key
from app.web.dependencies import (
    CurrentCourse,
    CurrentExercise,
    CurrentLearner,
    CurrentSite,
    limited,
)
from app.web.rates import RUNS

router = APIRouter(prefix="/api/ui", dependencies=[limited(RUNS)])


class Attempt(BaseModel):
    code: Code


class Cell(BaseModel):
    name: Key
    source: Code
    sliders: Annotated[dict[Key, int | FiniteFloat], Field(max_length=100)] = {}


class Run(BaseModel):
    lesson: Key | None = None
    exercise: Key | None = None
    cells: Annotated[list[Cell], Field(min_length=1, max_length=500)]
    """The cells to replay, and last the one that was asked for."""
    stdin: Annotated[list[Code], Field(max_length=1000)] = []
    trace: bool = False


@router.get("/exercises/{slug}/examples")
async def examples(page: CurrentExercise, site: CurrentSite) -> Response:
    return AsciiJSON({"examples": await site.runs.examples(page.exercise)})


@router.post("/exercises/{slug}/examples")
async def try_examples(
    attempt: Attempt, page: CurrentExercise, learner: CurrentLearner, site: CurrentSite
) -> Response:
    report = await site.runs.run(
        learner, lambda process: process.try_examples(page.exercise, attempt.code)
    )
    return AsciiJSON(for_learner(report))


@router.post("/cells")
async def run_cells(
    run: Run, learner: CurrentLearner, course: CurrentCourse, site: CurrentSite
) -> Response:
    if sum(len(cell.source.encode()) for cell in run.cells) > MAX_CODE_BYTES:
        raise HTTPException(413, TOO_MUCH_CODE)
    packages, files = surroundings(run, course)
    cells = [(cell.name, cell.source, cell.sliders) for cell in run.cells]
    events = await site.runs.run(
        learner,
        lambda process: process.run_cells(
            cells, packages=packages, files=files, stdin=run.stdin, trace=run.trace
        ),
    )
    return AsciiJSON({"events": events})


def surroundings(run: Run, course: Course) -> tuple[tuple[str, ...], Mapping[str, bytes]]:
    """The packages that the code may import, and the files that it may open."""
    if page := course.exercises.get(run.exercise or ""):
        return page.exercise.packages, page.exercise.files
    for lesson in course.lessons:
        if lesson.key == run.lesson:
            return course.packages, lesson.files
    raise HTTPException(404, "The course no longer has this page. Reload it.")

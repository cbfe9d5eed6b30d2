"""What a lesson's page needs to know of its cells before any has run."""

from functools import lru_cache
from posixpath import dirname

from app.course.markdown.links import file_url
from app.course.model import Lesson
from grader.runtime.analysis.plan import CellPlan, plan_cells


def cell_files(lesson: Lesson) -> dict[str, str]:
    """The address of each data file, by the name that cells open it by."""
    return {name: file_url(f"{dirname(lesson.file)}/{name}") for name in lesson.files}


def cell_plans(lesson: Lesson) -> list[CellPlan]:
    """Among other things, which cells draw: a chart leaves no recorded output to show."""
    return _plans(tuple(cell.source for cell in lesson.cells))


@lru_cache(maxsize=256)
def _plans(sources: tuple[str, ...]) -> list[CellPlan]:
    return plan_cells(sources)

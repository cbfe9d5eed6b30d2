from fastapi import APIRouter
from pydantic import BaseModel

from app.learning.progress import get_progress
from app.web.api.problems import problems
from app.web.dependencies import CurrentCourse, CurrentUser, Db

router = APIRouter(prefix="/api/v1")


class Level(BaseModel):
    path: str
    level: int
    required: tuple[str, ...]
    picked: tuple[str, ...]
    complete: bool


class Progress(BaseModel):
    solved: list[str]
    levels: list[Level]


@router.get("/progress", responses=problems(401, 503))
def read_progress(learner: CurrentUser, course: CurrentCourse, db: Db) -> Progress:
    """What the learner has solved, and what each level asks of them."""
    progress = get_progress(learner, course, db)
    levels = [
        Level(
            path=level.lesson.path,
            level=level.lesson.level,
            required=level.required,
            picked=level.picked,
            complete=level.complete,
        )
        for level in progress.levels
    ]
    return Progress(solved=sorted(progress.solved), levels=levels)

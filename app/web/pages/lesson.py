"""A level's lesson, with the learner's drafts, ticks and exercises."""

from fastapi import APIRouter, Request, Response

from app.learning.checklists import get_ticks
from app.learning.drafts import get_drafts
from app.learning.progress import LevelProgress, get_progress
from app.learning.quizzes import get_quiz_results
from app.web.dependencies import CurrentCourse, CurrentLesson, Db, Visitor
from app.web.pages.draft_data import draft_data
from app.web.rendering import render

router = APIRouter()


@router.get("/learn/{path}/{level}")
def lesson_page(
    request: Request, lesson: CurrentLesson, learner: Visitor, course: CurrentCourse, db: Db
) -> Response:
    progress = get_progress(learner, course, db)
    level = progress.level(lesson)
    drafts = get_drafts(learner, lesson.key, db)
    path = next(path for path in course.paths if path.key == lesson.path)
    return render(
        request,
        "lesson.html",
        course=course,
        path=path,
        lesson=lesson,
        previous=next((x for x in reversed(path.lessons) if x.level < lesson.level), None),
        following=next((x for x in path.lessons if x.level > lesson.level), None),
        progress=progress,
        level=level,
        topics_done=topics_done(level),
        ticks=get_ticks(learner, db).get(lesson.key, set()),
        markings=get_quiz_results(learner, [lesson], db)[lesson.key],
        drafts=drafts,
        draft_data=draft_data(learner, lesson.key, drafts),
    )


def topics_done(level: LevelProgress) -> set[str]:
    """The topics that were practised, and hold nothing that the level still asks for."""
    return {
        topic.key
        for topic in level.lesson.topics
        if level.solved.intersection(topic.practice) and set(level.left).isdisjoint(topic.practice)
    }

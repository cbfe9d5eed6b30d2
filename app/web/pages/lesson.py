"""A level's lesson, with the learner's drafts, ticks and exercises."""

from fastapi import APIRouter, Request, Response

from app.learning.drafts import drafts_of
from app.learning.progress import Level, progress_of
from app.learning.quizzes import markings_of
from app.learning.ticks import ticks_of
from app.web.dependencies import CurrentCourse, CurrentLesson, Db, Visitor
from app.web.pages.editing import draft_data
from app.web.rendering import render

router = APIRouter()


@router.get("/learn/{path}/{level}")
def lesson_page(
    request: Request, lesson: CurrentLesson, learner: Visitor, course: CurrentCourse, db: Db
) -> Response:
    progress = progress_of(learner, course, db)
    level = progress.level(lesson)
    drafts = drafts_of(learner, lesson.key, db)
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
        ticks=ticks_of(learner, db).get(lesson.key, set()),
        markings=markings_of(learner, [lesson], db)[lesson.key],
        drafts=drafts,
        draft_data=draft_data(learner, lesson.key, drafts),
    )


def topics_done(level: Level) -> set[str]:
    """The topics that were practised, and hold nothing that the level still asks for."""
    return {
        topic.key
        for topic in level.lesson.topics
        if level.solved.intersection(topic.practice) and set(level.left).isdisjoint(topic.practice)
    }

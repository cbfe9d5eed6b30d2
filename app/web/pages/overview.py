"""The pages about the whole course: home, progress and search."""

from fastapi import APIRouter, Depends, Request, Response

from app.db.columns import now
from app.learning.course_map import map_of
from app.learning.places import next_step
from app.learning.progress import progress_of
from app.learning.quizzes import markings_of
from app.learning.search import search
from app.learning.ticks import ticks_of
from app.teaching.coursework import coursework_of, still_to_do
from app.web.dependencies import CurrentCourse, Db, Visitor, reader
from app.web.rendering import render

router = APIRouter()


@router.get("/")
def home_page(request: Request, learner: Visitor, course: CurrentCourse, db: Db) -> Response:
    return render(
        request,
        "home.html",
        course=course,
        map=map_of(course),
        progress=progress_of(learner, course, db),
        step=next_step(learner, course, db),
        due=still_to_do(coursework_of(learner, course, db), now()),
    )


@router.get("/progress")
def progress_page(request: Request, learner: Visitor, course: CurrentCourse, db: Db) -> Response:
    return render(
        request,
        "progress.html",
        course=course,
        progress=progress_of(learner, course, db),
        ticks=ticks_of(learner, db),
        markings=markings_of(learner, course.lessons, db),
        step=next_step(learner, course, db),
    )


@router.get("/search", dependencies=[Depends(reader)])
def search_page(request: Request, course: CurrentCourse, q: str = "") -> Response:
    return render(request, "search.html", query=q.strip(), hits=search(course, q))

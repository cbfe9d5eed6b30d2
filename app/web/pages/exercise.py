"""The exercise page. It never includes checks or tests/, and the solution only once earned."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.encoders import jsonable_encoder

from app.course.markdown.links import file_url
from app.course.model import Course, Lesson, Topic
from app.learning.drafts import get_drafts
from app.learning.hints import hints_opened
from app.learning.position import next_level
from app.learning.progress import get_progress
from app.learning.submissions import list_submissions
from app.teaching.coursework import get_exercise_status
from app.web.dependencies import CurrentCourse, CurrentExercise, Db, Visitor, get_site
from app.web.pages.draft_data import draft_data
from app.web.pages.example_files import ExampleFile, example_files
from app.web.pages.notebook import notebook_data, view_notebook
from app.web.rendering import render
from grader.exercise import Exercise, Files
from grader.notebook.model import sum_points

router = APIRouter()


@router.get("/exercises/{slug}")
def exercise_page(
    request: Request,
    page: CurrentExercise,
    user: Visitor,
    course: CurrentCourse,
    db: Db,
    examples: Annotated[list[ExampleFile], Depends(example_files)],
) -> Response:
    slug = page.slug
    if user:
        get_site(request).grading.prepare(user, course.key, page.exercise)
    progress = get_progress(user, course, db)
    lesson, topic = find_lesson_and_topic(course, slug)
    level = progress.level(lesson) if lesson else None
    drafts = get_drafts(user, course.key, slug, db)
    status = get_exercise_status(user, slug, course, db)
    page = page if status.shows_written_hints else replace(page, hints=())
    notebook = view_notebook(page, drafts) if page.notebook else None
    workbench = {
        "slug": slug,
        "files": {name: file_url(course.prefix, file) for name, file in page.data_files.items()},
        "submissions": list_submissions(user, course.key, slug, db),
        "offers_hints": status.offers_hints,
        "is_enrolled": status.is_enrolled,
        "marking": {
            "has_tests": page.exercise.has_automatic_part,
            "manual_points": sum_points(x.points for x in page.manual) if page.manual else None,
            "has_marker": bool(status.assigned),
            "check_noun": "check" if page.exercise.check or page.exercise.faulty else "test",
        },
        **(notebook_data(page, notebook) if notebook else editor_data(page.exercise)),
    }
    return render(
        request,
        "notebook.html" if page.notebook else "exercise.html",
        course=course,
        page=page,
        topic=topic,
        progress=progress,
        level=level,
        following_level=next_level(progress, level, course) if level and level.complete else None,
        hints_opened=hints_opened(user, course.key, slug, db),
        briefing=status,
        solution=own_solution(page.exercise) if status.shows_solution else None,
        notebook=notebook,
        draft=drafts.get(page.exercise.main_file if page.exercise.several_files else ""),
        examples=examples,
        draft_data=draft_data(user, slug, drafts),
        workbench=jsonable_encoder(workbench),
    )


def editor_data(exercise: Exercise) -> dict[str, object]:
    return {
        "starter": [
            {"path": path, "source": source, "supplied": path in exercise.supplied}
            for path, source in exercise.starter_files.items()
        ],
        "several_files": exercise.several_files,
        "writes_tests": bool(exercise.faulty),
        "program": exercise.program_file if "programs" in exercise.kinds else None,
        "examples": where_examples_run(exercise),
    }


def where_examples_run(exercise: Exercise) -> str | None:
    """Only a seeded check's examples can be replayed in the browser, and only on one file."""
    if exercise.examples or exercise.faulty or (exercise.check and exercise.several_files):
        return "server"
    return "browser" if exercise.check else None


def own_solution(exercise: Exercise) -> Files:
    return {exercise.main_file: exercise.solution, **exercise.other_solution_files}


def find_lesson_and_topic(course: Course, slug: str) -> tuple[Lesson | None, Topic | None]:
    """Finds the first topic that lists the exercise as practice, or else a lesson requiring it."""
    for lesson in course.lessons:
        for topic in lesson.topics:
            if slug in topic.practice:
                return lesson, topic
    return next((lesson for lesson in course.lessons if slug in lesson.required), None), None

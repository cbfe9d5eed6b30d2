"""The route that checks a quiz answer. It reveals feedback only for the chosen answers."""

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from app.learning.quizzes import BadAnswer, answer_quiz
from app.web.bodies import Key
from app.web.dependencies import CurrentCourse, CurrentLesson, CurrentUser, Db, rate_limited
from app.web.rate_limits import SAVES
from app.web.rendering import templates

router = APIRouter(prefix="/api/ui")


class QuizRequest(BaseModel):
    answer: list[Key] = Field(max_length=100)


@router.post("/lessons/{path}/{level}/quizzes/{key}", dependencies=[rate_limited(SAVES)])
def post_answer(
    key: str,
    body: QuizRequest,
    lesson: CurrentLesson,
    user: CurrentUser,
    course: CurrentCourse,
    db: Db,
) -> dict[str, object]:
    quiz = next((quiz for quiz in lesson.quizzes if quiz.key == key), None)
    if quiz is None:
        raise HTTPException(404, "This question has changed. Reload the page.")
    try:
        result = answer_quiz(user, course.key, lesson, quiz, body.answer, db)
    except BadAnswer as error:
        raise HTTPException(422, str(error)) from None
    html = templates.get_template("parts/lesson/quiz-result.html").render(part=quiz, result=result)
    return {"correct": result.correct, "html": html}

"""Marking a quiz. Its answers and feedback stay here until the learner has earned them."""

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from app.learning.quizzes import BadAnswer, answer_quiz
from app.web.bodies import Key
from app.web.dependencies import CurrentLesson, CurrentUser, Db, rate_limited
from app.web.rate_limits import SAVES
from app.web.rendering import templates

router = APIRouter(prefix="/api/ui")


class QuizRequest(BaseModel):
    answer: list[Key] = Field(max_length=100)


@router.post("/lessons/{path}/{level}/quizzes/{key}", dependencies=[rate_limited(SAVES)])
def answer(
    key: str, given: QuizRequest, lesson: CurrentLesson, learner: CurrentUser, db: Db
) -> dict[str, object]:
    quiz = next((quiz for quiz in lesson.quizzes if quiz.key == key), None)
    if quiz is None:
        raise HTTPException(404, "This question has changed. Reload the page.")
    try:
        marking = answer_quiz(learner, lesson, quiz, given.answer, db)
    except BadAnswer as error:
        raise HTTPException(422, str(error)) from None
    html = templates.get_template("parts/quiz-marking.html").render(part=quiz, marking=marking)
    return {"correct": marking.correct, "html": html}

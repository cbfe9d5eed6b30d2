"""Marking quizzes. The answer is stored and marked afresh, so mending a quiz mends its marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import bindparam, select

from app.course.model import Choice, Lesson, Quiz
from app.course.quizzes import NUMBER
from app.db import Database
from app.db.columns import now
from app.db.tables import quiz_answers
from app.db.user import User

TYPED = re.compile(rf"({NUMBER})(?:\s*/\s*({NUMBER}))?")
ANSWERS = select(*quiz_answers.c["lesson", "quiz", "answer"]).filter_by(
    learner_id=bindparam("learner")
)


class BadAnswer(Exception):
    """It is neither right nor wrong, since it does not fit the question."""


@dataclass(frozen=True)
class QuizResult:
    answer: tuple[str, ...]
    """The keys of the choices ticked, or the one number as it was typed."""
    correct: bool
    chosen: tuple[Choice, ...]
    """The choices whose feedback the learner has earned. Nothing is told of the others."""


def check_answer(quiz: Quiz, answer: Sequence[str]) -> QuizResult:
    if quiz.style == "number":
        value = _number(" ".join(answer))
        near = [x for x in quiz.choices if x.bounds and x.bounds[0] <= value <= x.bounds[1]]
        chosen = tuple([x for x in near if x.right] or near)[:1]
        return QuizResult(tuple(answer), any(x.right for x in chosen), chosen)
    chosen = tuple(choice for choice in quiz.choices if choice.key in answer)
    if len(chosen) < len(set(answer)):
        raise BadAnswer("This question has changed. Reload the page.")
    if not chosen or (quiz.style == "single" and len(chosen) > 1):
        raise BadAnswer(f"Choose {'one' if quiz.style == 'single' else 'at least one'} answer.")
    return QuizResult(tuple(answer), chosen == tuple(x for x in quiz.choices if x.right), chosen)


def answer_quiz(
    learner: User, lesson: Lesson, quiz: Quiz, answer: Sequence[str], db: Database
) -> QuizResult:
    """Once it is right it stays so, however many other choices the learner goes on to try."""
    marking = check_answer(quiz, answer)
    key = {"learner_id": learner.id, "lesson": lesson.key, "quiz": quiz.key}
    row = {"answer": list(answer), "correct": marking.correct, "answered_at": now()}
    with db.write() as connection:
        stored = connection.scalar(select(quiz_answers.c.answer).filter_by(**key))
        earlier = _mark_stored(quiz, stored)
        if earlier is None or not earlier.correct:
            insert = db.upsert(quiz_answers).values(**key, **row)
            connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=row))
    return marking


def get_quiz_results(
    learner: User | None, lessons: Sequence[Lesson], db: Database
) -> dict[str, dict[str, QuizResult]]:
    """For each lesson's key, the marking of each quiz answered, by the quiz's key."""
    stored = {}
    if learner is not None and any(lesson.quizzes for lesson in lessons):
        with db.read() as connection:
            rows = connection.execute(ANSWERS, {"learner": learner.id})
            stored = {(lesson, quiz): answer for lesson, quiz, answer in rows}
    return {
        lesson.key: {
            quiz.key: marking
            for quiz in lesson.quizzes
            if (marking := _mark_stored(quiz, stored.get((lesson.key, quiz.key))))
        }
        for lesson in lessons
    }


def _mark_stored(quiz: Quiz, answer: Sequence[str] | None) -> QuizResult | None:
    try:
        return None if answer is None else check_answer(quiz, answer)
    except BadAnswer:
        return None


def _number(typed: str) -> Fraction:
    """Exact, so that the very edge of the tolerance counts."""
    found = TYPED.fullmatch(typed.strip().replace("−", "-"))
    if found is None or (found[2] and not Fraction(found[2])):
        # "1,250" is a thousand and more to some learners, and a little over one to others.
        advice = ", with a point for decimals and no commas" if "," in typed else ""
        raise BadAnswer(f"Type a number such as 0.75 or 3/4{advice}.")
    return Fraction(found[1]) / Fraction(found[2] or 1)

"""Saves a review of one answer, and of any that are identical to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from sqlalchemy import Connection

from app.accounts import User
from app.course.model import Course
from app.db import Database
from app.db.columns import now
from app.db.tables import review_items, reviews
from app.errors import UserError
from app.teaching.audit import COMMAND_LINE, record_all
from app.teaching.classes import lock_class
from app.teaching.form_fields import parse_decimal, parse_remark
from app.teaching.marking.answers import hash_answers
from app.teaching.marking.questions import AssignedQuestion
from app.teaching.marking.reviews import LineComment, Review, ReviewContent, find_reviews
from app.teaching.marking.rubric import RubricItem, get_rubric
from app.teaching.marking.second_looks import reply_to_second_look
from app.teaching.marking.worklist import WorklistEntry, get_worklist
from app.teaching.marks.calculate import Credit, format_points
from app.teaching.marks.manual import clamp_points

MAX_LINE_COMMENTS = 200
NOT_COUNTING = "This submission does not count in the assignment, or its learner has withdrawn."


@dataclass(frozen=True)
class TypedReview:
    """A review as a marker sends it."""

    base_points: str
    item_ids: Sequence[int] = ()
    comment: str = ""
    line_comments: Sequence[LineComment] = ()
    version: int = 0
    """The version of the review that this replaces, or 0 if the marker saw none."""
    copies: Mapping[int, int] = field(default_factory=dict)
    """The identical answers that get the same review: each one's submission id and version."""
    second_look: int | None = None
    """The request that `reply` answers."""
    reply: str = ""


def save_review(
    question: AssignedQuestion,
    submission_id: int,
    typed: TypedReview,
    by: User | None,
    course: Course,
    db: Database,
) -> dict[int, int]:
    """Saves a review, logs it, and returns its version for each submission that now has it.

    Raises UserError if someone else has reviewed the answer since the marker opened it. A copy is
    skipped if that has happened to it, or if it is not identical. Saving twice changes nothing.
    """
    versions = {**typed.copies, submission_id: typed.version}
    # A whole class can have the same answer, so the answers are read and hashed before the write.
    with db.read() as connection:
        entries = {
            credit.submission.id: entry
            for entry in get_worklist(question, course, connection, versions)
            for credit in entry.counting
            if credit.submission.id in versions
        }
        history = {x.submission.id for entry in entries.values() for x in entry.counting}
        hashes = hash_answers(question.page, question.name, history, connection)
    if submission_id not in entries:
        raise UserError(NOT_COUNTING)
    answered_at = {
        x: first_received(x, entry.counting, hashes)
        for x, entry in entries.items()
        if hashes[x] == hashes[submission_id]
    }
    with db.write() as connection:
        lock_class(question.class_id, connection)
        rubric = get_rubric(question, connection)
        content = parse_review(typed, question, rubric)
        stored = find_reviews(question, answered_at, connection)
        kept = {x: old.version for x, old in stored.items() if old.content == content}
        conflicts = {x for x, old in stored.items() if old.version != versions[x]} - kept.keys()
        if submission_id in conflicts:
            raise UserError(f"{stored[submission_id].author} has reviewed this answer meanwhile.")
        changed = {x: at for x, at in answered_at.items() if x not in kept and x not in conflicts}
        if changed:
            store_reviews(question, content, changed, stored, by, connection)
            actions = describe_changes(question, [entries[x] for x in changed], content, rubric)
            record_all(by, list(actions), connection, class_id=question.class_id)
        if typed.second_look and typed.reply.strip():
            whose = entries[submission_id].enrolment
            reply_to_second_look(question, whose, typed.second_look, typed.reply, by, connection)
    return kept | {x: stored[x].version + 1 if x in stored else 1 for x in changed}


def parse_review(
    typed: TypedReview, question: AssignedQuestion, rubric: Sequence[RubricItem]
) -> ReviewContent:
    if not set(typed.item_ids) <= {item.id for item in rubric}:
        raise UserError("An item of this review has been deleted from the rubric.")
    if len(typed.line_comments) > MAX_LINE_COMMENTS:
        raise UserError(f"A review can comment on at most {MAX_LINE_COMMENTS} lines.", "lines")
    lines = (x._replace(text=parse_remark(x.text, "lines")) for x in typed.line_comments)
    return ReviewContent(
        parse_decimal(typed.base_points, 0, question.question.out_of, "base_points"),
        tuple(sorted(set(typed.item_ids))),
        parse_remark(typed.comment, "comment"),
        tuple(sorted(line for line in lines if line.text)),
    )


def first_received(
    submission_id: int, counting: Sequence[Credit], hashes: Mapping[int, str]
) -> datetime:
    """Returns the time since which the learner's submissions have had this same answer.

    An answer that was on time must not lose points because another part was corrected late.
    """
    newest_first = [x.submission for x in reversed(counting) if x.submission.id <= submission_id]
    same = takewhile(lambda x: hashes[x.id] == hashes[submission_id], newest_first)
    return min(submission.received_at for submission in same)


def store_reviews(
    question: AssignedQuestion,
    content: ReviewContent,
    answered_at: Mapping[int, datetime],
    stored: Mapping[int, Review],
    by: User | None,
    connection: Connection,
) -> None:
    """Gives the review to each submission in `answered_at`, replacing any that is `stored`."""
    row = {
        "base_points": content.base_points,
        "comment": content.comment,
        "line_comments": content.line_comments,
        "author": by.name if by else COMMAND_LINE,
        "saved_at": now(),
    }
    if review_ids := [stored[x].id for x in answered_at if x in stored]:
        update = reviews.update().where(reviews.c.id.in_(review_ids))
        connection.execute(update.values(**row, version=reviews.c.version + 1))
        connection.execute(review_items.delete().where(review_items.c.review_id.in_(review_ids)))
    row |= {"class_id": question.class_id, "question": question.name, "version": 1}
    if new := [
        {**row, "submission_id": x, "answered_at": moment}
        for x, moment in answered_at.items()
        if x not in stored
    ]:
        review_ids += connection.scalars(reviews.insert().returning(reviews.c.id), new)
    if items := [{"review_id": x, "item_id": y} for x in review_ids for y in content.item_ids]:
        connection.execute(review_items.insert(), items)


def describe_changes(
    question: AssignedQuestion,
    entries: Sequence[WorklistEntry],
    content: ReviewContent,
    rubric: Sequence[RubricItem],
) -> Iterator[str]:
    """Yields a line for the log about each learner's points."""
    raw = content.base_points + sum(x.points for x in rubric if x.id in content.item_ids)
    points = format_points(clamp_points(raw, question.question))
    out_of = format_points(question.question.out_of)
    for entry in entries:
        before = entry.question_mark.points
        change = points if before is None else f"from {format_points(before)} to {points}"
        yield f"Marked {question} for {entry.enrolment}: {change} out of {out_of}"

from decimal import Decimal

import pytest

from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Slot
from app.teaching.marks.calculate import calculate_mark, format_points
from app.teaching.marks.submissions import SubmissionRecord
from tests.support.marking import NEW_YORK, at

OPENS, DUE, CLOSES = at("2027-02-01 09:00"), at("2027-03-01 23:59"), at("2027-03-04 23:59")


def submitted(score, clock="2027-02-10 12:00", verdict="wrong", first=None, as_guest=False):
    return SubmissionRecord(1, at(clock), as_guest, first or verdict, verdict, score)


def mark(*submissions, cap=None, points=10):
    terms = Terms(NEW_YORK, OPENS, DUE, CLOSES, Decimal(20), cap)
    return calculate_mark(Slot(Decimal(points), "mean"), "mean", submissions, terms)


def test_the_mark_comes_from_the_best_submission_after_its_penalty():
    late = submitted(1, "2027-03-03 08:00")
    assert mark(submitted(0.5), late, submitted(0.1)).points == 6
    assert mark(submitted(0.75), late).points == Decimal("7.5")


def test_a_score_of_a_third_rounds_as_a_true_third_would():
    assert mark(submitted(1 / 3), points="1.875").points == Decimal("0.63")


def test_of_equal_marks_the_earliest_is_the_best():
    assert mark(submitted(0.8), submitted(1, "2027-03-02 08:00")).best.days_late == 0


@pytest.mark.parametrize(
    ("submission", "status", "points"),
    [
        (submitted(1, "2027-02-01 08:59:59"), "early", None),
        (submitted(1, "2027-02-01 09:00"), "counts", 10),
        (submitted(1, "2027-03-04 23:59:59"), "counts", 4),
        (submitted(1, "2027-03-05 00:00"), "closed", None),
        (submitted(1, as_guest=True), "guest", None),
        (submitted(0), "counts", 0),
        (submitted(0, verdict="invalid"), "invalid", None),
        (submitted(0, verdict="grader_error"), "pending", None),
        (submitted(None, verdict=None), "pending", None),
    ],
)
def test_only_an_accounts_graded_work_between_opening_and_closing_counts(
    submission, status, points
):
    found = mark(submission)
    assert (found.credits[0].status, found.points) == (status, points)
    assert found.is_unsettled == (status == "pending")


@pytest.mark.parametrize(
    ("submission", "remaining"),
    [
        (submitted(0), 2),
        (submitted(0, verdict="too_slow"), 2),
        (submitted(None, verdict=None), 2),
        (submitted(0, verdict="invalid"), 3),
        (submitted(0, verdict="grader_error"), 3),
        (submitted(None, verdict=None, first="grader_error"), 3),
        (submitted(0, verdict="invalid", first="wrong"), 3),
        (submitted(0, "2027-01-01 00:00"), 3),
        (submitted(0, as_guest=True), 3),
    ],
)
def test_only_valid_submissions_that_can_count_use_up_an_attempt(submission, remaining):
    assert mark(submission, cap=3).attempts_left == remaining


def test_work_over_the_limit_earns_nothing():
    found = mark(
        submitted(0.2), submitted(0, verdict="invalid"), submitted(0.4), submitted(1), cap=2
    )
    assert (found.points, found.attempts_left) == (4, 0)


def test_work_graded_after_a_grader_error_earns_marks_and_pushes_none_over_the_limit():
    regraded = submitted(0.6, first="grader_error")
    assert mark(regraded, submitted(0.2), cap=1).points == 6
    assert mark(regraded, submitted(1), cap=1).points == 10


@pytest.mark.parametrize(
    ("score", "points", "shown"), [(2 / 3, 10, "6.67"), (0.125, 1, "0.13"), (1, 100, "100")]
)
def test_a_mark_is_rounded_half_up_to_hundredths(score, points, shown):
    assert format_points(mark(submitted(score), points=points).points) == shown


def test_work_submitted_too_soon_is_flagged_until_a_later_score_matches_it():
    as_guest, late = submitted(1, as_guest=True), "2027-03-03 08:00"
    assert mark(as_guest).no_mark_reasons == ["guest"]
    assert mark(as_guest, submitted(0.5, late)).no_mark_reasons == ["guest"]
    assert mark(as_guest, submitted(1, late)).no_mark_reasons == []
    assert mark(submitted(1, late), submitted(1, "2027-03-06 08:00")).no_mark_reasons == ["closed"]

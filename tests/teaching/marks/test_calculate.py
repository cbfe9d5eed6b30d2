from decimal import Decimal

import pytest

from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Slot
from app.teaching.marks.calculate import calculate_mark, format_points
from app.teaching.marks.submissions import SubmissionRecord
from tests.support.marking import NEW_YORK, at

OPENS, DUE, CLOSES = at("2027-02-01 09:00"), at("2027-03-01 23:59"), at("2027-03-04 23:59")


def sent(score, clock="2027-02-10 12:00", verdict="wrong", first=None, as_guest=False):
    return SubmissionRecord(1, at(clock), as_guest, first or verdict, verdict, score)


def mark(*attempts, cap=None, points=10):
    terms = Terms(NEW_YORK, OPENS, DUE, CLOSES, Decimal(20), cap)
    return calculate_mark(Slot(Decimal(points), "mean"), "mean", attempts, terms)


def test_the_mark_is_the_best_score_after_its_penalty():
    late = sent(1, "2027-03-03 08:00")
    assert mark(sent(0.5), late, sent(0.1)).points == 6
    assert mark(sent(0.75), late).points == Decimal("7.5")


def test_a_score_of_a_third_rounds_as_a_true_third_would():
    assert mark(sent(1 / 3), points="1.875").points == Decimal("0.63")


def test_of_equal_marks_the_earliest_is_the_best():
    assert mark(sent(0.8), sent(1, "2027-03-02 08:00")).best.days_late == 0


@pytest.mark.parametrize(
    ("attempt", "standing", "points"),
    [
        (sent(1, "2027-02-01 08:59:59"), "early", None),
        (sent(1, "2027-02-01 09:00"), "counts", 10),
        (sent(1, "2027-03-04 23:59:59"), "counts", 4),
        (sent(1, "2027-03-05 00:00"), "closed", None),
        (sent(1, as_guest=True), "guest", None),
        (sent(0), "counts", 0),
        (sent(0, verdict="invalid"), "no_attempt", None),
        (sent(0, verdict="grader_error"), "pending", None),
        (sent(None, verdict=None), "pending", None),
    ],
)
def test_only_an_accounts_graded_work_between_opening_and_closing_counts(attempt, standing, points):
    found = mark(attempt)
    assert (found.credits[0].standing, found.points) == (standing, points)
    assert found.is_unsettled == (standing == "pending")


@pytest.mark.parametrize(
    ("attempt", "left"),
    [
        (sent(0), 2),
        (sent(0, verdict="too_slow"), 2),
        (sent(None, verdict=None), 2),
        (sent(0, verdict="invalid"), 3),
        (sent(0, verdict="grader_error"), 3),
        (sent(None, verdict=None, first="grader_error"), 3),
        (sent(0, verdict="invalid", first="wrong"), 3),
        (sent(0, "2027-01-01 00:00"), 3),
        (sent(0, as_guest=True), 3),
    ],
)
def test_what_uses_up_an_attempt(attempt, left):
    assert mark(attempt, cap=3).attempts_left == left


def test_work_past_the_cap_earns_nothing():
    found = mark(sent(0.2), sent(0, verdict="invalid"), sent(0.4), sent(1), cap=2)
    assert (found.points, found.attempts_left) == (4, 0)


def test_work_graded_after_a_grader_error_earns_marks_and_pushes_none_past_the_cap():
    mended = sent(0.6, first="grader_error")
    assert mark(mended, sent(0.2), cap=1).points == 6
    assert mark(mended, sent(1), cap=1).points == 10


@pytest.mark.parametrize(
    ("score", "points", "shown"), [(2 / 3, 10, "6.67"), (0.125, 1, "0.13"), (1, 100, "100")]
)
def test_a_mark_is_rounded_half_up_to_hundredths(score, points, shown):
    assert format_points(mark(sent(score), points=points).points) == shown


def test_work_sent_too_soon_explains_a_mark_only_until_it_has_been_matched():
    as_guest, late = sent(1, as_guest=True), "2027-03-03 08:00"
    assert mark(as_guest).forfeits == ["guest"]
    assert mark(as_guest, sent(0.5, late)).forfeits == ["guest"]
    assert mark(as_guest, sent(1, late)).forfeits == []
    assert mark(sent(1, late), sent(1, "2027-03-06 08:00")).forfeits == ["closed"]

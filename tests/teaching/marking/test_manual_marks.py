"""The rule for marks that have a hand-marked part."""

import random
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

import pytest

from app.course.model import ManualQuestion
from app.teaching.assignments.course_copy import CourseCopy, ExercisePoints
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Assignment, Slot
from app.teaching.marks.calculate import calculate_mark
from app.teaching.marks.manual import HandMarking, ReviewPoints
from app.teaching.marks.scheme import make_scheme
from app.teaching.marks.submissions import SubmissionRecord
from tests.support.marking import NEW_YORK, at

OPENS, DUE, CLOSES = at("2027-02-01 09:00"), at("2027-03-01 23:59"), at("2027-03-04 23:59")
TERMS = Terms(NEW_YORK, OPENS, DUE, CLOSES, Decimal(20))


def submitted(number, score=1.0, days_late=0, verdict="wrong"):
    return SubmissionRecord(number, DUE + timedelta(days_late), False, verdict, verdict, score)


def mark(submissions, given, automatic=5, questions=(2, 3), points=20, terms=TERMS):
    """`given` has the points of each review, by submission and question number."""
    slot = Slot(Decimal(points), "rain")
    own = ExercisePoints(
        automatic, [ManualQuestion(str(i), "", x) for i, x in enumerate(questions)]
    )
    assignment = Assignment(1, "Week 1", terms, (slot,), course_copy=CourseCopy({"rain": own}))
    scheme = make_scheme(assignment, slot, "rain")
    times = {x.id: x.received_at for x in submissions}
    reviews = {
        (number, str(question)): ReviewPoints(1, number, Decimal(str(raw)), times[number])
        for (number, question), raw in given.items()
    }
    return calculate_mark(
        slot, "rain", submissions, terms, None, HandMarking(scheme, reviews, True)
    )


def test_the_parts_are_scaled_to_the_slot_and_added():
    found = mark([submitted(1, 0.5)], {(1, 0): 2, (1, 1): 1.5})
    assert (found.automatic, found.manual.points, found.points) == (5, 7, 12)
    assert not found.awaits_marking


def test_an_unmarked_written_answer_has_no_mark_although_it_passed():
    found = mark([submitted(1, verdict="passed")], {}, automatic=0)
    assert (found.points, found.awaits_marking) == (None, True)


def test_a_question_with_no_points_holds_nothing_back():
    found = mark([submitted(1)], {}, questions=[0])
    assert (found.points, found.awaits_marking) == (20, False)


@pytest.mark.parametrize("points", ["0.01", "1", "7", "9.99"])
def test_full_marks_add_up_to_the_slot_whatever_the_rounding(points):
    found = mark([submitted(1)], {(1, 0): 1, (1, 1): 1}, 1, [1 / 3, 1], points)
    assert found.points == Decimal(points)


@pytest.mark.parametrize("seed", range(5))
def test_random_histories_follow_the_rule_in_the_manual(seed):
    rng, states = random.Random(seed), set()
    for _ in range(100):
        automatic, questions = rng.choice([0, 3, 5]), [rng.choice([1, 2.5]), rng.choice([0, 3])]
        days = sorted(rng.choice([-40, -2, 0, 0, 1, 2, 9]) for _ in range(rng.randint(0, 5)))
        verdicts = ["wrong"] * 5 + ["invalid"]
        history = [
            submitted(number, rng.choice([0, 0.25, 1]), late, rng.choice(verdicts))
            for number, late in enumerate(days, 1)
        ]
        pairs = [(x.id, question) for x in history for question in (0, 1)]
        given = {pair: rng.choice([-1, 0, 0.5, 1, 9]) for pair in pairs if rng.random() < 0.6}
        terms = replace(TERMS, cap=rng.choice([None, 2]))
        found = mark(history, given, automatic, questions, terms=terms)

        in_time = [x for x, late in zip(history, days) if -40 < late < 9 and x.verdict != "invalid"]
        counting = in_time[: terms.cap]
        kept = {x.id: 1 - Fraction(max(days[x.id - 1], 0), 5) for x in counting}
        own = max((automatic * Fraction(x.score) * kept[x.id] for x in counting), default=0)
        waits = is_flagged = False
        for question, out_of in enumerate(questions):
            read = [x.id for x in counting if (x.id, question) in given]
            if read:
                own += Fraction(min(max(given[read[-1], question], 0), out_of)) * kept[read[-1]]
            is_unread = bool(counting) and counting[-1].id not in read
            waits |= is_unread and out_of > 0
            is_flagged |= is_unread and bool(read)
        expected = own * 20 / Fraction(automatic + sum(questions))
        assert abs(Fraction(found.points or 0) - expected) <= Fraction(2, 100)
        assert found.manual.to_read == (counting[-1].id if counting else None)
        assert (found.awaits_marking, found.manual.is_resubmitted) == (waits, is_flagged)

        regraded = [x._replace(score=rng.random()) for x in history]
        assert mark(regraded, given, automatic, questions, terms=terms).manual == found.manual
        states.add((waits, is_flagged))
    assert states >= {(False, False), (True, False), (True, True)}

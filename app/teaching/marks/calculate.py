"""The mark: the best penalised score received between opening and closing, within the cap."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple

from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Slot
from app.teaching.marks.submissions import SubmissionRecord
from grader.report import NOT_ATTEMPTS

HUNDREDTH = Decimal("0.01")

Standing = Literal["counts", "pending", "no_attempt", "guest", "early", "closed", "over_cap"]
TOO_SOON: tuple[Standing, ...] = ("guest", "early")
TOO_LATE: tuple[Standing, ...] = ("closed", "over_cap")


class Credit(NamedTuple):
    """What one submission is worth in one slot."""

    attempt: SubmissionRecord
    standing: Standing
    days_late: int = 0
    points: Decimal = Decimal(0)


@dataclass(frozen=True)
class Override:
    points: Decimal
    reason: str
    author: str
    made_at: datetime


@dataclass(frozen=True, slots=True)
class Mark:
    slot: Slot
    exercise: str | None
    """None for a pick that has not been drawn."""
    credits: tuple[Credit, ...]
    """One for every submission, oldest first."""
    best: Credit | None
    attempts_left: int | None
    override: Override | None

    @property
    def earned(self) -> Decimal | None:
        return self.best.points if self.best else None

    @property
    def points(self) -> Decimal | None:
        """None if nothing counts and nobody has overridden that."""
        return self.override.points if self.override else self.earned

    @property
    def is_unsettled(self) -> bool:
        """Whether work that would count is still to be graded, or could not be."""
        return any(credit.standing == "pending" for credit in self.credits)

    @property
    def forfeits(self) -> list[Standing]:
        """Why work earned nothing. What came too soon is forgotten once it has been matched."""
        scores = (x.attempt.score or 0 for x in self.credits if x.standing == "counts")
        best = max(scores, default=-1)
        found = {
            credit.standing
            for credit in self.credits
            if credit.standing not in TOO_SOON or (credit.attempt.score or 0) > best
        }
        return [standing for standing in (*TOO_SOON, *TOO_LATE) if standing in found]


def calculate_mark(
    slot: Slot,
    exercise: str | None,
    attempts: Iterable[SubmissionRecord],
    terms: Terms,
    override: Override | None = None,
) -> Mark:
    credits = tuple(calculate_credits(attempts, slot.points, terms))
    counting = [credit for credit in credits if credit.standing == "counts"]
    best = max(counting, key=lambda credit: credit.points, default=None)
    left = terms.cap and terms.cap - sum(
        credit.attempt.is_charged for credit in credits if credit.standing in ("counts", "pending")
    )
    return Mark(slot, exercise, credits, best, left, override)


def calculate_credits(
    attempts: Iterable[SubmissionRecord], points: Decimal, terms: Terms
) -> Iterator[Credit]:
    charged = 0
    for attempt in attempts:
        standing = submission_standing(attempt, terms, charged)
        if standing in ("counts", "pending"):
            charged += attempt.is_charged
        if standing == "counts":
            days = terms.days_late(attempt.received_at)
            exact = points * Decimal(str(attempt.score)) * (100 - terms.deduction(days)) / 100
            # A third is stored a hair short, which must not turn an exact half downwards.
            yield Credit(
                attempt, standing, days, round(exact, 9).quantize(HUNDREDTH, ROUND_HALF_UP)
            )
        else:
            yield Credit(attempt, standing)


def submission_standing(attempt: SubmissionRecord, terms: Terms, charged_before: int) -> Standing:
    if attempt.as_guest:
        return "guest"
    phase = terms.phase(attempt.received_at)
    if phase == "early" or phase == "closed":
        return phase
    if attempt.verdict == "invalid":
        return "no_attempt"
    # Intake lets it in if another assignment of the same exercise still has room.
    if terms.cap and charged_before >= terms.cap:
        return "over_cap"
    return "pending" if attempt.verdict is None or attempt.verdict in NOT_ATTEMPTS else "counts"


def total_points(marks: Iterable[Decimal | None]) -> Decimal | None:
    """None if there is no mark at all."""
    given = [mark for mark in marks if mark is not None]
    return sum(given, Decimal(0)) if given else None


def format_points(number: Decimal | None) -> str:
    """Without trailing zeros, and a dash for nothing."""
    return "–" if number is None else f"{number.normalize():f}"

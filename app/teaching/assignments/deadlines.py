"""An assignment's deadlines and late penalty, and the parsing and formatting of its times.

Times are kept in UTC, because Python ignores daylight saving when it compares two times in the same
zone. A day is a calendar day in the class's time zone, so it may last 23 or 25 hours.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from app.errors import UserError

MINUTE = timedelta(minutes=1)
"""A deadline includes its own minute: 23:59:40 is in time for 23:59."""
EXACT = timedelta.resolution
"""The end of an exam includes only its own instant, at which the drafts count as submitted."""

YEARS = range(2000, 2200)

Phase = Literal["early", "open", "late", "closed"]


@dataclass(frozen=True)
class EarlierTerms:
    """The opening, closing and attempt limit that applied until an edit or an extension."""

    replaced_at: datetime
    opens_at: datetime
    closes_at: datetime
    cap: int | None


class Gap(NamedTuple):
    """The time between the end of an exam's sitting and its reopening."""

    ended_at: datetime
    reopened_at: datetime

    def covers(self, moment: datetime) -> bool:
        return self.ended_at < moment < self.reopened_at


@dataclass(frozen=True)
class Terms:
    """An assignment's deadlines, late penalty and attempt limit, for a class or one learner."""

    zone: ZoneInfo
    opens_at: datetime
    due_at: datetime
    closes_at: datetime
    penalty: Decimal = Decimal(0)
    """The percentage taken off the mark for each started day late."""
    cap: int | None = None
    """The attempt limit for each exercise, or None for no limit."""
    earlier: tuple[EarlierTerms, ...] = field(default=(), compare=False)
    """One learner's earlier terms, oldest first."""
    margin: timedelta = MINUTE
    """How long each deadline lasts."""
    late_days_until: datetime | None = field(default=None, compare=False)
    """Set if one learner's late days can make work count after `closes_at`."""
    gaps: tuple[Gap, ...] = ()

    def was_practice(self, moment: datetime, attempts_used: int) -> bool:
        """True if a submission at `moment` could earn nothing under terms that applied then."""
        for terms in self.earlier:
            if moment < terms.replaced_at:
                was_open = terms.opens_at <= moment < terms.closes_at + MINUTE
                return not was_open or (terms.cap is not None and attempts_used >= terms.cap)
        return False

    def phase(self, moment: datetime) -> Phase:
        if moment < self.opens_at:
            return "early"
        if self.gaps and any(gap.covers(moment) for gap in self.gaps):
            return "closed"
        if moment < self.due_at + self.margin:
            return "open"
        return (
            "late" if moment < (self.late_days_until or self.closes_at) + self.margin else "closed"
        )

    def days_late(self, moment: datetime) -> int:
        """Counts the calendar days that have started between the due time and `moment`."""
        # Daylight saving can make elapsed days differ from calendar days, so start one day lower.
        days = max((moment - self.due_at).days - 1, 0)
        while moment >= days_after(self.due_at, days, self.zone) + self.margin:
            days += 1
        return days

    def deduction(self, days_late: int) -> Decimal:
        """Returns the percentage taken off the mark, at most 100."""
        return min(self.penalty * days_late, Decimal(100))

    def until_next_day_late(self, moment: datetime) -> timedelta:
        """Returns how long it is from `moment` until work is one more day late."""
        return days_after(self.due_at, self.days_late(moment), self.zone) + self.margin - moment

    def with_late_days(self, days: int) -> "Terms":
        """Returns these terms with a later due time. The closing time moves only to keep up."""
        if not days:
            return self
        due_at = days_after(self.due_at, days, self.zone)
        return replace(self, due_at=due_at, closes_at=max(self.closes_at, due_at))

    def extended(self, days: int, attempts: int = 0) -> "Terms":
        """Returns these terms with later due and closing times, and a higher attempt limit."""
        due_at = days_after(self.due_at, days, self.zone)
        closes_at = max(days_after(self.closes_at, days, self.zone), due_at)
        cap = self.cap and self.cap + attempts
        return replace(self, due_at=due_at, closes_at=closes_at, cap=cap)


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """Returns the same local time, `days` calendar days later.

    If daylight saving repeats or skips that time, returns the later of its two possible moments.
    """
    if not days:
        return moment
    return _days_after(moment, days, zone)


@lru_cache(maxsize=4096)  # A gradebook asks for the same few days for each late submission.
def _days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    return max(possible_moments(moment.astimezone(zone) + timedelta(days), zone))


def possible_moments(local: datetime, zone: ZoneInfo) -> list[datetime]:
    """Returns the two UTC moments that a local time can mean.

    They are equal unless daylight saving repeats or skips that time.
    """
    return [local.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)]


def parse_time(typed: str, zone: ZoneInfo, field: str) -> datetime:
    """Converts a typed local time to UTC. Rejects a time that daylight saving skips or repeats."""
    try:
        local = datetime.strptime(typed.strip().replace("T", " "), "%Y-%m-%d %H:%M")
    except ValueError:
        raise UserError("Give a date and a time, such as 2027-03-01 23:59.", field) from None
    if local.year not in YEARS:
        raise UserError(f"Check the year: this says {local.year}.", field)
    first, second = possible_moments(local, zone)
    if first != second:
        what = "happens twice" if first < second else "does not happen"
        cause = f"the clocks go {'back' if first < second else 'forward'}"
        message = f"In {zone.key}, {local:%H:%M} {what} that day, as {cause}. Choose another time."
        raise UserError(message, field)
    return first


def format_time_input(moment: datetime, zone: ZoneInfo) -> str:
    """Formats a time as the value of an HTML `datetime-local` input."""
    return f"{moment.astimezone(zone):%Y-%m-%dT%H:%M}"


def format_time(moment: datetime, zone: ZoneInfo, *, seconds: bool = False) -> str:
    """Formats a time for display, such as "Mon 1 Mar 2027, 23:59 EST"."""
    local = moment.astimezone(zone)
    time = local.time().isoformat("seconds" if seconds else "minutes")
    # Many zones have no abbreviation, only an offset such as "+07".
    name = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
    return f"{local:%a} {local.day} {local:%b %Y}, {time} {name}"

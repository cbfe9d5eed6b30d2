"""When work counts, and what lateness costs.

Moments are in UTC, since Python compares two times in one zone by their clock faces alone. A day
is a day of the class's calendar, so it may last 23 or 25 hours.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

from app.errors import UserError

MINUTE = timedelta(minutes=1)
"""A deadline includes its own minute: 23:59:40 is in time for 23:59."""

YEARS = range(2000, 2200)

Phase = Literal["early", "open", "late", "closed"]


@dataclass(frozen=True)
class Terms:
    """The terms on which an assignment is set, for the class or for one learner."""

    zone: ZoneInfo
    opens_at: datetime
    due_at: datetime
    closes_at: datetime
    penalty: Decimal = Decimal(0)
    """Per cent of the score, for each started day late."""
    cap: int | None = None
    """The attempts allowed at each exercise."""

    def phase(self, moment: datetime) -> Phase:
        if moment < self.opens_at:
            return "early"
        if moment < self.due_at + MINUTE:
            return "open"
        return "late" if moment < self.closes_at + MINUTE else "closed"

    def days_late(self, moment: datetime) -> int:
        # Elapsed time is right to within a change of the clocks, so start just short of it.
        days = max((moment - self.due_at).days - 1, 0)
        while moment >= days_after(self.due_at, days, self.zone) + MINUTE:
            days += 1
        return days

    def deduction(self, days_late: int) -> Decimal:
        """Per cent."""
        return min(self.penalty * days_late, Decimal(100))

    def extended(self, days: int, attempts: int = 0) -> "Terms":
        due_at = days_after(self.due_at, days, self.zone)
        closes_at = max(days_after(self.closes_at, days, self.zone), due_at)
        cap = self.cap and self.cap + attempts
        return replace(self, due_at=due_at, closes_at=closes_at, cap=cap)


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The same time on the clock. If the clock repeats or skips it, the later reading."""
    if not days:
        return moment
    return max(possible_moments(moment.astimezone(zone) + timedelta(days), zone))


def possible_moments(clock: datetime, zone: ZoneInfo) -> list[datetime]:
    """The two moments that a time on the clock may mean. They differ only as the clocks change."""
    return [clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)]


def parse_time(typed: str, zone: ZoneInfo, field: str) -> datetime:
    """Reads a time on the class's clock. One that the clock skips or repeats is refused."""
    try:
        clock = datetime.strptime(typed.strip().replace("T", " "), "%Y-%m-%d %H:%M")
    except ValueError:
        raise UserError("Give a date and a time, such as 2027-03-01 23:59.", field) from None
    if clock.year not in YEARS:
        raise UserError(f"Check the year: this says {clock.year}.", field)
    first, second = possible_moments(clock, zone)
    if first != second:
        what = "happens twice" if first < second else "does not happen"
        cause = f"the clocks go {'back' if first < second else 'forward'}"
        message = f"In {zone.key}, {clock:%H:%M} {what} that day, as {cause}. Choose another time."
        raise UserError(message, field)
    return first


def format_time_input(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%dT%H:%M}"


def format_time(moment: datetime, zone: ZoneInfo, *, seconds: bool = False) -> str:
    """Like "Mon 1 Mar 2027, 23:59 EST"."""
    clock = moment.astimezone(zone)
    time = clock.time().isoformat("seconds" if seconds else "minutes")
    # Many zones have no initials, only an offset such as "+07".
    name = f"{clock:%Z}" if f"{clock:%Z}".isalpha() else f"UTC{clock:%Z}"
    return f"{clock:%a} {clock.day} {clock:%b %Y}, {time} {name}"

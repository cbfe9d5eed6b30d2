from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import UserError
from app.teaching.assignments.deadlines import (
    MINUTE,
    Terms,
    days_after,
    format_time,
    format_time_input,
    parse_time,
)
from tests.support.marking import NEW_YORK, at


def due(clock, closes="2030-01-01 00:00"):
    return Terms(NEW_YORK, at("2026-01-01 09:00"), at(clock), at(closes), Decimal(30))


def test_a_one_day_extension_is_a_calendar_day_when_the_clocks_go_back():
    terms = due("2026-10-31 23:59", closes="2026-10-31 23:59").extended(days=1)
    assert terms.phase(at("2026-11-01 23:30")) == "open"
    assert terms.days_late(at("2026-11-01 23:30")) == 0
    assert terms.phase(at("2026-11-02 00:00")) == "closed"


def test_a_deadline_is_the_same_moment_whatever_the_season():
    moment = parse_time("2027-03-01T23:59", NEW_YORK, "due_at")
    assert moment == datetime(2027, 3, 2, 4, 59, tzinfo=UTC)
    assert format_time(moment, NEW_YORK) == "Mon 1 Mar 2027, 23:59 EST"
    assert format_time_input(moment, NEW_YORK) == "2027-03-01T23:59"
    assert format_time(moment, ZoneInfo("Asia/Bangkok")) == "Tue 2 Mar 2027, 11:59 UTC+07"


@pytest.mark.parametrize(
    ("deadline", "received", "days"),
    [
        ("2026-10-31 23:59", "2026-10-31 23:59:59.999", 0),
        ("2026-10-31 23:59", "2026-11-01 00:00", 1),
        ("2026-10-31 23:59", "2026-11-01 23:30", 1),  # 24½ hours
        ("2026-10-31 23:59", "2026-11-02 00:00", 2),
        ("2027-03-13 23:59", "2027-03-15 00:10", 2),  # 23¼ hours
        ("2027-03-13 23:59", "2027-02-01 00:00", 0),
    ],
)
def test_lateness_is_counted_in_started_calendar_days(deadline, received, days):
    assert due(deadline).days_late(at(received)) == days


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["America/New_York", "Australia/Lord_Howe", "Africa/Cairo", "UTC"]),
    st.integers(0, 2 * 365 * 48),
    st.integers(1, 400 * 24 * 60),
)
def test_an_extension_by_the_days_late_is_just_enough(name, half_hours, minutes_late):
    due_at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * half_hours)
    terms = Terms(ZoneInfo(name), due_at - MINUTE, due_at, due_at)
    received = due_at + minutes_late * MINUTE
    days = terms.days_late(received)
    assert terms.extended(days).phase(received) == "open"
    assert terms.extended(days - 1).phase(received) == "closed"


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("2026-10-31 01:30", "Sun 1 Nov 2026, 01:30 EST"),
        ("2027-03-13 02:30", "Sun 14 Mar 2027, 03:30 EDT"),
    ],
)
def test_an_extension_to_a_repeated_or_skipped_time_favours_the_learner(start, expected):
    assert format_time(days_after(at(start), 1, NEW_YORK), NEW_YORK) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-11-01T01:30", "01:30 happens twice"),
        ("2027-03-14T02:30", "02:30 does not happen"),
        ("2027-02-30T12:00", "Give a date and a time"),
        ("01/03/2027 12:00", "Give a date and a time"),
        ("0027-03-01T12:00", "Check the year"),
        ("", "Give a date and a time"),
    ],
)
def test_a_time_that_is_not_exactly_one_moment_is_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_time(typed, NEW_YORK, "due_at")


def test_a_penalty_stops_at_100_per_cent():
    assert [due("2027-03-01 23:59").deduction(days) for days in (0, 3, 4)] == [0, 90, 100]

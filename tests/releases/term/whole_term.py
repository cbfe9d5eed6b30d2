"""Fills a new site with a term of work, in which the first course is edited once."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

from app.course import load_course
from app.db.columns import now
from tests.releases.clock import clock_at
from tests.releases.term.accounts import invite_staff, use_single_sign_on, work_as_a_guest_first
from tests.releases.term.answers import try_every_kind
from tests.releases.term.exams import hold_exams
from tests.releases.term.first_class import teach_first_class
from tests.releases.term.lms_class import teach_through_an_lms
from tests.releases.term.second_class import SecondClass, set_homework, study_fieldwork
from tests.support.commands import output_of
from tests.support.integrations.mock_lms import MockLms
from tests.support.integrations.mock_provider import mock_provider
from tests.support.sites import open_client
from tests.support.users import new_browser, signed_in
from tests.web.account.steps import api_client_for

FIRST_DAY = datetime(2025, 3, 3, 15, tzinfo=UTC)


def teach_a_term(courses, scratch):
    """Writes the folder `scratch/data`. Returns what the users hold, such as their tokens."""
    first, second = courses
    data, earlier = scratch / "data", earlier_course(first, scratch)
    with (
        clock_at(FIRST_DAY) as clock,
        mock_provider() as provider,
        closing(MockLms("canvas")) as lms,
    ):
        with open_client([earlier, second], data, **provider.settings) as client:
            teacher = signed_in(client, "instructor", "Teacher Example", "teacher")
            api_clients = teach_first_class(teacher, load_course(first))
            room = SecondClass(teacher)
            guest_id = work_as_a_guest_first("dee", client)
            use_single_sign_on(client, provider)
            study_fieldwork(room)
            set_homework(room, clock)
            hold_exams(room, clock)
            api_clients |= {"dee": api_client_for(room.dee), "teacher": api_client_for(teacher)}
            tokens = {x: api.headers["Authorization"].split()[1] for x, api in api_clients.items()}

        clock.advance(days=1)
        regrade = ("regrade", "mean", "--course", first, "--data", data)
        output_of(*regrade, "--apply")
        output_of(*regrade, "--class", "Autumn")

        with open_client(courses, data) as client:
            teacher = signed_in(client, user=teacher.user)
            samples = try_every_kind(teacher)
            invitation = invite_staff(teacher, room.class_)
            registration = teach_through_an_lms(teacher, lms)
            policy = {"sign_up": "roster", "guests": "on"}
            teacher.post("/teach/users/policy", data=policy).raise_for_status()
            for token in tokens.values():  # Replaces the picks of the exercise that was removed.
                headers = {"Authorization": f"Bearer {token}"}
                new_browser(client).get("/api/v1/progress", headers=headers).raise_for_status()
            for account in range(1, 20):  # Draws everyone else's, which must not be left to a test.
                teacher.get(f"/teach/users/{account}/export.zip")
        return {
            "tokens": tokens,
            "guest of dee": guest_id,
            "samples": samples,
            "invitation": invitation,
            "registration": registration,
            "last day": now().isoformat(),
        }


def earlier_course(course, scratch):
    """Returns a copy from before an exercise was removed, a check fixed and points changed."""
    earlier = shutil.copytree(course, scratch / "course")
    (earlier / "exercises/longest").rename(earlier / "exercises/retired")
    for name, today, before in [
        ("lessons/sums/01-the-mean.md", "- longest", "- retired"),
        ("exercises/mean/check.py", "weight=3", "weight=1"),
        ("exercises/essay/exercise.md", "Why: 6", "Why: 3"),
    ]:
        file = earlier / name
        file.write_text(file.read_text("utf-8").replace(today, before), "utf-8")
    return earlier

import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

from app.accounts.permissions import RULES, Action, can
from app.course import load_course
from app.db.user import Membership, User

APP = Path(__file__).parents[2] / "app"

ROLE_NAME = r"""["'](?:learner|assistant|instructor|administrator)["']"""
LOOKS_AT_A_ROLE = re.compile(
    rf"(?<!accounts)\.memberships\b|\bROLES\.index"
    rf"|\.role\s*(?:[=!]=|in\b|not in\b)|[=!]=\s*[\w.]+\.role\b"
    rf"|\bmatch [\w.]+\.role\b|\brole={ROLE_NAME}\)|\bclass_staff\b"
)
# These store, change or print a role. None of them decides what a role allows.
HANDLES_ROLES = {
    "accounts/links.py",
    "accounts/memberships.py",
    "accounts/users.py",
    "cli/commands/users.py",
    "db/tables/__init__.py",
    "db/tables/classes.py",
    "db/user.py",
    "teaching/classes.py",
    "teaching/rosters/sign_up.py",
    "teaching/staff.py",
    "web/account/links.py",
    "web/templates/account/invitation.html",
    "web/templates/account/settings.html",
    "web/templates/account/users.html",
}
# These read the role that an LMS gives someone in its own course, which is not a role in Etude.
READS_LMS_ROLES = {
    "lti/arrival.py",
    "lti/class_choice.py",
    "lti/marks/compare.py",
    "lti/marks/send.py",
    "lti/people/accounts.py",
    "lti/people/members.py",
    "lti/people/moodle.py",
    "lti/people/roster.py",
    "lti/people/sync.py",
    "web/lti/course_pages.py",
}


def test_only_can_decides_by_a_role():
    files = [*APP.rglob("*.py"), *APP.rglob("*.html")]
    found = {str(x.relative_to(APP)) for x in files if LOOKS_AT_A_ROLE.search(x.read_text())}
    assert found - HANDLES_ROLES - READS_LMS_ROLES == {"accounts/permissions.py"}


def test_every_action_has_a_rule_and_templates_name_only_those():
    assert set(RULES) == set(get_args(Action))
    templates = "".join(file.read_text() for file in APP.rglob("*.html"))
    named = set(re.findall(r'\bcan\([\w.]+, "(\w+)"', templates))
    assert "manage_class" in named and named <= set(RULES)


def test_an_assistant_needs_no_class_for_the_first_courses_solutions_as_in_0_1_0(small_course):
    course, assistant = load_course(small_course), User(1, "assistant")
    assert can(assistant, "see_solutions", course)
    assert not can(assistant, "see_solutions", replace(course, key="second"))
    enrolled = replace(assistant, memberships=(Membership(1, "learner", course.key),))
    assert not can(enrolled, "see_solutions", course)

"""The views of what was added after release 0.1.0. A release is asked only for those it recorded.

Each takes the administrator's browser and the users' secrets. Markup and wording may change, so
where a page has no JSON, its view calls the functions that fill the page.
"""

import io
import json
from dataclasses import asdict
from datetime import datetime
from zipfile import ZipFile

from sqlalchemy import select

from app.accounts.policy import get_policy
from app.accounts.users import find_account_by_login
from app.db.tables import accounts, submissions
from app.grading.repairs import get_repairs
from app.learning.position import get_position
from app.lti.contexts import context_of_class
from app.lti.invitations import get_invitation
from app.lti.links import load_keys
from app.lti.marks.columns import list_columns
from app.lti.marks.status import list_deliveries
from app.lti.platforms import list_platforms
from app.teaching.assignments.model import list_assignments
from app.teaching.assignments.slot_picks import load_picks
from app.teaching.audit import list_entries
from app.teaching.classes import list_classes
from app.teaching.exams.sittings import load_sittings
from app.teaching.marking.questions import list_questions
from app.teaching.marks.gradebook import in_class
from app.teaching.regrading.preview import preview_regrade
from app.teaching.regrading.regrades import list_regrades
from app.teaching.rosters.roster import get_roster, list_enrolments
from app.teaching.staff import list_staff
from tests.releases.clock import clock_at
from tests.support.teaching.reviews import MarkingView
from tests.support.users import new_browser, signed_in


def fields(value, *names):
    return {
        name: value[name] if isinstance(value, dict) else getattr(value, name) for name in names
    }


def browser_of(login, admin):
    with admin.app.state.site.db.read() as connection:
        user = find_account_by_login(login, connection)
    return signed_in(admin, user=user)


def logs(admin, users):
    with admin.app.state.site.db.read() as connection:
        owners = {"site": None} | {x.name: x.id for x in list_classes(connection)}
        return {
            name: [
                f"{x.recorded_at} | {x.actor} | {x.action} | {x.reason}"
                for x in list_entries(class_id, connection, 1000)
            ]
            for name, class_id in owners.items()
        }


def classes(admin, users):
    with admin.app.state.site.db.read() as connection:
        return [
            {
                **fields(x, "name", "course", "code", "zone", "similarity", "late_days"),
                "staff": [[user.login, role] for user, role in list_staff(x, connection)],
                "roster": [row.details() for row in get_roster(x, connection)],
                "assignments": [describe_assignment(y) for y in list_assignments(x, connection)],
                "marks": admin.get(f"{x.url}/export.csv").raise_for_status().text.splitlines(),
            }
            for x in list_classes(connection)
        ]


def describe_assignment(assignment):
    earlier = sorted((y for x in assignment.earlier_terms.values() for y in x), key=str)
    return {
        **fields(assignment, "title", "held", "allows_hints", "style_points", "holds_results"),
        **fields(assignment.terms, "penalty", "cap"),
        "earlier terms": [fields(x, "replaced_at", "closes_at", "cap") for x in earlier],
        "pools": [slot.choices for slot in assignment.slots if slot.pool],
        "practice": assignment.course_copy.levels,
    }


def draws(admin, users):
    """What each enrolment was given: its picks, with the replaced ones, and its exams' sittings."""
    with admin.app.state.site.db.read() as connection:
        first, second, *_ = list_classes(connection)
        picks = load_picks(in_class(first), first.course, ["sums/1"], connection)
        sat = load_sittings(in_class(second), list_assignments(second, connection), connection)
    return {
        "picks": {row: sorted(map(tuple, x["sums/1"])) for row, x in picks.items()},
        "sittings": [fields(sat[x], "exercises", "finished_early", "gaps") for x in sorted(sat)],
    }


def exports(admin, users):
    """Each account's export has its identities, drafts, marks, reviews and time in exams."""
    with admin.app.state.site.db.read() as connection:
        ids = dict(connection.execute(select(*accounts.c["login", "learner_id"])).all())
    found = {}
    for login in sorted(ids.keys() - {"teacher"}):
        reply = admin.get(f"/teach/users/{ids[login]}/export.zip").raise_for_status()
        archive = ZipFile(io.BytesIO(reply.content))
        account = json.loads(archive.read("account.json"))
        del account["sessions_and_tokens"]  # Sessions expire.
        names = [x for x in archive.namelist() if "/notebook/" not in x]
        found[login] = {
            **account,
            "code": {x: archive.read(x).decode() for x in names if x.endswith(".py")},
        }
    return found


def marking(admin, users):
    site = admin.app.state.site
    with site.db.read() as connection:
        views = [
            MarkingView(admin, assignment, question.name, question.page.slug)
            for class_ in list_classes(connection)
            for assignment in list_assignments(class_, connection)
            for question in list_questions(
                assignment, site.courses.with_key(class_.course), connection
            )
        ]
    return {f"{view.url}: {view.question}": describe_marking(view) for view in views}


def describe_marking(view):
    worklist = view.worklist()
    return {
        "rubric": [fields(x, "text", "points") for x in worklist["rubric"]],
        "answers": [
            {
                **fields(entry, "submission", "state", "points"),
                "outputs": [x["outputs"] for x in view.answer(entry["submission"])["parts"]],
            }
            for entry in worklist["entries"]
        ],
    }


def feedback(admin, users):
    site, dee = admin.app.state.site, browser_of("dee", admin)
    tally = site.courses.first.exercises["tally"].exercise
    with site.db.read() as connection:
        repairs = get_repairs(connection.scalars(select(submissions.c.id)).all(), tally, connection)
    return {
        "notes": [x["text"] for x in dee.get("/api/ui/exercises/tally/notes").json()["notes"]],
        "repairs": {number: x.repair for number, x in repairs.items()},
    }


def fieldwork(admin, users):
    """Dee's drafts must still belong to the Parsons problem and to a cell of the session."""
    course = admin.app.state.site.courses.first
    lesson, dee = course.lesson("birds", 3), browser_of("dee", admin)
    (problem,) = lesson.parsons_problems
    # This comes from a tab that she opened as a guest.
    dee.headers["Etude-User"] = str(users["guest of dee"])
    drafts = dee.get("/api/ui/drafts?page=birds/3").raise_for_status().json()["drafts"]
    return [drafts[x]["source"] for x in (problem.key, problem.solved_key, lesson.cells[1].key)]


def position(admin, users):
    site = admin.app.state.site
    return get_position(browser_of("ada", admin).user, site.courses.first.key, site.db)


def samples(admin, users):
    return [admin.get(f"/api/v1/submissions/{number}").json() for number in users["samples"]]


def regrades(admin, users):
    site = admin.app.state.site
    course = site.courses.first
    with site.db.read() as connection:
        return [
            {
                **fields(x, "exercise", "scope", "author", "applied_at", "total", "done"),
                "reruns": len(preview_regrade(x, course, connection).reruns),
            }
            for x in list_regrades(course.key, connection)
        ]


def lms(admin, users):
    with admin.app.state.site.db.read() as connection:
        (context,) = filter(
            None, (context_of_class(x.id, connection) for x in list_classes(connection))
        )
        return {
            "keys": admin.get("/lti/jwks").json(),
            "platforms": [asdict(x) for x in list_platforms(connection)],
            "course": fields(context, "title", "members_url", "line_items_url"),
            "links": load_keys(context, connection),
            "columns": [
                fields(x, "assignment_id", "url") for x in list_columns(context, connection)
            ],
            "marks": [asdict(x) for x in list_deliveries(context, connection, 0, 100)],
        }


def access(admin, users):
    """The invitations have expired since, so they are opened on the last day of the term."""
    db = admin.app.state.site.db
    with clock_at(datetime.fromisoformat(users["last day"])):
        invitation = new_browser(admin).get(users["invitation"])
        with db.read() as connection:
            registration = get_invitation(users["registration"], connection)
    members_only = browser_of("dee", admin).get("/api/v1/courses/trees/progress")
    return {
        **asdict(get_policy(db)),
        "invitation": [invitation.status_code, "Hal Example" in invitation.text],
        "registration": fields(registration, "trusted", "makes_classes"),
        "courses": admin.get("/api/v1/courses").json()["courses"],
        "members only": members_only.status_code,
    }


def pages(admin, users):
    """The status of each page that draws stored JSON, such as a report, a review or a repair."""
    dee, spring = browser_of("dee", admin), "/teach/classes/2"
    with admin.app.state.site.db.read() as connection:
        (enrolment,) = list_enrolments(dee.user, connection)
    work = [f"{spring}/work/{enrolment.id}/{slug}" for slug in ("dawn", "average", "tally")]
    for_staff = [*work, f"{spring}/mistakes/tally", "/teach/regrades/1", "/teach/classes/3/lms"]
    for_dee = ["/assignments", "/assignments/reviews/dawn", "/exercises/dawn"]
    return {
        url: browser.get(url, follow_redirects=False).status_code
        for browser, urls in [(admin, for_staff), (dee, for_dee)]
        for url in urls
    }


LATER_VIEWS = {
    "logs": logs,  # First, because an export adds an entry.
    "classes": classes,
    "draws": draws,
    "exports": exports,
    "marking": marking,
    "feedback": feedback,
    "fieldwork": fieldwork,
    "position": position,
    "samples": samples,
    "regrades": regrades,
    "lms": lms,
    "access": access,
    "pages": pages,
}

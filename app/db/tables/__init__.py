"""The database tables, in one module for each subject.

Importing this package registers every table with `metadata`. A change to a table needs a migration;
a test checks that the two agree.

Rows refer to the course by stable keys: `lesson` is like "ml/3", `exercise` is a slug, and `page`
is either. Use these column names in new tables too, because a rename in the course rewrites every
column that has one of them. Two courses can use the same names, so such a table also needs a
`course` column, or must belong to a class.
"""

from app.db.tables.accounts import accounts, identities, learners, links, merged_guests, tokens
from app.db.tables.base import metadata
from app.db.tables.classes import audit_log, class_staff, classes, enrolments, join_requests
from app.db.tables.cluster import served_course, workers
from app.db.tables.courses import courses, in_course
from app.db.tables.drafts import displaced_drafts, draft_history, drafts
from app.db.tables.exams import (
    IS_HELD,
    added_time,
    extra_time,
    is_held,
    pool_exercises,
    sitting_exercises,
    sittings,
)
from app.db.tables.feedback import hint_requests, mistake_notes, repairs
from app.db.tables.installation import installation
from app.db.tables.learning import (
    gradings,
    hints,
    picks,
    places,
    quiz_answers,
    renames,
    replaced_picks,
    submissions,
    ticks,
)
from app.db.tables.lti import (
    lti_columns,
    lti_contexts,
    lti_invitations,
    lti_keys,
    lti_launches,
    lti_links,
    lti_members,
    lti_platforms,
    lti_scores,
)
from app.db.tables.marking import (
    grading_outputs,
    marking_claims,
    review_items,
    reviews,
    rubric_items,
    second_looks,
)
from app.db.tables.marks import (
    assigned_points,
    assigned_topics,
    assignments,
    comments,
    earlier_terms,
    extensions,
    overrides,
    slots,
)
from app.db.tables.regrades import ENDED_IN_GRADER_ERROR, regrade_notices, regrades, reruns

__all__ = [
    "ENDED_IN_GRADER_ERROR",
    "IS_HELD",
    "accounts",
    "added_time",
    "assigned_points",
    "assigned_topics",
    "assignments",
    "audit_log",
    "class_staff",
    "classes",
    "comments",
    "courses",
    "displaced_drafts",
    "draft_history",
    "drafts",
    "earlier_terms",
    "enrolments",
    "extensions",
    "extra_time",
    "grading_outputs",
    "gradings",
    "hint_requests",
    "hints",
    "identities",
    "in_course",
    "installation",
    "is_held",
    "join_requests",
    "learners",
    "links",
    "lti_columns",
    "lti_contexts",
    "lti_invitations",
    "lti_keys",
    "lti_launches",
    "lti_links",
    "lti_members",
    "lti_platforms",
    "lti_scores",
    "marking_claims",
    "merged_guests",
    "metadata",
    "mistake_notes",
    "overrides",
    "picks",
    "places",
    "pool_exercises",
    "quiz_answers",
    "regrade_notices",
    "regrades",
    "renames",
    "repairs",
    "replaced_picks",
    "reruns",
    "review_items",
    "reviews",
    "rubric_items",
    "second_looks",
    "served_course",
    "sitting_exercises",
    "sittings",
    "slots",
    "submissions",
    "ticks",
    "tokens",
    "workers",
]

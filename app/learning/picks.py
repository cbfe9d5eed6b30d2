"""Picks one random practice exercise from each topic for a learner, and stores the choice."""

import random
from collections import defaultdict
from collections.abc import Mapping, Set

from sqlalchemy import Connection, bindparam, select, tuple_

from app.course.model import Course, Lesson
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import learners, picks, replaced_picks
from app.db.user import User

Picks = dict[str, str]
"""The slug of the picked exercise, by topic key."""
Practice = Mapping[str, tuple[str, ...]]
"""A level's practice exercises, by topic key."""

NO_PICK = ""
"""The topic and exercise of a row which records that a level had nothing to pick for a learner."""

STORED = select(picks.c.lesson, picks.c.topic, picks.c.exercise, picks.c.drawn_at).where(
    picks.c.learner_id == bindparam("learner"), picks.c.course == bindparam("course")
)


def get_picks(learner: User, solved: Set[str], course: Course, db: Database) -> dict[str, Picks]:
    """Returns the learner's picks by lesson key, after drawing and storing any that are missing."""
    with db.read() as connection:
        stored = read_stored_picks(learner, course, connection)
    kept = valid_picks(stored, course)
    if not any(new_picks(x, kept[x.key], stored, solved) for x in course.lessons):
        return kept
    try:
        return draw_picks(learner, solved, course, db)
    except UNAVAILABLE:
        # Show the lesson without the new picks: a pick that was not stored could change.
        return kept


def draw_picks(learner: User, solved: Set[str], course: Course, db: Database) -> dict[str, Picks]:
    """Draws and stores the missing picks, and returns all picks. Replaced picks are recorded."""
    with db.write() as connection:
        # Lock the learner: if two tabs ask at once, the second must keep the first tab's picks.
        connection.execute(select(learners).where(learners.c.id == learner.id).with_for_update())
        stored = read_stored_picks(learner, course, connection)
        kept = valid_picks(stored, course)
        owner = {"learner_id": learner.id, "course": course.key}
        rows = [
            {**owner, "lesson": lesson.key, "topic": topic, "exercise": slug, "drawn_at": now()}
            for lesson in course.lessons
            for topic, slug in new_picks(lesson, kept[lesson.key], stored, solved).items()
        ]
        if rows:
            topics = [(row["lesson"], row["topic"]) for row in rows]
            old = select(picks).filter_by(**owner)
            old = old.where(tuple_(picks.c.lesson, picks.c.topic).in_(topics))
            connection.execute(replaced_picks.insert().from_select(picks.c.keys(), old))
            insert = db.upsert(picks)
            replace = {name: insert.excluded[name] for name in ("exercise", "drawn_at")}
            connection.execute(
                insert.on_conflict_do_update(index_elements=picks.primary_key, set_=replace), rows
            )
        return valid_picks(read_stored_picks(learner, course, connection), course)


def read_stored_picks(learner: User, course: Course, connection: Connection) -> dict[str, Picks]:
    stored: defaultdict[str, Picks] = defaultdict(dict)
    whose = {"learner": learner.id, "course": course.key}
    rows = connection.execute(STORED, whose).all()
    # Release 0.1.0 stored neither times nor NO_PICK rows. It drew every level at a learner's first
    # visit, so a level with no row had nothing to pick.
    if rows and not any(row.drawn_at for row in rows):
        stored.update({lesson.key: {} for lesson in course.lessons})
    for lesson, topic, slug, _ in rows:
        stored[lesson][topic] = slug
    return dict(stored)


def valid_picks(stored: Mapping[str, Picks], course: Course) -> dict[str, Picks]:
    """Returns the picks whose topic and exercise are still in the course, by lesson key."""
    return {
        lesson.key: match_picks(
            lesson.practice_by_topic,
            {key: x for key, x in stored.get(lesson.key, {}).items() if x in course.exercises},
        )
        for lesson in course.lessons
    }


def match_picks(practice: Practice, stored: Mapping[str, str]) -> Picks:
    """Returns the stored picks that belong to the level's topics.

    Retitling a topic changes its key, so a pick with an unknown key goes to the topic that lists
    its exercise as practice.
    """
    orphans = sorted(slug for key, slug in stored.items() if key not in practice)
    kept = {}
    for topic, listed in practice.items():
        if slug := stored.get(topic):
            kept[topic] = slug
        elif slug := next((slug for slug in orphans if slug in listed), None):
            kept[topic] = slug
            orphans.remove(slug)
    return kept


def new_picks(lesson: Lesson, kept: Picks, stored: Mapping[str, Picks], solved: Set[str]) -> Picks:
    """Returns the picks to store for a level: one for each topic that has none, or else `NO_PICK`.

    `kept` is the level's valid picks, and `stored` is all the learner's rows, by lesson key.
    """
    taken, rows = {*lesson.required, *kept.values()}, stored.get(lesson.key, {})
    had_no_picks = bool(taken) and lesson.key in stored and set(rows) <= {NO_PICK}
    # A topic or an exercise added later must not undo a level that the learner has completed.
    is_complete = (kept or had_no_picks) and taken <= solved
    drawn = {}
    for topic in () if is_complete else lesson.topics:
        if topic.key not in kept and (choices := [x for x in topic.practice if x not in taken]):
            drawn[topic.key] = random.choice(choices)
            taken.add(drawn[topic.key])
    return {NO_PICK: NO_PICK} if lesson.required and not (drawn or rows) else drawn

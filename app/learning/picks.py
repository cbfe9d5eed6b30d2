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

STORED = select(picks.c.lesson, picks.c.topic, picks.c.exercise).where(
    picks.c.learner_id == bindparam("learner"), picks.c.course == bindparam("course")
)


def get_picks(learner: User, solved: Set[str], course: Course, db: Database) -> dict[str, Picks]:
    """Returns the learner's picks by lesson key, after drawing and storing any that are missing."""
    with db.read() as connection:
        kept = read_valid_picks(learner, course, connection)
    if not any(new_picks(lesson, kept[lesson.key], solved) for lesson in course.lessons):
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
        kept = read_valid_picks(learner, course, connection)
        owner = {"learner_id": learner.id, "course": course.key}
        rows = [
            {**owner, "lesson": lesson.key, "topic": topic, "exercise": slug, "drawn_at": now()}
            for lesson in course.lessons
            for topic, slug in new_picks(lesson, kept[lesson.key], solved).items()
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
        return read_valid_picks(learner, course, connection)


def read_valid_picks(learner: User, course: Course, connection: Connection) -> dict[str, Picks]:
    stored: defaultdict[str, Picks] = defaultdict(dict)
    whose = {"learner": learner.id, "course": course.key}
    for lesson, topic, slug in connection.execute(STORED, whose):
        if slug in course.exercises:
            stored[lesson][topic] = slug
    return {x.key: match_picks(x.practice_by_topic, stored[x.key]) for x in course.lessons}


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


def new_picks(lesson: Lesson, kept: Picks, solved: Set[str]) -> Picks:
    """Draws an exercise for each topic without a pick, avoiding required and picked exercises."""
    taken = {*lesson.required, *kept.values()}
    if kept and taken <= solved:
        # A topic added later must not undo a level that the learner has completed.
        return {}
    drawn = {}
    for topic in lesson.topics:
        if topic.key not in kept and (choices := [x for x in topic.practice if x not in taken]):
            drawn[topic.key] = random.choice(choices)
            taken.add(drawn[topic.key])
    return drawn

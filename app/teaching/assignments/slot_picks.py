"""Which exercise a slot stands for, for each learner, however the course has changed since."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course
from app.db.tables import enrolments, picks, replaced_picks
from app.learning.picks import Picks, still_standing
from app.teaching.assignments.model import Slot


@dataclass(frozen=True)
class LearnerPicks:
    """One learner's picks, by lesson."""

    current: dict[str, Picks] = field(default_factory=dict)
    replaced: list[tuple[str, str, str]] = field(default_factory=list)
    """The lesson, topic and slug of each that was drawn again."""

    def slugs(self) -> Iterator[str]:
        yield from (slug for drawn in self.current.values() for slug in drawn.values())
        yield from (slug for *_, slug in self.replaced)

    def former(self, slot: Slot) -> list[str]:
        return [slug for *key, slug in self.replaced if key == [slot.lesson, slot.topic]]


def load_picks(
    whose: ColumnElement[bool], lessons: Collection[str], connection: Connection
) -> defaultdict[int, LearnerPicks]:
    """By enrolment. `whose` is a condition on enrolments."""
    draws: defaultdict[int, LearnerPicks] = defaultdict(LearnerPicks)
    for table in (picks, replaced_picks) if lessons else ():
        query = (
            select(enrolments.c.id, *table.c["lesson", "topic", "exercise"])
            .join_from(table, enrolments, enrolments.c.learner_id == table.c.learner_id)
            .where(whose, table.c.lesson.in_(sorted(lessons)))
        )
        for enrolment_id, lesson, topic, slug in connection.execute(query):
            if table is picks:
                draws[enrolment_id].current.setdefault(lesson, {})[topic] = slug
            else:
                draws[enrolment_id].replaced.append((lesson, topic, slug))
    return draws


def exercises_for_slots(
    slots: Sequence[Slot], draw: LearnerPicks, course: Course
) -> list[str | None]:
    """One for each slot. It is None until the learner's first visit has drawn their picks."""
    found = [x.exercise or draw.current.get(x.lesson or "", {}).get(x.topic or "") for x in slots]
    for index, slot in enumerate(slots):
        if found[index] is None and (drawn := draw.current.get(slot.lesson or "")):
            choices = substitute_picks(slot, drawn, course)
            found[index] = min(choices, key=lambda slug: slug in found, default=None)
    return found


def substitute_picks(slot: Slot, drawn: Picks, course: Course) -> list[str]:
    """For a learner who has picks in the level, but none under this topic's key."""
    if not (lesson := course.lesson_keyed(slot.lesson)):
        return []
    standing = still_standing(lesson, drawn, course.exercises)
    if not (topic := slot.topic_in(course)):
        # It has been retitled since it was assigned, so its pick is the one that fills no slot.
        return list(standing.values())
    # They drew under an earlier title, or had completed the level before the topic was added.
    return [standing[topic.key]] if topic.key in standing else list(topic.practice)

"""From what an instructor has typed to an assignment, not yet saved, and back."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import cache

from app.accounts.names import validate_name
from app.bundled import bundled
from app.course.model import Course, Lesson
from app.db.columns import now
from app.errors import UserError
from app.teaching.assignments.deadlines import Terms, format_time_input, parse_time
from app.teaching.assignments.model import UNSAVED, Assignment, Slot
from app.teaching.classes import Class
from app.teaching.form_fields import parse_decimal, parse_integer
from app.teaching.marks.calculate import HUNDREDTH, format_points

Fields = Mapping[str, str]

DEFAULT_POINTS = "10"
MAX_POINTS = 10_000
MAX_CAP = 1000
TIMES = ("opens_at", "due_at", "closes_at")


def blank_fields(class_: Class, lesson: Lesson | None) -> Fields:
    fields = {"opens_at": format_time_input(now(), class_.zone)}
    return {**fields, "lesson": lesson.key, "title": lesson.title} if lesson else fields


def assignment_fields(assignment: Assignment) -> Fields:
    terms = assignment.terms
    fields = {
        **{name: format_time_input(getattr(terms, name), terms.zone) for name in TIMES},
        "title": assignment.title,
        "penalty": format_points(terms.penalty) if terms.penalty else "",
        "cap": str(terms.cap or ""),
        "held": "on" if assignment.held else "",
    }
    if terms.closes_at == terms.due_at:
        fields["closes_at"] = ""
    if assignment.lesson:
        return {
            **fields,
            "lesson": assignment.lesson,
            "points": format_points(assignment.slots[0].points),
        }
    for slot in assignment.slots:
        fields |= {
            f"set-{slot.exercise}": "on",
            f"points-{slot.exercise}": format_points(slot.points),
        }
    return fields


def parse_assignment(
    typed: Fields, class_: Class, course: Course, old: Assignment | None
) -> Assignment:
    """A slot that `old` has too keeps its id, and so its overrides."""
    title = validate_name(typed.get("title", ""), "title")
    terms = parse_terms(typed, class_, old)
    lesson = old.lesson if old else typed.get("lesson") or None
    slots = (
        parse_level_slots(lesson, typed, course, old)
        if lesson
        else parse_listed_slots(typed, course, old)
    )
    ids = {slot.subject: slot.id for slot in old.slots} if old else {}
    slots = tuple(replace(slot, id=ids.get(slot.subject, UNSAVED)) for slot in slots)
    plan = Assignment(class_.id, title, terms, slots, lesson, bool(typed.get("held")))
    return replace(plan, id=old.id, extensions=old.extensions) if old else plan


def parse_terms(typed: Fields, class_: Class, old: Assignment | None) -> Terms:
    def moment(field: str) -> datetime:
        text = typed.get(field, "")
        # Since a change of the class's zone, it may be a time that the clock repeats.
        kept: datetime | None = getattr(old.terms, field) if old else None
        if kept and text == format_time_input(kept, class_.zone):
            return kept
        return parse_time(text, class_.zone, field)

    opens_at, due_at = moment("opens_at"), moment("due_at")
    closes_at = moment("closes_at") if typed.get("closes_at", "").strip() else due_at
    if due_at <= opens_at:
        raise UserError("It must be due after it opens.", "due_at")
    if closes_at < due_at:
        raise UserError("It cannot close before it is due.", "closes_at")
    penalty = parse_decimal(typed.get("penalty", "").strip(" %") or "0", 0, 100, "penalty")
    if penalty and closes_at == due_at:
        message = "A penalty needs a closing time after the due time, or no late work counts."
        raise UserError(message, "closes_at")
    cap = parse_integer(typed["cap"], 1, MAX_CAP, "cap") if typed.get("cap", "").strip() else None
    return Terms(class_.zone, opens_at, due_at, closes_at, penalty, cap)


def parse_listed_slots(typed: Fields, course: Course, old: Assignment | None) -> tuple[Slot, ...]:
    offered = [slug for _, slugs in assignable_exercises(course, old) for slug in slugs]
    ticked = {name.removeprefix("set-") for name in typed if name.startswith("set-")}
    if unknown := sorted(ticked.difference(offered)):
        raise UserError(f'The course no longer has "{unknown[0]}". Check the list.', "slots")
    if not ticked:
        raise UserError("Tick at least one exercise.", "slots")
    return tuple(Slot(parse_points(typed, f"points-{x}"), x) for x in offered if x in ticked)


def parse_level_slots(
    key: str, typed: Fields, course: Course, old: Assignment | None
) -> tuple[Slot, ...]:
    """An edit to the lesson changes nobody's mark until the instructor chooses to follow it."""
    points = parse_points(typed, "points")
    if old and not typed.get("follow"):
        return tuple(replace(slot, points=points) for slot in old.slots)
    lesson = course.lesson_keyed(key)
    if not (slots := lesson and level_slots(lesson, points)):
        raise UserError(f'The course has no level "{key}" with exercises. Choose another.')
    return slots


def parse_points(typed: Fields, field: str) -> Decimal:
    return parse_decimal(typed.get(field, ""), HUNDREDTH, MAX_POINTS, field)


def level_slots(lesson: Lesson, points: Decimal = Decimal(DEFAULT_POINTS)) -> tuple[Slot, ...]:
    """Its required exercises, and a pick from each topic that has any other."""
    required = dict.fromkeys(lesson.required)
    topics = (topic for topic in lesson.topics if set(topic.practice).difference(required))
    return (
        *(Slot(points, slug) for slug in required),
        *(Slot(points, lesson=lesson.key, topic=topic.key) for topic in topics),
    )


def level_has_changed(assignment: Assignment, course: Course) -> bool:
    """Whether its level now asks for something other than what was assigned."""
    if not (lesson := course.lesson_keyed(assignment.lesson)):
        return False
    return {x.subject for x in level_slots(lesson)} != {x.subject for x in assignment.slots}


def assignable_exercises(course: Course, old: Assignment | None) -> list[tuple[str, list[str]]]:
    """Every exercise once, under a heading. Those that have left the course stay with `old`."""
    groups = [
        (f"{path.title} {x.level}: {x.title}", [*x.practice, *x.required])
        for path in course.paths
        for x in path.lessons
    ]
    groups.append(("In no lesson", list(course.exercises)))
    groups.append(("No longer in the course", [x.exercise or "" for x in old.slots] if old else []))
    seen, offer = {""}, []
    for heading, slugs in groups:
        if fresh := [slug for slug in dict.fromkeys(slugs) if slug not in seen]:
            offer.append((heading, fresh))
            seen.update(fresh)
    return offer


def possible_exercises(slots: tuple[Slot, ...], course: Course) -> list[str]:
    """Those that it names, and those that its picks are drawn from."""
    named = [slot.exercise for slot in slots if slot.exercise]
    drawn = [slug for slot in slots if (x := slot.topic_in(course)) for slug in x.practice]
    return list(dict.fromkeys(named + drawn))


def public_exercises(course: Course) -> set[str]:
    """Those that come with Etude, even as a renamed copy. Anyone can read their solutions."""
    return {
        slug
        for slug, page in course.exercises.items()
        if not published().isdisjoint(map(squeezed, (page.exercise.solution, page.exercise.check)))
    }


@cache
def published() -> frozenset[str]:
    files = (x for name in ("solution", "check") for x in bundled("exercises").glob(f"*/{name}.py"))
    return frozenset(squeezed(file.read_text(encoding="utf-8")) for file in files)


def squeezed(source: str) -> str:
    return "".join(source.split())

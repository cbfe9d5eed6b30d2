"""Converts between an assignment and its form's fields, and lists the exercises to choose from."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from app.accounts.names import validate_name
from app.course.model import Course, Lesson
from app.db.columns import now
from app.errors import UserError
from app.teaching.assignments.course_edits import next_copy
from app.teaching.assignments.deadlines import Terms, format_time_input, parse_time
from app.teaching.assignments.model import UNSAVED, Assignment, LateDayPolicy, Slot
from app.teaching.classes import Class
from app.teaching.exams.form import exam_fields, parse_exam, require_same_exercises, with_pools
from app.teaching.form_fields import parse_decimal, parse_integer
from app.teaching.marks.calculate import format_points
from app.teaching.marks.scheme import HUNDREDTH

Fields = Mapping[str, str]

DEFAULT_POINTS = "10"
MAX_POINTS = 10_000
MAX_ATTEMPT_LIMIT = 1000
MAX_LATE_DAYS = 100
TIME_FIELDS = ("opens_at", "due_at", "closes_at")
HINT_CHOICES = {"": None, "on": True, "off": False}


def blank_fields(class_: Class, lesson: Lesson | None) -> Fields:
    """Returns the initial field values for a new assignment, which opens now."""
    fields = {"opens_at": format_time_input(now(), class_.zone)}
    return {**fields, "lesson": lesson.key, "title": lesson.title} if lesson else fields


def assignment_fields(assignment: Assignment) -> Fields:
    """Returns the field values for editing an existing assignment."""
    terms = assignment.terms
    fields = {
        **{name: format_time_input(getattr(terms, name), terms.zone) for name in TIME_FIELDS},
        "title": assignment.title,
        "penalty": format_points(terms.penalty) if terms.penalty else "",
        "cap": str(terms.cap or ""),
        "held": "on" if assignment.held else "",
        "hints": next(name for name, value in HINT_CHOICES.items() if value is assignment.hints),
    }
    if assignment.own_late_day_limit is not None:
        fields["late_day_limit"] = str(assignment.own_late_day_limit)
    if terms.closes_at == terms.due_at:
        fields["closes_at"] = ""
    if assignment.lesson:
        return {
            **fields,
            "lesson": assignment.lesson,
            "points": format_points(assignment.slots[0].points),
        }
    for slot in assignment.slots:
        for slug in slot.choices or [slot.exercise]:
            fields |= {f"set-{slug}": "on", f"points-{slug}": format_points(slot.points)}
    return {**fields, **exam_fields(assignment)}


def parse_assignment(
    typed: Fields, class_: Class, course: Course, old: Assignment | None
) -> Assignment:
    """Validates the form, and returns an unsaved assignment.

    `old` is the assignment being edited, if any. A slot that is also in `old` keeps its id, and
    therefore its overrides.
    """
    title = validate_name(typed.get("title", ""), "title")
    terms = parse_terms(typed, class_, old)
    lesson = old.lesson if old else typed.get("lesson") or None
    slots = (
        parse_level_slots(lesson, typed, course, old)
        if lesson
        else parse_listed_slots(typed, course, old)
    )
    exam = None if lesson else parse_exam(typed, old)
    slots = with_pools(slots, typed) if exam else slots
    ids = {slot.subject: slot.id for slot in old.slots} if old else {}
    slots = tuple(replace(slot, id=ids.get(slot.subject, UNSAVED)) for slot in slots)
    held, hints = bool(typed.get("held")), HINT_CHOICES.get(typed.get("hints", ""))
    plan = Assignment(class_.id, title, terms, slots, lesson, held, hints=hints)
    policy = LateDayPolicy(class_.late_days, class_.late_day_limit)
    plan = replace(
        plan, late_day_policy=policy, own_late_day_limit=parse_own_limit(typed, class_, old)
    )
    if exam:
        terms = replace(terms, closes_at=terms.due_at, penalty=Decimal(0))
        plan = replace(plan, terms=terms, held=True, hints=False, exam=exam)
    if old is None:
        return plan
    require_same_exercises(old, plan)
    if old.style_points and old.style_points > min(slot.points for slot in slots):
        style = format_points(old.style_points)
        message = f"Code style takes {style} of each exercise's points, so give each at least that."
        raise UserError(message, "points" if lesson else "slots")
    plan = replace(plan, style_points=old.style_points, released_at=old.released_at)
    points, levels = bool(typed.get("take_points")), bool(typed.get("follow"))
    copy = next_copy(old, plan, course, take_points=points, take_levels=levels)
    return replace(plan, id=old.id, extensions=old.extensions, course_copy=copy)


def parse_own_limit(typed: Fields, class_: Class, old: Assignment | None) -> int | None:
    """Returns an assignment's limit on late days. Without late days, the form does not ask."""
    if not class_.late_days:
        return old.own_late_day_limit if old else None
    text = typed.get("late_day_limit", "").strip()
    return parse_integer(text, 0, MAX_LATE_DAYS, "late_day_limit") if text else None


def parse_style_points(typed: Fields, old: Assignment) -> Assignment:
    """Validates the form for code style, and returns the assignment with those points."""
    highest = min(slot.points for slot in old.slots)
    points = parse_decimal(typed.get("style_points", ""), 0, highest, "style_points")
    return replace(old, style_points=points or None)


def parse_terms(typed: Fields, class_: Class, old: Assignment | None) -> Terms:
    def parse_field(field: str) -> datetime:
        text = typed.get(field, "")
        # Keep an unedited time as stored. If the class's time zone has changed, the time may now
        # be ambiguous, and `parse_time` would reject it.
        stored: datetime | None = getattr(old.terms, field) if old else None
        if stored and text == format_time_input(stored, class_.zone):
            return stored
        return parse_time(text, class_.zone, field)

    opens_at, due_at = parse_field("opens_at"), parse_field("due_at")
    closes_at = parse_field("closes_at") if typed.get("closes_at", "").strip() else due_at
    if due_at <= opens_at:
        rule = "The last start must be" if typed.get("exam") else "The assignment must be due"
        raise UserError(f"{rule} after it opens.", "due_at")
    if closes_at < due_at:
        raise UserError("The assignment cannot close before it is due.", "closes_at")
    penalty = parse_decimal(typed.get("penalty", "").strip(" %") or "0", 0, 100, "penalty")
    if penalty and closes_at == due_at:
        message = (
            "A penalty needs a closing time after the due time. Otherwise no late work counts."
        )
        raise UserError(message, "closes_at")
    cap = None
    if typed.get("cap", "").strip():
        cap = parse_integer(typed["cap"], 1, MAX_ATTEMPT_LIMIT, "cap")
    return Terms(class_.zone, opens_at, due_at, closes_at, penalty, cap)


def parse_listed_slots(typed: Fields, course: Course, old: Assignment | None) -> tuple[Slot, ...]:
    """Returns a slot for each ticked exercise, in the order of the form."""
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
    """Returns the slots of an assignment made from a level.

    An existing assignment keeps its slots unless the `follow` box is ticked, so that editing a
    lesson never changes marks without the instructor's agreement.
    """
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
    """Returns a slot for each required exercise, and a pick slot for each topic.

    A topic gets no slot if all of its practice exercises are required.
    """
    required = dict.fromkeys(lesson.required)
    topics = (topic for topic in lesson.topics if set(topic.practice).difference(required))
    return (
        *(Slot(points, slug) for slug in required),
        *(Slot(points, lesson=lesson.key, topic=topic.key) for topic in topics),
    )


def level_has_changed(assignment: Assignment, course: Course) -> bool:
    """True if the assignment's level now has other required exercises or topics than its slots."""
    if not (lesson := course.lesson_keyed(assignment.lesson)):
        return False
    return {x.subject for x in level_slots(lesson)} != {x.subject for x in assignment.slots}


def assignable_exercises(course: Course, old: Assignment | None) -> list[tuple[str, list[str]]]:
    """Returns the exercises that can be assigned, as (heading, slugs) groups without repeats.

    Exercises of `old` that have been removed from the course are included, so an edit keeps them.
    """
    groups = [
        (f"{path.title} {x.level}: {x.title}", [*x.practice, *x.required])
        for path in course.paths
        for x in path.lessons
    ]
    groups.append(("Private: hidden from learners until assigned", sorted(course.private)))
    groups.append(("Not in a lesson", list(course.exercises)))
    groups.append(("No longer in the course", possible_exercises(old.slots, course) if old else []))
    seen, result = set[str](), []
    for heading, slugs in groups:
        if unseen := [slug for slug in dict.fromkeys(slugs) if slug not in seen]:
            result.append((heading, unseen))
            seen.update(unseen)
    return result


def possible_exercises(slots: tuple[Slot, ...], course: Course) -> list[str]:
    """Returns the exercises that the slots name, and those that they are drawn from."""
    named = [slot.exercise for slot in slots if slot.exercise]
    drawn = [slug for slot in slots if (x := slot.find_topic(course)) for slug in x.practice]
    pooled = [slug for slot in slots for slug in slot.choices]
    return list(dict.fromkeys(named + drawn + pooled))

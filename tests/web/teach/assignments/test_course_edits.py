"""Edits to the course move no mark of past work, until an instructor takes them in."""

import shutil

import pytest

from app.course import load_course
from app.db.tables import assignments, picks
from app.learning.progress import get_progress
from app.learning.renames import apply_renames
from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from app.teaching.assignments.model import list_assignments
from app.teaching.copy_class import copy_class
from tests.support.marking import confirmation, extend, in_days, page_text
from tests.support.teaching.reviews import MarkedClassroom

LESSON = "lessons/demo/01-summaries.md"
ENDS = "::: practice\n- largest\n- smallest\n:::"


@pytest.fixture
def classroom(make_client, small_course):
    return MarkedClassroom(make_client, small_course)


def edit(classroom, file, old, new):
    path = classroom.root / file
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    course = load_course(classroom.root)
    apply_renames(course, classroom.db)
    classroom.site.courses.replace(course)


def add_question(classroom, slug="mean"):
    settings = "---\nmanual: {Why: 1}\nautomatic_points: 3\n---\n"
    edit(classroom, f"exercises/{slug}/exercise.md", "# ", f"{settings}# ")


def outcome(classroom, assignment):
    result = classroom.result(assignment)
    return result.total, result.awaits_marking


def save(classroom, **changes):
    """Edits the only assignment. Returns the preview's text, after confirming it."""
    [old] = classroom.assignments()
    form = {**assignment_fields(old), "seen": assignment_version(old), **changes}
    preview = classroom.instructor.post(f"{old.url}/edit", data=form)
    if "Not saved yet" in preview.text:
        assert classroom.assignments() == [old]
        classroom.instructor.post(f"{old.url}/edit", data=form | confirmation(preview))
    return page_text(preview)


def visit(classroom):
    """Draws any picks that Ada lacks, and returns her picks in the level."""
    return get_progress(classroom.ada.user, classroom.course, classroom.db).levels[0].picked


def close(classroom):
    """Makes the assignments close yesterday, after every pick so far was drawn."""
    with classroom.db.write() as connection:
        connection.execute(picks.update().values(drawn_at=in_days(-5)))
        connection.execute(assignments.update().values(due_at=in_days(-1), closes_at=in_days(-1)))


def submit(classroom, **scores):
    for slug, score in scores.items():
        classroom.add_submission(slug, score, in_days(-2))


def test_a_new_question_counts_only_once_the_instructor_has_seen_its_effect(classroom):
    week = classroom.assign("mean")
    submit(classroom, mean=1)
    add_question(classroom)
    assert outcome(classroom, week) == (10, False)
    listing = classroom.instructor.get(f"{classroom.class_.url}/assignments")
    assert "Its questions have changed" in listing.text
    assert "Marks still use the earlier ones" in classroom.instructor.get(week.url).text
    change = "The mean: from no hand-marked questions to tests (3), Why (1)"
    assert change in page_text(classroom.instructor.get(f"{week.url}/edit"))

    save(classroom, title="Week one")
    assert outcome(classroom, week) == (10, False)
    assert "1 total will change, 1 of them downwards" in save(classroom, take_points="on")
    assert outcome(classroom, week) == (7.5, True)
    assert f"the marking of {change.replace(':', '')}" in classroom.log()
    assert "Marks still use" not in classroom.instructor.get(week.url).text


@pytest.mark.parametrize(
    ("old", "new"),
    [("q4: 3", "q4: 1"), ("q4: 3", "Why: 3"), (", q4: 3", ""), ("q1: 2", "q1: 20")],
)
def test_marked_work_keeps_its_questions_and_can_still_be_marked(classroom, old, new):
    week, number = classroom.assign("rainfall"), classroom.hand_in()
    classroom.view(week, "q3").mark(number, 1)
    edit(classroom, "exercises/rainfall/exercise.md", old, new)
    classroom.view(week, "q4").mark(number, 3)
    classroom.release(week)
    assert outcome(classroom, week) == (9, False)


def test_an_assignment_follows_the_course_until_it_opens(classroom):
    week = classroom.assign("mean", opens_at=in_days(1))
    add_question(classroom)
    assert classroom.result(week).marks[0].manual.scheme.manual_points == 2.5
    assert "Took an edit of the course into Week 1: the marking of The mean" in classroom.log()


def test_an_added_exercise_and_a_copy_of_the_class_have_todays_questions(classroom):
    classroom.assign("mean")
    add_question(classroom)
    add_question(classroom, "total")
    save(classroom, **{"set-total": "on", "points-total": "4"})
    assert set(classroom.assignments()[0].course_copy.points) == {"total"}
    with classroom.db.write() as connection:
        by = classroom.instructor.user
        copy = copy_class(classroom.class_, "Next", 0, by, classroom.course, connection)
        [week] = list_assignments(copy, connection)
    assert set(week.course_copy.points) == {"mean", "total"}


def test_a_practice_exercise_added_to_an_open_level_brings_its_questions(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    add_question(classroom, "total")
    edit(classroom, LESSON, ENDS, "::: practice\n- essay\n:::")
    assert visit(classroom) == ("total", "essay")
    submit(classroom, total=1, essay=1)
    assert outcome(classroom, level) == (10, True)


def test_a_practice_exercise_added_during_an_extension_brings_its_questions(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    with classroom.db.write() as connection:
        connection.execute(picks.delete())
    close(classroom)
    extend(classroom.db, level, classroom.ada.enrolment, days=3)
    edit(classroom, LESSON, ENDS, "::: practice\n- essay\n:::")
    assert visit(classroom) == ("total", "essay")
    submit(classroom, essay=1)
    assert outcome(classroom, level) == (None, True)


def test_a_pick_drawn_after_closing_counts_only_with_an_extension(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    old = visit(classroom)[1]
    [other] = {"largest", "smallest"} - {old}
    submit(classroom, **{old: 0.5, other: 1})
    close(classroom)
    shutil.rmtree(classroom.root / "exercises" / old)
    edit(classroom, LESSON, f"- {old}\n", "")
    assert visit(classroom)[1] == other
    assert outcome(classroom, level) == (5, False)
    extend(classroom.db, level, classroom.ada.enrolment, days=3)
    assert outcome(classroom, level) == (10, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- mean\n", "- mean\n- largest\n"),
        ("- largest\n- smallest", "- smallest\n- largest"),
        (ENDS, ""),
    ],
)
def test_a_closed_level_keeps_the_mark_of_a_topic_that_had_no_pick(classroom, old, new):
    edit(classroom, LESSON, ENDS, "<!-- later -->")
    visit(classroom)
    submit(classroom, mean=1, total=1)
    edit(classroom, LESSON, "<!-- later -->", ENDS)
    level = classroom.assign(level=classroom.course.lessons[0])
    submit(classroom, largest=0.5)
    close(classroom)
    assert visit(classroom) == ("total",) and outcome(classroom, level) == (25, False)
    edit(classroom, LESSON, old, new)
    visit(classroom)
    assert outcome(classroom, level) == (25, False)


def test_a_closed_level_keeps_a_pick_under_another_title_when_its_lesson_goes(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    edit(classroom, LESSON, "## The ends", "## Extremes")
    submit(classroom, **{visit(classroom)[1]: 1})
    close(classroom)
    (classroom.root / LESSON).unlink()
    classroom.reload_course()
    assert outcome(classroom, level) == (10, False)

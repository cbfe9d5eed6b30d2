"""How hand-marked points reach the gradebook, the exports and the learner."""

import csv
import io
import json
import shutil
from dataclasses import replace
from decimal import Decimal
from zipfile import ZipFile

from sqlalchemy import func, select

from app.accounts.users import delete_account
from app.course.model import ORIGINAL_COURSE
from app.db.tables import grading_outputs, gradings, reviews, second_looks
from app.grading import queue
from app.learning.renames import apply_renames
from app.teaching.assignments.edit import assignment_version, change_assignment
from app.teaching.regrading import regrades
from app.teaching.regrading.apply import apply_regrade
from app.teaching.rosters.merging import merge_enrolments
from tests.support.classes import enrol, make_class
from tests.support.commands import etude
from tests.support.marking import assign, cell_text, confirmation, extend, in_days, page_text
from tests.support.notebooks import SLUG, SOLUTION, rainfall_notebook
from tests.support.servers import submit
from tests.support.teaching.reviews import figure

REVIEWS = f"/assignments/reviews/{SLUG}"
LATE_TERMS = {"due_at": in_days(-3), "closes_at": in_days(3), "penalty": 10}


def exported(classroom):
    """Returns the cells after the learner's details, by name."""
    text = classroom.instructor.get(f"{classroom.class_.url}/export.csv").content
    return {row[0]: row[4:] for row in csv.reader(io.StringIO(text.decode("utf-8-sig")))}


def gradebook(classroom):
    return cell_text(classroom.instructor.get(f"{classroom.class_.url}/gradebook"))


def all_that_ada_sees(classroom):
    paths = ["/", "/assignments", "/progress", f"/exercises/{SLUG}", REVIEWS]
    pages = [page_text(classroom.ada.get(path).raise_for_status()) for path in paths]
    with ZipFile(io.BytesIO(classroom.ada.get("/account/export.zip").content)) as archive:
        marks = json.loads(archive.read("account.json"))["marks"]
    return [*pages, classroom.ada.get("/api/v1/progress").text, json.dumps(marks)]


def regrade(classroom, score, **report):
    page, db = classroom.course.exercises[SLUG], classroom.db
    classroom.site.grading.stop()
    with db.write() as connection:
        started = regrades.start(ORIGINAL_COURSE, page, None, None, connection)
        report |= {"verdict": "wrong", "score": score, "checks": []}
        queue.finish(queue.claim(connection), report, page.exercise.digest, connection)
    return apply_regrade(started.id, None, classroom.course, db)


def ask(classroom, assignment, text, question="q4"):
    form = {"slot": assignment.slots[0].id, "question": question, "text": text}
    return classroom.ada.post(REVIEWS, data=form)


def test_a_mark_is_exported_only_when_it_is_complete(classroom, assignment):
    classroom.assign("mean", title="Week 2", due_at=in_days(8))
    classroom.add_submission("mean")
    number = classroom.hand_in(score=0.8)
    classroom.view(assignment, "q3").mark(number, 2)
    assert exported(classroom)["Name"][:3] == [
        "Week 1: Rainfall (out of 10)",
        "Week 1: Rainfall, automatic (out of 5)",
        "Week 1: Rainfall, by hand (out of 5)",
    ]
    assert exported(classroom)["Ada Example"] == ["", "4", "", "", "10", "10", "", "Week 1"]
    assert "6H 6H 10 10" in gradebook(classroom)
    export_page = page_text(classroom.instructor.get(f"{classroom.class_.url}/export"))
    assert "1 of the marks is still to be marked by hand" in export_page
    classroom.view(assignment).mark(number, 0)
    assert exported(classroom)["Ada Example"] == ["6", "4", "2", "6", "10", "10", "16", ""]
    classroom.hand_in(reading="Better.", score=0.2)
    assert "6H 6R" in gradebook(classroom)
    assert exported(classroom)["Ada Example"][:4] == ["", "4", "", ""]
    override = {"points": "9", "reason": "Read on paper"}
    classroom.instructor.post(f"{classroom.mark_url(assignment)}/override", data=override)
    assert exported(classroom)["Ada Example"] == ["9", "4", "", "9", "10", "10", "19", ""]


def test_zeros_are_never_filled_in_for_unmarked_work(classroom, assignment, tmp_path):
    classroom.hand_in()
    classroom.add_learner("Bo Absent")
    classroom.mark_all(assignment, classroom.hand_in(classroom.add_learner("Cy Marked")))
    (tmp_path / "lms.csv").write_text("Name,Week 1\nAda Example,\nBo Absent,\nCy Marked,\n")
    options = ["--data", tmp_path / "data", "--course", classroom.root, "--zeros"]
    result = etude("gradebook", *options, "--fill", tmp_path / "lms.csv")
    assert result.stdout.splitlines()[1:] == ["Ada Example,", "Bo Absent,0.00", "Cy Marked,10.00"]
    assert "still to be marked by hand" in result.stderr
    assert "not released yet: Week 1" in result.stderr


def test_nothing_that_a_learner_sees_depends_on_a_review_until_it_is_released(
    classroom, assignment
):
    number = classroom.hand_in(reading="Ash.\nAnd Elm.")
    before = all_that_ada_sees(classroom)
    item = classroom.view(assignment).add_item("No units", "-0.25")
    classroom.view(assignment).add_item("Someone else's mistake", "-1")
    lines = [{"part": "reading", "line": 2, "text": "Not <b>Elm</b>."}]
    classroom.mark_all(assignment, number, item_ids=[item], comment="Close.", line_comments=lines)
    assert all_that_ada_sees(classroom) == before
    assert "no released review" in ask(classroom, assignment, "Why?").text

    classroom.release(assignment)
    _, coursework, _, exercise, review, _, export = all_that_ada_sees(classroom)
    assert "9.75 / 10" in coursework
    assert "Automatic: 5 / 5. By hand: 4.75 / 5. Read the reviews" in exercise
    assert "And Elm. Comment on line 2: Not <b>Elm</b>." in review
    assert "No units −0.25 Close." in review
    assert "Someone else" not in review
    assert "SECRET" not in review
    assert "Close." in export
    classroom.release(assignment, hide="on")
    assert all_that_ada_sees(classroom) == before
    assert "Released the reviews of Week 1" in classroom.log()


def test_a_regrade_keeps_the_review_and_its_notice_reveals_none(classroom, assignment):
    number = classroom.hand_in(chart="draw()", outputs={"chart": [figure("Old")]})
    classroom.mark_all(assignment, number, reading=1)
    (change,) = regrade(classroom, 0.2, outputs={"chart": [figure("New")]}).changes
    assert (change.before, change.after) == (8, 4)
    assert "Rainfall: from 5 to 1" in page_text(classroom.ada.get("/assignments"))
    answer = classroom.view(assignment, "q3").answer(number)
    assert (answer["parts"][0]["outputs"], answer["review"]["version"]) == ([figure("New")], 1)


def test_a_real_grading_gives_its_figure_to_markers_alone(classroom, assignment):
    reply = submit(classroom.ada, SLUG, rainfall_notebook(**SOLUTION))
    assert reply["verdict"] == "passed"
    assert "outputs" not in json.dumps(reply)
    with classroom.db.read() as connection:
        assert "outputs" not in connection.scalar(select(gradings.c.report))
    (part,) = classroom.view(assignment, "q3").answer(reply["id"])["parts"]
    assert [event["type"] for event in part["outputs"]] == ["image"]


def test_the_late_penalty_spares_an_answer_that_was_on_time(classroom):
    assignment = classroom.assign(SLUG, **LATE_TERMS)
    classroom.hand_in(reading="Ash.", chart="old()", score=0, when=in_days(-4))
    late = classroom.hand_in(reading="Ash.", chart="new()", when=in_days(-1.5))
    classroom.mark_all(assignment, late)
    # The tests and the chart lose 20%, and the reading nothing.
    assert exported(classroom)["Ada Example"][:3] == ["8.6", "4", "4.6"]
    assert "2 days late, less 20%, in part" in page_text(
        classroom.instructor.get(f"{classroom.class_.url}/gradebook/{classroom.ada.enrolment.id}")
    )
    extend(classroom.db, assignment, classroom.ada.enrolment, days=2)
    assert exported(classroom)["Ada Example"][0] == "10"


def test_a_second_look_is_asked_for_seen_and_answered(classroom, assignment):
    number, view = classroom.hand_in(), classroom.view(assignment)
    classroom.mark_all(assignment, number, reading=1)
    classroom.release(assignment)
    assert "Say what the marker" in ask(classroom, assignment, " ").text
    assert "Waiting for a reply" in ask(classroom, assignment, "I named Ash.").text
    assert "You wrote: And more." in ask(classroom, assignment, "And more.").text
    assert "1 second look" in classroom.instructor.get(f"{classroom.class_.url}/assignments").text
    assert view.states() == {number: "second_look"}
    (asked,) = view.answer(number)["second_looks"]
    view.mark(number, 2, version=1, second_look=asked["id"], reply="So you did.")
    assert view.states() == {number: "marked"}
    page = page_text(classroom.ada.get(REVIEWS))
    assert "So you did." in page
    assert "Week 1: 9 / 10" in page
    assert "Replied to the request of Ada Example" in classroom.log()
    assert "So you did." in classroom.instructor.get(classroom.mark_url(assignment)).text


def test_an_instructor_gives_points_for_code_style_on_ordinary_exercises(classroom):
    assignment = classroom.assign("mean", "total")
    number, url = classroom.add_submission("mean"), f"{assignment.url}/style"
    for path in ("assignments", "gradebook", "export", "export.csv"):
        text = classroom.instructor.get(f"{classroom.class_.url}/{path}").text
        assert "by hand" not in text.lower()
        assert "to mark" not in text
    seen = classroom.instructor.get(url).text.split('name="seen" value="')[1][:64]
    assert "from 0 to 10" in classroom.instructor.post(url, data={"style_points": "11"}).text
    form = {"style_points": "2", "seen": seen}
    preview = classroom.instructor.post(url, data=form)
    assert "1 mark would wait for marking by hand" in preview.text
    classroom.instructor.post(url, data=form | confirmation(preview)).raise_for_status()
    assert "points for code style from none to 2" in classroom.log()
    item = classroom.view(assignment, "Code style", "total").add_item("Unclear names", "-0.5")
    classroom.view(assignment, "Code style", "mean").mark(number, 2, item_ids=[item])
    assert exported(classroom)["Ada Example"][:3] == ["9.5", "8", "1.5"]


def test_code_style_is_marked_on_each_learners_own_pick(classroom):
    assignment = classroom.assign(level=classroom.course.lesson("demo", 1))
    with classroom.db.write() as connection:
        plan = replace(assignment, style_points=Decimal(4))
        change_assignment(assignment_version(assignment), plan, None, classroom.course, connection)
    classroom.ada.get("/assignments")
    pick = classroom.result(assignment).marks[-1]
    assert pick.slot.topic
    number = classroom.add_submission(pick.exercise, 0.5)
    classroom.view(assignment, "Code style", pick.exercise).mark(number, 3)
    classroom.release(assignment)
    assert classroom.result(assignment).marks[-1].points == 6


def test_a_written_answer_earns_nothing_until_it_is_marked(classroom):
    assignment = classroom.assign("essay")
    number = classroom.add_submission("essay", code="")
    assert exported(classroom)["Ada Example"] == ["", "", "", "Week 1"]
    assert "Passed" not in page_text(classroom.instructor.get(classroom.mark_url(assignment)))
    classroom.view(assignment, "Why", "essay").mark(number, 3)
    assert exported(classroom)["Ada Example"] == ["7.5", "7.5", "7.5", ""]


def test_a_review_counts_only_in_the_class_that_made_it(classroom, assignment):
    other = make_class(classroom.db, "Spring")
    enrol(classroom.db, other, classroom.ada.user)
    number = classroom.hand_in()
    classroom.mark_all(assign(classroom.db, other, classroom.course, SLUG), number)
    assert classroom.view(assignment).states() == {number: "unmarked"}


def test_reviews_outlast_merges_renames_and_their_assignment_and_exercise(classroom, assignment):
    view, number, db = classroom.view(assignment), classroom.hand_in(), classroom.db
    classroom.mark_all(assignment, number, item_ids=[view.add_item("Vague", "-1")])
    duplicate = enrol(db, classroom.class_)
    with db.write() as connection:
        merge_enrolments(duplicate, classroom.ada.enrolment, {}, None, connection)
    classroom.instructor.post(f"{assignment.url}/delete").raise_for_status()
    again = classroom.assign(SLUG)
    assert exported(classroom)["Ada Example"][0] == "9"

    root = classroom.root
    (root / "exercises" / SLUG).rename(root / "exercises/rain")
    shutil.rmtree(root / "lessons" / SLUG)
    with (root / "course.toml").open("a") as settings:
        settings.write(f'[[renamed]]\n"{SLUG}" = "rain"\n')
    classroom.reload_course()
    apply_renames(classroom.course, db)
    assert classroom.view(again, "q4", "rain").worklist()["rubric"][0]["uses"] == 1

    shutil.rmtree(root / "exercises/rain")
    (root / "course.toml").write_text("")
    classroom.reload_course()
    classroom.release(again)
    assert exported(classroom)["Ada Example"][:3] == ["9", "5", "4"]
    assert "Vague" in classroom.ada.get("/assignments/reviews/rain").text


def test_deleting_an_account_deletes_what_was_said_about_its_work(classroom, assignment):
    classroom.mark_all(assignment, classroom.hand_in(outputs={"chart": [figure()]}))
    classroom.release(assignment)
    ask(classroom, assignment, "Why?").raise_for_status()
    tables = reviews, second_looks, grading_outputs
    with classroom.db.write() as connection:
        before = [connection.scalar(select(func.count()).select_from(x)) for x in tables]
        delete_account(classroom.ada.user, connection)
        after = [connection.scalar(select(func.count()).select_from(x)) for x in tables]
    assert (before, after) == ([2, 1, 1], [0, 0, 0])

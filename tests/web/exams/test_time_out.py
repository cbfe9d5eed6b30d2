"""What is submitted when a learner's time ends."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

from sqlalchemy import func, select

from app.authoring.samples import EXERCISES
from app.db import open_database
from app.db.columns import now
from app.db.copying import copy_rows
from app.db.tables import gradings, sittings
from app.grading.submit import BACKGROUND
from app.learning.drafts import save_draft
from app.settings import Settings
from app.teaching.exams.collect import collect_overdue
from benchmarks.exam import add_candidates
from tests.support.courses import write
from tests.support.marking import get_result, page_text
from tests.support.samples.private_course import SOLUTION, STARTER
from tests.support.servers import eventually
from tests.support.sites import open_client
from tests.support.teaching.exams import ExamRoom, pass_time


def test_a_draft_is_submitted_once_and_is_on_time(room):
    room.set_exam("vault", "vault-notebook", holds_results="").start()
    room.type("vault", SOLUTION)
    room.type("vault-notebook", "count = 3", cell="count")
    pass_time(room.db, minutes=60, seconds=1)
    room.collect()
    assert (room.stored("id"), room.clock()["state"]) == ([], "collecting")
    room.time_out()
    room.time_out()
    end = room.result(room.exam).sitting.ends_at
    assert room.stored("exercise", "received_at") == [("vault", end), ("vault-notebook", end)]
    eventually(lambda: room.result(room.exam).total == 20)
    assert room.clock()["state"] == "ended"
    assert "The draft, when time ended" in page_text(room.instructor.get(room.mark_url(room.exam)))


def test_several_files_are_submitted_as_the_page_would_submit_them(make_client, small_course):
    write(small_course / "exercises/files", EXERCISES["files"])
    room = ExamRoom(make_client()).set_exam("files").start()
    exercise = room.course.exercises["files"].exercise
    for path, source in (
        (exercise.main_file, "import extra"),
        ("extra.py", "x = 1"),
        ("gone.py", ""),
    ):
        room.type("files", source, cell=path)
    room.time_out()
    files = {
        **exercise.other_starter_files,
        exercise.main_file: "import extra",
        "extra.py": "x = 1",
    }
    assert room.stored("code", "files") == [("import extra", files)]


def test_a_draft_that_adds_nothing_is_not_submitted(room):
    slugs = "vault", "vault-a", "vault-b", "vault-c", "vault-notebook"
    room.set_exam(*slugs).start()
    room.type("vault-a", STARTER)
    room.type("vault-notebook", None, cell="count")
    room.add_submission("vault-b", code="same = 1")
    room.type("vault-b", "same = 1")
    room.type("vault-c", "typed = 'before'")
    room.add_submission("vault-c", code="sent = 'by the API'")
    room.time_out()
    assert room.stored("code") == [("same = 1",), ("sent = 'by the API'",)]
    assert page_text(room.ada.get(room.url)).count("Nothing submitted.") == 3


def test_a_draft_from_before_the_start_is_submitted_only_if_it_is_edited(room):
    for slug in "mean", "total":
        room.type(slug, "practice = 1", age=60, writer="a")
    room.set_exam("mean", "total").start()
    room.type("total", "practice = 2", writer="a", sequence=2)
    room.time_out()
    assert room.stored("exercise", "code") == [("total", "practice = 2")]


def test_with_no_attempt_left_the_draft_is_kept_but_earns_nothing(room):
    room.set_exam("vault", cap="1", holds_results="").start().add_submission("vault", 0.5)
    room.type("vault", SOLUTION)
    room.time_out()
    [mark] = room.result(room.exam).marks
    assert ([credit.status for credit in mark.credits], mark.points) == (
        ["counts", "over_limit"],
        5,
    )


def test_an_edit_that_arrives_late_counts_only_if_more_time_is_given(room):
    room.set_exam("vault").start()
    room.type("vault", "in_time = 1", writer="a")
    pass_time(room.db, minutes=61)
    # Nothing has been collected yet, and the browser says that this was typed in time.
    room.type("vault", "offline = 1", writer="a", sequence=2, age=600)
    room.collect()
    assert room.stored("code") == [("in_time = 1",)]
    room.give_time(room.ada.enrolment.id, 1)
    room.time_out()
    assert room.stored("code") == [("in_time = 1",), ("offline = 1",)]


def reopen(room):
    pass_time(room.db, minutes=1)
    room.give_time(room.ada.enrolment.id, 5).raise_for_status()


def test_practice_before_each_reopening_earns_nothing_and_uses_no_attempt(room):
    room.set_exam("vault", cap="3", holds_results="").start()
    for in_time in 0.2, 0.4:
        room.add_submission("vault", in_time)
        room.time_out()
        room.add_submission("vault", 1)
        reopen(room)
    [mark] = room.result(room.exam).marks
    assert [credit.status for credit in mark.credits] == ["counts", "closed"] * 2
    assert (mark.points, mark.attempts_left) == (4, 1)


def test_a_practice_draft_is_collected_only_if_it_is_edited_in_the_new_time(room):
    room.set_exam("vault", holds_results="").start()
    room.type("vault", "in_time = 1", writer="a")
    room.time_out()
    room.type("vault", "practice = 1", writer="a", sequence=2)
    room.add_submission("vault", code="practice = 2")
    reopen(room)
    room.time_out()
    assert room.stored("code") == [("in_time = 1",), ("practice = 2",)]
    reopen(room)
    # The same code was submitted as practice, which is no reason to leave it out now.
    room.type("vault", "practice = 2", writer="a", sequence=3)
    room.time_out()
    credits = room.result(room.exam).marks[0].credits
    assert [credit.status == "closed" for credit in credits] == [False, True, False]


def test_an_edit_that_arrived_in_time_is_waited_for_however_slowly_it_is_saved(room, monkeypatch):
    def save_slowly(*arguments):
        monkeypatch.setattr("app.teaching.exams.collector.now", lambda: now() + timedelta(hours=2))
        room.collect()
        return save_draft(*arguments)

    room.set_exam("vault").start()
    monkeypatch.setattr("app.web.ui.drafts.save_draft", save_slowly)
    room.type("vault", "last = 1")
    room.collect()
    assert room.stored("code") == [("last = 1",)]


def test_a_draft_that_cannot_be_submitted_is_logged_and_stops_no_other(room):
    room.set_exam("vault-notebook", "vault").start()
    for number in range(2):
        room.type("vault-notebook", "#" * 150_000, cell=f"added:code:{number}:a:count")
    room.type("vault", SOLUTION)
    room.time_out()
    assert room.stored("exercise") == [("vault",)]
    assert "Could not submit the draft of vault-notebook by Ada Example" in room.log()


def test_time_that_ends_while_the_server_is_down_is_collected_as_it_starts(
    small_course, tmp_path, db
):
    with open_client(small_course, tmp_path / "data") as client:
        ExamRoom(client).set_exam("mean").start().type("mean", "x = 1")
    pass_time(db, hours=5)
    with open_client(small_course, tmp_path / "data"), db.read() as connection:
        assert connection.scalars(select(sittings.c.collected)).all() == [True]
        assert connection.scalar(select(func.count()).select_from(gradings)) == 1


def test_finishing_early_wakes_the_collector(make_client, monkeypatch):
    monkeypatch.setattr("app.teaching.exams.collect.GRACE", timedelta(seconds=0.2))
    room = ExamRoom(make_client(), collects=True)
    room.set_exam("mean").start().type("mean", "x = 1")
    room.ada.post(f"{room.url}/finish")
    assert eventually(lambda: room.stored("code")) == [("x = 1",)]


def test_two_servers_submit_every_draft_once_past_a_full_queue(make_client, tmp_path):
    room = ExamRoom(make_client(queue_depth=1)).set_exam("mean")
    room.site.grading.stop()
    with room.db.write() as connection:
        ids = add_candidates(500, room.exam, timedelta(minutes=-1), "x = {}", connection)

    def collect_all(db):
        while collect_overdue(room.site.courses, db, now()):
            pass

    with (
        closing(open_database(Settings(data=tmp_path / "data"))) as other,
        ThreadPoolExecutor() as pool,
    ):
        list(pool.map(collect_all, [room.db, other]))
    assert sorted(room.stored("learner_id", "code")) == [(x, f"x = {x}") for x in ids]
    with room.db.read() as connection:
        assert connection.scalars(select(gradings.c.priority)).all() == [BACKGROUND] * 500


def test_a_sitting_is_collected_after_a_move_to_another_database(room, tmp_path):
    room.set_exam(pool=("vault-a", "vault-b")).start()
    [mark] = room.result(room.exam).marks
    room.type(mark.exercise, SOLUTION)
    pass_time(room.db, hours=2)
    with closing(open_database(Settings(data=tmp_path / "moved", database_url=None))) as moved:
        copy_rows(room.db, moved)
        assert collect_overdue(room.site.courses, moved, now()) == 1
        result = get_result(moved, room.ada.enrolment, room.exam, room.course)
    assert result.marks[0].slot == mark.slot and result.marks[0].is_held

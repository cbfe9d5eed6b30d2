import re

import pytest
from bs4 import BeautifulSoup

from app.course import load_course
from app.course.model import ORIGINAL_COURSE
from app.db.columns import now
from app.db.tables import gradings, regrades
from app.teaching.regrading.regrades import ABANDONED_AFTER, start
from tests.support.classes import enrol, make_class
from tests.support.marking import Classroom, add_submission, cell_text
from tests.support.servers import eventually, submit
from tests.support.small_course import SOLUTIONS
from tests.support.users import add_user, signed_in


@pytest.fixture
def instructor(make_client):
    return signed_in(make_client(), "instructor")


def page_text(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").main.text.split())


def rerun(instructor):
    url = instructor.post("/teach/regrades", data={"exercise": "mean", "whose": "everyone"}).url
    eventually(lambda: "Nothing has changed yet" in instructor.get(url).text)
    return url


def test_staff_are_told_of_a_broken_check_until_it_is_fixed(make_client, small_course):
    check = small_course / "exercises/mean/check.py"
    good = check.read_text()
    check.write_text(good.replace("    return", "    raise OSError('<b>no</b> dice')\n    return"))
    client = make_client()
    site = client.app.state.site
    class_, ada = make_class(site.db), signed_in(client, name="Ada")
    enrol(site.db, class_, ada.user)
    assistant = signed_in(client, "assistant")
    assert submit(ada, "mean", SOLUTIONS["mean"])["verdict"] == "grader_error"
    for url in ("/teach", class_.url):
        assert "1 submission could not be graded" in page_text(assistant.get(url))
    text = page_text(assistant.get("/teach/faults"))
    assert "<b>no</b> dice" in text and "Ada" in text
    assert "could not be graded" not in ada.get("/classes").text

    instructor = signed_in(client, "instructor")
    url = rerun(instructor)
    assert (
        "will keep the old verdict" in (text := page_text(instructor.get(url))) and "dice" in text
    )

    check.write_text(good)
    site.courses.replace(load_course(small_course))
    eventually(lambda: "could not be graded" not in assistant.get("/teach").text)
    refusal = instructor.post(f"{url}/apply")
    assert refusal.status_code == 409 and "another version of the exercise" in refusal.text


def test_the_notice_disappears_when_the_exercise_is_removed(instructor):
    db = instructor.app.state.site.db
    add_submission(db, add_user(db), "gone", 0, verdict="grader_error")
    assert "could not be graded" not in instructor.get("/teach").text
    assert "This exercise is no longer in the course" in instructor.get("/teach/faults").text


def test_a_grader_error_may_contain_any_characters(instructor):
    db = instructor.app.state.site.db
    add_submission(db, add_user(db), "gone", 0, verdict="grader_error")
    with db.write() as connection:
        connection.execute(gradings.update(), {"report": {"fault": "a\0b\ud800é\x1b"}})
    assert r"a\x00b\ud800é\x1b" in page_text(instructor.get("/teach/faults"))


def test_an_assistant_reads_a_preview_and_an_instructor_discards_it(instructor):
    db = instructor.app.state.site.db
    ada = add_user(db, name="<i>Ada</i>")
    enrol(db, make_class(db), ada)
    add_submission(db, ada, "mean", 0, code=SOLUTIONS["mean"])
    url = rerun(instructor)
    assistant = signed_in(instructor, "assistant")
    assert 'href="/teach/regrades"' in assistant.get("/teach").text
    seen = assistant.get(url)
    assert "<i>Ada</i>" in page_text(seen) and "Passed, 100%" in page_text(seen)
    assert "<form" not in seen.text
    assert instructor.post(f"{url}/apply", data={"reason": "\0"}).status_code == 422
    assert "Nothing has been regraded" in instructor.post(f"{url}/discard").text
    assert instructor.get(url).status_code == instructor.post(f"{url}/apply").status_code == 404


@pytest.mark.parametrize("reserved", [True, False])
def test_a_stalled_command_is_shown_as_stopped_but_a_long_queue_is_not(instructor, reserved):
    site = instructor.app.state.site
    site.grading.stop()
    add_submission(site.db, add_user(site.db), "mean", 0)
    with site.db.write() as connection:
        page = site.courses.first.exercises["mean"]
        url = start(ORIGINAL_COURSE, page, None, None, connection, reserved=reserved).url
    assert "Running: 0 of 1" in instructor.get("/teach/regrades").text
    with site.db.write() as connection:
        connection.execute(regrades.update(), {"started_at": now() - ABANDONED_AFTER})
    assert ("Stopped at 0 of 1" in instructor.get("/teach/regrades").text) == reserved
    assert ("Run them again" in instructor.get(url).text) == reserved


@pytest.mark.parametrize(
    ("exercise", "whose", "message"),
    [
        ("meen", "everyone", "Choose an exercise"),
        ("mean", "", "Choose a class"),
        ("mean", "9" * 30, "Choose a class"),
        ("mean", "everyone", "Nobody has a graded submission"),
    ],
)
def test_a_regrade_that_cannot_start_says_why(instructor, exercise, whose, message):
    response = instructor.post("/teach/regrades", data={"exercise": exercise, "whose": whose})
    assert response.status_code == 422 and message in response.text


def test_the_pages_of_mistakes_cope_with_no_attempts_and_no_passes(instructor, monkeypatch):
    db = instructor.app.state.site.db
    url = f"{(class_ := make_class(db)).url}/mistakes"
    assert "Nobody in this class has made an attempt" in instructor.get(url).text
    assert "Nobody in this class has tried this exercise" in instructor.get(f"{url}/mean").text
    enrol(db, class_, ada := add_user(db, name="<i>Ada</i>"))
    for _ in range(3):
        add_submission(db, ada, "mean", 0)
    assert "<i>Ada</i> The mean 3" in page_text(instructor.get(url))
    assert "Nobody has passed yet" in instructor.get(f"{url}/mean").text
    monkeypatch.setattr("app.web.teach.mistakes.overview.MAX_LISTED", 1)
    enrol(db, class_, bo := add_user(db, name="Bo"))
    for _ in range(4):
        add_submission(db, bo, "mean", 0)
    assert "And 1 more" in (text := page_text(instructor.get(url))) and "Ada" not in text


def test_a_stale_preview_is_shown_afresh_and_the_learner_is_told_of_the_change(make_client):
    classroom = Classroom(make_client())
    instructor, ada, week = classroom.instructor, classroom.ada, classroom.assign("mean")
    classroom.add_submission("mean", 1, code="def mean(xs):\n    return 0.123\n")

    def form(page):
        return {"previewed": re.search(r'name="previewed" value="(\w+)"', page.text)[1]}

    seen = instructor.get(url := rerun(instructor))
    classroom.add_submission("mean", 0.4)
    fresh = instructor.post(f"{url}/apply", data=form(seen))
    assert fresh.status_code == 409 and "Ada Example 10 4" in cell_text(fresh)
    assert "graded again" not in page_text(ada.get("/"))
    instructor.post(f"{url}/apply", data=form(fresh))
    assert classroom.result(week).total == 4
    for path in "/", "/assignments", "/exercises/mean":
        assert re.search("graded again.* from 10 to 4, on ", page_text(ada.get(path)))
    dismiss = re.search(r"/assignments/notices/\d+/dismiss", ada.get("/").text)[0]
    instructor.post(dismiss)
    assert "graded again" in page_text(ada.get("/"))
    assert "Regraded from 10 to 4" in page_text(ada.post(dismiss))
    assert "graded again" not in page_text(ada.get("/"))


@pytest.mark.parametrize("assigned", [True, False])
def test_a_stuck_learners_name_leads_to_their_code(make_client, assigned):
    classroom = Classroom(make_client())
    if assigned:
        classroom.assign("mean", cap=2)
    for number in range(2 if assigned else 3):
        classroom.add_submission("mean", 0, code=f"guess = {number}\n")
    stuck = classroom.instructor.get(f"{classroom.class_.url}/mistakes")
    assert ("No attempts left" in page_text(stuck)) == assigned
    link = BeautifulSoup(stuck.text, "html.parser").find("a", string="Ada Example")["href"]
    text = page_text(classroom.instructor.get(link))
    assert f"guess = {number}" in text and ("Override the mark" in text) == assigned
    work = link.partition("?")[0]
    assert classroom.instructor.post(f"{work}/comments", data={"text": "Add them."}).is_success
    assert "Add them." in page_text(classroom.ada.get("/exercises/mean"))
    assert classroom.instructor.get(work.replace("/mean", "/meen")).status_code == 404


def test_a_preview_shows_the_attempts_that_a_regrade_gives_back(make_client):
    classroom = Classroom(make_client())
    classroom.assign("mean", cap=2)
    classroom.add_submission("mean", 1, code=SOLUTIONS["mean"])
    classroom.add_submission("mean", 0, code="def (")
    preview = classroom.instructor.get(rerun(classroom.instructor))
    assert cell_text(preview).startswith("Ada Example 0 1 Week 1")


def test_a_regrade_shows_its_times_in_the_zone_of_its_class(make_client):
    room = Classroom(make_client())
    room.add_submission("mean")
    page = room.instructor.post(
        "/teach/regrades", data={"exercise": "mean", "whose": room.class_.id}
    )
    for response in page, room.instructor.get("/teach/regrades"):
        assert re.search(r"\d\d:\d\d E[SD]T", page_text(response))

import re

import pytest

from tests.support.classes import make_class
from tests.support.servers import as_guest, submit
from tests.support.small_course import SOLUTIONS
from tests.support.users import signed_in

MARKUP = "</script></textarea><b>x</b>"


def page_text(response):
    return " ".join(re.sub(r"<[^>]*>", "", response.text).split())


@pytest.mark.parametrize("path", ["/search?q={}", "/exercises/{}", "/learn/{}/1"])
def test_markup_in_an_address_stays_text(client, path):
    page = client.get(path.format("<i>\"'x")).text
    assert "&lt;i&gt;&#34;&#39;x" in page
    assert "<i>" not in page


def test_markup_in_a_draft_stays_text(client):
    edit = {"page": "mean", "cell": "", "source": MARKUP}
    client.put("/api/ui/drafts", json=edit).raise_for_status()
    page = client.get("/exercises/mean").text
    assert "textarea" in page
    assert "<b>" not in page


def test_the_solution_reaches_only_a_learner_who_has_passed(client):
    submit(client, "mean", "def mean(xs):\n    return 0.5\n")
    page = page_text(client.get("/exercises/mean"))
    assert "Best so far 0%" in page
    assert "len(xs)" not in page

    submit(client, "mean", SOLUTIONS["mean"])
    assert "sum(xs) / len(xs)" in page_text(client.get("/exercises/mean"))
    assert "max(xs)" not in page_text(client.get("/exercises/largest"))


def test_only_a_guest_is_warned_that_their_work_depends_on_a_cookie(client):
    assert "You are a guest" in page_text(client.get("/progress"))
    assert "You are a guest" not in page_text(signed_in(client).get("/progress"))


def test_the_home_page_shows_the_paths_and_what_they_draw_on(make_client, small_course):
    (small_course / "lessons/later").mkdir()
    lesson = "# Onwards\n\nRead [this](../demo/01-summaries.md) first.\n"
    (small_course / "lessons/later/01-onwards.md").write_text(lesson)
    page = page_text(make_client().get("/"))
    assert "Summaries Next on this path" in page
    assert "Draws on Demo." in page
    assert "Onwards Builds on Demo 1." in page


def test_the_home_page_marks_the_learners_current_level_on_each_path(make_client, small_course):
    for level, slug in [(2, "largest"), (3, "smallest")]:
        lesson = f"# Lesson {level}\n\n::: required\n- {slug}\n:::\n"
        (small_course / f"lessons/demo/0{level}-more.md").write_text(lesson)
    (small_course / "lessons/demo/01-summaries.md").write_text("# A\n::: required\n- mean\n:::\n")
    client = as_guest(make_client())
    submit(client, "largest", "def largest(xs):\n    return 0.5\n")
    assert "Lesson 2 You are here" in page_text(client.get("/"))
    submit(client, "largest", SOLUTIONS["largest"])
    assert "Lesson 3 Next on this path" in page_text(client.get("/"))
    assert "This level is complete Next level" in page_text(client.get("/exercises/largest"))


def test_a_tables_empty_corner_is_not_a_heading(make_client, small_course):
    (small_course / "lessons/demo/02-table.md").write_text("# T\n\n| | a |\n|-|-|\n| b | c |\n")
    assert "<td></td>\n<th>a</th>" in make_client().get("/learn/demo/2").text


def test_an_exercise_that_no_lesson_names_still_has_a_page(make_client, small_course):
    (small_course / "lessons/demo/01-summaries.md").write_text("# Bare\n")
    client = make_client()
    assert [client.get(x).status_code for x in ("/", "/learn/demo/1", "/progress")] == [200] * 3
    submit(client, "mean", SOLUTIONS["mean"])
    assert "See the course" in page_text(client.get("/exercises/mean"))


def test_someone_who_has_asked_to_join_a_class_is_told_that_they_are_waiting(make_client):
    ada = signed_in(make_client())
    assert ">Marks<" not in ada.get("/").text
    assert "not in a class" in page_text(ada.get("/assignments"))
    ada.post("/classes", data={"code": make_class(ada.app.state.site.db).code})
    page = page_text(ada.get("/assignments"))
    assert "asked to join Autumn" in page and "not in a class" not in page


def test_a_level_with_nothing_required_does_not_speak_of_two_lists(make_client, small_course):
    (small_course / "lessons/more").mkdir()
    (small_course / "lessons/more/1-a.md").write_text("# A\n## B\n::: practice\n- total\n:::\n")
    text = page_text(make_client().get("/learn/more/1"))
    assert "one exercise from each topic. Solve each" in text and "both lists" not in text


def test_a_long_lesson_numbers_its_cells_and_knows_which_draw(make_client, small_course):
    cells = ["x = 1"] * 250 + ["plot([x])"]
    text = "".join(f"```python\n{source}\n```\n\n" for source in cells)
    (small_course / "lessons/demo/02-long.md").write_text(f"# Long\n\n{text}")
    page = make_client().get("/learn/demo/2").text
    assert re.findall(r'aria-label="Cell (\d+)"', page) == [str(n) for n in range(1, 252)]
    assert page.count("draw its chart") == 1
    assert page.index("draw its chart") > page.index('aria-label="Cell 251"')

"""A notebook exercise's page, as a learner uses it."""

import io
import json
import re
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from tests.browser.cells.cell_page import Cell
from tests.support.classes import enrol, make_class
from tests.support.marking import assign
from tests.support.notebooks import SLUG, cell, ipynb, write_exercise, write_rainfall
from tests.support.servers import serving
from tests.support.users import add_user, sign_in_page

INCHES = "def inches(mm):\n    return mm / 25.4"
TOTALS = "totals = rain.groupby('town')['mm'].sum()"
COUNTER = {
    "exercise.md": "---\nsupplied: [tally.py]\nmanual: {style: 1}\n---\n# Counter\n",
    "tally.py": "seen = []\n",
    "starter.ipynb": ipynb(
        [
            cell("code", "one", "%matplotlib inline\nimport tally\ntally.seen.append(1)", "locked"),
            cell("code", "two", "x = ("),
            cell("code", "three", "from tally import seen\nseen"),
        ]
    ),
}
FEEDBACK_ONLY = {
    "exercise.md": "---\nmanual: {q2: 0}\n---\n# Feedback\n",
    "examples/q1.py": "assert x == 1",
    "starter.ipynb": ipynb(
        [cell("code", "x", "x = 0", "question:q1"), cell("code", "y", "", "question:q2")]
    ),
}


@pytest.fixture(scope="module")
def notebooks(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    course = write_rainfall(folder / "course")
    write_exercise(course, "counter", COUNTER)
    write_exercise(course, "essay", {"exercise.md": "---\nmanual: {Why: 4}\n---\n# Essay\n"})
    write_exercise(course, "feedback", FEEDBACK_ONLY)
    with serving(folder / "data", course) as server:
        yield server


def open_notebook(page, server, slug=SLUG):
    page.goto(f"{server.url}/exercises/{slug}")
    expect(page.locator(".cell-code > pre")).to_have_count(0)
    return page


def cell_named(page, name):
    return Cell(page.get_by_role("group", name=name, exact=True))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def add(page, kind, after, text):
    press(page.locator(f'[data-after="{after}"] > .cell-actions'), f"Add {kind}")
    page.keyboard.insert_text(text)


def added(page):
    return page.locator(".added-cell .cm-content")


def wait_until_saved(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((x) => x.includes(':draft:'))")


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content.encode()}
    page.locator("#upload-files").set_input_files(file)


def test_a_learner_runs_checks_submits_and_restores(page, notebooks, assert_accessible):
    open_notebook(page, notebooks)
    cell_named(page, "Cell 2").write("def inches(mm:")
    cell_named(page, "Cell 3").write(TOTALS)
    add(page, "code", "totals", "print(totals['Ash'])\n1 / 0")
    assert cell_named(page, "Added cell 1").run().startswith("40")

    press(page, "Check Question 2")
    expect(page.locator("[data-question=q2] .notice")).to_have_text("1 of 1 public test passed.")
    cell_named(page, "Cell 3").write("totals = {}")
    expect(page.locator("[data-question=q2] .check-results")).to_contain_text("Out of date.")
    expect(cell_named(page, "Added cell 1").out_of_date).to_contain_text("Cell 3 has changed.")
    cell_named(page, "Cell 3").write(TOTALS)
    expect(page.get_by_text("Out of date.").filter(visible=True)).to_have_count(0)
    page.get_by_role("textbox", name="Answer to Question 4").fill("**Ash**, by $2^5$")
    press(page, "Preview")
    expect(page.locator(".text-preview strong")).to_have_text("Ash")
    expect(page.locator(".text-preview .katex")).to_be_visible()

    press(page, "Submit")
    expect(page.locator(".headline")).to_contain_text("Nobody will mark the rest by hand")
    expect(page.locator("#results > div > .checks > li")).to_contain_text(
        ["0 of 2 points", "3 of 3 points", "2 points marked by hand", "3 points marked by hand"]
    )
    press(page, "Go to Added cell 1")
    expect(cell_named(page, "Added cell 1").editor).to_be_focused()
    assert_accessible(page)

    cell_named(page, "Cell 2").write(INCHES)
    press(page, "Remove")
    press(page, "Submit")
    expect(page.locator("#exercise-badges")).to_contain_text("Tests passed")
    page.get_by_text("Past submissions (2)").click()
    press(page, "Open submission 1")
    press(page, "Put this work in the notebook")
    expect(cell_named(page, "Cell 2").editor).to_have_text("def inches(mm:")
    expect(added(page)).to_contain_text(["1 / 0"])


def test_cells_share_a_supplied_module_and_a_locked_one_cannot_be_edited(page, notebooks):
    open_notebook(page, notebooks, "counter")
    cell_named(page, "Cell 1").write("changed")
    assert cell_named(page, "Cell 3").run() == "[1]"
    expect(cell_named(page, "Cell 3").status).to_have_text("Ran in the browser")
    expect(cell_named(page, "Cell 2").output).to_contain_text("SyntaxError")


def test_added_cells_outlast_a_lost_connection_another_tab_and_removal(quick_page, notebooks):
    page = open_notebook(quick_page, notebooks)
    other = open_notebook(page.context.new_page(), notebooks)
    page.route("**/api/ui/drafts", lambda route: route.abort())
    add(page, "code", "inches", "second")
    add(page, "text", "inches", "first")
    expect(page.locator(".added-cell").first).to_contain_text("Offline: kept on this device")
    page.get_by_role("link", name="Download").click()
    expect(page.locator("#transfer-status")).to_contain_text("would lack your latest edits")
    page.reload()
    expect(added(page)).to_have_text(["first", "second"])

    page.unroute_all()
    add(other, "code", "totals", "third")
    wait_until_saved(other)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(added(page)).to_have_text(["first", "second", "third"])

    press(page.locator(".added-cell").nth(1), "Remove")
    page.reload()
    expect(added(page)).to_have_text(["first", "third"])
    page.get_by_text("Removed cells").click()
    press(page, "Put this cell back")
    expect(added(page)).to_have_text(["first", "second", "third"])


def test_a_cell_that_is_removed_here_and_edited_elsewhere_is_not_lost(quick_page, notebooks):
    page = open_notebook(quick_page, notebooks)
    add(page, "code", "inches", "mine")
    wait_until_saved(page)
    edit = {"page": SLUG, "cell": page.locator(".added-cell").get_attribute("data-key")}
    url, headers = f"{notebooks.url}/api/ui/drafts", {"Origin": notebooks.url}
    assert page.request.put(url, data={**edit, "source": "theirs"}, headers=headers).ok
    press(page, "Remove")
    press(page, "Use the other")
    expect(added(page)).to_have_text(["theirs"])


def test_a_download_can_be_edited_and_uploaded_and_the_upload_undone(quick_page, notebooks):
    page = open_notebook(quick_page, notebooks)
    cell_named(page, "Cell 2").write("typed = 1")
    add(page, "code", "inches", "scratch")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    archive = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    notebook = json.loads(archive.read(f"{SLUG}/{SLUG}.ipynb"))
    cells = {each["source"]: each for each in notebook["cells"]}
    cells["typed = 1"]["source"] = "!pip install x\nuploaded = 1"
    notebook["cells"].remove(cells["scratch"])
    notebook["cells"].append(cell("markdown", None, "From Jupyter"))

    upload(page, "rainfall.ipynb", json.dumps(notebook)[:-5])
    expect(page.locator("#transfer-status")).to_contain_text("is not a readable notebook")
    upload(page, "rainfall.ipynb", json.dumps(notebook))
    expect(cell_named(page, "Cell 2").editor).to_have_text(re.compile("^# !pip.*uploaded = 1$"))
    expect(added(page)).to_have_text(["From Jupyter"])
    press(cell_named(page, "Cell 2").root, "History")
    expect(page.get_by_role("group", name="Earlier versions")).to_contain_text("typed = 1")
    press(page, "Undo")
    expect(cell_named(page, "Cell 2").editor).to_have_text("typed = 1")
    expect(added(page)).to_have_text(["scratch"])


def test_written_answers_are_handed_in_and_not_called_correct(quick_page, notebooks):
    page = open_notebook(quick_page, notebooks, "essay")
    page.get_by_role("textbox", name="Answer to Why").fill("Because.")
    press(page, "Submit")
    expect(page.locator(".headline")).to_contain_text("Handed inNobody will mark it")
    expect(page.locator("#exercise-badges")).to_contain_text("Handed in")
    expect(page.locator("main")).not_to_contain_text(re.compile("Solved|Passed|100%"))


def test_a_question_for_feedback_only_promises_no_points(page, notebooks):
    with closing(open_database(Settings(data=notebooks.data))) as db:
        class_, ada = make_class(db), add_user(db)
        enrol(db, class_, ada)
        assign(db, class_, load_course(notebooks.data.parent / "course"), "feedback")
    open_notebook(sign_in_page(page, notebooks, ada), notebooks, "feedback")
    expect(page.locator(".question-heading").last).to_contain_text("For feedback only")
    press(page, "Submit")
    expect(page.locator(".headline")).to_contain_text("may add comments, but no points")
    expect(page.locator("#results > div > .checks > li").last).to_contain_text("for feedback only")

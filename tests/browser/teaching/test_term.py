"""A term from the first start to the export, through the pages alone."""

import csv
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.exercises.workbench import headline, open_exercise, press, submit
from tests.support.servers import eventually, serving
from tests.support.small_course import SOLUTIONS
from tests.support.users import PASSWORD

ZONE = "America/New_York"
ROSTER = """\
Name,Email,Student ID
Ada Example,ada@example.org,001
Ben Example,ben@example.org,002
Cy Example,cy@example.org,003
"""
FLOORED = "def mean(xs):\n    return sum(xs) // len(xs)\n"


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)


def make_account(page, link, name, login):
    page.goto(link)
    who = {"Name": name, "Email or username": login}
    fill(page, {**who, "Password": PASSWORD, "Password again": PASSWORD})
    press(page, "Make my account")
    expect(page.get_by_role("link", name="Account", exact=True)).to_be_visible()
    return page


def downloaded_rows(page, control):
    with page.expect_download() as download:
        control.click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def make_class(page):
    """Creates a class, imports its roster, and returns the invitation links by learner name."""
    fill(page, {"Name": "Autumn"})
    expect(page.get_by_label("Time zone")).to_have_value(ZONE)
    press(page, "Make the class")
    follow(page, "Import a roster")
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("Roster", exact=True).set_input_files(file)
    press(page, "Preview")
    expect(page.get_by_text("3 new, 0 changed")).to_be_visible()
    press(page, "Import")
    rows = downloaded_rows(page, page.get_by_role("button", name="Download 3 invitations"))
    return {row["Name"]: next(x for x in row.values() if "/link/" in x) for row in rows}


def assign_work_that_is_a_day_late(page):
    def from_now(hours):
        return f"{datetime.now(ZoneInfo(ZONE)) + timedelta(hours=hours):%Y-%m-%dT%H:%M}"

    follow(page, "Assignments")
    follow(page, "Assign exercises")
    fill(page, {"Title": "Week 1", "Penalty for each started day late (%)": "10"})
    fill(page, {"Opens": from_now(-99), "Due": from_now(-12), "Closes": from_now(99)})
    for title in ("The mean", "The total"):
        page.get_by_role("checkbox", name=title).check()
    press(page, "Assign")
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()


def submit_and_expect(page, server, slug, code, passes):
    submit(open_exercise(page, server, slug), code)
    expect(headline(page)).to_contain_class("good" if passes else "bad")


def extend(page, name):
    fill(page, {"Extra days": "1"})
    page.get_by_role("checkbox", name=name).check()
    press(page, "Save the extension")
    expect(page.get_by_role("region", name="Extensions given")).to_contain_text(name)


def mark_cells(page, name):
    return page.get_by_role("row", name=name).get_by_role("cell")


def expect_gradebook(page, **marks):
    """Checks each named learner's row: the assignment's total, then each mark, with flags."""
    page.goto(re.sub(r"/teach.*", "/teach", page.url))
    follow(page, "Autumn")
    follow(page, "Gradebook")
    for name, cells in marks.items():
        expect(mark_cells(page, name)).to_have_text(cells.split())


def regrade_the_mean(page, assert_accessible):
    follow(page, "Mistakes")
    follow(page, "The mean")
    expect(page.get_by_text("50% of the 2 who tried")).to_be_visible()
    follow(page, "Regrade")
    press(page, "Run them again")
    for who, cells in {"Who gains": ["0", "10", "+10"], "Who loses": ["9", "0", "−9"]}.items():
        table = page.get_by_role("region", name=who)
        expect(table.get_by_role("cell")).to_have_text([*cells, "Week 1"])
    assert_accessible(page)
    follow(page, "Never lower a mark")
    expect(page.get_by_text("Marks up: 1, down: 0")).to_be_visible()
    fill(page, {"Reason": "The solution rounded down"})
    press(page, "Apply, never lowering a mark")
    expect(page.get_by_role("region", name="Verdicts that changed")).to_contain_text("Ada")
    expect(page.get_by_role("region", name="Old verdicts that still count")).to_contain_text("Ben")


def test_a_term_runs_from_first_start_to_export(
    tmp_path, small_course, new_page, assert_accessible
):
    solution = small_course / "exercises/mean/solution.py"
    solution.write_text(FLOORED)
    # With this many cases, at least one mean is almost certain to have a fraction.
    check = solution.with_name("check.py")
    check.write_text(check.read_text().replace("cases=5", "cases=30"))
    with serving(tmp_path / "data", small_course) as server:
        first = eventually(lambda: re.search(r"\S+/link/\w+\n", server.log()))[0].strip()
        instructor = new_page(python=False, timezone_id=ZONE)
        make_account(instructor, first, "Ines Example", "ines")
        invitations = make_class(instructor)
        ada, ben = (
            make_account(new_page(python=False), invitations[name], name, name.split()[0])
            for name in ("Ada Example", "Ben Example")
        )
        assign_work_that_is_a_day_late(instructor)

        submit_and_expect(ada, server, "mean", SOLUTIONS["mean"], passes=False)
        submit_and_expect(ada, server, "total", SOLUTIONS["total"], passes=True)
        submit_and_expect(ben, server, "mean", FLOORED, passes=True)
        extend(instructor, "Ada Example")
        expect_gradebook(instructor, Ada="10E 0 10", Ben="9 9L –", Cy="– – –")

        mark_cells(instructor, "Ada").nth(1).get_by_role("link").click()
        fill(instructor, {"Comment on submission 1": "Your code is right, and my check is wrong."})
        press(instructor, "Add the comment")
        follow(instructor, "Gradebook")
        mark_cells(instructor, "Ben").nth(2).get_by_role("link").click()
        fill(instructor, {"Points, out of 10": "7.5", "Reason": "Shown to me on paper"})
        press(instructor, "Override the mark")
        expect_gradebook(instructor, Ben="16.5 9L 7.5O")

        server.stop()
        solution.write_text(SOLUTIONS["mean"])
        server.start()
        regrade_the_mean(instructor, assert_accessible)
        expect_gradebook(instructor, Ada="20E 10 10", Ben="16.5 9L 7.5O")
        mark_cells(instructor, "Ada").nth(1).get_by_role("link").click()
        expect(instructor.get_by_text("does not count: wrong answer, 0%")).to_be_visible()

        follow(instructor, "Log")
        for reason in ("Shown to me on paper", "The solution rounded down"):
            expect(instructor.get_by_role("region", name="Entries")).to_contain_text(reason)
        ada.goto(f"{server.url}/assignments")
        expect(ada.get_by_role("main")).to_contain_text(re.compile(r"20\s/\s20"))
        open_exercise(ada, server)
        expect(ada.get_by_text("my check is wrong")).to_be_attached()

        follow(instructor, "Export")
        rows = downloaded_rows(instructor, instructor.get_by_role("link", name="Download CSV"))
        totals = {row["Student ID"]: list(row.values())[-1] for row in rows}
        assert totals == {"001": "20", "002": "16.5", "003": ""}

"""The exercise page with tests, a program, several files, and tests to write."""

import shutil

import pytest
from playwright.sync_api import expect

from app.authoring.samples import EXERCISES
from tests.browser.exercises.workbench import headline, open_exercise, press, submit, write
from tests.support.courses import write as write_files
from tests.support.samples.sample_course import write_sample_course
from tests.support.servers import serving

AVERAGES, REPORT = (EXERCISES["files"][f"solution/{x}.py"] for x in ("averages", "report"))


@pytest.fixture(scope="module")
def samples(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with serving(folder / "data", write_sample_course(folder / "course")) as server:
        yield server


def open_tab(page, path):
    page.get_by_role("tab", name=path).click()
    return page.get_by_role("textbox", name=f"Code of {path}")


def test_an_example_shows_its_whole_failure_and_a_test_only_its_title(
    quick_page, samples, assert_accessible
):
    page = open_exercise(quick_page, samples, "tests")
    expect(page.locator(".example-file")).to_contain_text("mean([1, 2, 6]) == 3")
    write(page, "def mean(xs):\n    print('<b>hello')\n    return 41")
    press(page, "Run examples")
    expect(page.locator(".check-body")).to_contain_text("assert 41 == 3")
    expect(page.locator(".check-body")).to_contain_text("<b>hello")
    press(page, "Submit")
    expect(headline(page)).to_contain_text("0 of 4 tests passed")
    expect(page.locator("#results")).not_to_contain_text("-7")
    assert_accessible(page)


def test_a_programs_first_wrong_line_is_marked_and_its_input_can_be_run(
    page, samples, assert_accessible
):
    open_exercise(page, samples, "program")
    write(page, "print('Total:', input())")
    press(page, "Run examples")
    expect(page.locator("#results mark")).to_have_text(["Total: 9", "Total: 1 2 6"])
    press(page, "Run this case")
    expect(page.locator("#call-output")).to_contain_text("Total: 1 2 6")
    assert_accessible(page)


def test_tests_that_miss_a_faulty_version_are_told_what_it_gets_wrong(
    quick_page, samples, assert_accessible
):
    page = open_exercise(quick_page, samples, "write-tests")
    press(page, "Run your tests")
    expect(headline(page)).to_contain_text("Your tests pass the correct code")
    press(page, "Submit")
    expect(page.locator("#results")).to_contain_text("when a number appears twice")
    assert_accessible(page)
    submit(page, EXERCISES["write-tests"]["solution.py"])
    expect(headline(page)).to_contain_text("Solved")


def test_each_tab_has_its_own_draft_and_can_import_the_others(page, samples, assert_accessible):
    page.goto(f"{samples.url}/exercises/files")
    write(page, REPORT, open_tab(page, "report.py"))
    press(page, "Run examples")
    # The error is in the other file, whose tab opens at the line.
    expect(page.locator(".error-line")).to_have_text("raise NotImplementedError")
    expect(page.get_by_role("tab", selected=True)).to_have_text("averages.py")
    write(page, AVERAGES, open_tab(page, "averages.py"))
    write(page, "forged", open_tab(page, "formatting.py"))
    page.reload()
    expect(open_tab(page, "formatting.py")).to_contain_text("one_decimal")
    page.get_by_role("tab", selected=True).press("ArrowRight")
    page.get_by_text("Try a call").click()
    write(page, "summary([1, 2])", page.get_by_role("textbox", name="A call to try"))
    press(page, "Run")
    expect(page.locator("#call-output")).to_contain_text("mean 1.5")
    assert_accessible(page)


def test_a_zip_fills_the_tabs_and_a_past_submission_comes_back(quick_page, samples, tmp_path):
    page = quick_page
    page.goto(f"{samples.url}/exercises/files")
    press(page, "Submit")
    expect(headline(page)).to_contain_text("Not solved")
    work = {"report.py": REPORT, "averages.py": "from mine import mean", "mine.py": AVERAGES}
    write_files(tmp_path / "in/hw", work | {"photo.jpg": tmp_path.name})
    archive = shutil.make_archive(tmp_path / "hw", "zip", tmp_path / "in")
    page.locator("#upload-files").set_input_files(archive)
    expect(page.locator("#submission-status")).to_contain_text("Not used: hw/photo.jpg")
    page.reload()
    expect(open_tab(page, "mine.py")).to_contain_text("sum(xs)")
    press(page, "Submit")
    expect(headline(page)).to_contain_text("Solved")
    page.get_by_text("Past submissions (2)").click()
    press(page, "Open submission 1")
    press(page, "Put this code in the editor")
    expect(page.get_by_role("tab")).to_have_count(3)
    press(page, "Put your draft back")
    expect(open_tab(page, "mine.py")).to_contain_text("sum(xs)")

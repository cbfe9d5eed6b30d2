"""Follows a new learner through the bundled course, from the home page to a solved exercise."""

import re

from playwright.sync_api import expect

from app.bundled import bundled
from tests.browser.exercises.workbench import expect_code, headline, press, submit, write
from tests.support.servers import serving

BIRDS = "Which Bird Is Singing?"
SOLUTION = bundled("exercises/which-bird-is-singing/solution.py").read_text(encoding="utf-8")
GUESS = "def classify_song(song, recordings, species, k):\n    return species[0]"


def test_a_newcomer_reads_runs_submits_and_finds_it_all_after_a_restart(page, assets, tmp_path):
    with serving(tmp_path / "data") as server:
        page.goto(server.url)
        page.locator(".levels a[href='/learn/ml/3']").first.click()
        read_the_lesson(page)
        picked = page.locator("#level-work .exercise-group").last.locator("a").all_inner_texts()
        assert len(picked) == 7
        run_the_cells(page)
        solve_an_exercise(page)

        server.stop()
        server.start()

        page.get_by_role("link", name="Progress").click()
        level = page.locator("[data-level='ml/3']")
        expect(level).to_contain_text("1 of 13 solved")
        expect(level.locator("li", has_text=BIRDS)).to_contain_text("Solved")
        expect(level.locator(".exercise-group").last.locator("a")).to_have_text(picked)

        level.get_by_role("heading").get_by_role("link").click()
        expect(page.locator(".checklist input:checked")).to_have_count(1)
        expect(page.locator(".cell").nth(1)).to_contain_text("while True")
        page.locator("#level-work li", has_text="Solved").get_by_role("link", name=BIRDS).click()
        expect_code(page, SOLUTION)


def read_the_lesson(page):
    expect(page.locator(".prose .katex").first).to_be_visible()
    expect(page.locator(".math:not(:has(.katex)), .katex-error")).to_have_count(0)
    expect(page.locator(".mistakes")).to_have_count(7)
    expect(page.get_by_role("heading", name="Practice", exact=True)).to_have_count(7)
    expect(page.locator(".cell .output-text").first).to_be_visible()
    with page.expect_response("**/ticks/*"):
        page.locator(".checklist input").first.check()


def run_the_cells(page):
    cells = page.locator(".cell")
    line = page.locator(".cell[data-source*='label=\"least squares\"']").first
    press(line, "Run")
    expect(line.locator(".chart")).to_contain_text(re.compile("timed boils.*least squares"))
    expect(line.locator(".chart [role=img] svg")).to_be_visible()
    against_k = page.locator(".cell[data-source*='label=\"the survey itself\"']")
    expect(against_k.locator(".chart [role=img] svg")).to_be_visible()

    endless = cells.nth(1)
    write(page, "print('going', 'on')\nwhile True: pass", endless.get_by_role("textbox"))
    page.keyboard.press("Shift+Enter")
    expect(endless.locator(".output")).to_contain_text("going on")
    press(endless, "Stop")
    expect(endless.locator(".output")).to_contain_text("Stopped")


def solve_an_exercise(page):
    page.get_by_role("link", name=BIRDS).first.click()
    submit(page, GUESS)
    expect(headline(page)).to_contain_text("Not solved yet")
    expect(page.locator(".checks")).to_contain_text("Wrong answer")
    submit(page, SOLUTION)
    expect(headline(page)).to_contain_text("Solved")
    expect(page.locator(".checks .verdict").first).to_have_text("Passed, 2/2")
    expect(page.locator(".draft-tools")).to_contain_text("Saved")

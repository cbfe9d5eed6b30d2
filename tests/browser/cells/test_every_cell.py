"""Checks that the browser's Python gives the outputs that the server's Python recorded."""

import pytest

from app.bundled import bundled
from app.course import load_course
from grader.runtime.cells.recorded import same_output
from grader.runtime.cells.runner import output_text
from tests.browser.python.python_page import PythonPage

LESSON_FILES = sorted(bundled("lessons").glob("*/[0-9]*.md"))


@pytest.fixture(scope="module")
def lessons():
    return {bundled(lesson.file): lesson for lesson in load_course(bundled()).lessons}


@pytest.mark.parametrize("file", LESSON_FILES, ids=lambda file: file.stem)
def test_every_cell_that_runs_in_the_browser_gives_its_recorded_output(page, site, lessons, file):
    lesson = lessons[file]
    files = {name: f"/data/{number}" for number, name in enumerate(lesson.files)}
    contents = {site.url + files[name]: content for name, content in lesson.files.items()}
    page.route("**/data/*", lambda route: route.fulfill(body=contents[route.request.url]))
    python = PythonPage(page, site.url)

    plans = python.plan([cell.source for cell in lesson.cells], files=files)
    in_browser = [
        cell
        for cell, plan in zip(lesson.cells, plans)
        if not plan["missing"] and not any(plans[above]["missing"] for above in plan["needs"])
    ]
    assert in_browser

    mismatches = []
    for cell in in_browser:
        place = f"{lesson.file}:{cell.line}"
        status, events = python.run(cell.source, name=place, files=files, stdin=list(cell.inputs))
        output = output_text(events)
        agrees = status == "ok" if cell.varies else same_output(cell.output or "", output)
        if not agrees or status == "lost":
            mismatches.append(
                f"{place}: recorded\n{cell.output}\nbut in the browser ({status})\n{output}"
            )
    assert not mismatches, "\n".join(mismatches)

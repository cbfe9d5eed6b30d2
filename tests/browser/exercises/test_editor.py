import json
import subprocess
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.exercises.workbench import editor, expect_code, open_exercise, press, write

FIXES = {
    "label = “spam”": 'label = "spam"',
    "label = ‘it’s’ + ‘s’": "label = 'it’s' + 's'",
    "label = “it's”  # “fine”": 'label = "it\'s"  # “fine”',
    'label = "spam”': 'label = "spam"',
    'label = „spam“ + "–"': 'label = "spam" + "–"',
    "“““Two\n“lines” here”””": '"""Two\n“lines” here"""',
    "x\u00a0=\u20091\u200b": "x = 1",
    "\ufeffif x:\n\u00a0\u00a0y = 3 − 1 – 1": "if x:\n  y = 3 - 1 - 1",
    "if x:\n    y = 1\n\tz = 2\n  \tw = '\t'": "if x:\n    y = 1\n    z = 2\n    w = '\t'",
    ">>> def f():\n...     return “a”\n...\n>>> f()": 'def f():\n    return "a"\n\nf()',
    "In [1]: for x in xs:\n   ...:     x": "for x in xs:\n    x",
}
VALID = [
    "label = \"“spam”\" + '‘s’\u00a0–'",
    '"""A doctest.\n\n>>> f(“x”)\n\t... 1\n"""\nif x:\n    ...',
    'x = "\\"“" + r"\\"”"  # it’s “fine”',
    'x = f"{names["“"]} {y:’>3} {{“"',
    "if x:\n\tif y:\n\t\tz = 1",
    "def f():\n    ...\n...",
]
FIX_SCRIPT = """
import fs from "node:fs";
import { findPasteErrors } from "./static/editor/paste-errors.js";
const fix = (source) => findPasteErrors(source).reduceRight(
  (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), source);
console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(fix)));
"""


@pytest.fixture
def page(quick_page):
    return quick_page


def fixed(sources):
    command = ["node", "--input-type=module", "--eval", FIX_SCRIPT]
    root, given = Path(__file__).parents[3], json.dumps(sources).encode()
    return json.loads(subprocess.check_output(command, cwd=root, input=given))


def test_each_kind_of_paste_error_is_fixed():
    assert fixed(list(FIXES)) == list(FIXES.values())


def test_valid_strings_and_comments_are_left_alone():
    assert fixed(VALID) == VALID


def test_the_standard_library_has_nothing_to_fix():
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-t]*.py"))
    sources = [file.read_text(encoding="utf-8") for file in files]
    assert len(sources) > 50
    files.append(Path("a tab before a comment"))
    sources.append("if True:\n\t# A comment\n    pass\n")
    assert [file.name for file, a, b in zip(files, sources, fixed(sources)) if a != b] == []


def test_a_paste_is_marked_explained_and_fixed_in_one_click(page, small_site, assert_accessible):
    open_exercise(page, small_site)
    write(page, "ok = '“'\n>>> label\u00a0= “spam”")
    expect(page.locator(".paste-error")).to_have_count(4)
    expect(page.locator(".paste-error-panel")).to_contain_text(
        "Line 2: Python needs straight quotes"
    )
    assert_accessible(page)
    press(page, "Fix it")
    expect_code(page, "ok = '“'\nlabel = \"spam\"")
    expect(page.locator(".paste-error-panel")).to_have_count(0)
    expect(editor(page)).to_be_focused()


def test_tab_indents_while_editing_but_never_traps(page, small_site):
    open_exercise(page, small_site)
    run = page.get_by_role("button", name="Run examples")
    write(page, "")
    editor(page).press("Backspace")
    page.keyboard.type("x")
    page.keyboard.press("Tab")
    expect_code(page, "    x")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(run).to_be_focused()

    page.keyboard.press("Shift+Tab")
    expect(editor(page)).to_be_focused()
    page.keyboard.press("Tab")
    expect(run).to_be_focused()
    expect_code(page, "    x")

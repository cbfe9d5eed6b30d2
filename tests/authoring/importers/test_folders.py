import pytest

from app.authoring.importers.lessons import importing
from app.authoring.importers.lessons.source import contents
from tests.support.samples.imports import code, notebook, text

PAGES = {f"{name}.md": f"# {name.upper()}\nText" for name in "abcd"}


def outline(lessons):
    return [f"{lesson.key} {lesson.title}" for lesson in lessons]


@pytest.mark.parametrize(
    "contents",
    [
        {
            "_toc.yml": "root: c\nparts:\n- caption: Wrens\n  chapters:\n  - file: b\n"
            "- caption: Larks\n  chapters:\n  - file: a\n    sections:\n    - file: absent"
        },
        {
            "_quarto.yml": "book:\n  chapters:\n  - c.md\n  - part: Wrens\n    chapters: [b.md]\n"
            "  - part: Larks\n    chapters: [a.md, absent]"
        },
        {
            "myst.yml": "project:\n  toc:\n  - file: c.md\n  - title: Wrens\n"
            "    children: [{file: b.md}]\n  - title: Larks\n"
            "    children: [{pattern: 'a*'}, {file: absent}]"
        },
    ],
)
def test_a_table_of_contents_gives_the_paths_and_the_order(book, contents):
    lessons = book.imported({f"docs/{name}": x for name, x in (PAGES | contents).items()})
    assert outline(lessons) == ["wrens/1 C", "wrens/2 B", "larks/1 A"]
    assert "d.md: the table of contents does not list it" in book.output
    assert "absent: the table of contents lists it, but" in book.output


def test_otherwise_the_names_give_the_order_and_other_files_are_listed(book):
    pages = {"10-z.md": "# Ten\na", "2/README.md": "# Two\na", "index.md": "# Start\na"}
    others = {
        "3.ipynb": notebook([text("# Three\na")]),
        "3.py": "# %%\nSECRET",
        "4.ipynb": "{",
        "Untitled.ipynb": notebook([]),
        "hw/a.ipynb": notebook([code("SECRET", nbgrader={"solution": True})]),
        **dict.fromkeys(("README.md", "solutions/1.md", "_build/a.md", "tool.py"), "SECRET"),
    }
    lessons = book.imported(pages | others, "", "--path", "all", "--level", "5")
    assert outline(lessons) == ["all/5 Start", "all/6 Two", "all/7 Three", "all/8 Ten"]
    for listed in ("3.py: it is taken for a copy", "4.ipynb is not a readable", "is an assignment"):
        assert listed in book.output


def test_links_between_pages_lead_to_the_lessons(book):
    links = (
        '[a](two/b.ipynb#Song-Length) [b](two/b.html) <a href="two/b.ipynb#mark">c</a> [d][e] '
        "{doc}`two/b` [gone](absent.ipynb) [data](two/a.csv)\n\n[e]: two/b.ipynb"
    )
    other = [text("# Wrens\n## Song Length\n[Back](../a.md)\n\n<a id='mark'></a>"), text("## End")]
    book.imported({"a.md": f"# A\n{links}", "two/b.ipynb": notebook(other), "two/a.csv": "1"})
    assert book.texts[0] == (
        '# A\n\n[a](02-wrens.md#song-length) [b](02-wrens.md) <a href="02-wrens.md#end">c</a> '
        "[d][e] [Wrens](02-wrens.md) gone [data](two/a.csv)\n\n[e]: 02-wrens.md\n"
    )
    assert "[Back](01-a.md)" in book.texts[1] and "a.md:2: the link to absent.ipynb" in book.output


def test_each_cell_gets_its_own_data_wherever_the_source_kept_it(book):
    first, second = book.imported(
        {
            "1/a.ipynb": notebook([code("'a.csv', '../common/b.csv', f'days/{n}.csv'")]),
            "2/b.ipynb": notebook([code("'a.csv', 'Data/c.csv', join('more', 'd.csv')")]),
            **{name: name for name in ("1/a.csv", "2/a.csv", "common/b.csv", "1/days/1.csv")},
            **{"work/Data/c.csv": "c", "2/more/d.csv": "d", "2/more/e.csv": "SECRET"},
        }
    )
    assert first.cells[0].source == "'a.csv', 'common/b.csv', f'days/{n}.csv'"
    assert first.files.keys() == {"a.csv", "common/b.csv", "days/1.csv"}
    assert second.files == {"a-2.csv": b"2/a.csv", "Data/c.csv": b"c", "more/d.csv": b"d"}


def test_a_folder_is_not_imported_twice_by_accident(book):
    book.imported(PAGES)
    assert book.run({}).exit_code == 1 and 'already has the path "birds"' in book.output


def test_a_folder_with_too_many_pages_is_refused(book, monkeypatch):
    monkeypatch.setattr(contents, "MAX_PAGES", 3)
    assert "has over 3 pages" in book.refused(PAGES)


def test_a_full_disk_leaves_no_lessons(book, monkeypatch):
    write_files = importing.write_files

    def fill_up(folder, files):
        write_files(folder, files)
        if "03-c.md" in files:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(importing, "write_files", fill_up)
    assert "No space left" in book.refused(PAGES)


@pytest.mark.parametrize("path", ["", "tests", "tests/test_hw.py"])
def test_an_assignment_with_test_files_is_not_made_into_a_lesson(book, path):
    files = {"README.md": "# Homework\nText", "tests/test_hw.py": "def test_it():\n    SECRET"}
    assert "etude new exercise TITLE --kind tests" in book.refused(files, path)


def test_a_book_may_have_tests_of_its_own_and_a_script_about_testing(book):
    tests = {"test_book.py": "def test_it(): SECRET", "testing.py": "# %%\ndef test_it(): pass"}
    assert len(book.imported(PAGES | tests)) == 5

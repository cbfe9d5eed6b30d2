import re

import pytest

from tests.support.courses import exercise, lesson_in, problem_lines, prose_html, read

FILES = {
    "course.toml": 'title = "Secret"',
    ".env": "secret",
    "images/a b.png": b"png",
    "lessons/stats/2-spread.md": "# Spread\n## Z-scores\n::: practice\n- total\n:::\n",
    "exercises/shared.py": "secret = 1",
    "exercises/total/mistakes/off.py": "secret = 1",
    "exercises/total/solution.py~": "secret = 1",
    "exercises/total/notes.md": "secret",
    "exercises/total/data/birds.csv": "a,b\n",
    **exercise("total"),
}


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("../stats/2-spread.md#z-scores", "/learn/stats/2#z-scores"),
        (r"..\\stats\\2-spread.md", "/learn/stats/2"),
        ("/learn/stats/2", "/learn/stats/2"),
        ("#models", "/learn/ml/3#models"),
        ("../../exercises/total/", "/exercises/total"),
        ("../../exercises/total/exercise.md", "/exercises/total"),
        ("<../../images/a b.png>", "/files/images/a%20b.png"),
        ("https://example.org/a", "https://example.org/a"),
    ],
)
def test_a_link_that_works_on_github_works_in_the_page(tmp_path, link, url):
    loaded = read(tmp_path, f"[a]({link})", FILES)
    assert not loaded.problems
    assert re.findall('href="(.*?)"', prose_html(loaded)) == [url]


@pytest.mark.parametrize(
    ("link", "problem"),
    [
        ("[a](../stats/2-sprad.md)", 'did you mean "2-spread.md"?'),
        ("[a](../stats/2-spread.md#z-score)", 'did you mean "z-scores"?'),
        ('<a href="/learn/stats/9">a</a>', 'no page "/learn/stats/9"'),
        ("![a](https://example.org/a.png)", "save it beside this file"),
    ],
)
def test_a_broken_link_is_reported_but_does_not_stop_the_course(tmp_path, link, problem):
    loaded = read(tmp_path, f"One\ntwo {link}\n\n{link}", FILES)
    assert [found[:2] for found in problem_lines(loaded) if problem in found] == ["3:", "5:"]
    assert loaded.can_be_served


@pytest.mark.parametrize(
    "target",
    [
        "../../../outside.txt",
        "..%2F..%2F..%2Foutside.txt",
        "/../outside.txt",
        "../../course.toml",
        "../../.env",
        "../../exercises/total/check.py",
        "../../exercises/total/solution.py",
        "../../exercises/total/solution.py~",
        "../../exercises/total/notes.md",
        "../../exercises/total/mistakes/off.py",
        "../../exercises/shared.py",
        "to-solution.txt",
        "to-outside.txt",
        "to-lesson.txt",
    ],
)
def test_nothing_private_can_be_linked_shown_or_opened(tmp_path, target):
    (tmp_path / "outside.txt").write_text("secret")
    directory = tmp_path / "course/lessons/ml"
    directory.mkdir(parents=True)
    (directory / "to-solution.txt").symlink_to("../../exercises/total/solution.py")
    (directory / "to-outside.txt").symlink_to("../../../outside.txt")
    (directory / "to-lesson.txt").symlink_to("03-models.md")
    body = f'[a]({target})\n\n<img src="{target}">\n\n```python\nopen("{target}")\n```\n'
    loaded = read(tmp_path / "course", body, FILES)
    assert [found[:2] for found in problem_lines(loaded)] == ["2:", "4:"]
    assert "href" not in prose_html(loaded) and "src" not in prose_html(loaded)
    assert not lesson_in(loaded).files
    assert list(loaded.course.published) == ["exercises/total/data/birds.csv"]


def test_a_lesson_includes_only_the_data_that_its_cells_name(tmp_path):
    data = {
        f"lessons/ml/{name}": name for name in ("a.csv", "unused.csv", "days/1.csv", "days/2.csv")
    }
    body = """```python\nprint("it's", open('a.csv'), open(f"days/{n}.csv"), ".", "..")\n```"""
    files = lesson_in(read(tmp_path, body, data)).files
    assert files == {name: name.encode() for name in ("a.csv", "days/1.csv", "days/2.csv")}

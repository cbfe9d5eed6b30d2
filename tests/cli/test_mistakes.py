"""`etude grade --hints` and `etude mistakes`, on files."""

import json

import pytest

from tests.support.commands import etude, output_of
from tests.support.courses import write
from tests.support.samples.feedback import ALSO_ROUNDS_DOWN, LOOP, ROUNDS_DOWN, STARTS_AT_ONE
from tests.support.samples.sample_course import write_sample_course

FILES = {
    "one.py": STARTS_AT_ONE,
    "down.py": ROUNDS_DOWN,
    "right.py": LOOP,
    "also.py": ALSO_ROUNDS_DOWN,
    "empty.py": "def mean(xs):\n    pass\n",
    "broken.py": "def mean(:\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_sample_course(tmp_path / "course")
    monkeypatch.chdir(write(tmp_path, FILES))


def json_lines(*words):
    return [
        json.loads(x) for x in etude(*words, "--course", "course", "--json").stdout.splitlines()
    ]


def test_each_failing_file_gets_a_hint_with_its_whole_repaired_source():
    reports = {x["file"]: x for x in json_lines("grade", "checks", *FILES, "--hints")}
    assert list(reports) == list(FILES)
    message = "Look again at the number on line 2."
    assert reports["one.py"]["hint"] == {"lines": [2], "message": message, "fixed": LOOP}
    assert "hint" not in reports["right.py"].keys() | reports["broken.py"].keys()
    assert "behaviour" not in reports["one.py"]


def test_a_hint_for_several_files_is_keyed_by_path(tmp_path):
    solution = tmp_path / "course/exercises/files/solution"
    files = {x.name: x.read_text() for x in solution.iterdir()}
    write(tmp_path / "ada", {**files, "averages.py": files["averages.py"].replace("/", "-")})
    (report,) = json_lines("grade", "files", "ada", "--hints")
    assert (report["hint"]["lines"], report["hint"]["fixed"]) == ({"averages.py": [2]}, files)


def test_a_hint_is_printed_with_a_diff():
    text = output_of("grade", "checks", "one.py", "--hints", "--course", "course", status=1)
    assert "  -    total = 1\n  +    total = 0\n" in text


def test_files_are_grouped_largest_first():
    groups = json_lines("mistakes", "checks", *FILES)
    assert [x["members"] for x in groups] == [["down.py", "also.py"], ["one.py"], ["empty.py"]]
    assert (groups[0]["size"], groups[0]["code"]) == (2, ALSO_ROUNDS_DOWN)
    assert groups[0]["call"].startswith("mean([")
    assert groups[0]["hint"]["lines"] == [2]
    text = output_of("mistakes", "checks", *FILES, "--course", "course")
    assert "Group of 2: down.py, also.py" in text
    assert "Left out broken.py: invalid" in text

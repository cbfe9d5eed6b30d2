import json

import pytest

from app.bundled import bundled
from tests.support.commands import etude
from tests.support.courses import LESSON, exercise, write

COURSE = bundled("benchmarks/course")
RIGHT = (COURSE / "exercises/nearest/solution.py").read_text() + "# café\n"


def grade(*arguments, slug="nearest"):
    return etude("grade", slug, "--course", str(COURSE), *arguments)


def test_a_file_is_graded_the_same_however_it_was_saved(tmp_path):
    windows = RIGHT.replace("\n", "\r\n")
    saved = {"bom": windows.encode("utf-8-sig"), "wide": windows.encode("utf-16")}
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content)
    result = grade("--json", *(tmp_path / name for name in saved))
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(x["file"], x["verdict"], x["score"], len(x["checks"])) for x in lines] == [
        (str(tmp_path / name), "passed", 1, 1) for name in saved
    ]
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("header", "encoding", "letter"),
    [
        ("# coding: cp1251", "cp1251", "я"),
        ("#!/usr/bin/env python\r\n# -*- coding: shift_jis -*-", "shift_jis", "表"),
        ("pass\n# coding: cp1251", "utf-8", "я"),  # Python ignores the line if it follows code.
    ],
)
def test_a_file_is_read_in_the_encoding_that_python_would_use(tmp_path, header, encoding, letter):
    source = f'{header}\nassert ord("{letter}") == {ord(letter)}\n{RIGHT.replace("é", "e")}'
    (tmp_path / "a.py").write_bytes(source.encode(encoding))
    assert "a.py: passed" in grade(tmp_path / "a.py").stdout


def test_one_bad_file_fails_the_run_and_the_rest_are_still_graded(tmp_path):
    (tmp_path / "a.py").write_bytes(b"\x89PNG\xff")
    (tmp_path / "b.py").write_text("def classify(*_): print('\\x1b[2J')")
    (tmp_path / "c.py").write_text(RIGHT)
    (tmp_path / "d.ipynb").write_text("{}")
    result = grade(*sorted(tmp_path.iterdir()))
    assert result.exit_code == 1
    for words in ("a.py: invalid", "b.py: wrong", "Use return", "\\x1b[2J", "c.py: passed"):
        assert words in result.stdout
    assert "d.ipynb: invalid, score 0%\n  This is a notebook" in result.stdout


@pytest.mark.parametrize(
    ("slug", "file", "words"),
    [("nearst", __file__, 'did you mean "nearest"'), ("nearest", "absent.py", "does not exist")],
)
def test_a_usage_error_exits_with_2(slug, file, words):
    result = grade(file, slug=slug)
    assert result.exit_code == 2
    assert words in result.stderr


def test_only_an_error_that_affects_the_exercise_stops_it_being_graded(tmp_path):
    write(tmp_path, {LESSON: "No title", **exercise("valid"), **exercise("broken", check_py="(")})
    solution = tmp_path / "exercises/valid/solution.py"
    assert etude("grade", "valid", solution, "--course", tmp_path).exit_code == 0
    broken = etude("grade", "broken", solution, "--course", tmp_path)
    assert broken.exit_code == 2 and "exercises/broken/check.py:1" in broken.stderr


def test_etude_seed_sets_the_seed_option_as_the_help_says():
    assert "ETUDE_SEED" in etude("grade", "--help").stdout
    result = etude("grade", "nearest", __file__, "--course", COURSE, env={"ETUDE_SEED": "x"})
    assert result.exit_code == 2 and "--seed" in result.stderr

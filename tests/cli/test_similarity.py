import json

import nbformat
import pytest

from tests.support.commands import etude
from tests.support.courses import write
from tests.support.samples.similar_code import DISGUISED, LOOP, ORIGINAL, RECURSIVE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    files = {"ada.py": ORIGINAL, "bo.py": RECURSIVE, "cy.py": DISGUISED, "di/main.py": LOOP}
    monkeypatch.chdir(write(tmp_path, files))
    return tmp_path


def ranked(*words):
    return [json.loads(line) for line in etude("similarity", *words, "--json").stdout.splitlines()]


def test_each_pair_is_a_line_most_alike_first():
    pairs = ranked("ada.py", "bo.py", "cy.py", "di")
    assert pairs[0]["files"] == ["ada.py", "cy.py"] and set(pairs[0]) == {"files", "score"}
    assert [x["score"] for x in pairs] == sorted((x["score"] for x in pairs), reverse=True)
    assert etude("similarity", "ada.py", "cy.py").stdout.split()[1:] == ["ada.py", "cy.py"]


def test_ignored_code_does_not_count(folder):
    write(folder, {"starter.py": "def mean(xs):"})
    assert (
        "no valid Python" in etude("similarity", "ada.py", "cy.py", "--ignore", "starter.py").stderr
    )
    assert ranked("ada.py", "cy.py", "--ignore", "ada.py") == []


def test_a_notebook_and_a_file_saved_on_windows_score_as_the_plain_file_does(folder):
    cells = [nbformat.v4.new_code_cell(x) for x in ("!pip install x", *ORIGINAL.split("\n\n\n"))]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "ada.ipynb")
    (folder / "ADA.PY").write_bytes(ORIGINAL.replace("\n", "\r\n").encode("utf-16"))
    scores = [ranked(name, "cy.py")[0]["score"] for name in ("ada.py", "ada.ipynb", "ADA.PY")]
    assert len(set(scores)) == 1


def test_what_cannot_be_read_is_named_and_the_rest_are_compared(folder):
    write(folder, {"notes.txt": "Hello", "bad.py": "def (", "bad.ipynb": "{"})
    result = etude("similarity", "notes.txt", "bad.py", "bad.ipynb", "ada.py", "cy.py")
    assert [line.split()[2] for line in result.stderr.splitlines()] == [
        "notes.txt.",
        "bad.ipynb.",
        "bad.py.",
    ]
    assert "ada.py  cy.py" in result.stdout


def test_one_folder_is_not_taken_for_a_class():
    assert "FOLDER/*" in etude("similarity", ".").stderr


def test_it_says_when_an_exercise_is_too_short_to_tell(folder):
    write(folder, {f"{n}.py": LOOP for n in range(8)})
    assert "too short to tell" in etude("similarity", *(f"{n}.py" for n in range(8))).stderr

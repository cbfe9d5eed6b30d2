import json
from pathlib import Path

import pytest

from app.teaching.classes import list_classes
from app.teaching.rosters.roster import get_roster
from tests.support.classes import make_class
from tests.support.commands import etude
from tests.support.teaching.rosters import CANVAS, PLAIN
from tests.support.users import signed_in


@pytest.fixture
def load(tmp_path):
    def run(text, *options):
        (file := tmp_path / "stats.csv").write_text(text, encoding="utf-8")
        arguments = ["roster", "import", str(file), "--data", str(tmp_path / "data"), *options]
        return etude(*arguments)

    return run


def roster_sizes(db):
    with db.read() as connection:
        return {x.name: len(get_roster(x, connection)) for x in list_classes(connection)}


def test_a_dry_run_needs_no_database_and_makes_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")
    result = etude("roster", "import", "canvas.csv", "--dry-run", "--json")
    assert json.loads(result.stdout) == [
        {"name": "Ada Example", "email": None, "login": "ada", "student_id": "000123"},
        {"name": "José Núñez", "email": None, "login": "jose", "student_id": "000124"},
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["canvas.csv"]


def test_the_first_import_makes_a_class_and_the_second_changes_nothing(load, db):
    dry = load(PLAIN, "--dry-run", "--json").stdout
    assert roster_sizes(db) == {}
    assert load(PLAIN, "--json").stdout == dry
    assert load(PLAIN).stdout == "stats: 0 new, 0 changed, 2 unchanged.\n"
    assert roster_sizes(db) == {"stats": 2}


def test_with_no_class_named_the_import_uses_the_class_that_has_these_people(load, db):
    make_class(db, "Autumn")
    load(PLAIN)
    load("Name\nBo\n", "--class", "Spring")
    load(f"{PLAIN}Cy,,9\n")
    assert roster_sizes(db) == {"Autumn": 3, "Spring": 1}
    load(PLAIN, "--class", "spring")
    assert 'in "Autumn" and "Spring". Choose one class' in load(PLAIN).stderr


def test_missing_learners_are_withdrawn_only_on_request(load, db):
    load(f"{PLAIN}Cy,,9\n")
    assert "missing    Cy (9)" in load(PLAIN).stdout
    load(PLAIN, "--withdraw-missing", "--dry-run")
    assert roster_sizes(db) == {"stats": 3}
    load(PLAIN, "--withdraw-missing")
    assert roster_sizes(db) == {"stats": 2}


def test_an_error_names_the_file_and_the_lines_and_stores_nothing(load, db):
    result = load(f"{PLAIN}Ada Other,,000123\n", "--json")
    assert (result.exit_code, result.stdout, roster_sizes(db)) == (1, "", {})
    assert "stats.csv:4: Lines 2 and 4 have the same student ID" in result.stderr


def test_printed_invitations_work_on_the_running_site(load, make_client, tmp_path):
    ada = signed_in(make_client())
    load(PLAIN)
    arguments = ["roster", "invitations", "--url", "http://localhost/", "--data", tmp_path / "data"]
    link = etude(*arguments).stdout.splitlines()[1].rpartition(",")[2]
    ada.post(f"{link}/accept")
    assert "stats" in ada.get("/classes").text


def test_the_reading_of_each_column_and_row_is_shown_and_can_be_changed(load):
    text = "Name,Badge,Role\nAda,7,Student\nTed,8,TA\n"
    shown = load(text, "--dry-run").stderr
    assert "column 1   name        Name (Ada)\ncolumn 2   not read    Badge (7)\n" in shown
    assert 'stats.csv:3: Left out, because Ted has "TA" under "Role". To import it, add' in shown
    result = load(text, "--json", "--column", "Badge", "student_id", "--keep", "3", "--skip", "2")
    assert [(x["name"], x["student_id"]) for x in json.loads(result.stdout)] == [("Ted", "8")]


def test_an_offered_match_is_made_only_on_request(load, db):
    load("Name,Login\nAda B. Example,ada\n")
    assert "If they are one person, add --match 2." in load(PLAIN, "--dry-run").stderr
    assert "No match is offered for line 3" in load(PLAIN, "--match", "3").stderr
    assert "1 new, 1 changed" in load(PLAIN, "--match", "2").stdout
    assert roster_sizes(db) == {"stats": 2}

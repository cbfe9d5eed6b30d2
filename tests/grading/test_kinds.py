"""Each kind of exercise, from `etude check` through a submission to the gradebook and a regrade."""

import io
import json
import re
import shutil
from zipfile import ZipFile

import pytest

from app.authoring.samples import EXERCISES
from tests.support.commands import etude, output_of
from tests.support.courses import write
from tests.support.marking import Classroom, page_text
from tests.support.samples.sample_course import write_sample_course

FILES = EXERCISES["files"]
SOLVED = {name: FILES[f"solution/{name}"] for name in ("report.py", "averages.py")}
ROUNDED_DOWN = SOLVED | {"averages.py": SOLVED["averages.py"].replace("/", "//")}


@pytest.fixture
def course(tmp_path):
    return write_sample_course(tmp_path / "samples")


@pytest.fixture
def classroom(make_client, course):
    return Classroom(make_client(course))


def send(client, slug, files, **options):
    url = f"/api/v1/exercises/{slug}/submissions?wait=60"
    return client.post(url, json={"files": files}, **options)


def test_each_sample_catches_every_mutant_and_its_public_files_are_listed(course):
    result = etude("check", "--course", course, "--mutants", "--seeds", "3")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "exercises/program/examples/three-numbers.out" in result.stderr
    assert "/tests/test_" not in result.stderr


def test_check_reports_weak_tests_at_the_file_that_shows_it(course):
    weak = "from report import summary\ndef test_it():\n    assert summary([0]) == 'mean 0.0'\n"
    changes = {"files/tests/test_report.py": weak, "files/examples/test_examples.py": weak}
    changes["tests/starter.py"] = EXERCISES["tests"]["solution.py"]
    changes["tests/mistakes/same.py"] = "pass"
    changes["program/solution.py"] = "print('Total:', 10)"
    changes["write-tests/correct.py"] = "def mean(xs):\n    return sum(xs) / max(len(xs), 1)\n"
    write(course / "exercises", changes)
    output = output_of("check", "--course", course, "--mutants", "--seeds", "1", status=1)
    for expected in (
        "files/solution/averages.py:2: the mutant 'sum(xs) / len(xs) -> sum(xs) * len(xs)' passes",
        "tests/starter.py:1: the starter passes",
        "tests/mistakes/same.py:1: this mistake passes",
        "program/solution.py:1: the solution fails",
        "write-tests/correct.py:2: the mutant",
    ):
        assert expected in output


def test_only_a_refactoring_exercises_starter_may_pass(course):
    statement = "---\nmodule: averages\nrefactoring: true\n---\n# Tidy up\n"
    solution = EXERCISES["tests"]["solution.py"]
    write(course / "exercises/tests", {"exercise.md": statement, "starter.py": solution})
    assert "no errors" in output_of("check", "tests", "--course", course)


def test_the_reports_of_several_kinds_are_joined(course):
    statement = "---\ntests: true\nmodule: averages\npoints: {test_empty: 3}\n---\n# Both\n"
    test = "from averages import mean\ndef test_empty():\n    assert mean([]) == 0\n"
    solution = "def mean(xs):\n    return sum(xs) / max(len(xs), 1)\n"
    folder = write(course / "exercises/checks", {"tests/test_a.py": test, "solution.py": solution})
    unused = etude("check", "checks", "--course", course)
    assert unused.exit_code == 0 and "set `tests: true`" in unused.stderr
    write(folder, {"exercise.md": statement})
    partly = course / "exercises/files/solution/averages.py"
    output = output_of("grade", "checks", partly, "--course", course, status=1)
    assert "crashed, score 25%" in output
    assert re.findall(r"(\w+)  .*\((./.)\)", output) == [("passed", "1/1"), ("crashed", "0/3")]


def test_the_page_links_to_data_and_shows_the_output_that_the_solution_gives(make_client, course):
    write(course / "exercises", {"program/examples/b.in": "20 22", "files/starter/a.csv": "wren"})
    client = make_client(course)
    assert "Total: 42" in page_text(client.get("/exercises/program"))
    link = re.search(r'href="([^"]*a\.csv)"', client.get("/exercises/files").text)[1]
    assert client.get(link).text == "wren"


def test_grade_takes_a_folder_a_zip_or_a_file(course, tmp_path):
    folder = write(tmp_path / "ann", {f"hw/{name}": source for name, source in SOLVED.items()})
    paths = folder, shutil.make_archive(folder, "zip", folder), folder / "hw/averages.py"
    lines = etude("grade", "files", *paths, "--course", course, "--json").stdout.splitlines()
    assert [json.loads(line)["score"] for line in lines] == [1, 1, pytest.approx(1 / 3)]


def test_each_kind_is_graded_and_shown_to_staff_and_no_page_has_its_secrets(classroom):
    week = classroom.assign(*EXERCISES)
    for index, slug in enumerate(EXERCISES):
        exercise = classroom.course.exercises[slug].exercise
        page = page_text(classroom.ada.get(f"/exercises/{slug}"))
        assert not any(x in page for x in ("sum(", "-7", "test_negative_numbers", "1.25"))
        failed = send(classroom.ada, slug, exercise.starter_files).json()
        assert failed["verdict"] in ("wrong", "crashed") and "-7" not in json.dumps(failed)
        staff = page_text(classroom.instructor.get(f"{classroom.mark_url(week, index)}/hidden"))
        assert ("-7" in staff) == (slug in ("tests", "program")) or slug == "checks"
        mistakes = page_text(classroom.instructor.get(f"{classroom.class_.url}/mistakes/{slug}"))
        assert next(x["title"] for x in failed["checks"] if x["verdict"] != "passed") in mistakes
        assert send(classroom.ada, slug, exercise.solution_files).json()["verdict"] == "passed"


@pytest.mark.sqlite
def test_several_files_are_stored_compared_exported_and_regraded(classroom, course, tmp_path):
    week, ada, key = classroom.assign("files"), classroom.ada, {"Idempotency-Key": "one"}
    first = send(ada, "files", ROUNDED_DOWN | {"formatting.py": "forged"}, headers=key).json()
    assert send(ada, "files", SOLVED, headers=key).status_code == 409
    assert send(ada, "files", SOLVED | {"../a.py": ""}).status_code == 422
    assert send(ada, "files", dict.fromkeys(SOLVED, "#" * 100_001)).status_code == 413
    stored = ada.get(f"/api/v1/submissions/{first['id']}").json()
    assert (stored["files"], stored["code"]) == (ROUNDED_DOWN, SOLVED["report.py"])

    send(ada, "files", SOLVED)
    changes = page_text(classroom.instructor.get(classroom.mark_url(week))).split("Compare")[1]
    assert "averages.py" in changes and "//" in changes and "report.py" not in changes
    archive = ZipFile(io.BytesIO(ada.get("/api/ui/work.zip").content))
    assert b"//" in archive.read(f"exercises/files/submission-{first['id']}/averages.py")

    (course / "exercises/files/tests/test_report.py").unlink()
    output_of("regrade", "files", "--apply", "--data", tmp_path / "data", "--course", course)
    assert first["verdict"] == "wrong"
    assert ada.get(f"/api/v1/submissions/{first['id']}").json()["verdict"] == "passed"

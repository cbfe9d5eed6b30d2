import pytest

from app.course import load_course
from app.teaching.regrading.regrades import query_regrades
from tests.support.classes import enrol, make_class
from tests.support.commands import etude
from tests.support.marking import add_submission, assign, get_result
from tests.support.servers import submit
from tests.support.small_course import SOLUTIONS
from tests.support.users import add_user, signed_in


@pytest.fixture
def regrade(tmp_path, small_course):
    def run(*arguments):
        folders = ["--data", str(tmp_path / "data"), "--course", str(small_course)]
        return etude("regrade", *arguments, *folders)

    return run


def test_with_no_server_it_previews_and_applies_only_when_asked(db, small_course, regrade):
    course, class_ = load_course(small_course), make_class(db)
    assignment, rows = assign(db, class_, course, "mean"), []
    for name, score, code in ("Ada", 0, SOLUTIONS["mean"]), ("Ben", 1, "def mean(xs): return 0.1"):
        rows.append(enrol(db, class_, learner := add_user(db, name=name)))
        add_submission(db, learner, "mean", score, code=code)

    def marks():
        return [get_result(db, row, assignment, course).total for row in rows]

    assert regrade("mean").stdout.splitlines()[:3] == [
        "loses  Ben, Autumn, Week 1: 10 to 0",
        "gains  Ada, Autumn, Week 1: 0 to 10",
        "Verdicts changed: 2 of 2. Marks up: 1, down: 1.",
    ]
    assert marks() == [0, 10]
    assert regrade("mean", "--class", "autumn", "--apply", "--never-lower").exit_code == 0
    assert marks() == [10, 10]


def test_beside_a_server_with_the_old_check_it_grades_with_the_new_check(
    make_client, small_course, regrade
):
    solution = small_course / "exercises/mean/solution.py"
    solution.write_text("def mean(xs):\n    return sum(xs) / len(xs) + 1\n")
    ada = signed_in(make_client())
    sent = submit(ada, "mean", SOLUTIONS["mean"])
    assert sent["verdict"] == "wrong"
    solution.write_text(SOLUTIONS["mean"])
    assert "Restart it" in regrade("exercises/mean/", "--apply").stderr
    assert ada.get(f"/api/v1/submissions/{sent['id']}").json()["verdict"] == "passed"


def test_an_interrupted_regrade_is_discarded(db, regrade, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    add_submission(db, add_user(db), "mean")
    monkeypatch.setattr("grader.process.client.GradingProcess.grade", interrupt)
    assert regrade("mean", "--apply").exit_code == 1
    with db.read() as connection:
        assert query_regrades(connection) == []


def test_a_misspelt_exercise_gets_a_suggestion(regrade):
    assert 'no exercise "meen"; did you mean "mean"?' in regrade("meen").stderr

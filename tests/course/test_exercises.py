"""Loading exercises that have ordinary tests, several files, or faulty versions."""

import pytest

from app.authoring.samples import EXERCISES
from tests.support.courses import exercise, problem_lines, read

PRACTICE = "::: practice\n- mean-of\n:::\n"
FOLDER = "exercises/mean-of"


def load(root, kind, changes=None, front_matter=None, lesson=""):
    """Loads a sample exercise. A change of None removes the file."""
    files = EXERCISES[kind] | (changes or {})
    if front_matter is not None:
        files["exercise.md"] = f"---\n{front_matter}\n---\n# Mean\n"
    files = {f"{FOLDER}/{name}": content for name, content in files.items() if content is not None}
    return read(root, PRACTICE + lesson, files)


def exercise_in(loaded):
    assert not loaded.problems
    return loaded.course.exercises["mean-of"].exercise


@pytest.mark.parametrize(
    ("sample", "kinds", "main_file"),
    [
        ("checks", ("checks",), "submission.py"),
        ("tests", ("tests",), "averages.py"),
        ("program", ("programs",), "mean_of.py"),
        ("files", ("tests",), "report.py"),
        ("write-tests", ("write_tests",), "test_averages.py"),
    ],
)
def test_the_files_decide_the_kind(tmp_path, sample, kinds, main_file):
    loaded = exercise_in(load(tmp_path, sample))
    assert (loaded.kinds, loaded.main_file) == (kinds, main_file)


@pytest.mark.parametrize("names", ["b.IN b.Out", "b.in b.ans", "b.in.txt b.out.txt"])
def test_a_programs_cases_may_have_other_endings(tmp_path, names):
    changes = {f"tests/{x}": text for x, text in zip(names.split(), ["1\r\n", "2"], strict=True)}
    tests = exercise_in(load(tmp_path, "program", changes)).tests
    assert (tests["b.in"], tests["b.out"]) == (b"1\n", b"2")


def test_several_files_are_split_into_editable_supplied_and_data(tmp_path):
    loaded = exercise_in(load(tmp_path, "files", {"starter/data/birds.csv": "wren\n"}))
    assert list(loaded.starter_files) == ["report.py", "averages.py", "formatting.py"]
    assert loaded.files == {"data/birds.csv": b"wren\n"}
    files = loaded.complete({"report.py": "a = 1", "formatting.py": "forged"})
    assert files["formatting.py"] == EXERCISES["files"]["starter/formatting.py"]


def test_tests_become_utf_8_and_their_data_stays_as_it_is(tmp_path):
    saved = {"tests/a.in": "é\r\n".encode("utf-16"), "tests/b.txt": ">>> 1\r\n1".encode("utf-16")}
    loaded = exercise_in(load(tmp_path, "program", saved | {"tests/data.txt": b"\xe9\r\n"}))
    assert loaded.kinds == ("tests", "programs")
    assert [loaded.tests[name] for name in ("a.in", "b.txt", "data.txt")] == [
        "é\n".encode(),
        b">>> 1\n1",
        b"\xe9\r\n",
    ]


@pytest.mark.parametrize(
    ("sample", "front_matter", "secret"),
    [
        ("program", None, "tests/one-number.in"),
        ("tests", None, "Tests/answers.json"),
        ("files", None, "solution/notes.txt"),
        ("write-tests", None, "faulty/notes.txt"),
        ("checks", "tests: true", "tests/a.in"),
    ],
)
def test_no_link_publishes_a_secret_folder(tmp_path, sample, front_matter, secret):
    (tmp_path / FOLDER).mkdir(parents=True)
    (tmp_path / FOLDER / "alias.txt").symlink_to(secret)
    link = f"[See](/{FOLDER}/{secret})"
    loaded = load(tmp_path, sample, {secret: "SECRET"}, front_matter, link)
    page = loaded.course.exercises["mean-of"]
    assert b"SECRET" not in [*loaded.course.published.values(), *page.exercise.files.values()]
    assert any("is private" in line for line in problem_lines(loaded))


def test_beside_a_check_the_new_folders_stay_data_and_the_digest_is_the_released_one(tmp_path):
    files = exercise("mean-of") | {f"{FOLDER}/{x}/a.in": "1" for x in ("tests", "starter")}
    loaded = exercise_in(read(tmp_path, PRACTICE, files))
    assert loaded.kinds == ("checks",) and set(loaded.files) == {"tests/a.in", "starter/a.in"}
    assert loaded.digest == "6c9822050b59b312d5a450d4567feb697734d3b41cf9f6723c54e80a4593d2e5"


def test_every_setting_changes_the_digest(tmp_path):
    settings = ["title: A", "module: other", "forbid: [sum]", "require: recursion", "types: exact"]
    settings += ["isolated: no", "refactoring: True", "points: {a: 2}", "equivalent: {a: b}"]
    digests = {exercise_in(load(tmp_path, "tests", None, x)).digest for x in settings}
    assert len(digests) == len(settings)


def test_a_file_that_is_meant_to_be_public_gets_no_warning(tmp_path):
    files = {"answers.csv": "", "resolution.csv": ""}
    assert set(exercise_in(load(tmp_path, "tests", files, "public: answers.csv")).files) == {*files}


NO_TESTS = {"tests/test_averages.py": None, "examples/test_examples.py": None}


@pytest.mark.parametrize(
    ("sample", "changes", "front_matter", "expected"),
    [
        (
            "tests",
            None,
            "forbidden: [x]",
            'md:2: unknown setting "forbidden"; did you mean "forbid',
        ),
        ("tests", None, "require: [recursive]", "recursion"),
        ("tests", None, "points: 3", "write it as `points: {test_empty: 2}`"),
        ("tests", None, "points: {a: -1}", "give a number above 0"),
        ("tests", None, "isolated: maybe", "write it as `isolated: false`"),
        ("tests", None, "module: my-code", "cannot be imported"),
        ("tests", None, "supplied: a.py", "only files in starter/"),
        ("tests", NO_TESTS | {"a_test.py": ""}, None, "move a_test.py into a tests/ folder"),
        ("tests", NO_TESTS | {"test/test_a.py": ""}, None, "rename test to tests/"),
        ("tests", NO_TESTS | {"tests/cases.py": ""}, None, "tests:1: there are no tests here"),
        ("tests", {"tests/test_b.py": "\n("}, None, "tests/test_b.py:2: this is not valid Python"),
        ("tests", {"starter/a.py": ""}, None, "there is also starter/"),
        ("program", {"tests/b.out": ""}, None, "add b.in"),
        ("program", {"tests/input2.txt": "1"}, None, "input2.txt:1: this file is not used"),
        ("program", {"tests/b.ans": "", "tests/b.out": ""}, None, "b.ans:1: this file is not used"),
        ("program", {"cases/b.in": ""}, None, "cases:1: this grades nothing"),
        ("program", {"b.in": "", "b.out": ""}, None, "b.out:1: this grades nothing"),
        ("checks", None, "tests: true", "there are no tests"),
        ("files", None, "supplied: formating.py", 'did you mean "formatting.py"'),
        ("files", None, "module: report", "starter/formatting.py:1: this has no solution"),
        ("files", {"solution/formatting.py": "a = 1"}, None, "this differs from starter/"),
        ("files", {"tests/a.in": ""}, "supplied: formatting", "not clear which file"),
        ("checks", {"solution_old.ipynb": ""}, None, "solution_old.ipynb:1: every learner can"),
        ("files", {"starter/Expected.json": ""}, None, "starter/Expected.json:1: every learner"),
        ("write-tests", {"correct.py": None}, None, "correct.py:1: this file is missing"),
    ],
)
def test_an_error_names_its_cause(tmp_path, sample, changes, front_matter, expected):
    assert expected in "\n".join(problem_lines(load(tmp_path, sample, changes, front_matter)))

import pytest

from app.bundled import bundled
from app.course import load_course
from tests.support.commands import etude
from tests.support.courses import LESSON, write


@pytest.fixture
def course(tmp_path, monkeypatch):
    root = tmp_path / 'my "own" course'
    assert etude("new", "course", root).exit_code == 0
    monkeypatch.chdir(root)
    return root


def test_everything_that_etude_new_creates_passes_the_check(course):
    etude("new", "lesson")
    etude("new", "exercise")
    etude("new", "lesson", "Café: $1 < *two*", "--path", "stats", "--level", "4")
    etude("new", "exercise", "Who's There?", "--lesson", "basics/1")
    result = etude("check", "--course", ".")
    assert result.output == "Checked 3 lessons and 3 exercises: no errors.\n"
    made = load_course(course)
    assert made.title == 'My "own" course'
    assert made.lesson("stats", 4).title == "Café: $1 < *two*"
    assert (course / "course.toml").read_text().endswith('[paths.stats]\ntitle = "Stats"\n')
    assert made.lesson("basics", 1).topics[0].practice == ("mean", "whos-there")


def test_the_smallest_exercise_is_under_twenty_lines(course):
    files = list((course / "exercises/mean").iterdir())
    assert len(files) == 4
    assert sum(len(file.read_text().splitlines()) for file in files) < 20


def test_an_exercise_that_a_lesson_already_names_is_not_listed_again(course):
    lesson = "# Models\n::: required\n- median\n:::\n"
    write(course, {LESSON: lesson})
    assert LESSON in etude("new", "exercise", "median").output
    assert (course / LESSON).read_text() == lesson


@pytest.mark.parametrize(
    "args",
    [
        ("course", "."),
        ("exercise", "Mean"),
        ("exercise", "???"),
        ("exercise", "--lesson", "basics/9"),
        ("lesson", "--level", "1"),
        ("lesson", "--path", "../elsewhere"),
        ("lesson", "--course", ".."),
    ],
    ids=" ".join,
)
def test_a_refusal_changes_nothing(course, args):
    def contents():
        return {file: file.read_bytes() for file in course.parent.rglob("*") if file.is_file()}

    before = contents()
    result = etude("new", *args)
    assert result.exit_code == 1 and result.stderr.startswith("Error: ")
    assert contents() == before


def test_a_copy_of_the_bundled_course_is_the_same_course_and_nothing_more(tmp_path):
    etude("new", "course", tmp_path, "--from-bundled")
    copy, original = load_course(tmp_path), load_course(bundled())
    assert (copy.paths, copy.exercises) == (original.paths, original.exercises)
    names = {file.name for file in tmp_path.iterdir()}
    assert names == {".gitignore", "course.toml", "lessons", "exercises"}


def test_a_new_course_is_served_from_its_own_folder(tmp_path):
    advice = etude("new", "course", tmp_path / "my course").output
    assert advice.endswith(f"    cd '{tmp_path}/my course'\n    etude serve --course . --reload\n")

import pytest

from app.course import load_course
from app.teaching.marks.overrides import set_override
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.commands import etude
from tests.support.teaching.rosters import BLACKBOARD, CANVAS, MOODLE, set_work


@pytest.fixture
def gradebook(db, small_course, tmp_path):
    """Runs the command on a class in which only Ada and a withdrawn learner have marks."""
    class_, course = make_class(db), load_course(small_course)
    ada = enrol(db, class_, student_id="000123")
    enrol(db, class_, name="=1+1", student_id="7")
    withdrawn = enrol(db, class_, name="José Núñez", student_id="000124")
    first = set_work(db, class_, course, "kNN", mean=6, total=4)
    second = set_work(db, class_, course, "Extra", largest=2)
    with db.write() as connection:
        for assignment, index, points in (first, 0, "5.25"), (first, 1, "3"), (second, 0, "1"):
            for enrolment in ada, withdrawn:
                slot = assignment.slots[index].id
                set_override(
                    enrolment, assignment, slot, points, "On paper", None, course, connection
                )
        withdraw(withdrawn, None, connection)

    def run(*options):
        arguments = ["gradebook", "--data", tmp_path / "data", "--course", small_course, *options]
        return etude(*arguments)

    return run


def test_the_csv_has_each_mark_and_total_of_everyone_still_in_the_class(gradebook):
    assert gradebook().stdout.splitlines() == [
        "Name,Email,Login,Student ID,kNN: The mean (out of 6),kNN: The total (out of 4),"
        "kNN (out of 10),Extra: The largest (out of 2),Extra (out of 2),Total (out of 12)",
        "'=1+1,,,7,,,,,,",
        "Ada Example,,,000123,5.25,3,8.25,1,1,9.25",
    ]


def test_an_export_is_filled_where_titles_agree_and_keeps_its_encoding(gradebook, tmp_path):
    (file := tmp_path / "gc.xls").write_bytes(BLACKBOARD.encode("utf-16"))
    result = gradebook("--fill", file)
    assert result.stdout_bytes == BLACKBOARD.replace("8.50", "8.25").encode("utf-16")
    assert "gc.xls:3: José Núñez (000124) has withdrawn" in result.stderr


def test_a_column_can_be_chosen_and_nothing_is_written_after_an_error(gradebook, tmp_path):
    (file := tmp_path / "canvas.csv").write_bytes(CANVAS.encode())
    output = tmp_path / "out.csv"
    options = ("--fill", file, "--output", output, "--column", "kNN")
    assert "\n  Extra: The largest\n" in gradebook(*options, "Extras").stderr
    assert "Use --scale or --no-scale" in gradebook(*options, "Extra").stderr
    assert not output.exists()
    gradebook(*options, "Extra", "--scale")
    assert output.read_bytes() == CANVAS.replace("8.50", "5.00").encode()


def test_the_class_must_be_named_when_there_are_several(gradebook, db):
    make_class(db, "Spring")
    assert 'with --class: "Autumn", "Spring"' in gradebook().stderr
    assert gradebook("--class", "spring").stdout.splitlines() == ["Name,Email,Login,Student ID"]


def test_of_two_columns_with_one_title_only_the_chosen_one_is_filled(gradebook, tmp_path):
    (file := tmp_path / "twice.csv").write_text("Student ID,kNN,kNN\n000123,1,2\n")
    asked = gradebook("--fill", file)
    assert asked.exit_code == 1 and "Say which to fill" in asked.stderr
    assert "\n  2  kNN\n  3  kNN" in asked.stderr
    assert gradebook("--fill", file, "--column", "3", "kNN").stdout.endswith("000123,1,8.25\n")


def test_a_refused_column_is_not_passed_over_in_silence(gradebook, tmp_path):
    text = MOODLE.replace("(Real)", '(Percentage)","Extra (Real)').replace(",1790", ",-,1790")
    (file := tmp_path / "moodle.csv").write_text(text)
    for options in (), ("--column", "kNN", "kNN"):
        result = gradebook("--fill", file, *options)
        assert result.exit_code == 1 and 'with "Real"' in result.stderr
    assert ",8.50,1.00," in gradebook("--fill", file, "--column", "Extra", "Extra").stdout

import pytest

from app.course.parsons import assemble
from tests.support.courses import lesson_in, problem_lines, read
from tests.support.samples.parsons import COUNTDOWN, TOTAL

SOLUTION = (
    "def total(xs):\n    result = 0\n    for x in xs:\n        result += x\n    return result"
)


def problem_in(tmp_path, body):
    loaded = read(tmp_path, body)
    assert not loaded.problems and not lesson_in(loaded).cells
    [problem] = lesson_in(loaded).parsons_problems
    return problem


@pytest.mark.parametrize(
    "old, new",
    [
        ("", ""),
        ("    ", "  "),
        ("    ", "\t"),
        ("\n", "\r\n"),
        ("    for", "\n    for"),
        ("    result = 1  # distractor", "result = 1 #Distracter: one too many "),
    ],
)
def test_however_a_program_is_typed_it_has_the_same_lines_and_key(tmp_path, old, new):
    problem, clean = problem_in(tmp_path, TOTAL.replace(old, new)), problem_in(tmp_path, TOTAL)
    assert assemble(problem.solution) == SOLUTION
    assert [line.text for line in problem.distractors] == ["result = 1"]
    assert [(test.source, test.output) for test in problem.tests] == [("total([3, 4])", "7")]
    assert (problem.key, problem.lines) == (clean.key, clean.lines)


def test_work_is_kept_when_the_question_tests_or_distractors_change(tmp_path):
    edited = TOTAL.replace("Add them", "Sum them").replace("= 1", "= 2").replace("3, 4", "2, 5")
    assert (
        problem_in(tmp_path, edited).key == problem_in(tmp_path, TOTAL).key == "parsons-9e1cc94f46"
    )
    assert problem_in(tmp_path, TOTAL.replace("xs", "ys")).key != "parsons-9e1cc94f46"


@pytest.mark.parametrize("count", [2, 3, 4, 8])
def test_the_lines_are_never_offered_in_the_authors_order(tmp_path, count):
    for name in "abcdef":
        lines = [f"{name} = {number}" for number in range(count)]
        body = "\n".join(["::: parsons", "Go.", "```python", *lines, "```", "```output\n```\n:::"])
        offered = list(problem_in(tmp_path, body).lines)
        assert offered != lines and sorted(offered) == lines


@pytest.mark.parametrize(
    "body, message",
    [
        (TOTAL.replace("Add them up.", ""), "2: this problem needs a question and a program"),
        (TOTAL.replace(">>> ", ""), "13: a problem has only one program and one output"),
        (COUNTDOWN.replace("```output", "```text"), "2: nothing says when this program is right"),
        (TOTAL.replace("result = 1", ""), "8: put `# distractor` at the end of the line"),
        (COUNTDOWN.replace("n = 2", "import numpy"), "6: a problem can import only the standard"),
        (COUNTDOWN.replace("n = 2", "n = 2\n" * 40), "5: a program needs at least 2 lines, and at"),
        (
            COUNTDOWN.replace("n = 2", "\n".join(" " * n + "if n:" for n in range(8))),
            "13: a line can be indented at most 6 times",
        ),
    ],
)
def test_an_invalid_problem_is_an_error_at_its_line(tmp_path, body, message):
    [found] = problem_lines(read(tmp_path, body))
    assert found.startswith(message)

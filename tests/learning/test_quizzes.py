import pytest

from app.learning.quizzes import BadAnswer, check_answer
from tests.support.courses import lesson_in, read

NUMBER = "- [ ] 0 ± 5\n  > Too vague.\n- [x] 0.7 ± 0.1\n  > Yes.\n- [ ] −8 +/- 0\n  > The sign."


def quiz_with(tmp_path, choices):
    return lesson_in(read(tmp_path, f"::: quiz\nWhich?\n\n{choices}\n:::\n")).quizzes[0]


@pytest.mark.parametrize(
    ("typed", "correct", "feedback"),
    [
        ("0.8", True, "Yes."),  # As floats, 0.7 + 0.1 < 0.8.
        (" .6 ", True, "Yes."),
        ("3/4", True, "Yes."),
        ("7E-1", True, "Yes."),
        ("0.8001", False, "Too vague."),
        ("−8", False, "The sign."),
        ("1e999", False, None),
    ],
)
def test_a_number_is_right_up_to_the_very_edge_of_its_tolerance(tmp_path, typed, correct, feedback):
    result = check_answer(quiz_with(tmp_path, NUMBER), [typed])
    assert result.correct is correct
    assert [x.feedback for x in result.chosen] == ([f"<p>{feedback}</p>"] if feedback else [])


@pytest.mark.parametrize("typed", ["", "0,7", "nan", "1/0", "1e999999999", "0.7 0.8"])
def test_what_is_not_plainly_a_number_is_neither_right_nor_wrong(tmp_path, typed):
    with pytest.raises(BadAnswer, match="Type a number"):
        check_answer(quiz_with(tmp_path, NUMBER), [typed])


def test_multiple_choice_needs_every_right_choice_and_no_other(tmp_path):
    quiz = quiz_with(tmp_path, "- [x] a\n- [ ] b\n- [X] c")
    a, b, c = (choice.key for choice in quiz.choices)
    assert [check_answer(quiz, x).correct for x in ([c, a], [a], [a, b, c])] == [True, False, False]


def test_single_choice_takes_exactly_one_of_its_own_choices(tmp_path):
    quiz = quiz_with(tmp_path, "- [ ] a\n- [x] b")
    a, b = (choice.key for choice in quiz.choices)
    assert check_answer(quiz, [b]).correct and not check_answer(quiz, [a]).correct
    for answer in ([], [a, b], [b, "other"]):
        with pytest.raises(BadAnswer):
            check_answer(quiz, answer)

import pytest

from tests.support.courses import lesson_in, read


@pytest.mark.parametrize(
    "choices",
    [
        "- [x] a\n> Yes.\n- [x] b\n- [ ] c",
        "- [x] a\n  > Yes.\n* [x] b\n* [ ] c",
        "1. [x] a\n   > Yes.\n2. [x] b\n3. [ ] c",
        "- [x] a\n  > Yes.\n- [x] b\n- [ ] c\n\n<!-- Too easy? -->",
    ],
)
def test_however_choices_are_laid_out_none_is_left_in_the_question(tmp_path, choices):
    def quiz(choices):
        return lesson_in(read(tmp_path, f"::: quiz\nOf\n+ these\n\n{choices}\n:::")).quizzes

    assert quiz(choices) == quiz("- [x] a\n  > Yes.\n- [x] b\n- [ ] c")
    assert [choice.right for choice in quiz(choices)[0].choices] == [True, True, False]


def test_words_after_a_comment_stay_in_a_question(tmp_path):
    body = "::: quiz\nTake 2.\n\n<!-- Or 3? --> Double it.\n\n- [x] 4\n- [ ] 5\n:::"
    [quiz] = lesson_in(read(tmp_path, body)).quizzes
    assert "Double it." in quiz.question and "Or 3" not in quiz.question


def test_one_tolerance_among_numbers_asks_for_a_number(tmp_path):
    quizzes = ("[x] 1/4 ± 0.25\n- [ ] 3", "[x] 1/4\n- [ ] 3", "[x] 1 ± 2\n- [ ] None")
    body = "".join(f"::: quiz\nWhich?\n- {choices}\n:::\n" for choices in quizzes)
    typed, *others = lesson_in(read(tmp_path, body)).quizzes
    assert [choice.bounds for choice in typed.choices] == [(0, 0.5), (3, 3)]
    assert [quiz.style for quiz in others] == ["single", "single"]

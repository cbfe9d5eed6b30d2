import pytest

from app.authoring.formulas import Katex
from app.course.markdown.document import Formula


@pytest.mark.parametrize(
    ("tex", "displayed", "error"),
    [
        (r"\operatorname*{arg\,max}_c \frac{é}{\text{two}}", False, None),
        (r"\begin{align} a &= b \end{align}", True, None),
        (r"\begin{align} a &= b \end{align}", False, "only in display mode"),
        (r"\frac{1}{2", False, "expected '}'"),
        (r"x_1_2", False, "Double subscript"),
        (r"\def\a{\a}\a", False, "Too many expansions"),
        ("{" * 20_000, False, "bad maths"),
    ],
    ids=range(7),
)
def test_maths_is_validated_by_katex_itself(tex, displayed, error):
    problems = list(Katex().validate([Formula("a.md", 3, tex, displayed)]))
    assert [error in problem.message for problem in problems] == ([True] if error else [])

import pytest

from app.authoring.formulas import Katex
from app.course.markdown.document import Formula


@pytest.mark.parametrize(
    ("tex", "displayed", "objection"),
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
def test_maths_is_judged_by_katex_itself(tex, displayed, objection):
    faults = list(Katex().faults([Formula("a.md", 3, tex, displayed)]))
    assert [objection in fault.message for fault in faults] == ([True] if objection else [])

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.notebook.model import LearnerCell
from grader.notebook.plain_python import plain_python
from grader.notebook.script import read_script, write_script

PIECES = st.sampled_from(["#", " ", "%%", "# %%", "\n", 'id="x"', "[markdown]", "é", "\r", "\x0c"])
CELLS = st.builds(
    LearnerCell,
    key=st.sampled_from([None, "a"]),
    kind=st.sampled_from(["code", "text"]),
    source=st.lists(PIECES, max_size=8).map("".join),
    after=st.sampled_from([None, "", "check:q1"]),
)


@settings(derandomize=True, database=None, max_examples=300)
@given(st.lists(CELLS, max_size=4))
def test_any_cells_come_back_from_their_script_unchanged(cells):
    assert read_script(write_script(cells)) == cells


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ("%matplotlib inline\nx = 1", "# %matplotlib inline\nx = 1"),
        ("%%time\nx = 1", "# %%time\nx = 1"),
        ("%%bash\nls -l", "# %%bash\n# ls -l"),
        ("%timeit -n 3 f(1)", "f(1)"),
        ("if x:\n    !ls", "if x:\n    pass  # !ls"),
        ("!pip install \\\n  numpy\nx", "# !pip install \\\n#   numpy\nx"),
        ("pip install numpy", "# pip install numpy"),
        ("max?", "# max?"),
        ('grader.check("q1")', '# grader.check("q1")'),
        ('x = (7\n% 2)\ns = """\n!a\n"""', 'x = (7\n% 2)\ns = """\n!a\n"""'),
    ],
)
def test_only_ipythons_own_lines_are_commented_out(source, plain):
    assert plain_python(source) == plain


def test_a_long_run_of_spaces_does_not_stall_the_search_for_magics():
    source = " " * 199_000 + "x"
    assert plain_python(source) == source

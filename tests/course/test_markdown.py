import re

import pytest

from app.authoring.formulas import Katex
from tests.support.courses import lesson_in, problem_lines, prose_html, read


def test_a_footnote_and_its_references_link_to_each_other(tmp_path):
    loaded = read(tmp_path, "One[^a], two[^a].\n\n[^a]: The *note*.\n\n## Later\nText")
    html = prose_html(loaded)
    ids, targets = re.findall(r'<(?:a|li) [^>]*?id="(.*?)"', html), re.findall(r'#(.*?)"', html)
    assert len(ids) == 3 and set(ids) == set(targets) and not loaded.problems
    assert html.index("Later") < html.index("The <em>note</em>")


def test_an_alert_has_its_title_and_may_hold_a_cell(tmp_path):
    loaded = read(tmp_path, "> [!warning]\n> Mind.\n>\n> ```python\n> x = 1\n> ```")
    assert 'markdown-alert-warning">\n<p class="markdown-alert-title">Warning' in prose_html(loaded)
    assert [cell.source for cell in lesson_in(loaded).cells] == ["x = 1"]


def test_a_topics_title_has_no_footnote_marker(tmp_path):
    lesson = lesson_in(read(tmp_path, "## Sums[^1]\n\n[^1]: A note."))
    assert lesson.topics[0].title == "Sums"


@pytest.mark.parametrize(
    ("body", "html"),
    [
        (r"From \\$5 to \\$x.", "From $5 to $x."),
        ("It costs $5; see `$HOME`.", "It costs $5; see <code>$HOME</code>."),
        ("$a$ and `b`", '<span class="math">a</span> and <code>b</code>'),
    ],
)
def test_dollar_signs_are_read_as_in_jupyter(tmp_path, body, html):
    assert prose_html(read(tmp_path, body)) == f"<p>{html}</p>"


def test_the_tex_that_jupyter_shows_is_valid_and_macros_stay_in_their_file(tmp_path):
    body = r"""
    $\newcommand{\R}{\mathbb{R}} \newcommand\pair[2]{(#1, #2)} \DeclareMathOperator*{\sgn}{sgn}$

    \begin{eqnarray}
    \pair{a}{b} & \in & \R \label{one} \\ \sgn x &=& \mbox{one}
    \end{eqnarray}
    """
    loaded = read(tmp_path, body, {"lessons/ml/04-b.md": "# B\n$\\pair{a}{b}$"})
    assert [x.file for x in Katex().validate(loaded.formulas)] == ["lessons/ml/04-b.md"]
    assert r"\sgn x &amp;= \text{one}" in prose_html(loaded)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("```{code-cell} ipython3\n1\n```", '2: "{code-cell}" is MyST or Quarto'),
        ("```{note}\nText\n```", '2: "{note}" is MyST'),
        ("Text\n\n(sums)=\n## Sums", '4: "(sums)=" is a MyST label'),
        ("Text\nsee {ref}`sums`", '3: "{ref}" is a MyST role'),
        ("## Sums {#sec-sums}", '2: "{#sec-sums}" is a list of attributes'),
        ("See @fig-wren.", '2: "@fig-wren" is a Quarto reference'),
        ("{{< include a.qmd >}}", '2: "{{< include a.qmd >}}" is a template tag'),
        ("!!! note\n    Text", '2: "!!! note" is a MkDocs callout'),
        ("```{python}\n#| include: false\n1\n```", '3: "#| include: false" has no effect'),
        ("```python\nx = 1\n### BEGIN SOLUTION\n```", '4: "### BEGIN SOLUTION" hides nothing'),
    ],
)
def test_foreign_syntax_is_reported_and_the_course_is_still_served(tmp_path, body, problem):
    loaded = read(tmp_path, body)
    [found] = problem_lines(loaded)
    assert found.startswith(problem) and loaded.can_be_served


def test_text_that_resembles_foreign_syntax_is_not_reported(tmp_path):
    body = "`{#a}`, $x_{.a}$, \\{#a}, {1, 2}, a@fig-tree.org, [@ann](https://a.test)\n!!! wow, no"
    assert problem_lines(read(tmp_path, body)) == []

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.course import load_course, read_course
from app.course.model import TEX_END, TEX_START
from tests.support.courses import LESSON, exercise, faults_in, html_in, lesson_in, read, write

CLEAN = """\
# Café models

## The $k$ nearest

Distance is $x$.

```python
1 + 1
```

```output
2
```

::: practice
- total
:::

::: checklist
- I can add.
:::
"""


def test_a_lesson_is_prose_with_cells_and_lists_set_into_it(tmp_path):
    course = load_course(write(tmp_path, {LESSON: CLEAN, **exercise("total")}))
    [lesson] = course.lessons
    assert (lesson.url, lesson.title) == ("/learn/ml/3", "Café models")
    assert [part.kind for part in lesson.parts] == ["prose", "cell", "practice", "checklist"]
    assert [(x.source, x.output, x.line) for x in lesson.cells] == [("1 + 1", "2", 7)]
    assert [(x.key, x.practice) for x in lesson.topics] == [("the-k-nearest", ("total",))]
    assert lesson.parts[0].html.startswith('<h2 id="the-k-nearest">')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (LESSON, CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
        (LESSON, CLEAN.replace("\n", "\r").encode()),
        (LESSON, CLEAN.encode("utf-16")),
        (LESSON, CLEAN.replace("```python", "```py")),
        (LESSON, CLEAN.replace("```python", "``` Python")),
        (LESSON, CLEAN.replace("```", "~~~")),
        (LESSON, CLEAN.replace("$x$", r"\(x\)")),
        (LESSON, CLEAN.replace("::: practice", ":::Practice").replace("- total", "* `total`")),
        (LESSON, CLEAN.replace("- I can", "- [ ] I can")),
        (LESSON, CLEAN.replace("# ", "#\xa0").replace("- ", "-\xa0")),
        (LESSON, CLEAN.rstrip()),
        ("lessons/ml/3-models.md", CLEAN),
        ("lessons/ml/03 Models.MD", CLEAN),
    ],
    ids=range(13),
)
def test_files_as_people_save_them_give_the_same_lesson(tmp_path, name, content):
    clean = load_course(write(tmp_path / "clean", {LESSON: CLEAN, **exercise("total")}))
    reading = read_course(write(tmp_path / "saved", {name: content, **exercise("total")}))
    assert not reading.faults
    assert replace(lesson_in(reading), file=LESSON) == clean.lessons[0]


def test_a_lesson_that_is_not_unicode_opens_with_a_warning(tmp_path):
    reading = read_course(write(tmp_path, {LESSON: "# Café\n".encode("cp1252")}))
    assert lesson_in(reading).title == "Café"
    assert [(x.blocking, "read as windows-1252" in x.message) for x in reading.faults] == [
        (False, True)
    ]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$\hat{y}_i - \bar{y}_j$", [(r"\hat{y}_i - \bar{y}_j", False)]),
        ("Tea is $3 and cake is $5; $k$ is odd.", [("k", False)]),
        (r"`$a$`, \$b\$ and \[1\] too", []),
        ("So\n$$\na\n- b\n$$\nholds.", [("a\n- b", True)]),
        ("\\[\na_1 * b_1 * c\n\\]", [("a_1 * b_1 * c", True)]),
        (r"\begin{align} a \end{align}", [(r"\begin{align} a \end{align}", True)]),
        ("```math\na < b\n```", [("a < b", True)]),
    ],
)
def test_maths_is_told_from_emphasis_prices_and_code(tmp_path, text, formulas):
    reading = read(tmp_path, text)
    assert [(x.tex, x.displayed) for x in reading.formulas] == formulas
    assert html_in(reading).count('class="math') == len(formulas)
    assert "<em>" not in html_in(reading)


def test_a_topic_is_searched_by_its_words_and_not_its_displayed_maths(tmp_path):
    [topic] = lesson_in(read(tmp_path, "## A\nTake $k$:\n$$x^2$$\n- *one*\n- two")).topics
    assert topic.text == f"Take {TEX_START}k{TEX_END}: one two"


def test_keys_outlive_additions_and_reordering(tmp_path):
    def keys(*numbers):
        parts = "## Topic {0}\n```python\n{0}\n```\n::: checklist\n- Skill {0}\n:::\n"
        lesson = lesson_in(read(tmp_path, "".join(map(parts.format, numbers))))
        return [x.key for x in (*lesson.topics, *lesson.cells, *lesson.skills)]

    assert set(keys(1, 2)) < set(keys(3, 2, 1))
    assert len(set(keys(1, 1, 1))) == 9


def test_a_static_fence_and_its_output_are_only_shown(tmp_path):
    reading = read(tmp_path, "```python static\nif x < 1: ...\n```\n```output\n2\n```\n")
    assert not reading.faults and not lesson_in(reading).cells
    assert '<span class="k">if</span>' in html_in(reading)
    assert html_in(reading).count('<pre class="code"') == 2


def test_a_cell_may_sit_inside_a_block(tmp_path):
    before, cell, after = lesson_in(read(tmp_path, "::: hint\n```python\n1\n```\n:::\n")).parts
    assert before.html.startswith('<details class="hint">') and after.html == "</details>"
    assert cell.source == "1"


def test_images_titled_output_belong_to_the_cell_above(tmp_path):
    body = '```python\n1\n```\n\n![A line](a.png "output")\n\n![Other](a.png)\n'
    reading = read(tmp_path, body, {"lessons/ml/a.png": b"png"})
    [figure] = lesson_in(reading).cells[0].figures
    assert (figure.url, figure.alt) == ("/files/lessons/ml/a.png", "A line")
    assert html_in(reading).count("<img") == 1


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("::: mistake\n:::", '2: unknown block "mistake"; did you mean "mistakes"?'),
        ("::: practice\n- total\n- totl\n:::", '4: no exercise "totl"; did you mean "total"?'),
        ("::: chec\n:::", '2: unknown block "chec"; did you mean "checklist"?'),
        ("::: required\ntotal\n:::", "3: this block holds only a list"),
        ("::: hint\nText", "2: this block is never closed"),
        ("::: hint\nText\n::: hint\nMore\n:::", "2: this block is still open at line 4"),
        ("Text\n\n:::", "4: this ::: closes nothing"),
        ("```python\n1\n", "2: this fence is never closed"),
        ("```python statc\n```", '2: unknown option "statc" on this python fence; did you mean'),
        ("Text\n```output\n1\n```", "3: this output follows no cell"),
        ("<div title='\n\n```python\n1\n```\n", "4: this is hidden by the HTML"),
        ("::: quiz\nWhy?\n- [ ] a\n- [ ] b\n:::", "2: this quiz has no right answer"),
        ("::: quiz\nWhy?\n- [x] a\n- b\n:::", "5: start each choice with [ ]"),
        ("::: quiz\nWhy?\n- [x] 0.75\n:::", "2: this quiz has only one choice"),
        ("::: quiz\nWhy?\n- [x] 1,000 ± 5\n- [ ] 3\n:::", "2: these choices are shown"),
        ("::: quiz\nWhy?\n:::", "2: this quiz needs a question and choices"),
        ("::: quiz\nWhy?\n- [x] a\n- [ ] b\n\nSo.\n:::", "7: nothing can follow a quiz's choices"),
        ("::: practice total\n:::", '2: "total" is ignored here'),
        (
            "::: practice\n- total, and more\n:::",
            '3: no exercise "total, and more"; give each line',
        ),
        ("```text\n1\n\n## Swallowed", "2: this fence is never closed"),
        ("```text\n1\n\n```python\n2\n```", "2: this fence is still open at line 5"),
        ("Text\n##Topic", "3: this is not a heading"),
        (":: quiz\nWhy?\n- [x] a\n::", "2: this opens no block"),
        ("Text\n\n[^1]: A note.", "4: there are no footnotes"),
        ("> [!NOTE]\n> Text", "2: there are no alerts"),
        ("---\npackages: [numpy]\n---", "3: this is not read as front matter"),
        ("Text\n$$\nx", "3: this $$ has no partner"),
        ("![A wren](a wren.png)", "2: this is not an image"),
        ("<p>\n<iframe></iframe></p>", "3: <iframe> is never shown"),
        ("A\nlist<int> here", "3: <int> is taken for HTML"),
        ("<details>\n```python\n1\n```\n</details>", "3: this fence is taken for HTML"),
        ("| a | b |\n|-|-|\n| 1 | 2 |\n| $P(a|b)$ | c |", "5: this row has more cells"),
    ],
)
def test_a_fault_names_its_line_and_its_cure(tmp_path, body, fault):
    listed = {"lessons/ml/1-a.md": "# A\n::: practice\n- total\n:::\n", **exercise("total")}
    [found] = faults_in(read(tmp_path, body, listed))
    assert found.startswith(fault)


@pytest.mark.parametrize(
    "body",
    [
        r"\##Topic, \$\$, `$$`, `<int>` and \![a](b c)",
        "#1 is the first, and <font color=red>this</font> loses only its colour.",
        "<!-- <iframe>\n```python\n1\n```\n-->",
        "> | a | b |\n> |-|-|\n> | $P(a\\|b)$ | c | |\n> d | e\n> | f |",
        "````markdown\n```python\n1\n```\n````",
    ],
)
def test_what_only_looks_like_a_slip_is_no_fault(tmp_path, body):
    assert faults_in(read(tmp_path, body)) == []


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


def test_in_a_search_a_subheading_does_not_run_into_its_text(tmp_path):
    [topic] = lesson_in(read(tmp_path, "## A\n### Ties\nTwo labels.\n### Why?\nSo.")).topics
    assert topic.text == "Ties. Two labels. Why? So."


@pytest.mark.parametrize(
    "html",
    [
        "<script>alert(1)</script>",
        "<img src=a.png onerror=alert(1)>",
        '<a href="javascript:alert(1)">a</a>',
        '<iframe src="//alert"></iframe><style>alert{}</style>',
        '<p style="alert" id="alert" class="alert" data-lesson="alert">a</p><h2 id="alert">b</h2>',
        '<form action="/alert"><button formaction="/alert">a</button></form>',
        "::: quiz\n<b onclick=alert(1)>a</b>\n\n- [x] <b onclick=alert(1)>b</b>\n"
        "  > <b onclick=alert(1)>c</b>\n- [ ] d\n:::",
        "::: checklist\n- <b onclick=alert(1)>a</b>\n:::",
    ],
)
def test_html_is_sanitised_wherever_it_is_written(tmp_path, html):
    assert "alert" not in repr(lesson_in(read(tmp_path, html)).parts)


def test_harmless_html_is_kept(tmp_path):
    html = "<p>H<sub>2</sub>O and <kbd>Tab</kbd></p>"
    assert html_in(read(tmp_path, html)) == html


PIECES = """
    ::: ::::~quiz :::~quiz :::~hint :::~practice :::~checklist :::~mistakes ``` ```python ```output
    -~[x]~a -~[~]~1~±~2 -~ ~~>~b >~ ~~ ##~ #~ --- $ $$ \\[ \\] \\( <div> </div> <!--
    [a](#b) ![](/) |a|
"""


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES.replace("~", "\0").split(), "\n"]), max_size=14))
def test_no_jumble_of_markup_makes_reading_raise(tmp_path_factory, pieces):
    text = "".join(x if x.endswith("\0") else f"{x}\n" for x in pieces).replace("\0", " ")
    reading = read_course(write(tmp_path_factory.getbasetemp() / "jumble", {LESSON: text.encode()}))
    assert all(1 <= fault.line <= text.count("\n") + 1 for fault in reading.faults)
    assert "<hr title" not in html_in(reading)

"""Release 0.1.0 gave these keys, and learners' work is stored under them. Never edit one."""

import pytest

from app.course import load_course
from tests.support.courses import LESSON, lesson_in, read, write

FILES = {"lessons/ml/data.csv": "a", "lessons/ml/plot.png": "a", "lessons/ml/04-next.md": "# Next"}
NOTES = "\n\n[^1]: A longer note.\n\n[^word]: data.csv\n"

# The text, then its key as a topic, a checklist item, a question and a choice.
LINES = [
    ("Café *au* ~~lait~~ & `x<y`.", "café-au-lait--xy bddf5d3108 458c9df21d e800c829f8"),
    (r"From \\$5 to \\$_x_\\$", "from-5-to-x 86d5e9b971 1a069f57f7 ae1e4474e0"),
    ("$a `b$` c", "a-b-c 4db1daff3d 4db1daff3d-1 8e10ae82d2"),
    ("$5 or `$x`", "5-or-x 1479006900 1479006900-1 9e58ea550d"),
    (r"$\mbox{a}\label{b}$ \(a*b*\) $$c$$", "mboxalabelb-ab-c 44c9857006 44c9857006-1 72c1d312a1"),
    ("Sums[^1]", "sums1 c3bcc0dd9c 43fc4bbce0 43fc4bbce0"),
    ("Sums[^word]", "sumsword af4a57687a c182d8e7c3 77fd02c38d"),
    ("[Data](data.csv) ![A](plot.png)", "data-a f0f532fea4 db4d03e1bd c914e98781"),
    ("[Next](04-next.md) [up](#models)", "next-up 35fd773763 2f73bb10f5 d8733b8580"),
    ("[A](/courses/a/learn/b/1) [B](no.txt)", "a-b fb8e20fc2e 38164fbd17 c356236782"),
    ("![A](https://example.org/a.png)", "a ca978112ca 559aead082 4ebebb8d47"),
    ('<a id="models">A</a> <b>b</b>', "a-b fb8e20fc2e 025b5573cb e752caa944"),
]
# The block, then its key as a checklist item, a question and a choice.
BLOCKS = [
    ("> [!NOTE]\n> Mind.", "e134111ee4 8473d3b272 7cdc77838b"),
    ("[^2]: A note here.", "d26cfb4ad6 02e43b1f63 5050bd728b"),
    ("```py static\nx = f'{1}'  # <a>\n```", "cc9dba6f11 173429a342 717b5c9268"),
    ("```unknown\n<'a'>\n```", "cc9dba6f11 d9034df6d4 9c84fc5824"),
    ("```math\n\\mbox{a}\n```", "cc9dba6f11 600d0cd0ce c148e75998"),
    (r"\begin{eqnarray}a&=&b\end{eqnarray}", "ed24e92275 84c7ecedd8 4d37fa8a7b"),
    ("| | b |\n|:-|-:|\n| 1 | |", "0e06933c75 131e05163e d365587014"),
    ("### Part", "82231ee346 e65d563503 3a39dd59e9"),
    ("::: hint Stuck?\nLook.\n:::", "a1ff4bc5ed 448dad8f60 9346e62e7d"),
    ('<div class="footnotes">A</div>', "cc9dba6f11 7cdc77838b 64fd8b6a80"),
]


def keyed_parts(markdown):
    """Returns a checklist and a quiz that have the Markdown as an item, a question and a choice."""
    item = markdown.replace("\n", "\n  ")
    return (
        f":::: checklist\n- {item}\n::::\n\n:::: quiz\n{markdown}\n\n- [x] {item}\n- [ ] No\n::::"
    )


def load(root, body, prefix=""):
    write(root, {LESSON: f"# Models\n\n{body}{NOTES}", **FILES})
    return load_course(root, prefix).lesson("ml", 3)


def keys(lesson):
    found = (*lesson.topics, *lesson.skills, *lesson.quizzes, lesson.quizzes[0].choices[0])
    return " ".join(each.key for each in found)


@pytest.mark.parametrize("prefix", ["", "/courses/ml"])
@pytest.mark.parametrize(("text", "expected"), LINES)
def test_a_line_keeps_its_keys_on_a_site_with_one_course_or_several(
    tmp_path, text, expected, prefix
):
    assert keys(load(tmp_path, f"## {text}\n\n{keyed_parts(text)}", prefix)) == expected


@pytest.mark.parametrize(("block", "expected"), BLOCKS)
def test_a_block_keeps_its_keys(tmp_path, block, expected):
    assert keys(load(tmp_path, keyed_parts(f"Read:\n\n{block}"))) == expected


def test_a_repeated_session_keeps_its_key(tmp_path):
    cells = load(tmp_path, "```python\n>>> 1\n1\n>>> 2\n2\n```\n\n" * 2).cells
    assert [cells[0].key, cells[2].key] == ["153d92f3c7", "153d92f3c7-1"]
    assert len({cell.key for cell in cells}) == 4


def test_a_heading_in_a_footnote_does_not_take_a_topics_key(tmp_path):
    loaded = read(tmp_path, "A[^n]\n\n[^n]: Note.\n\n    ## Sums\n\n## Sums\n[Note](#sums-1)")
    assert [topic.key for topic in lesson_in(loaded).topics] == ["sums"] and not loaded.problems


def test_a_quiz_in_a_footnote_has_keys(tmp_path):
    quiz = "    ::: quiz\n    Why?\n    - [x] a\n    - [ ] b\n    :::"
    [found] = lesson_in(read(tmp_path, f"A[^n]\n\n[^n]: Note.\n\n{quiz}\n")).quizzes
    assert len({found.key, *(choice.key for choice in found.choices)}) == 3


def test_an_unindented_footnote_does_not_cut_an_item_short(tmp_path):
    item = "A[^n]\n[^n]: Note.\n  > More."
    body = f"::: checklist\n- {item}\n- B\n:::\n\n::: quiz\nWhy?\n- [x] {item}\n- [ ] B\n:::"
    lesson = load(tmp_path, body)
    assert len(lesson.skills) == 2 and "Note." in lesson.skills[0].html
    assert "More." in lesson.quizzes[0].choices[0].feedback


def test_making_a_key_publishes_no_file(tmp_path):
    loaded = read(tmp_path, keyed_parts("A[^word]") + NOTES, FILES)
    assert lesson_in(loaded).quizzes and not loaded.course.published

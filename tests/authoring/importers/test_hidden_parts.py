"""What an author hid is never published. `book` fails if the word SECRET reaches the course."""

import pytest

from tests.support.samples.imports import code, notebook, raw, text


def tagged(cell, *tags):
    return cell | {"metadata": {"tags": list(tags)}}


@pytest.mark.parametrize(
    "cell",
    [
        code("def f():\n    ### BEGIN SOLUTION\n    SECRET\n    ### END SOLUTION", "SECRET"),
        code("a\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS"),
        code("a = SECRET  # SOLUTION"),
        code("# HIDDEN\nSECRET"),
        code("#| include: false\nSECRET", "SECRET"),
        code("#| fig-cap: a: b\n#| echo: false\nSECRET"),
        code("#|hide\nSECRET"),
        code("#|hide_input\nSECRET"),
        code("a\nSECRET  #| hide_line"),
        code("%%time\n# A comment\n#| include: false\nSECRET"),
        code("SECRET", nbsphinx="hidden"),
        code("SECRET", hideCode=True),
        tagged(code("#| tags: [slow]\nSECRET"), "remove-input"),
        tagged(code("SECRET"), "hidden"),
        tagged(code("SECRET"), "teacher-only"),
        tagged(text("SECRET"), "removeinput"),
        text('<div class="alert alert-info" style="display:none">SECRET</div>'),
        text('<p style="VISIBILITY: hidden">SECRET</p>'),
        tagged(code("SECRET", "SECRET"), "remove-cell"),
        tagged(code("SECRET"), "remove_input"),
        tagged(text("SECRET"), "Solution"),
        tagged(text("SECRET"), "remove-input"),
        tagged(raw("SECRET"), "remove-cell"),
        text("SECRET", solution2="hidden"),
        text("SECRET", slideshow={"slide_type": "notes"}),
        code("SECRET", "SECRET", slideshow={"slide_type": "skip"}),
        text("Text {# SECRET #}"),
        text("% SECRET"),
        text("<!-- BEGIN SOLUTION -->\n```python\nSECRET\n```\n<!-- END SOLUTION -->"),
        text('<div style="display: none"><div>a</div>SECRET</div>'),
    ],
)
def test_a_hidden_part_of_a_notebook_is_left_out_and_listed(book, cell):
    book.page("a.ipynb", notebook([text("# Birds\nText"), cell]))
    assert "so left out:\n  a.ipynb: cell 2, line " in book.output


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "```{code-cell}\n:tags: [remove-cell]\nSECRET\n```"),
        ("a.md", "```{code-cell}\n---\ntags:\n  - remove-input\n---\nSECRET\n```"),
        ("a.md", '+++ {"tags": ["remove-cell"]}\nSECRET\n\n```{note}\nSECRET\n```\n+++'),
        ("a.md", "```{solution} one\n:hidden:\nSECRET\n```"),
        ("a.md", "```{solution-start} a\n:hidden:\n```\nSECRET\n```{solution-end}\n```"),
        ("a.md", "````{tab} A\n```{code-cell}\n:tags: [remove-cell]\nSECRET\n```\n````"),
        ("a.qmd", "::: a\n    ```{python}\n    #| echo: false\n    SECRET\n    ```\n:::"),
        ("a.md", "```{only} teacher\nSECRET\n```"),
        ("a.md", '+++ {"slideshow": {"slide_type": "notes"}}\nSECRET\n+++'),
        ("a.md", "```{code-cell}\n---\nslideshow:\n  slide_type: skip\n---\nSECRET\n```"),
        ("a.py", '# %% slideshow={"slide_type": "skip"}\nSECRET'),
        ("a.md", "{#SECRET#}"),
        ("a.md", "## Wings {# SECRET #}"),
        ("a.md", "{#- SECRET\n## SECRET {#a}\n```python\nSECRET\n```\nSECRET -#}"),
        ("a.md", "{% comment %}\n## SECRET\n\n```\nSECRET\n```\n\nSECRET\n{%- endcomment %}"),
        ("a.md", '{% comment "why" %}SECRET{% endcomment %} {% # SECRET %}'),
        ("a.md", "{::comment}\n\n## SECRET\n\n{:/}"),
        ("a.md", "Text <!-- a\n\n## SECRET\n-->"),
        ("a.md", "::: note\n{# a\n\n## SECRET\n#}\n:::"),
        ("a.md", "Text\n% SECRET\n%SECRET"),
        ("a.md", "```{note}\n- a\n  %SECRET\n```"),
        ("a.md", "```{unknown}\na\n% SECRET\n```"),
        ("a.md", '```python tags=["remove-cell"]\nSECRET\n```'),
        ("a.md", '<!-- #region tags=["solution"] -->\nSECRET\n<!-- #endregion -->'),
        ("a.md", "::::: instructor\nSECRET\n:::::"),
        ("a.qmd", "```{python}\n#| include: false\nSECRET\n```"),
        ("a.qmd", '::: {.content-visible when-profile="key"}\n::: {.a}\na\n:::\nSECRET\n:::'),
        ("a.qmd", "::: {.content-hidden}\nSECRET\n:::\n\n[SECRET]{.content-hidden}"),
        ("a.Rmd", "```{python setup, include=FALSE}\nSECRET\n```"),
        ("a.Rmd", "```{r, echo=F}\nSECRET\n```"),
        ("a.py", '# %% tags=["remove-cell"]\nSECRET'),
        ("a.py", "# %% tags=[remove-cell]\nSECRET"),
        (
            "a.Rmd",
            "```{r}\nopts_chunk$set(dim = c(1, 2),\n  echo = F)\n```\n```{python}\nSECRET\n```",
        ),
        ("a.Rmd", '```{python include=FALSE, fig.cap="$x_{1}$"}\nSECRET\n```'),
        ("a.Rmd", "```{python setup include=FALSE}\nSECRET\n```"),
        ("a.qmd", "```{sql}\n--| include: false\nSECRET\n```"),
        ("a.qmd", "```{ojs}\n//| echo: false\nSECRET\n```"),
        ("a.qmd", "```{.python .hidden}\nSECRET\n```"),
        ("a.qmd", '::: {style="display: none"}\nSECRET\n:::\n\n[SECRET]{style="display:none"}'),
        ("a.qmd", '::: {.content-visible unless-profile="learner"}\nSECRET\n:::'),
        ("a.md", "```{eval-rst}\n.. only:: teacher\n\n   SECRET\n```"),
        ("a.md", "```{eval-rst}\n.. SECRET\n```"),
        ("a.md", "```{unknown}\n:::{only} teacher\nSECRET\n:::\n```"),
    ],
)
def test_a_hidden_part_of_a_text_page_is_left_out_and_listed(book, name, content):
    start = "# %% [markdown]\n# Text\n\n" if name == "a.py" else "# Birds\nText\n\n"
    book.page(name, start + content)
    assert f"so left out:\n  {name}:" in book.output


def test_comments_are_left_out_with_the_files_that_they_name(book):
    content = "(a)=\n# Birds\n% SECRET\n\nText <!-- SECRET\n-->\n\n<!--\n\n![](a.png)\n-->"
    content += "\n\n[//]: # (SECRET)\n\n{::comment}\nSECRET\n{:/comment}"
    content += "\n\n```{list-table}\n* - a\n% SECRET\n```"
    book.page("a.md", content, {"a.png": "SECRET"})


@pytest.mark.parametrize(
    "hiding", [{"hideOutput": True}, {"mystnb": {"remove_code_outputs": True}}]
)
def test_a_removed_output_is_left_out(book, hiding):
    cells = [text("# Birds\nText"), code("a", "SECRET") | {"metadata": hiding}]
    assert "```python quiet" in book.page("a.ipynb", notebook(cells))


@pytest.mark.parametrize("marker", ["### BEGIN HIDDEN TESTS", "-- begin solution"])
def test_a_data_file_with_a_marker_is_not_copied(book, marker):
    book.page("a.ipynb", notebook([code("open('a.txt')")]), {"a.txt": f"{marker}\nSECRET"})
    assert "it has a solution marker" in book.output


@pytest.mark.parametrize(
    ("metadata", "settings"),
    [
        ({"tags": ["remove-stderr"]}, {}),
        ({"tags": ["remove_stderr", "remove-input"]}, {}),
        ({"mystnb": {"output_stderr": "remove"}}, {}),
        ({}, {"_config.yml": "execute:\n  stderr_output: remove-warn"}),
        ({}, {"myst.yml": "project:\n  settings:\n    output_stderr: remove"}),
        ({}, {"_quarto.yml": "execute:\n  warning: false"}),
    ],
)
def test_removed_stderr_is_left_out_and_stdout_is_kept(book, metadata, settings):
    printed = {"stderr": "SECRET\n", "stdout": "Counted\n"}
    outputs = [{"output_type": "stream", "name": x, "text": printed[x]} for x in printed]
    cells = [text("# Birds\nText"), code("a") | {"metadata": metadata, "outputs": outputs}]
    assert "Counted" in book.page("a.ipynb", notebook(cells), settings)
    assert "a.ipynb: cell 2, line 1: what a cell printed to stderr" in book.output


def test_text_that_only_looks_like_a_comment_is_kept(book):
    kept = [
        "Write `{# a #}` or `{% comment %}` in a template.",
        "$\\newcommand{\\a}[1]{#1}$ and $\\{x\\#\\}$",
        "%time is a magic.",
        "- % gives the remainder",
        "```jinja\n{# One\nnote #}\n% ls\n```",
    ]
    page = book.page("a.md", "\n\n".join(["# Birds", "## Wings {#wings}", *kept, "Last #}"]))
    assert [each for each in kept if each not in page] == [] and "left out" not in book.output
    assert "a.md:13: a template's comment in a listing" in book.output


@pytest.mark.parametrize(
    ("settings", "name", "content"),
    [
        ({"_quarto.yml": "execute:\n  echo: false"}, "a.qmd", "```{python}\nSECRET\n```"),
        (
            {"_quarto.yml": "", "one/_metadata.yml": "echo: false"},
            "a.qmd",
            "```{python}\nSECRET\n```",
        ),
        (
            {"_toc.yml": "", "_config.yml": "sphinx:\n  config:\n    hide_solutions: true"},
            "a.md",
            "```{solution} a\nSECRET\n```",
        ),
    ],
)
def test_a_project_s_settings_apply_to_a_page_imported_alone(book, settings, name, content):
    book.page(f"one/{name}", f"# Birds\nText\n\n{content}", settings)


@pytest.mark.parametrize(
    "cell",
    [
        code("# begin solutoin\na"),
        code("### BEGIN SOLUTION\na"),
        code("a\n### END HIDDEN TESTS"),
        text("<div hidden>"),
        text("{% comment %}\nThe answer"),
        text("## Answers {.hidden}"),
        text("> The answer\n{: .solution}"),
        tagged(code("a"), "question: q1"),
    ],
)
def test_a_page_is_refused_if_the_end_of_a_secret_cannot_be_told(book, cell):
    assert "may hold solutions" in book.refused({"a.ipynb": notebook([cell])}, "a.ipynb")


def test_a_notebook_among_the_lessons_that_names_itself_is_refused(book):
    book.folder = book.course / "lessons/birds"
    cells = [text("# Birds"), code("export('a.ipynb')"), tagged(code("SECRET"), "remove-cell")]
    result = book.run({"a.ipynb": notebook(cells)}, "a.ipynb", "--path", "birds")
    assert result.exit_code == 1 and "names itself" in result.stderr


def test_a_lesson_may_talk_about_solutions(book):
    cells = [text("## Solution\n**Part 1 solution**"), code("# find solution\na = 1  # solution")]
    assert "a = 1" in book.page("a.ipynb", notebook(cells))


def test_sources_and_answers_are_not_copied_as_data(book):
    names = [
        "a.ipynb",
        "b.qmd",
        "a.html",
        "solutions/key.csv",
        ".env",
        "../outside.csv",
        "link.csv",
    ]
    cells = [
        code(f"files = {names}"),
        text(" ".join(f"[a]({x}) ![a]({x})" for x in names[1:])),
        tagged(code("SECRET"), "remove-cell"),
    ]
    book.folder.mkdir()
    (book.folder / "link.csv").symlink_to("b.qmd")
    book.page("a.ipynb", notebook(cells), dict.fromkeys(names[1:-1], "SECRET"))
    assert "the file a.ipynb: source files are never published" in book.output


def test_cells_that_were_folded_or_silent_keep_that_meaning(book):
    cells = [
        tagged(code("a = 1"), "hide-input"),
        tagged(code("b", "SECRET"), "remove-output"),
        tagged(code("SECRET", "42"), "remove-input"),
        tagged(code("c"), "skip-execution"),
        tagged(code("1 / 0"), "raises-exception"),
        tagged(text("More text"), "hide-cell"),
    ]
    assert book.page("a.ipynb", notebook(cells)).split("\n\n")[1:] == [
        "::: hint Show the code\n```python\na = 1\n```\n:::",
        "```python quiet\nb\n```",
        "```text\n42\n```",
        "```python static\nc\n```",
        "```python raises\n1 / 0\n```",
        "::: hint More\nMore text\n:::\n",
    ]

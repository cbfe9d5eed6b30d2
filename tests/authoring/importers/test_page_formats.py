import pytest

from tests.support.samples.imports import code, notebook, text

MYST = r"""---
kernelspec: {name: python3, language: python}
math: {'\song': '\mathbb{S}_{#1}', '\unused': 'u'}
---
(top)=
# {index}`Birds <single: birds>`

(sec-songs)=
## Songs

See {ref}`sec-songs`, {eq}`length`, {numref}`wren` and {ref}`the task <count>`. {cite}`ann`

$$
\song{1} = 2
$$ (length)

```{figure} wren.*
:name: wren
A wren.
```

::::{admonition} Take care
:class: warning
:::{dropdown} Why?
Press {kbd}`Tab`.
:::
::::

1. First
   ```{code-cell} ipython3
   %%file birds.txt
   a\b
   ```

```{exercise-start} Count
:label: count
```
Count them.
```{exercise-end}
```

```{solution-start} count
```
```{code-cell}
:load: count.py
```
```{solution-end}
```

```{list-table}
* - Bird
  - Call
* - wren
  - `a | b`
```

```{include} _more.md
```

```{mermaid}
a --> b
```
"""
MYST_LESSON = r'''# Birds

$$
\newcommand{\song}[1]{\mathbb{S}_{#1}}
$$

## Songs

See [Songs](#songs), [(1)](#songs), [Figure 1](#songs) and [the task](#exercise-1-count). (ann)

$$
\song{1} = 2 \tag{1}
$$

![A wren.](images/2cea274d0bed.png)

**Figure 1.** A wren.

> [!WARNING]
> **Take care**
>
> ::: hint Why?
> Press <kbd>Tab</kbd>.
> :::

1. First

   ```python
   with open("birds.txt", "w") as new_file:
       new_file.write("""\
   a\\b
   """)
   ```

### Exercise 1: Count

Count them.

::: hint Solution
```python
len([1])
```
:::

| Bird | Call |
| --- | --- |
| wren | `a \| b` |

Included.

```text
a --> b
```
'''
QUARTO = r"""---
title: Birds
---
\newcommand{\song}{s}

# Songs {#sec-songs}

See @sec-songs, [@eq-one] and @fig-line.^[An *aside*.] Small [caps]{.smallcaps}.

$$ \song = 1 $$ {#eq-one}

::: {.callout-tip}
## Listen
::: {.panel-tabset}
At dawn.
:::
:::

```{python}
#| label: fig-line
#| fig-cap: "A line"
#| code-fold: true
plot([1, 2])
```

```{r}
x <- 1
```

{{< include _more.qmd >}}
"""
QUARTO_LESSON = r"""# Birds

$$
\newcommand{\song}{s}
$$

## Songs

See [Songs](#songs), [(1)](#songs) and [Figure 1](#songs).[^inline-1] Small caps.

$$ \song = 1 \tag{1} $$

> [!TIP]
> **Listen**
>
> At dawn.

::: hint Show the code
```python
plot([1, 2])
```
:::

**Figure 1.** A line

```r
x <- 1
```

Included.

[^inline-1]: An *aside*.
"""


def test_myst_becomes_a_lesson_and_what_is_lost_is_listed_by_line(book):
    beside = {"wren.png": "picture", "count.py": "len([1])", "_more.md": "Included."}
    assert book.page("a.md", MYST, beside) == MYST_LESSON
    assert "a.md:11: the citation of ann" in book.output
    assert "a.md:60: the directive {mermaid}" in book.output


def test_quarto_becomes_a_lesson(book):
    assert book.page("a.qmd", QUARTO, {"_more.qmd": "Included."}) == QUARTO_LESSON
    assert "a.qmd:27: a cell in r" in book.output


def test_a_script_becomes_a_lesson(book):
    script = "# %% [markdown]\n# # Birds\n# Text\n\n# %%\nx = 1\n\n# %%\n# !ls\nx\n"
    lesson = "# Birds\n\nText\n\n```python\nx = 1\n```\n\n```python\nx\n```\n"
    assert book.page("a.py", script) == lesson and "a.py:9: the magic !ls" in book.output


def test_in_plain_markdown_the_code_that_can_run_becomes_cells(book):
    content = """\
    ## Birds

    ```python
    wrens = 2
    ```

        >>> wrens + 1
        3
        >>> robins
        4

    Write `songs.py`.

    ```python
    import songs
    ```

    !!! tip "Listen"
        At https://birds.test/dawn.
    """
    [lesson] = book.imported({"a.md": content})
    assert [(x.source, x.output) for x in lesson.cells] == [("wrens = 2", None), ("wrens + 1", "3")]
    assert lesson.title == "Birds" and "```pycon\n>>> robins\n4\n```" in book.texts[0]
    assert "> [!TIP]\n> **Listen**\n>\n> At <https://birds.test/dawn>." in book.texts[0]
    assert (
        "a.md:9: code that is shown but does not run: no cell above defines robins" in book.output
    )
    assert "your own module songs" in book.output and "Install" not in book.output


def test_a_lesson_s_own_quiz_and_listing_are_kept(book):
    content = "# A\n\n::: quiz\nWhy?\n- [x] a\n- [ ] b\n:::\n\n```python static\n1\n```\n"
    assert book.page("a.md", content) == content


def test_a_session_can_use_its_last_value(book):
    [lesson] = book.imported({"a.md": "```\n>>> 1 + 2\n3\n>>> _ * 2\n6\n```"})
    assert lesson.cells[1].source == "_ = 1 + 2  # The last value shown.\n_ * 2"


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ("It costs $5; see `$HOME`.", "It costs $5; see `$HOME`."),
        (r"\\$5, $5 or $ 2 x $", r"\\$5, $5 or $2 x$"),
        ('<div class="alert alert-info">\n    <b>A</b> $x$\n</div>', "> [!NOTE]\n> <b>A</b> $x$"),
        ("<center>\n*A* $ x $\n</center>", "<center>\n\n*A* $x$\n</center>"),
        ("[![CI](https://a.test/b.svg)](https://a.test)", "[CI](https://a.test)"),
        ("A <script>f()</script>B", "A B"),
    ],
)
def test_a_notebook_s_text_reads_as_it_did_in_jupyter(book, source, markdown):
    assert book.page("a.ipynb", notebook([text(source)])) == f"# A\n\n{markdown}\n"


@pytest.mark.parametrize(
    "output",
    [
        {"output_type": "stream", "name": "stdout"},
        {"output_type": "error"},
        {"output_type": "display_data", "data": {"text/plain": 1}},
        {"output_type": "display_data", "data": {"image/png": "a"}},
    ],
)
def test_a_damaged_output_is_listed(book, output):
    book.page("a.ipynb", notebook([code("x = 1") | {"outputs": [output]}]))
    assert "a.ipynb: cell 1, line 1: a " in book.output and "damaged" in book.output


def test_half_of_an_emoji_is_replaced(book):
    cells = [text("# A \ud83d\n[a](\ud83d)"), code("'\ud83d'", "\ud83d")]
    assert "```output\n?\n```" in book.page("a.ipynb", notebook(cells))


def test_syntax_that_was_not_converted_is_listed(book):
    assert book.run({"a.md": "# A\n\n{% if x %} $\\nope$"}).exit_code == 0
    assert '01-a.md:3: "{% if x %}" is a template tag' in book.output
    assert "01-a.md:3: bad maths" in book.output


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("a.md", "a" * 1_000_001, "over the limit of 1 MB"),
        ("a.ipynb", notebook([code("1")] * 2001), "over 2,000 cells"),
        ("a.qmd", "---\ntitle: a\nexecute: [\n---\nText", "a.qmd:4: this is not valid YAML"),
        ("a.qmd", "---\ndraft: true\n---\nText", "is marked as a draft"),
        ("a.md", "---\nkernelspec: {language: R}\n---\nText", "is written in R"),
        ("a.md", "```{exercise-start}\n```", "a.md:1: {exercise-start} has no {exercise-end}"),
        ("a.md", "::: a\n" * 500, "nested too deeply"),
        ("a.md", b"\0\1\2\3\xff", "is not text"),
    ],
    ids=range(8),
)
def test_a_page_that_cannot_be_imported_is_refused_with_its_cause(book, name, content, error):
    assert error in book.refused({name: content}, name)

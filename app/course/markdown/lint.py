"""Finds Markdown that is valid but is probably not what its author meant."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from app.course.markdown.foreign import foreign_fence, foreign_prose
from app.course.markdown.parser import split_info
from app.course.markdown.sanitising import TAGS

LintWarning = tuple[int, str]
"""A line number and a message."""

# Markup that failed to parse, and so is left as text. A backslash before it avoids the warning.
LINE_START_PATTERNS = {
    re.compile(r"#{2,6}[^\W\d]"): "this is not a heading; put a space after the #",
    re.compile(r"::? ?(mistakes|practice|required|checklist|hint|quiz|parsons)\s*$", re.I): (
        "this opens no block; start it with three colons"
    ),
    re.compile(r"\[![A-Z]+\]"): (
        "this opens no alert; put [!NOTE], [!TIP], [!IMPORTANT], [!WARNING] or [!CAUTION] alone "
        "on the first line of a quotation"
    ),
    re.compile(r"packages\s*[:=]\s*\["): (
        "this is not read as front matter; put `name: value` between two lines of ---, "
        "at the very top of the file"
    ),
}
INLINE_PATTERNS = {
    re.compile(r"\[\^\d\]"): "this footnote has no text; add a line such as [^1]: The note.",
    re.compile(r"\$\$"): "this $$ is never closed; close it, and leave no blank line in the maths",
    re.compile(r"!\[[^\]]*\]\([^)]* [^)]*\)"): (
        "this is not an image, as its name contains a space; write the name as <my picture.png>"
    ),
}
TAG = re.compile(r"<!--.*?-->|<([A-Za-z][\w-]*)(?=[\s/>])", re.DOTALL)
NEVER_SHOWN = {"audio", "button", "form", "iframe", "object", "script", "style", "svg", "video"}
BAR = re.compile(r"(?<!\\)\|")
NAMED_FENCE = re.compile(r"(```|~~~) *[A-Za-z]")


def lint_markdown(tokens: Iterable[Token], source: str) -> Iterator[LintWarning]:
    lines, columns = source.split("\n"), 0
    for token in tokens:
        if token.type == "thead_open":
            columns = 0
        columns += token.type == "th_open"
        if token.map is None:
            continue
        first_line = token.map[0] + 1
        if token.type == "tr_open" and 0 < columns < _count_columns(lines[first_line - 1]):
            hint = r"write a | inside a cell as \|"
            yield (
                first_line,
                f"this row has more cells than its header, so the last is lost; {hint}",
            )
        elif token.type == "inline":
            yield from _lint_prose(token, first_line, source)
            yield from ((first_line + index, message) for index, message in foreign_prose(token))
        elif token.type == "fence":
            found = foreign_fence(token, is_python=split_info(token.info)[0] == "python")
            yield from ((first_line + index, message) for index, message in found)
        elif token.type == "html_block":
            yield from _lint_tags(token.content, first_line, source)
            for line, text in enumerate(token.content.split("\n"), first_line):
                if NAMED_FENCE.match(text) and not token.content.startswith(("<!--", "<pre")):
                    yield line, "this fence is read as HTML; put a blank line above it"


def _count_columns(row: str) -> int:
    """Counts a table row's columns, up to the last one that is not empty."""
    return len(BAR.split(row.lstrip("> \t").removeprefix("|").rstrip("| \t")))


def _lint_prose(inline: Token, first_line: int, source: str) -> Iterator[LintWarning]:
    lines, children = inline.content.split("\n"), inline.children or []
    prose = "\n".join(child.content for child in children if child.type == "text")
    for line, text in enumerate(lines, first_line):
        for pattern, message in LINE_START_PATTERNS.items():
            if (found := pattern.match(text.strip())) and found[0] in prose:
                yield line, message
    for pattern, message in INLINE_PATTERNS.items():
        if (found := pattern.search(prose)) and f"\\{found[0][0]}" not in inline.content:
            matching = (line for line, text in enumerate(lines, first_line) if found[0] in text)
            yield from ((line, message) for line in list(matching)[:1])
    for child in children:
        if child.type == "html_inline":
            above = inline.content.partition(child.content)[0].count("\n")
            yield from _lint_tags(child.content, first_line + above, source)


def _lint_tags(html: str, first_line: int, source: str) -> Iterator[LintWarning]:
    """Warns of HTML tags whose removal by the sanitiser loses text.

    An unsupported tag that is closed, such as <font>, loses only its effect, so it gets no warning.
    """
    for found in TAG.finditer(html):
        tag, line = (found[1] or "").lower(), first_line + html.count("\n", 0, found.start())
        if tag in NEVER_SHOWN:
            yield line, f"<{tag}> is never shown; remove it, or put a link in its place"
        elif tag and tag not in TAGS and f"</{found[1]}>" not in source:
            yield line, f"<{found[1]}> is read as HTML and dropped; put it in backticks"

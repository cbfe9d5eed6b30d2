"""Markdown that is valid, but can hardly be what its author meant. Nothing else would tell them."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from app.course.markdown.sanitising import TAGS

LintWarning = tuple[int, str]
"""A line and a message."""

# What is left as text when markup fails. A backslash before it says that text was meant.
AT_THE_START = {
    re.compile(r"#{2,6}[^\W\d]"): "this is not a heading; put a space after the #",
    re.compile(r"::? ?(mistakes|practice|required|checklist|hint|quiz)\s*$", re.IGNORECASE): (
        "this opens no block; start it with three colons"
    ),
    re.compile(r"\[\^[^\]]+\]:"): "there are no footnotes; put this in the text, or in a hint",
    re.compile(r"\[![A-Z]+\]"): "there are no alerts; start the quotation with a word in bold",
    re.compile(r"packages\s*[:=]\s*\["): (
        "this is not read as front matter; put `name: value` between two lines of ---, "
        "at the very top of the file"
    ),
}
ANYWHERE = {
    re.compile(r"\$\$"): "this $$ has no partner; close it, and leave no blank line in the maths",
    re.compile(r"!\[[^\]]*\]\([^)]* [^)]*\)"): (
        "this is not an image, since its name holds a space; write the name as <my picture.png>"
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
        first = token.map[0] + 1
        if token.type == "tr_open" and 0 < columns < _cells_in(lines[first - 1]):
            cure = r"write a | inside a cell as \|"
            yield first, f"this row has more cells than its header, so the last is lost; {cure}"
        elif token.type == "inline":
            yield from _in_prose(token, first, source)
        elif token.type == "html_block":
            yield from _lost_tags(token.content, first, source)
            for line, text in enumerate(token.content.split("\n"), first):
                if NAMED_FENCE.match(text) and not token.content.startswith(("<!--", "<pre")):
                    yield line, "this fence is taken for HTML; put a blank line above it"


def _cells_in(row: str) -> int:
    """Up to the last that holds anything."""
    return len(BAR.split(row.lstrip("> \t").removeprefix("|").rstrip("| \t")))


def _in_prose(inline: Token, first: int, source: str) -> Iterator[LintWarning]:
    lines, children = inline.content.split("\n"), inline.children or []
    prose = "\n".join(child.content for child in children if child.type == "text")
    for line, text in enumerate(lines, first):
        for pattern, message in AT_THE_START.items():
            if (found := pattern.match(text.strip())) and found[0] in prose:
                yield line, message
    for pattern, message in ANYWHERE.items():
        if (found := pattern.search(prose)) and f"\\{found[0][0]}" not in inline.content:
            holding = (line for line, text in enumerate(lines, first) if found[0] in text)
            yield from ((line, message) for line in list(holding)[:1])
    for child in children:
        if child.type == "html_inline":
            above = inline.content.partition(child.content)[0].count("\n")
            yield from _lost_tags(child.content, first + above, source)


def _lost_tags(html: str, first: int, source: str) -> Iterator[LintWarning]:
    """Any other tag that is closed, such as <font>, loses only its effect."""
    for found in TAG.finditer(html):
        tag, line = (found[1] or "").lower(), first + html.count("\n", 0, found.start())
        if tag in NEVER_SHOWN:
            yield line, f"<{tag}> is never shown; remove it, or put a link in its place"
        elif tag and tag not in TAGS and f"</{found[1]}>" not in source:
            yield line, f"<{found[1]}> is taken for HTML and dropped; put it in backticks"

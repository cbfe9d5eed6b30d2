"""Finds the comments of HTML, Jinja, Liquid and kramdown, which may hold an author's notes."""

import re

from app.authoring.importers.lessons.model import Notes, SourcePlace
from app.authoring.importers.lessons.source.blocks import split_blocks

LIQUID_START = r"\{%-? *comment\b[^{}\n]*%\}"
TEMPLATE_COMMENT = (
    rf"{LIQUID_START}.*?(?:\{{%-? *endcomment *-?%\}}|\Z)"
    r"|\{%-?\s*#(?:(?!\{%).)*?%\}"
    # Pandoc's {#label} and TeX's {#1} start as Jinja's comment does.
    r"|\{#(?:[-+]?\s(?:(?!\{#\s).)*?|[^{}]*?)(?<!\\)#\}"
)
COMMENT = (
    rf"<!--.*?(?:-->|\Z)|{TEMPLATE_COMMENT}|\{{::comment\}}.*?(?:\{{:/(?:comment)?\}}|\Z)"
    r"""|^\[[^\[\]\n]+\]: *(?:#|<>) +[("'][^\n]*"""
)
"""A pattern for any comment. One that is never closed may run to the end of the text."""
CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t>]*\n))+?(?<!`)(?P=ticks)(?!`)"
START = re.compile(rf"{CODE_SPAN}|\\[`<{{]|<!--|\{{[#%]|\{{::comment")
WHOLE, IN_LISTING = re.compile(COMMENT, re.DOTALL), re.compile(TEMPLATE_COMMENT, re.DOTALL)
CLOSED = re.compile(r"(?:-->|#\}|%\}|\{:/(?:comment)?\})\Z")


def without_long_comments(text: str, place: SourcePlace, is_myst: bool, notes: Notes) -> str:
    """Blanks each comment of several lines, keeping the line numbers.

    Such a comment can hold headings and code, so it must go before the text is split into blocks.
    Raises BadPage if a template's comment is never closed.
    """
    if not WHOLE.search(text):
        return text
    prose = _prose_only(text, place, is_myst, notes)
    pieces, done, position = [], 0, 0
    while start := START.search(prose, position):
        found = WHOLE.match(text, start.start())
        position = found.end() if found else start.end()
        if not found or "\n" not in found[0]:
            continue
        where = place.below(text.count("\n", 0, found.start()))
        if not CLOSED.search(found[0]) and not found[0].startswith("<!--"):
            why = "it may hold solutions: this comment is never closed; close it"
            raise notes.refuse(where, why)
        notes.hide(where, "a comment")
        pieces += [text[done : found.start()], "\n" * found[0].count("\n")]
        done = position
    return "".join(pieces) + text[done:]


def _prose_only(text: str, place: SourcePlace, is_myst: bool, notes: Notes) -> str:
    """Returns the text with spaces in place of its code and directives, which are read later."""
    lines, blocks = text.split("\n"), split_blocks(text, place, is_myst)
    starts = [block.place.line - place.line for block in blocks]
    for block, start, stop in zip(blocks, starts, [*starts[1:], len(lines)], strict=False):
        if block.kind in ("fence", "indented", "div", "comment"):
            lines[start:stop] = [" " * len(line) for line in lines[start:stop]]
        if block.kind == "fence" and block.info[:1] != "{" and IN_LISTING.search(block.text):
            notes.review(block.place, "a template's comment in a listing; the lesson shows it")
    return "\n".join(lines)

"""Splits Markdown into the blocks that need converting, and the text between them."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_blocks.index import line_comment

from app.authoring.importers.lessons.model import Block, SourcePlace
from app.course.markdown.maths import maths_plugin

DIV = re.compile(r"(:{3,})[ \t]*(.*)")
FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,})(.*)")
CONTAINER_MARKS = re.compile(r"(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))*")


def split_blocks(text: str, place: SourcePlace, is_myst: bool) -> list[Block]:
    """`place` is that of the text's first line."""
    lines, blocks, done = text.split("\n"), list[Block](), 0
    tokens = _parser(is_myst).parse(text)
    for index, token in enumerate(tokens):
        if token.map is None or token.map[0] < done:
            continue
        start, stop = token.map
        found = list(_blocks_of(tokens, index, lines[start:stop], place.below(start)))
        if found:
            if start > done:
                blocks.append(Block("text", "\n".join(lines[done:start]), place.below(done)))
            blocks += found
            done = stop
    if done < len(lines):
        blocks.append(Block("text", "\n".join(lines[done:]), place.below(done)))
    return blocks


def _blocks_of(
    tokens: list[Token], index: int, lines: list[str], place: SourcePlace
) -> Iterator[Block]:
    token, marks = tokens[index], CONTAINER_MARKS.match(lines[0])
    prefix = marks[0] if marks and token.level else ""
    content = token.content.removesuffix("\n")
    match token.type:
        case "fence":
            yield Block("fence", content, place, token.info.strip(), prefix)
        case "div":
            yield Block("div", content, place, token.info, prefix)
        case "code_block":
            outer = lines[0].removesuffix(content.partition("\n")[0])
            yield Block("indented", content, place, prefix=outer.removesuffix("    ").strip("\t"))
        case "html_block" if token.level == 0:
            yield Block("html", content, place)
        case "heading_open" if token.level == 0:
            words = " ".join(tokens[index + 1].content.split())
            yield Block("heading", words, place, "#" * int(token.tag[1]))
        case "myst_target":
            yield Block("label", token.content, place, prefix=prefix)
        case "myst_line_comment":
            yield Block("comment", "", place)
        case "myst_block_break":
            yield Block("break", token.content, place)
        case "admonition_open":
            # The same callout, as Quarto would write it.
            kind, title = token.meta["tag"], "".join(re.findall(r'"(.*)"', lines[0]))
            collapse = str(token.markup.startswith("?")).lower()
            info = f'{{.callout-{kind} collapse={collapse} title="{title}"}}'
            body = dedent("\n".join(x[len(prefix) :] for x in lines[1:]))
            yield Block("div", body, place, info, prefix)


def _parse_div(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Parses MyST's colon fences and Pandoc's divs.

    mdit-py-plugins has only the former. Pandoc nests divs whatever their number of colons.
    """

    def line(number: int) -> str:
        return state.src[
            state.bMarks[number] + state.tShift[number] : state.eMarks[number]
        ].rstrip()

    opening = DIV.fullmatch(line(first))
    if opening is None or not opening[2] or state.is_code_block(first):
        return False
    if silent:
        return True
    depth, fence, last = 1, "", end
    for number in range(first + 1, end):
        if marks := FENCE.fullmatch(line(number)):
            closes = fence and marks[1].startswith(fence) and not marks[2]
            fence = "" if closes else fence or marks[1]
        elif not fence and (div := DIV.fullmatch(line(number))):
            depth += 1 if div[2] else -1
        if depth == 0:
            last = number
            break
    token = state.push("div", "", 0)
    token.info = opening[2].rstrip(": ")
    token.content = state.getLines(first + 1, last, state.sCount[first], True)
    state.line = min(last + 1, end)
    token.map = [first, state.line]
    return True


def _parse_plain_comment(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Parses a line that starts with "% ", which may be the only sign that a page is MyST.

    A magic such as `%time`, or a `%` in a list or a quotation, is left as text.
    """
    start = state.bMarks[first]
    is_comment = state.src.startswith("% ", start) and state.src[start - 1 : start] in ("", "\n")
    return is_comment and line_comment(state, first, end, silent)


@cache
def _parser(is_myst: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").use(maths_plugin, labels=True)
    parser.use(admon_plugin).use(footnote_plugin, move_to_end=False)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("fence", "div", _parse_div, {"alt": interrupts})
    parser.use(myst_block_plugin)
    if not is_myst:
        parser.block.ruler.disable("myst_block_break")
        parser.block.ruler.at("myst_line_comment", _parse_plain_comment, {"alt": interrupts})
    parser.core.ruler.disable(["inline", "text_join"])
    return parser

"""The fixed Markdown from which keys are made: CommonMark, tables, maths and `:::` blocks."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar
from mdit_py_plugins.front_matter import front_matter_plugin

PASTED_SPACE = re.compile(r"^(#+|[-*])\xa0", re.MULTILINE)
OPENING = re.compile(r"\$\$|\\\[|\\begin\{([A-Za-z]+\*?)\}")
PARENTHESES = re.compile(r"\\\((.+?)\\\)", re.DOTALL)
KEYED = ("heading_open", "heading_close", "container_block_open", "container_block_close")


def parse_keyed_parts(text: str) -> Node:
    """Returns a tree of the text's headings and `:::` blocks."""
    return Node(PARSER.parse(PASTED_SPACE.sub(r"\1 ", text)))


def _drop_prose(state: StateCore) -> None:
    """Removes the blocks that have no key, to save the time of parsing their text."""
    kept, depth = [], 0
    for token in state.tokens:
        if depth or token.type in KEYED:
            kept.append(token)
            depth += token.nesting
    state.tokens[:] = kept


def _parse_parentheses(state: StateInline, silent: bool) -> bool:
    if found := PARENTHESES.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("math_inline", "math", 0).content = found[1]
        state.pos = found.end()
    return bool(found)


def _parse_displayed(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    opening = OPENING.match(state.src, state.bMarks[first] + state.tShift[first])
    if opening is None or state.is_code_block(first):
        return False
    closing = rf"\end{{{opening[1]}}}" if opening[1] else opening[0].replace("[", "]")
    lines = []
    for line in range(first, end):
        if state.isEmpty(line):
            return False
        start = opening.end() if line == first else state.bMarks[line] + state.tShift[line]
        tex, closed, rest = state.src[start : state.eMarks[line]].partition(closing)
        lines.append(tex)
        if closed:
            break
    if not closed or rest.strip():
        return False
    if not silent:
        token, tex = state.push("math_block", "math", 0), "\n".join(lines)
        token.content = f"{opening[0]}{tex}{closing}" if opening[1] else tex
        token.map = [first, line + 1]
        state.line = line + 1
    return True


def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    dollars = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
    parser.inline.ruler.before("escape", "math_dollars", dollars)
    parser.inline.ruler.before("escape", "math_parentheses", _parse_parentheses)
    parser.block.ruler.before("fence", "math_block", _parse_displayed, {"alt": ["paragraph"]})
    parser.use(container_plugin, "block", validate=lambda info, _: bool(info.strip()))
    parser.core.ruler.before("inline", "drop_prose", _drop_prose)
    return parser


PARSER = _create_parser()

"""Finds TeX in Markdown, however it is delimited, before it can be mistaken for emphasis."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath.index import math_inline_dollar

INLINE, DISPLAYED = "math_inline", ("math_block", "math_inline_double")
OPENING = re.compile(r"\$\$|\\\[|\\begin\{([A-Za-z]+\*?)\}")
PARENTHESES = re.compile(r"\\\((.+?)\\\)", re.DOTALL)


def maths_plugin(parser: MarkdownIt) -> None:
    # With no space inside the dollars and no digit outside, prices are left alone.
    dollars = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
    parser.inline.ruler.before("escape", "math_dollars", dollars)
    parser.inline.ruler.before("escape", "math_parentheses", _in_parentheses)
    parser.block.ruler.before("fence", "math_block", _on_its_own_lines, {"alt": ["paragraph"]})


def _in_parentheses(state: StateInline, silent: bool) -> bool:
    found = PARENTHESES.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push(INLINE, "math", 0).content = found[1]
    state.pos = found.end()
    return True


def _on_its_own_lines(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """`$$ … $$`, `\\[ … \\]` or a bare environment; it may follow a line of text directly."""
    opening = OPENING.match(state.src, state.bMarks[first] + state.tShift[first])
    if opening is None or state.is_code_block(first):
        return False
    environment = opening[1]
    closing = rf"\end{{{environment}}}" if environment else opening[0].replace("[", "]")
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
        tex = "\n".join(lines)
        token = state.push("math_block", "math", 0)
        token.content = f"{opening[0]}{tex}{closing}" if environment else tex
        token.map = [first, line + 1]
        state.line = line + 1
    return True

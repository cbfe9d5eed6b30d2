"""Parses and renders Etude's Markdown: CommonMark with tables, maths, footnotes, alerts and blocks.

The HTML is not safe until it has been through `sanitising.sanitise`.
"""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from app.course.markdown.footnotes import footnotes_plugin
from app.course.markdown.maths import DISPLAYED, INLINE, maths_plugin
from app.course.markdown.tex import portable_tex

BLOCK = "container_block"
PYTHON_NAMES = ("python", "py", "python3", "py3", "ipython", "ipython3")
TEXT_TYPES = ("text", "code_inline", INLINE, *DISPLAYED)


def split_info(info: str) -> tuple[str, str]:
    """Splits the text that opens a fence or block, such as `Python static`, into name and rest."""
    name, rest, *_ = [*info.split(maxsplit=1), "", ""]
    name = name.strip("{.}").casefold()
    return "python" if name in PYTHON_NAMES else name, rest.strip()


def line_number(node: Node) -> int:
    """Returns the number of the first line of the block that contains the node."""
    while node.parent is not None and node.map is None:
        node = node.parent
    return 1 if node.is_root or node.map is None else node.map[0] + 1


def plain_text(*nodes: Node) -> str:
    """Returns the nodes' text on one line, without markup."""
    pieces = (
        inner.content if inner.type in TEXT_TYPES else " "
        for node in nodes
        for inner in node.walk()
        if inner.type in (*TEXT_TYPES, "inline", "softbreak", "hardbreak")
        and not _is_alert_title(inner)
    )
    return " ".join("".join(pieces).split())


def _is_alert_title(node: Node) -> bool:
    return bool(node.parent and node.parent.parent and node.parent.parent.type == "alert_title")


def render(*nodes: Node) -> str:
    tokens = [token for node in nodes for token in node.to_tokens()]
    html: str = PARSER.renderer.render(tokens, PARSER.options, {})
    return html


@lru_cache(maxsize=4096)
def _highlight(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True))


def _table_cell_tag(cell: Token, inside: Token) -> str:
    """Returns `td` for an empty header cell, so that screen readers do not call it a header."""
    return cell.tag if inside.content else "td"


def _maths_html(tex: str, tag: str, classes: str) -> str:
    return f'<{tag} class="{classes}">{escape(portable_tex(tex))}</{tag}>'


class Renderer(RendererHTML):
    """Overrides the HTML of some tokens. markdown-it calls the method named after the type."""

    def math_inline(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return _maths_html(tokens[index].content, "span", "math")

    def math_inline_double(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return _maths_html(tokens[index].content, "span", "math display")

    def math_block(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return _maths_html(tokens[index].content, "div", "math display") + "\n"

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        language = split_info(tokens[idx].info)[0]
        if language == "math":
            return self.math_block(tokens, idx)
        code = _highlight(tokens[idx].content, language).rstrip("\n")
        # Focusable, so that a wide listing can be scrolled from the keyboard.
        return f'<pre class="code" tabindex="0"><code>{code}</code></pre>\n'

    code_block = fence

    def th_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        # markdown-it aligns with a style attribute, which the Content-Security-Policy forbids.
        side = str(tokens[index].attrs.get("style", "")).removeprefix("text-align:")
        tag = _table_cell_tag(tokens[index], tokens[index + 1])
        return f'<{tag} align="{side}">' if side else f"<{tag}>"

    def th_close(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f"</{_table_cell_tag(tokens[index], tokens[index - 1])}>\n"

    td_open = th_open

    def container_block_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        name, title = split_info(tokens[index].info)
        if name == "mistakes":
            heading = escape(title or "Common mistakes")
            return f'<aside class="mistakes" role="note"><h3>{heading}</h3>\n'
        return f'<details class="hint"><summary>{escape(title or "Hint")}</summary>\n'

    def container_block_close(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        earlier = (tokens[before] for before in range(index - 1, -1, -1))
        opening = next(token for token in earlier if token.level == tokens[index].level)
        return "</aside>\n" if split_info(opening.info)[0] == "mistakes" else "</details>\n"


def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"alerts": True}, renderer_cls=Renderer)
    parser.enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(maths_plugin).use(footnotes_plugin)
    parser.use(container_plugin, "block", validate=lambda info, _: bool(info.strip()))
    parser.add_render_rule(f"{BLOCK}_open", Renderer.container_block_open)
    parser.add_render_rule(f"{BLOCK}_close", Renderer.container_block_close)
    return parser


PARSER = _create_parser()

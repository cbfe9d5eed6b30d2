"""Etude's Markdown: CommonMark, tables, maths and `:::` blocks. Its HTML is not yet safe."""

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

from app.course.markdown.maths import DISPLAYED, INLINE, maths_plugin
from app.course.model import TEX_END, TEX_START

BLOCK = "container_block"
PYTHON = ("python", "py", "python3", "py3", "ipython", "ipython3")
WORDS = ("text", "code_inline", INLINE)


def split_info(info: str) -> tuple[str, str]:
    """What follows the marks that open a fence or a block: `Python static`, `hint Stuck?`."""
    name, rest, *_ = [*info.split(maxsplit=1), "", ""]
    name = name.strip("{.}").casefold()
    return "python" if name in PYTHON else name, rest.strip()


def line_of(node: Node) -> int:
    """The first line of a node's block."""
    while node.parent is not None and node.map is None:
        node = node.parent
    return 1 if node.is_root or node.map is None else node.map[0] + 1


def plain_text(*nodes: Node) -> str:
    """The text without its markup, on one line."""
    return _on_one_line(nodes, dict.fromkeys((*WORDS, *DISPLAYED), "{}"))


def searchable_text(*nodes: Node) -> str:
    """Words for a search to quote, with each formula marked. Displayed ones would not fit."""
    templates = dict.fromkeys(WORDS, "{}") | {INLINE: TEX_START + "{}" + TEX_END}
    pieces = []
    for node in nodes:
        words = _on_one_line((node,), templates)
        # A heading would otherwise run into the sentence below it.
        unstopped = node.type == "heading" and not words.endswith((".", "?", "!", ":"))
        pieces.append(f"{words}." if words and unstopped else words)
    return " ".join(filter(None, pieces))


def _on_one_line(nodes: tuple[Node, ...], templates: dict[str, str]) -> str:
    pieces = (
        templates[inner.type].format(inner.content) if inner.type in templates else " "
        for node in nodes
        for inner in node.walk()
        if inner.type in (*WORDS, *DISPLAYED, "inline", "softbreak", "hardbreak")
    )
    return " ".join("".join(pieces).split())


def render(*nodes: Node) -> str:
    tokens = [token for node in nodes for token in node.to_tokens()]
    html: str = PARSER.renderer.render(tokens, PARSER.options, {})
    return html


@lru_cache(maxsize=4096)
def _highlighted(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True))


def _cell_tag(cell: Token, inside: Token) -> str:
    """A table's empty corner heads nothing, and screen readers should not be told that it does."""
    return cell.tag if inside.content else "td"


def _maths(tex: str, tag: str, classes: str) -> str:
    return f'<{tag} class="{classes}">{escape(tex.strip())}</{tag}>'


class Renderer(RendererHTML):
    """A method for each kind of token whose HTML is our own."""

    def math_inline(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return _maths(tokens[at].content, "span", "math")

    def math_inline_double(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return _maths(tokens[at].content, "span", "math display")

    def math_block(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return _maths(tokens[at].content, "div", "math display") + "\n"

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        language = split_info(tokens[idx].info)[0]
        if language == "math":
            return self.math_block(tokens, idx)
        code = _highlighted(tokens[idx].content, language).rstrip("\n")
        # Focusable, so that a wide listing can be scrolled from the keyboard.
        return f'<pre class="code" tabindex="0"><code>{code}</code></pre>\n'

    code_block = fence

    def th_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        # The pages' content policy forbids the style attribute that is the default.
        side = str(tokens[at].attrs.get("style", "")).removeprefix("text-align:")
        tag = _cell_tag(tokens[at], tokens[at + 1])
        return f'<{tag} align="{side}">' if side else f"<{tag}>"

    def th_close(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return f"</{_cell_tag(tokens[at], tokens[at - 1])}>\n"

    td_open = th_open

    def container_block_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        name, title = split_info(tokens[at].info)
        if name == "mistakes":
            heading = escape(title or "Common mistakes")
            return f'<aside class="mistakes" role="note"><h3>{heading}</h3>\n'
        return f'<details class="hint"><summary>{escape(title or "Hint")}</summary>\n'

    def container_block_close(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        earlier = (tokens[index] for index in range(at - 1, -1, -1))
        opening = next(token for token in earlier if token.level == tokens[at].level)
        return "</aside>\n" if split_info(opening.info)[0] == "mistakes" else "</details>\n"


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", renderer_cls=Renderer).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(maths_plugin)
    parser.use(container_plugin, "block", validate=lambda info, _: bool(info.strip()))
    parser.add_render_rule(f"{BLOCK}_open", Renderer.container_block_open)
    parser.add_render_rule(f"{BLOCK}_close", Renderer.container_block_close)
    return parser


PARSER = _parser()

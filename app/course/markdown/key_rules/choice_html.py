"""The fixed HTML from which the key of a quiz's choice is made. It is hashed, and never shown."""

from collections.abc import Callable, Container, Sequence
from html import escape
from typing import Any

import nh3
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from app.course.markdown.key_rules.parsing import PARSER

UrlResolver = Callable[[str, bool], str | None]
"""Takes a URL and whether it is an image's. Returns the URL to use, or None to remove it."""

PYTHON_NAMES = ("py", "python3", "py3", "ipython", "ipython3")
TAGS = """
    a abbr acronym aside b bdi bdo blockquote br caption center cite code col colgroup data dd del
    details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hgroup hr i img ins kbd li mark ol
    p pre q rp rt rtc ruby s samp small span strike strong sub summary sup table tbody td tfoot th
    thead time tr tt u ul var wbr
"""
ATTRIBUTES = {
    "a": "href title",
    "abbr": "title",
    "details": "open",
    "hr": "title",
    "img": "src alt title width height",
    "ol": "start",
    "td": "align colspan rowspan",
    "th": "align colspan rowspan scope",
    **{f"h{level}": "id" for level in range(1, 7)},
}
CLASSES = {
    "aside": "mistakes",
    "details": "hint",
    "div": "math display",
    "pre": "code",
    "span": f"math display {' '.join(STANDARD_TYPES.values())}",
}


def choice_html(nodes: Sequence[Node], anchors: Container[str], resolve_url: UrlResolver) -> str:
    def filter_attribute(tag: str, attribute: str, value: str) -> str | None:
        if attribute in ("href", "src"):
            return resolve_url(value, tag == "img")
        return value if attribute != "id" or value in anchors else None

    tokens = [token for node in nodes for token in node.to_tokens()]
    return nh3.clean(
        RENDERER.render(tokens, PARSER.options, {}),
        tags=set(TAGS.split()),
        attributes={tag: set(names.split()) for tag, names in ATTRIBUTES.items()},
        attribute_filter=filter_attribute,
        tag_attribute_values={"aside": {"role": {"note"}}, "pre": {"tabindex": {"0"}}},
        allowed_classes={tag: set(names.split()) for tag, names in CLASSES.items()},
        url_schemes={"http", "https", "mailto"},
    )


def _name_and_title(token: Token) -> tuple[str, str]:
    name, title, *_ = [*token.info.split(maxsplit=1), "", ""]
    return name.strip("{.}").casefold(), title.strip()


class KeyRenderer(RendererHTML):
    def math_inline(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<span class="math">{escape(tokens[index].content)}</span>'

    def math_inline_double(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<span class="math display">{escape(tokens[index].content)}</span>'

    def math_block(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<div class="math display">{escape(tokens[index].content)}</div>'

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        language, code = _name_and_title(tokens[idx])[0], tokens[idx].content
        if language == "math":
            return self.math_block(tokens, idx)
        try:
            name = "python" if language in PYTHON_NAMES else language
            html = highlight(
                code, get_lexer_by_name(name, stripnl=False), HtmlFormatter(nowrap=True)
            )
        except ClassNotFound:
            html = escape(code)
        return f'<pre class="code" tabindex="0"><code>{html}</code></pre>'

    code_block = fence

    def th_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        side = str(tokens[index].attrs.get("style", "")).removeprefix("text-align:")
        tag = tokens[index].tag if tokens[index + 1].content else "td"
        return f'<{tag} align="{side}">' if side else f"<{tag}>"

    def th_close(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return "</th>" if tokens[index - 1].content else "</td>"

    td_open = th_open

    def container_block_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        name, title = _name_and_title(tokens[index])
        if name == "mistakes":
            heading = escape(title or "Common mistakes")
            return f'<aside class="mistakes" role="note"><h3>{heading}</h3>'
        return f'<details class="hint"><summary>{escape(title or "Hint")}</summary>'

    def container_block_close(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        opening = next(x for x in reversed(tokens[:index]) if x.level == tokens[index].level)
        return "</aside>" if _name_and_title(opening)[0] == "mistakes" else "</details>"


RENDERER = KeyRenderer()

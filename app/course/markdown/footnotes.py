"""Renders footnotes, with ids that cannot match a heading's or one of the page's own."""

from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_def

from app.course.keys import anchor

REFERENCE = "footnote_ref"


def footnotes_plugin(parser: MarkdownIt) -> None:
    # GitHub has no ^[inline] notes, and they would change text such as x^[2].
    parser.use(footnote_plugin, inline=False)
    parser.block.ruler.at("footnote_def", _definition, {"alt": ["paragraph", "reference"]})
    for kind in (REFERENCE, "footnote_open", "footnote_anchor"):
        parser.add_render_rule(kind, _render)
    parser.add_render_rule("footnote_block_open", lambda *_: '<div class="footnotes"><ol>\n')
    parser.add_render_rule("footnote_block_close", lambda *_: "</ol></div>\n")


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a footnote's definition, unless it would cut a quiz's or a checklist's item short.

    There, an unindented one is more of the item's text, as it is in plain CommonMark.
    """
    if not footnote_def(state, start, end, True):
        return False
    is_unindented = state.listIndent >= 0 and state.sCount[start] < state.blkIndent
    nestings = [x.nesting for x in state.tokens if x.type.startswith("container_")]
    if is_unindented and sum(nestings) > 0:
        return False
    return footnote_def(state, start, end, silent)


def footnote_ids(tree: Node) -> set[str]:
    """Returns the id of each footnote, and of each reference to one."""
    return {id_ for node in tree.walk() if node.type == REFERENCE for id_ in _ids(node.meta)}


def _ids(meta: dict[str, Any]) -> tuple[str, str]:
    """Returns the ids of a note and of one reference to it. A heading's id never has a dot."""
    note = f"note.{meta['id'] + 1}.{anchor(meta['label'])}"
    return note, f"{note}.{meta.get('subId', 0) + 1}"


def _render(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    token = tokens[index]
    note, reference = _ids(token.meta)
    if token.type == REFERENCE:
        return f'<sup><a href="#{note}" id="{reference}">[{token.meta["id"] + 1}]</a></sup>'
    if token.type == "footnote_open":
        return f'<li id="{note}">'
    return f' <a href="#{reference}">Back to the text</a>'

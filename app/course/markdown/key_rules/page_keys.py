"""Gives each keyed part of a displayed page the key of the same lines under the fixed rules."""

import re
from collections.abc import Iterable
from itertools import takewhile

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from app.course.keys import Keys, anchor, fingerprint
from app.course.markdown.key_rules.choice_html import UrlResolver, choice_html
from app.course.markdown.key_rules.parsing import parse_keyed_parts

CHECKBOX = re.compile(r"\[[ xX]?\]\s*")
WORDS = ("text", "code_inline", "math_inline", "math_inline_double", "math_block")
SPACES = ("inline", "softbreak", "hardbreak")


class PageKeys:
    """The keys of one page. Each method takes a node of the tree that is displayed.

    The fixed rules may not see a part at all, such as a heading in a footnote. Its key is then made
    from its source.
    """

    def __init__(self, text: str, resolve_url: UrlResolver) -> None:
        self._lines, self._resolve_url = text.split("\n"), resolve_url
        self._anchors = Keys()
        self._keys: dict[tuple[str, int], str] = {}
        self._items: dict[tuple[str, int], Node] = {}
        for node in parse_keyed_parts(text).walk():
            if node.type == "heading":
                key = node.attrs["id"] = self._anchors.claim(anchor(_words([node])))
                self._keys[_position(node)] = key
            elif node.type == "container_block":
                self._keys[_position(node)] = _question_key(node)
            elif node.type == "list_item":
                self._items.setdefault(_position(node), node)

    def heading(self, heading: Node) -> str:
        """Returns a heading's anchor, which is unique in the page."""
        return self._keys.get(_position(heading)) or self._anchors.claim(anchor(_words([heading])))

    def question(self, quiz: Node) -> str:
        return self._keys.get(_position(quiz)) or self._source_key(quiz)

    def choice(self, item: Node) -> str:
        if not (fixed := self._take_item(item)):
            return self._source_key(item)
        answer = [part for part in fixed.children if part.type != "blockquote"]
        if [part.type for part in answer] == ["paragraph"]:
            answer = answer[0].children
        return fingerprint(choice_html(answer, self._anchors.taken, self._resolve_url))

    def skill(self, item: Node) -> str:
        if not (fixed := self._take_item(item)):
            return self._source_key(item)
        return fingerprint(_words([fixed]).casefold().rstrip("."))

    def _take_item(self, item: Node) -> Node | None:
        """Returns the list item without its checkbox. Each item can be taken once."""
        fixed = self._items.pop(_position(item), None)
        if fixed and (first := _first_text(fixed)) and (box := CHECKBOX.match(first.content)):
            first.content = first.content[box.end() :]
        return fixed

    def _source_key(self, node: Node) -> str:
        assert node.map is not None
        return fingerprint("".join(self._lines[slice(*node.map)]))


def heading_anchor(text: str) -> str:
    """Returns the anchor of a heading whose Markdown is `text`."""
    return anchor(_words([parse_keyed_parts(f"# {text}")]))


def _position(node: Node) -> tuple[str, int]:
    assert node.map is not None
    # An underlined heading starts with its paragraph, and the two parsers can disagree on where.
    return node.type, node.map[1 if node.type == "heading" else 0]


def _question_key(quiz: Node) -> str:
    question = list(takewhile(lambda node: not _is_choice_list(node), quiz.children))
    code = "".join(node.content for node in question if node.type == "fence")
    return fingerprint(_words(question) + code)


def _words(nodes: Iterable[Node]) -> str:
    inner = (each for node in nodes for each in node.walk() if each.type in WORDS + SPACES)
    return " ".join("".join(x.content if x.type in WORDS else " " for x in inner).split())


def _first_text(node: Node) -> Token | None:
    return next((inner.token for inner in node.walk() if inner.type == "text"), None)


def _is_choice_list(node: Node) -> bool:
    items = node.children if node.type in ("bullet_list", "ordered_list") else ()
    return any(first and CHECKBOX.match(first.content) for first in map(_first_text, items))

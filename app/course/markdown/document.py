"""One Markdown file, parsed: what lessons and exercise statements have in common."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import yaml
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from app.course.errors import suggest_name
from app.course.folder import Folder
from app.course.keys import Keys, anchor
from app.course.markdown.links import BrokenLink, LinkTarget, resolve_link
from app.course.markdown.lint import lint_markdown
from app.course.markdown.maths import DISPLAYED, INLINE
from app.course.markdown.parser import BLOCK, PARSER, line_of, plain_text, render, split_info
from app.course.markdown.sanitising import sanitise

TITLED = ("hint", "mistakes")
"""The blocks that take words after their name."""
CLOSING = re.compile(r"[\s>]*:{3,}\s*")
# Text copied from a web page: a no-break space would keep a heading or a list from being one.
PASTED_SPACE = re.compile(r"^(#+|[-*])\xa0", re.MULTILINE)


@dataclass(frozen=True)
class Formula:
    file: str
    line: int
    tex: str
    displayed: bool


def replace(node: Node, html: str) -> None:
    """Makes a node render as this HTML."""
    node.token = Token("html_block", "", 0, content=html, block=True)
    node.nester_tokens = None
    node.children = []


class Document:
    def __init__(self, folder: Folder, file: str, text: str, pages: Mapping[str, str]) -> None:
        self.folder, self.file, self.pages = folder, file, pages
        self.lines = text.split("\n")
        tokens = PARSER.parse(PASTED_SPACE.sub(r"\1 ", text))
        for line, message in lint_markdown(tokens, text):
            self.fault(line, message, blocking=False)
        self.tree = Node(tokens)
        self.links: list[tuple[int, LinkTarget]] = []
        self.formulas = self._formulas()
        self.front_matter = self._front_matter()
        self.anchors = self._anchors()
        self.title = self._title()
        self._links_seen: Counter[str] = Counter()

    def fault(self, line: int, message: str, *, blocking: bool = True) -> None:
        self.folder.fault(self.file, line, message, blocking=blocking)

    def find(self, text: str, start: int = 1) -> int:
        """The first line from `start` on that holds this text; failing that, `start`."""
        lines = range(start, len(self.lines) + 1)
        return next((line for line in lines if text in self.lines[line - 1]), start)

    def html(self, *nodes: Node) -> str:
        return sanitise(render(*nodes), self.anchors, self.address).strip()

    def blocks(self, known: Collection[str]) -> list[tuple[str, Node]]:
        """Each `:::` block, with its name. One that is not known is a fault, and is left out."""
        found = []
        for node in list(self.tree.walk()):
            if node.type == "text" and CLOSING.fullmatch(node.content):
                line = self.find(":::", line_of(node))
                self.fault(line, "this ::: closes nothing; remove it, or name a block after it")
            if node.type == BLOCK:
                self._require_closing(node)
                found.append((split_info(node.info)[0], node))
            if node.type == "fence":
                self._require_closed_fence(node)
        for name, node in found:
            if name not in known:
                cure = suggest_name(name, known, f"this file can hold: {', '.join(known)}")
                self.fault(line_of(node), f'unknown block "{name}"; {cure}')
                replace(node, "")
            elif name not in TITLED and (words := split_info(node.info)[1]):
                cure = "move it to the next line"
                self.fault(line_of(node), f'"{words}" is ignored here; {cure}', blocking=False)
        return [(name, node) for name, node in found if name in known]

    def _require_closing(self, block: Node) -> None:
        assert block.map is not None and block.parent is not None
        end, outer = block.map[1], block.parent
        if outer.type == BLOCK and outer.map is not None and outer.map[1] == end:
            cure = "close it with ::: first, or give the outer block four colons"
            self.fault(line_of(outer), f"this block is still open at line {line_of(block)}; {cure}")
        elif end >= len(self.lines) or not CLOSING.fullmatch(self.lines[end]):
            self.fault(line_of(block), "this block is never closed; end it with a line of :::")

    def _require_closed_fence(self, fence: Node) -> None:
        assert fence.map is not None
        first, last, marks = fence.map[0] + 1, fence.map[1], fence.markup
        if inner := re.search(rf"^{marks} *[A-Za-z]", fence.content, re.MULTILINE):
            line = first + 1 + fence.content.count("\n", 0, inner.start())
            cure = f"close it with {marks} first, or give the outer fence more marks"
            self.fault(first, f"this fence is still open at line {line}; {cure}")
        elif last == first or not self.lines[last - 1].rstrip().endswith(marks):
            self.fault(first, f"this fence is never closed; end it with a line of {marks}")

    def _front_matter(self) -> dict[str, Any]:
        if not self.tree.children or self.tree[0].type != "front_matter":
            return {}
        source = self.tree[0].content
        replace(self.tree[0], "")
        try:
            settings = yaml.load(source, yaml.BaseLoader) or {}  # Builds only text, lists and maps.
        except yaml.YAMLError:
            settings = None
        if not isinstance(settings, dict):
            cure = "write lines of `name: value`, and quote any value that holds a colon"
            self.fault(1, f"the front matter is not valid YAML; {cure}")
            return {}
        return settings

    def _anchors(self) -> set[str]:
        keys = Keys()
        for node in self.tree.walk():
            if node.type == "heading":
                node.attrs["id"] = keys.claim(anchor(plain_text(node)))
        return keys.taken

    def _title(self) -> str:
        titles = [x for x in self.tree.children if x.type == "heading" and x.tag == "h1"]
        for extra in titles[1:]:
            self.fault(line_of(extra), "a second title; use ## for a topic", blocking=False)
        if titles and (title := plain_text(titles[0])):
            replace(titles[0], "")
            return title
        if isinstance(given := self.front_matter.get("title"), str) and given:
            return given
        self.fault(1, 'no title; start the file with a line such as "# My title"')
        return self.file

    def _formulas(self) -> list[Formula]:
        formulas = []
        for node in self.tree.walk():
            fenced = node.type == "fence" and split_info(node.info)[0] == "math"
            if fenced or node.type in (INLINE, *DISPLAYED):
                tex = node.content.strip()
                line = self.find(tex.split("\n")[0], line_of(node))
                formulas.append(Formula(self.file, line, tex, node.type != INLINE))
        return formulas

    def address(self, link: str, is_image: bool) -> str | None:
        """Where a link leads once served; or None, with the fault noted."""
        line = self._line_of_link(link)
        try:
            target = resolve_link(link, self.file, self.folder, self.pages)
        except BrokenLink as broken:
            self.fault(line, str(broken), blocking=False)
            return None
        if is_image and not target.url.startswith("/files/"):
            cure = "pages ask no other host for anything, so save it beside this file"
            self.fault(line, f'the image "{link}" is not in the course; {cure}', blocking=False)
            return None
        if target.is_page:
            self.links.append((line, target))
        return str(target)

    def _line_of_link(self, link: str) -> int:
        """The sanitiser sees links in Markdown and in raw HTML alike, but knows no lines."""
        plain = unquote(link)
        spellings = f"{re.escape(link)}|{re.escape(plain)}"
        written = re.compile(rf"""(?:[("'<=]|\]:)\s*(?:{spellings})(?![^\s)"'>])""")
        likely = ((n, x) for n, x in enumerate(self.lines, 1) if link in x or plain in x)
        lines = [n for n, text in likely for _ in written.finditer(text)] or [1]
        self._links_seen[link] += 1
        return lines[min(self._links_seen[link], len(lines)) - 1]

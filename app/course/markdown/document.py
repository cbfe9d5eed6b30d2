"""Parses and validates one Markdown file. Lessons and exercise statements both use this."""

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
from app.course.markdown.footnotes import footnote_ids
from app.course.markdown.foreign import HINT as IMPORT_HINT
from app.course.markdown.key_rules import PageKeys
from app.course.markdown.links import BrokenLink, LinkTarget, resolve_link
from app.course.markdown.lint import lint_markdown
from app.course.markdown.maths import DISPLAYED, INLINE
from app.course.markdown.parser import (
    BLOCK,
    PARSER,
    line_number,
    plain_text,
    render,
    split_info,
)
from app.course.markdown.sanitising import sanitise
from app.course.markdown.tex import portable_tex

TITLED_BLOCKS = ("hint", "mistakes")
"""The blocks that accept a title after their name."""
CLOSING = re.compile(r"[\s>]*:{3,}\s*")
# Text pasted from a web page may have a no-break space, which stops a heading or list parsing.
PASTED_SPACE = re.compile(r"^(#+|[-*])\xa0", re.MULTILINE)


@dataclass(frozen=True)
class Formula:
    file: str
    line: int
    tex: str
    displayed: bool


def replace(node: Node, html: str) -> None:
    """Makes a node render as the given HTML."""
    node.token = Token("html_block", "", 0, content=html, block=True)
    node.nester_tokens = None
    node.children = []


class Document:
    """A parsed Markdown file. Its problems are recorded in `folder`.

    `pages` maps the file of each lesson and exercise to its URL.
    """

    def __init__(self, folder: Folder, file: str, text: str, pages: Mapping[str, str]) -> None:
        self.folder, self.file, self.pages = folder, file, pages
        self.lines = text.split("\n")
        env: dict[str, Any] = {}
        tokens = PARSER.parse(PASTED_SPACE.sub(r"\1 ", text), env)
        self._warn_of_unused_footnotes(env.get("footnotes", {}).get("refs", {}))
        for line, message in lint_markdown(tokens, text):
            self.add_warning(line, message)
        self.tree = Node(tokens)
        self.keys = PageKeys(text, self._url_for_key)
        self.links: list[tuple[int, LinkTarget]] = []
        self.formulas = self._find_formulas()
        self.front_matter = self._take_front_matter()
        self.anchors = self._assign_anchors() | footnote_ids(self.tree)
        self.title = self._take_title()
        self._links_seen: Counter[str] = Counter()
        self._link_lines: dict[str, list[int]] = {}

    def add_error(self, line: int, message: str) -> None:
        self.folder.add_error(self.file, line, message)

    def add_warning(self, line: int, message: str) -> None:
        self.folder.add_warning(self.file, line, message)

    def find_line(self, text: str, start: int = 1) -> int:
        """Returns the number of the first line from `start` with this text, or else `start`."""
        lines = range(start, len(self.lines) + 1)
        return next((line for line in lines if text in self.lines[line - 1]), start)

    def html(self, *nodes: Node) -> str:
        """Renders the nodes as sanitised HTML."""
        return sanitise(render(*nodes), self.anchors, self.resolve_url).strip()

    def blocks(self, known: Collection[str]) -> list[tuple[str, Node]]:
        """Returns each `:::` block with its name. An unknown block is an error, and is removed."""
        found = []
        for node in list(self.tree.walk()):
            if node.type == "text" and CLOSING.fullmatch(node.content):
                line = self.find_line(":::", line_number(node))
                self.add_error(line, "this ::: closes nothing; remove it, or name a block after it")
            if node.type == BLOCK:
                self._validate_block_closed(node)
                found.append((split_info(node.info)[0], node))
            if node.type == "fence":
                self._validate_fence_closed(node)
        for name, node in found:
            if name not in known:
                hint = suggest_name(name, known, f"this file allows: {', '.join(known)}")
                if node.info.lstrip().startswith("{"):
                    hint = f"it is MyST or Quarto; {IMPORT_HINT}"
                self.add_error(line_number(node), f'unknown block "{name}"; {hint}')
                replace(node, "")
            elif name not in TITLED_BLOCKS and (words := split_info(node.info)[1]):
                hint = "move it to the next line"
                self.add_warning(line_number(node), f'"{words}" is ignored here; {hint}')
        return [(name, node) for name, node in found if name in known]

    def _validate_block_closed(self, block: Node) -> None:
        assert block.map is not None and block.parent is not None
        end, outer = block.map[1], block.parent
        if outer.type == BLOCK and outer.map is not None and outer.map[1] == end:
            hint = "close it with ::: first, or give the outer block four colons"
            self.add_error(
                line_number(outer), f"this block is still open at line {line_number(block)}; {hint}"
            )
        elif end >= len(self.lines) or not CLOSING.fullmatch(self.lines[end]):
            self.add_error(
                line_number(block), "this block is never closed; end it with a line of :::"
            )

    def _validate_fence_closed(self, fence: Node) -> None:
        assert fence.map is not None
        first, last, marks = fence.map[0] + 1, fence.map[1], fence.markup
        if inner := re.search(rf"^{marks} *[A-Za-z]", fence.content, re.MULTILINE):
            line = first + 1 + fence.content.count("\n", 0, inner.start())
            hint = f"close it with {marks} first, or make the outer fence longer"
            self.add_error(first, f"this fence is still open at line {line}; {hint}")
        elif last == first or not self.lines[last - 1].rstrip().endswith(marks):
            self.add_error(first, f"this fence is never closed; end it with a line of {marks}")

    def _warn_of_unused_footnotes(self, numbers: Mapping[str, int]) -> None:
        for label in (key.removeprefix(":") for key, number in numbers.items() if number < 0):
            message = f"this footnote is not shown; write [^{label}] where the text refers to it"
            self.add_warning(self.find_line(f"[^{label}]:"), message)

    def _take_front_matter(self) -> dict[str, Any]:
        if not self.tree.children or self.tree[0].type != "front_matter":
            return {}
        source = self.tree[0].content
        replace(self.tree[0], "")
        try:
            # BaseLoader is safe: it builds only strings, lists and dicts.
            settings = yaml.load(source, yaml.BaseLoader) or {}
        except yaml.YAMLError:
            settings = None
        if not isinstance(settings, dict):
            hint = "write lines of `name: value`, and quote any value that contains a colon"
            self.add_error(1, f"the front matter is not valid YAML; {hint}")
            return {}
        return settings

    def _assign_anchors(self) -> set[str]:
        """Gives each heading a unique id, and returns the ids."""
        headings = [node for node in self.tree.walk() if node.type == "heading"]
        for node in headings:
            node.attrs["id"] = self.keys.heading(node)
        return {str(node.attrs["id"]) for node in headings}

    def _take_title(self) -> str:
        """Returns the title, and removes its heading from the tree."""
        titles = [x for x in self.tree.children if x.type == "heading" and x.tag == "h1"]
        for extra in titles[1:]:
            self.add_warning(line_number(extra), "this is a second title; use ## for a topic")
        if titles and (title := plain_text(titles[0])):
            replace(titles[0], "")
            return title
        if isinstance(given := self.front_matter.get("title"), str) and given:
            return given
        self.add_error(1, 'no title; start the file with a line such as "# My title"')
        return self.file

    def _find_formulas(self) -> list[Formula]:
        formulas = []
        for node in self.tree.walk():
            fenced = node.type == "fence" and split_info(node.info)[0] == "math"
            if fenced or node.type in (INLINE, *DISPLAYED):
                tex = node.content.strip()
                line = self.find_line(tex.split("\n")[0], line_number(node))
                formulas.append(Formula(self.file, line, portable_tex(tex), node.type != INLINE))
        return formulas

    def resolve_url(self, link: str, is_image: bool) -> str | None:
        """Returns a link's URL on the site. For a broken link, warns and returns None."""
        line = self._find_link_line(link)
        try:
            target = resolve_link(link, self.file, self.folder, self.pages)
        except BrokenLink as broken:
            self.add_warning(line, str(broken))
            return None
        if is_image and not target.url.startswith("/files/"):
            hint = "pages load nothing from other hosts, so save it beside this file"
            self.add_warning(line, f'the image "{link}" is not in the course; {hint}')
            return None
        if target.is_page:
            self.links.append((line, target))
        return self.folder.prefix + str(target) if target.is_in_course else str(target)

    def _url_for_key(self, link: str, is_image: bool) -> str | None:
        """Returns a link's URL for a key, which must not depend on the site's other courses."""
        try:
            # A separate Folder, so that making a key publishes no file.
            target = resolve_link(link, self.file, Folder(self.folder.root), self.pages)
        except BrokenLink:
            return None
        is_other_course = target.url.startswith("/courses/")
        is_foreign_image = is_image and not target.url.startswith("/files/")
        return None if is_other_course or is_foreign_image else str(target)

    def _find_link_line(self, link: str) -> int:
        """Returns the line number of the next occurrence of a link.

        The sanitiser finds links in both Markdown and raw HTML, but gives no line numbers.
        """
        if link not in self._link_lines:
            self._link_lines[link] = self._lines_with_link(link) or [1]
        self._links_seen[link] += 1
        lines = self._link_lines[link]
        return lines[min(self._links_seen[link], len(lines)) - 1]

    def _lines_with_link(self, link: str) -> list[int]:
        plain = unquote(link)
        spellings = f"{re.escape(link)}|{re.escape(plain)}"
        pattern = re.compile(rf"""(?:[("'<=]|\]:)\s*(?:{spellings})(?![^\s)"'>])""")
        candidates = ((n, x) for n, x in enumerate(self.lines, 1) if link in x or plain in x)
        return [n for n, text in candidates for _ in pattern.finditer(text)]

"""The state of one page while it is converted."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from app.authoring.importers.lessons.convert.files import PathFiles
from app.authoring.importers.lessons.model import Notes, SourcePage, SourcePlace
from app.authoring.importers.lessons.source.contents import Contents
from app.course.keys import Keys
from app.course.markdown.key_rules import heading_anchor

PLACEHOLDER = re.compile("\ufdd2(\\d+)\ufdd3")
"""Stands for a link until every lesson has a name. It is made of Unicode noncharacters."""
NUMBER = "\ufdd4"
"""Stands, in a link's text, for the number of the figure or equation that it leads to."""


@dataclass(frozen=True)
class PageLabel:
    anchor: str
    """Empty for the top of the page."""
    text: str
    """What a reference shows if it has no text of its own."""


@dataclass(frozen=True)
class PendingLink:
    place: SourcePlace
    target: str
    """A path, a label, or a path with an anchor."""
    text: str | None
    """None where only the address is wanted, as in an HTML attribute."""


@dataclass
class Page:
    source: SourcePage
    contents: Contents
    files: PathFiles
    title: str = ""
    markdown: str = ""
    lesson: Path | None = None
    """The lesson's file, once it has a name."""
    links: list[PendingLink] = field(default_factory=list)
    labels: dict[str, PageLabel] = field(default_factory=dict)
    anchors: Keys = field(default_factory=Keys)
    footnotes: list[str] = field(default_factory=list)
    heading_shift: int = 0
    heading_level: int = 1
    including: list[Path] = field(default_factory=list)
    """The files whose inclusion is under way."""
    counts: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)
    """The names that the cells so far define. It has "*" after an import of everything."""
    written: set[str] = field(default_factory=set)
    """The files that the cells so far write."""
    code: list[str] = field(default_factory=list)
    own_modules: set[str] = field(default_factory=set)
    _heading: PageLabel = PageLabel("", "")
    _unplaced: list[str] = field(default_factory=list)

    @property
    def notes(self) -> Notes:
        return self.source.notes

    def number(self, kind: str) -> int:
        """Returns the next number for a figure, an equation or the like."""
        self.counts[kind] += 1
        return self.counts[kind]

    def add_link(self, place: SourcePlace, target: str, text: str | None) -> str:
        """Returns a placeholder for the link."""
        self.links.append(PendingLink(place, target, text and self.unlinked(text)))
        return f"\ufdd2{len(self.links) - 1}\ufdd3"

    def unlinked(self, text: str) -> str:
        """Replaces each placeholder with its link's text."""
        return PLACEHOLDER.sub(lambda found: self.links[int(found[1])].text or "", text)

    def add_label(self, name: str, text: str = "") -> None:
        """Only headings have anchors, so a label leads to the heading that it is under."""
        self.labels[name.casefold()] = PageLabel(self._heading.anchor, text or self._heading.text)
        self._unplaced += [] if text else [name.casefold()]

    def add_heading(self, text: str, is_title: bool = False) -> None:
        """Records a heading. The labels just above it now lead to it."""
        key = self.anchors.claim(heading_anchor(text))
        self._heading = PageLabel("" if is_title else key, text)
        self.labels |= dict.fromkeys(self._unplaced, self._heading)
        self.add_content()

    def add_content(self) -> None:
        """Records that something visible follows the labels so far."""
        self._unplaced.clear()

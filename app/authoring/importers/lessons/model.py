"""The form into which every kind of source is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

Options = Mapping[str, Any]
"""A cell's metadata, a directive's options, or front matter."""


class BadPage(Exception):
    """A page cannot be imported. The message gives the cause and the fix."""


@dataclass(frozen=True)
class SourcePlace:
    file: Path
    line: int = 1
    cell: int = 0
    """The number of a notebook's cell, within which `line` then counts."""

    def below(self, lines: int) -> Self:
        return replace(self, line=self.line + lines)

    def describe(self, root: Path) -> str:
        name = self.file.relative_to(root).as_posix()
        return f"{name}: cell {self.cell}, line {self.line}" if self.cell else f"{name}:{self.line}"


@dataclass(frozen=True)
class Block:
    kind: Literal[
        "text", "html", "heading", "label", "fence", "indented", "div", "cell", "break", "comment"
    ]
    text: str
    """Its content, without the lines that open and close it."""
    place: SourcePlace
    info: str = ""
    """What follows a fence's or a div's opening marks, or a heading's `#` signs."""
    prefix: str = ""
    """What its first line starts with, if it is in a list or a quotation."""
    options: Options = field(default_factory=dict)
    outputs: Sequence[Any] = ()
    attachments: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass
class Notes:
    """What the author is told. Each note starts with its place in the source."""

    root: Path
    skipped: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    to_review: list[str] = field(default_factory=list)

    def skip(self, place: SourcePlace, what: str) -> None:
        self.skipped.append(f"{place.describe(self.root)}: {what}")

    def hide(self, place: SourcePlace, what: str) -> None:
        self.hidden.append(f"{place.describe(self.root)}: {what}")

    def review(self, place: SourcePlace, what: str) -> None:
        self.to_review.append(f"{place.describe(self.root)}: {what}")

    def refuse(self, place: SourcePlace, why: str) -> BadPage:
        return BadPage(f"{place.describe(self.root)}: {why}")


@dataclass(frozen=True)
class SourcePage:
    file: Path
    blocks: list[Block]
    settings: Options
    """The page's front matter, over its project's settings."""
    is_myst: bool
    is_plain: bool
    """True for Markdown that has no syntax for cells, so that any Python fence may be one."""
    notes: Notes

"""Turns a lesson's Markdown into a sequence of prose, cells, exercise lists and questions."""

import re
import secrets
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Literal

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.cells import read_cells, read_data_files
from app.course.errors import suggest_name
from app.course.exercises import SLUG
from app.course.keys import Keys
from app.course.markdown.document import Document, replace
from app.course.markdown.parser import line_number, plain_text
from app.course.model import Checklist, ExerciseList, Lesson, Part, Prose, Skill, Topic
from app.course.parsons import read_parsons
from app.course.quizzes import read_quiz, take_checkbox, unwrap_paragraph

BLOCKS = ("mistakes", "practice", "required", "checklist", "hint", "quiz", "parsons")


def read_lesson(document: Document, path: str, level: int, slugs: Collection[str]) -> Lesson:
    placeholders = Placeholders(document)
    keys = Keys()
    for name, block in document.blocks(BLOCKS):
        if name == "quiz":
            placeholders.add(block, read_quiz(document, block, keys))
        elif name == "parsons":
            placeholders.add(block, read_parsons(document, block, keys))
        elif name == "checklist":
            placeholders.add(block, _read_checklist(document, block, keys))
        elif name in ("practice", "required"):
            kind: Literal["practice", "required"] = "practice" if name == "practice" else "required"
            listed = _read_slugs(document, block, slugs)
            placeholders.add(block, ExerciseList(kind, listed, line_number(block)))
    cells = list(read_cells(document))
    for fence, in_fence in cells:
        placeholders.add(fence, *in_fence)
    topics = tuple(_read_topics(document, [part for _, part in placeholders.parts]))
    files = read_data_files(document, (cell for _, in_fence in cells for cell in in_fence))
    parts = placeholders.render_parts()
    return Lesson(path, level, document.title, document.file, parts, topics, files)


class Placeholders:
    """Replaces each part that is not prose with a marker, so the prose is sanitised whole."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.parts: list[tuple[int, Part]] = []
        # The marker cannot match inside an attribute, because quotation marks are escaped there.
        self.marker = f'<hr title="{secrets.token_hex(8)}-%s">'

    def add(self, node: Node, *parts: Part | None) -> None:
        """Replaces the node with a marker for each part. With no part, removes the node."""
        first = len(self.parts)
        self.parts += [(line_number(node), part) for part in parts if part is not None]
        replace(node, "".join(self.marker % index for index in range(first, len(self.parts))))

    def render_parts(self) -> tuple[Part, ...]:
        """Renders the document, and returns its prose and other parts in order."""
        pieces = re.split(self.marker % r"(\d+)", self.document.html(self.document.tree))
        for lost in set(range(len(self.parts))) - set(map(int, pieces[1::2])):
            message = "this is hidden by the HTML or block around it; close that first"
            self.document.add_error(self.parts[lost][0], message)
        return tuple(
            self.parts[int(piece)][1] if position % 2 else Prose(piece.strip())
            for position, piece in enumerate(pieces)
            if piece.strip()
        )


def _list_items(document: Document, block: Node) -> list[Node]:
    for node in block.children:
        if node.type not in ("bullet_list", "ordered_list", "html_block"):
            document.add_error(
                line_number(node), 'this block holds only a list; start each line with "- "'
            )
    return [item for node in block.children for item in node.children if item.type == "list_item"]


def _read_checklist(document: Document, block: Node, keys: Keys) -> Checklist:
    skills = []
    for item in _list_items(document, block):
        take_checkbox(item)
        key = keys.claim(document.keys.skill(item))
        skills.append(Skill(key, document.html(*unwrap_paragraph(item.children))))
    return Checklist(tuple(skills))


def _read_slugs(document: Document, block: Node, known: Collection[str]) -> tuple[str, ...]:
    """Returns the slugs that a block lists, without repeats. An unknown slug is an error."""
    slugs = []
    for item in _list_items(document, block):
        slug = plain_text(item)
        if slug in known:
            slugs.append(slug)
        else:
            hint = f"make it with `etude new exercise {slug}`"
            if not SLUG.fullmatch(slug):
                hint = "give each line one name of a folder in exercises/, and nothing else"
            document.add_error(
                line_number(item), f'no exercise "{slug}"; {suggest_name(slug, known, hint)}'
            )
    return tuple(dict.fromkeys(slugs))


def _is_topic(node: Node) -> bool:
    return node.type == "heading" and node.tag == "h2"


def _read_topics(document: Document, parts: list[Part]) -> Iterator[Topic]:
    nodes = document.tree.children
    starts = [index for index, node in enumerate(nodes) if _is_topic(node)]
    lists = [part for part in parts if isinstance(part, ExerciseList) and part.kind == "practice"]
    for start, stop in pairwise([*starts, len(nodes)]):
        heading = nodes[start]
        end = line_number(nodes[stop]) if stop < len(nodes) else len(document.lines) + 1
        practice = (
            x for part in lists if line_number(heading) < part.line < end for x in part.slugs
        )
        yield Topic(
            key=str(heading.attrs["id"]),
            title=plain_text(heading),
            practice=tuple(dict.fromkeys(practice)),
        )

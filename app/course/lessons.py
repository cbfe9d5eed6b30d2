"""A lesson's Markdown, as a page of prose with cells, lists and quizzes set into it."""

import re
import secrets
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile
from typing import Literal

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.cells import data_files, read_cells
from app.course.errors import suggest_name
from app.course.exercises import SLUG
from app.course.keys import Keys, fingerprint
from app.course.markdown.document import Document, replace
from app.course.markdown.parser import line_of, plain_text, searchable_text
from app.course.model import Checklist, ExerciseList, Lesson, Part, Prose, Skill, Topic
from app.course.quizzes import read_quiz, take_box, unwrapped

BLOCKS = ("mistakes", "practice", "required", "checklist", "hint", "quiz")


def read_lesson(document: Document, path: str, level: int, slugs: Collection[str]) -> Lesson:
    inserts = Placeholders(document)
    keys = Keys()
    for name, block in document.blocks(BLOCKS):
        if name == "quiz":
            inserts.add(block, read_quiz(document, block, keys))
        elif name == "checklist":
            inserts.add(block, _checklist(document, block, keys))
        elif name in ("practice", "required"):
            kind: Literal["practice", "required"] = "practice" if name == "practice" else "required"
            listed = _slugs(document, block, slugs)
            inserts.add(block, ExerciseList(kind, listed, line_of(block)))
    cells = list(read_cells(document))
    for fence, cell in cells:
        inserts.add(fence, cell)
    # By now no quiz is left in the tree, so searching the topics cannot find an answer.
    topics = tuple(_topics(document, [part for _, part in inserts.parts]))
    files = data_files(document, (cell for _, cell in cells))
    parts = inserts.page()
    text = searchable_text(*takewhile(lambda node: not _is_topic(node), document.tree.children))
    return Lesson(path, level, document.title, document.file, parts, topics, files, text)


class Placeholders:
    """Holds the place of each part that is not prose, so that the prose is sanitised whole."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.parts: list[tuple[int, Part]] = []
        # Its quotation marks keep it from matching inside an attribute, where they are escaped.
        self.marker = f'<hr title="{secrets.token_hex(8)}-%s">'

    def add(self, node: Node, part: Part | None) -> None:
        if part is None:
            replace(node, "")
            return
        self.parts.append((line_of(node), part))
        replace(node, self.marker % (len(self.parts) - 1))

    def page(self) -> tuple[Part, ...]:
        pieces = re.split(self.marker % r"(\d+)", self.document.html(self.document.tree))
        for lost in set(range(len(self.parts))) - set(map(int, pieces[1::2])):
            message = "this is hidden by the HTML or block around it; close that first"
            self.document.fault(self.parts[lost][0], message)
        return tuple(
            self.parts[int(piece)][1] if position % 2 else Prose(piece.strip())
            for position, piece in enumerate(pieces)
            if piece.strip()
        )


def _items(document: Document, block: Node) -> list[Node]:
    for node in block.children:
        if node.type not in ("bullet_list", "ordered_list", "html_block"):
            document.fault(line_of(node), 'this block holds only a list; start each line with "- "')
    return [item for node in block.children for item in node.children if item.type == "list_item"]


def _checklist(document: Document, block: Node, keys: Keys) -> Checklist:
    skills = []
    for item in _items(document, block):
        take_box(item)
        key = keys.claim(fingerprint(plain_text(item).casefold().rstrip(".")))
        skills.append(Skill(key, document.html(*unwrapped(item.children))))
    return Checklist(tuple(skills))


def _slugs(document: Document, block: Node, known: Collection[str]) -> tuple[str, ...]:
    slugs = []
    for item in _items(document, block):
        slug = plain_text(item)
        if slug in known:
            slugs.append(slug)
        else:
            cure = f"make it with `etude new exercise {slug}`"
            if not SLUG.fullmatch(slug):
                cure = "give each line one name of a folder in exercises/, and nothing else"
            document.fault(
                line_of(item), f'no exercise "{slug}"; {suggest_name(slug, known, cure)}'
            )
    return tuple(dict.fromkeys(slugs))


def _is_topic(node: Node) -> bool:
    return node.type == "heading" and node.tag == "h2"


def _topics(document: Document, parts: list[Part]) -> Iterator[Topic]:
    nodes = document.tree.children
    starts = [at for at, node in enumerate(nodes) if _is_topic(node)]
    lists = [part for part in parts if isinstance(part, ExerciseList) and part.kind == "practice"]
    for start, stop in pairwise([*starts, len(nodes)]):
        heading = nodes[start]
        end = line_of(nodes[stop]) if stop < len(nodes) else len(document.lines) + 1
        practice = (x for part in lists if line_of(heading) < part.line < end for x in part.slugs)
        yield Topic(
            key=str(heading.attrs["id"]),
            title=plain_text(heading),
            practice=tuple(dict.fromkeys(practice)),
            text=searchable_text(*nodes[start + 1 : stop]),
        )

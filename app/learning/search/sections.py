"""Divides a course into the sections that a search can return.

The text is taken from the HTML that learners are shown, so a search cannot reveal anything else.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from bs4 import BeautifulSoup

from app.course.model import (
    Cell,
    Checklist,
    Course,
    ExercisePage,
    Lesson,
    Parsons,
    Part,
    Prose,
    Quiz,
)

TEX_START, TEX_END = "\ufdd0", "\ufdd1"
"""Mark each formula in a passage. They are Unicode noncharacters, so no author uses them."""
BLOCK_END = "\ufdd2"
BLOCKS = re.compile("p|li|tr|pre|div|dt|dd|summary|figcaption|h[1-6]")


@dataclass(frozen=True)
class Passage:
    """The plain text of one paragraph, list item, table row or block of code."""

    text: str
    is_code: bool = False
    anchor: str = ""
    """Its id, if it is a topic's heading."""


@dataclass(frozen=True)
class Section:
    kind: Literal["lesson", "topic", "exercise"]
    key: str
    """The lesson's key, or the exercise's slug."""
    title: str
    context: str
    """The lesson that holds it or, for a lesson, its path and level."""
    url: str
    anchor: str = ""
    passages: list[Passage] = field(default_factory=list)


def list_sections(course: Course) -> Iterator[Section]:
    """Yields each lesson's introduction, each topic and each exercise that is not private."""
    for path in course.paths:
        for lesson in path.lessons:
            yield from _lesson_sections(lesson, f"{path.title}, level {lesson.level}")
    lesson_titles = {
        slug: lesson.title
        for lesson in course.lessons
        for slug in (*lesson.required, *lesson.practice)
    }
    for page in course.exercises.values():
        if not page.is_private:
            yield exercise_section(page, lesson_titles.get(page.slug, ""))


def exercise_section(page: ExercisePage, context: str = "") -> Section:
    passages = list(_exercise_passages(page))
    return Section("exercise", page.slug, page.title, context, page.url, passages=passages)


def _lesson_sections(lesson: Lesson, context: str) -> list[Section]:
    titles = {topic.key: topic.title for topic in lesson.topics}
    sections = [Section("lesson", lesson.key, lesson.title, context, lesson.url)]
    for part in lesson.parts:
        for passage in _part_passages(part):
            if title := titles.get(passage.anchor):
                topic = Section(
                    "topic", lesson.key, title, lesson.title, lesson.url, passage.anchor
                )
                sections.append(topic)
            else:
                sections[-1].passages.append(passage)
    return sections


def _part_passages(part: Part) -> Iterator[Passage]:
    match part:
        case Prose():
            yield from _html_passages([part.html])
        case Cell():
            yield Passage(part.source, is_code=True)
        case Checklist():
            yield from _html_passages(skill.html for skill in part.skills)
        case Quiz():
            # A numeric quiz's choices are its answers.
            choices = () if part.style == "number" else part.choices
            yield from _html_passages([part.question, *(choice.html for choice in choices)])
        case Parsons():
            yield from _html_passages([part.question])
            yield from (Passage(line, is_code=True) for line in part.lines)


def _exercise_passages(page: ExercisePage) -> Iterator[Passage]:
    texts = page.notebook.texts.values() if page.notebook else ()
    yield from _html_passages([page.statement, *(text.html for text in texts)])
    if notebook := page.exercise.notebook:
        sources = [cell.source for cell in notebook.cells if cell.kind == "code"]
    else:
        sources = list(page.exercise.starter_files.values())
    yield from (Passage(source, is_code=True) for source in sources)


def _html_passages(fragments: Iterable[str]) -> Iterator[Passage]:
    soup = BeautifulSoup("".join(f"<div>{html}</div>" for html in fragments), "html.parser")
    for formula in soup.select(".math"):
        # A displayed formula would not fit in a result.
        is_displayed = "display" in formula["class"]
        formula.replace_with(" " if is_displayed else TEX_START + formula.text + TEX_END)
    for gap in soup.find_all(["td", "th", "br"]):
        gap.insert_after(" ")
    for block in soup.find_all(lambda tag: bool(BLOCKS.fullmatch(tag.name))):
        block.insert(0, BLOCK_END)
        block.insert_after(BLOCK_END)
    text, is_code, anchor = "", False, ""
    for string in soup.find_all(string=True):
        if string != BLOCK_END:
            text += str(string)
            continue
        if text.strip():
            yield Passage(text if is_code else " ".join(text.split()), is_code, anchor)
        assert string.parent is not None
        opened = string.parent
        text, is_code = "", opened.name == "pre"
        anchor = str(opened.get("id", "")) if opened.name == "h2" else ""

"""What a learner reads in a lesson, as plain Markdown.

It is made from the page and not from the author's file, which holds the quizzes' answers.
"""

import re
from html import escape
from typing import Any
from urllib.parse import urljoin

from app.course.model import Checklist, Course, ExerciseList, Part, Prose, Quiz


def html_of(part: Part, course: Course) -> str:
    match part:
        case Prose():
            return part.html
        case ExerciseList():
            pages = (course.exercises[slug] for slug in part.slugs)
            links = [f'<a href="{page.url}">{escape(page.title)}</a>' for page in pages]
            return f"<h3>{part.kind.title()}</h3>{bullets(links)}"
        case Checklist():
            return bullets([f"[ ] {skill.html}" for skill in part.skills])
        case Quiz():
            choices = [] if part.style == "number" else [choice.html for choice in part.choices]
            return f"<h3>Quiz</h3>{part.question}{bullets(choices)}"
    return ""


def bullets(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def as_markdown(html: str, page: str) -> str:
    """Links are made absolute, against the address of the `page`."""
    # These take several megabytes, and most servers are never asked for a notebook.
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    class Converter(MarkdownConverter):
        def escape(self, text: str, parent_tags: Any) -> str:
            return re.sub(r"[\\`*_$<]", r"\\\g<0>", text)

        def convert_span(self, element: Any, text: str, parent_tags: Any) -> str:
            classes = element.get("class", ())
            if "math" not in classes:
                return text
            tex = element.get_text().strip()
            return f"\n\n$$\n{tex}\n$$\n\n" if "display" in classes else f"${tex}$"

        convert_div = convert_span

    soup = BeautifulSoup(html, "html.parser")
    for attribute in ("href", "src"):
        for element in soup.select(f"[{attribute}]"):
            element[attribute] = urljoin(page, str(element[attribute]))
    return Converter(heading_style="atx", bullets="-").convert_soup(soup).strip()

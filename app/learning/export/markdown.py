"""Converts a lesson's text to plain Markdown.

It converts the rendered HTML, because the author's Markdown file contains the quiz answers.
"""

import re
from html import escape
from typing import Any
from urllib.parse import urljoin

from app.course.model import Checklist, Course, ExerciseList, Parsons, Part, Prose, Quiz


def part_as_html(part: Part, course: Course) -> str:
    """Returns the HTML of a lesson part as the learner sees it, or "" for a cell."""
    match part:
        case Prose():
            return part.html
        case ExerciseList():
            pages = (course.exercises[slug] for slug in part.slugs)
            links = [f'<a href="{page.url}">{escape(page.title)}</a>' for page in pages]
            return f"<h3>{part.kind.title()}</h3>{bullet_list(links)}"
        case Checklist():
            return bullet_list([f"[ ] {skill.html}" for skill in part.skills])
        case Quiz():
            choices = [] if part.style == "number" else [choice.html for choice in part.choices]
            return f"<h3>Quiz</h3>{part.question}{bullet_list(choices)}"
        case Parsons():
            listings = ["\n".join(part.lines), part.output, part.session]
            code = "".join(f"<pre>{escape(text)}</pre>" for text in listings if text)
            return f"<h3>Put the lines in order</h3>{part.question}{code}"
    return ""


def bullet_list(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def as_markdown(html: str, page_url: str) -> str:
    """Converts HTML to Markdown, and makes its links absolute against `page_url`."""
    # Imported late: they use several megabytes, and most servers never export a notebook.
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
            if element.find_parent(("td", "th")):
                # An escaped bar would be a double one in TeX.
                tex = " ".join(tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ").split())
                return f"${tex}$"
            return f"\n\n$$\n{tex}\n$$\n\n" if "display" in classes else f"${tex}$"

        def convert_div(self, element: Any, text: str, parent_tags: Any) -> str:
            if "markdown-alert" not in element.get("class", ()):
                return self.convert_span(element, text, parent_tags)
            quoted = (f"> {line}".rstrip() for line in text.strip().split("\n"))
            return "\n\n" + "\n".join(quoted) + "\n\n"

        def convert_td(self, element: Any, text: str, parent_tags: Any) -> str:
            convert: Any = vars(MarkdownConverter)["convert_td"]
            return str(convert(self, element, re.sub(r"(?<!\\)\|", r"\\|", text), parent_tags))

        convert_th = convert_td

    soup = BeautifulSoup(html, "html.parser")
    for title in soup.select(".markdown-alert-title"):
        for text in title.find_all(string=True):
            text.wrap(soup.new_tag("strong"))
    for attribute in ("href", "src"):
        for element in soup.select(f"[{attribute}]"):
            element[attribute] = urljoin(page_url, str(element[attribute]))
    return Converter(heading_style="atx", bullets="-").convert_soup(soup).strip()

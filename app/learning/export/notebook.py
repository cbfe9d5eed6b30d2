"""A lesson as a Jupyter notebook, with the learner's edits in place of the author's code."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from itertools import groupby
from typing import Any
from urllib.parse import urljoin

from app.course.markdown.links import file_url
from app.course.model import Cell, Course, Lesson
from app.learning.drafts import Draft
from app.learning.export.markdown import as_markdown, html_of

NotebookCell = dict[str, Any]

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def lesson_as_notebook(
    lesson: Lesson, course: Course, drafts: Mapping[str, Draft], site: str
) -> str:
    """The text of an .ipynb file. Its links lead back to the server at `site`."""
    page = urljoin(site, lesson.url)
    cells = [
        {"cell_type": "markdown", "source": opening(lesson, page)},
        *prelude(lesson, drafts),
        *body(lesson, course, drafts, page),
    ]
    notebook = {
        "cells": [{"id": f"cell-{n}", "metadata": {}, **cell} for n, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def opening(lesson: Lesson, page: str) -> str:
    text = f"# {lesson.title}\n\nFrom <{page}>."
    if lesson.files:
        folder = lesson.file.rpartition("/")[0]
        links = (f"[{x}]({urljoin(page, file_url(f'{folder}/{x}'))})" for x in lesson.files)
        text += f" Keep its data beside this notebook: {', '.join(links)}."
    return text


def prelude(lesson: Lesson, drafts: Mapping[str, Draft]) -> Iterator[NotebookCell]:
    if any(re.search(r"\b(plot|slider)\b", source_of(cell, drafts)) for cell in lesson.cells):
        source = files("app.learning.export").joinpath("notebook_prelude.py").read_text("utf-8")
        yield {**code_cell(source, None), "metadata": {"jupyter": {"source_hidden": True}}}


def body(
    lesson: Lesson, course: Course, drafts: Mapping[str, Draft], page: str
) -> Iterator[NotebookCell]:
    for are_cells, parts in groupby(lesson.parts, lambda part: isinstance(part, Cell)):
        if not are_cells:
            html = "".join(html_of(part, course) for part in parts)
            if text := as_markdown(html, page):
                yield markdown_cell(text, course, page)
            continue
        for cell in parts:
            assert isinstance(cell, Cell)
            source = source_of(cell, drafts)
            yield code_cell(source, cell.output if source == cell.source else None)


def source_of(cell: Cell, drafts: Mapping[str, Draft]) -> str:
    draft = drafts.get(cell.key)
    return cell.source if draft is None or draft.source is None else draft.source


def code_cell(source: str, output: str | None) -> NotebookCell:
    return {
        "cell_type": "code",
        "source": source.rstrip("\n"),
        "execution_count": None,
        "outputs": [{"output_type": "stream", "name": "stdout", "text": output}] if output else [],
    }


def markdown_cell(text: str, course: Course, page: str) -> NotebookCell:
    """The course's pictures go inside the notebook, so that it reads without the server."""
    attachments: dict[str, dict[str, str]] = {}
    for file, content in course.published.items():
        kind = mimetypes.guess_type(file)[0] or ""
        link = f"]({urljoin(page, file_url(file))})"
        if kind.startswith("image/") and link in text:
            name = f"{len(attachments) + 1}.{file.rpartition('.')[2]}"
            attachments[name] = {kind: base64.b64encode(content).decode()}
            text = text.replace(link, f"](attachment:{name})")
    cell: NotebookCell = {"cell_type": "markdown", "source": text}
    return {**cell, "attachments": attachments} if attachments else cell

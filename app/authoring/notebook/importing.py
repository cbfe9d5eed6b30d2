"""From a notebook's file to a lesson's files."""

import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat
from packaging.utils import canonicalize_name

from app.authoring.notebook.attachments import NotebookAssets
from app.authoring.notebook.code import convert_code
from app.authoring.notebook.prose import convert_prose, with_one_title
from app.authoring.outputs import fenced
from app.authoring.scaffolds import (
    ScaffoldError,
    declare_path,
    lesson_file,
    open_course,
    write_files,
)
from app.course import Course
from app.course.settings import title_from
from app.text import decode_file

KINDS = ("markdown", "code", "raw")


@dataclass(frozen=True)
class Imported:
    lesson: Path
    files: list[str]
    left_behind: list[str]
    packages: list[str]
    """Those that its cells import and the course does not list."""


def import_notebook(notebook: Path, root: Path, path: str | None, level: int | None) -> Imported:
    course, luggage = open_course(root), NotebookAssets(notebook)
    pieces = []
    for cell in _read(notebook).cells:
        luggage.cell += 1
        pieces.append(_convert(cell, luggage))
    title, markdown = with_one_title("\n\n".join(filter(None, pieces)), title_from(notebook.stem))
    lesson = root / lesson_file(course, title, path, level)
    # Half of an emoji, as JSON can hold, would not survive being written.
    files = {lesson.name: markdown.encode(errors="replace")}
    for name, data in luggage.files.items():
        if not (lesson.parent / name).exists():
            files[name] = data
        elif (lesson.parent / name).read_bytes() != data:
            luggage.left_behind.append(f"{name}: another file beside the lesson has this name")
    write_files(lesson.parent, files)
    declare_path(course, lesson.parent.name)
    packages = sorted(set(_unlisted_packages(luggage.modules, course)))
    return Imported(lesson, list(files)[1:], luggage.left_behind, packages)


def _read(notebook: Path) -> Any:
    reads: Any = nbformat.reads
    try:
        # It warns of such things as cells without ids, which do not matter here.
        with warnings.catch_warnings(action="ignore"):
            read = reads(decode_file(notebook.read_bytes()).text, 4, capture_validation_error={})
        about = read.metadata.get("language_info", {}).get("name")
        language = about or read.metadata.get("kernelspec", {}).get("language") or "python"
        if not all(isinstance(cell.source, str) and cell.cell_type in KINDS for cell in read.cells):
            raise ValueError("a cell has no text, or is of no known kind")
    except OSError:
        raise
    except Exception as error:  # nbformat meets a damaged file with errors of every kind.
        cause = str(error.__cause__ or error).split("\n")[0][:120] or "it is damaged"
        cure = "open it in Jupyter and save it again"
        raise ScaffoldError(f"{notebook} is not a readable notebook ({cause}); {cure}.") from None
    if "python" not in language.casefold():
        raise ScaffoldError(f"{notebook} is written in {language}, and lessons run only Python.")
    return read


def _convert(cell: Any, luggage: NotebookAssets) -> str:
    source = re.sub(r"\r\n?", "\n", cell.source)
    if not source.strip():
        return ""
    if cell.cell_type == "code":
        return convert_code(source, cell.get("outputs", ()), luggage)
    if cell.cell_type == "markdown":
        return convert_prose(source, cell.get("attachments", {}), luggage)
    luggage.leave("a raw cell, which is shown as plain text")
    return "\n".join(fenced(source, "text"))


def _unlisted_packages(modules: set[str], course: Course) -> Iterator[str]:
    distributions = metadata.packages_distributions()
    for module in modules - sys.stdlib_module_names:
        names = [canonicalize_name(name) for name in distributions.get(module, [module])]
        if not set(names) & set(course.packages):
            yield names[0]

"""Reads a notebook, converts its cells, and writes the lesson and its files."""

import re
import sys
import warnings
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat
from packaging.utils import canonicalize_name

from app.authoring.importers.model import Destination, Imported
from app.authoring.importers.notebook.attachments import NotebookAssets
from app.authoring.importers.notebook.code import convert_code
from app.authoring.importers.notebook.prose import convert_prose, with_one_title
from app.authoring.outputs import fenced
from app.authoring.scaffolds import (
    ScaffoldError,
    declare_path,
    lesson_file,
    open_course,
    write_files,
)
from app.course import Course
from app.course.settings import make_title
from app.text import decode_file

CELL_TYPES = ("markdown", "code", "raw")


def import_notebook(notebook: Path, destination: Destination) -> Imported:
    root, path, level = destination.root, destination.path, destination.level
    course, assets = open_course(root), NotebookAssets(notebook)
    pieces = []
    for cell in _read_notebook(notebook).cells:
        assets.cell_number += 1
        pieces.append(_convert_cell(cell, assets))
    title, markdown = with_one_title("\n\n".join(filter(None, pieces)), make_title(notebook.stem))
    lesson = root / lesson_file(course, title, path, level)
    # JSON can contain a lone surrogate (half of an emoji), which UTF-8 cannot encode.
    files = {lesson.name: markdown.encode(errors="replace")}
    for name, data in assets.files.items():
        if not (lesson.parent / name).exists():
            files[name] = data
        elif (lesson.parent / name).read_bytes() != data:
            assets.skipped.append(f"{name}: another file beside the lesson has this name")
    write_files(lesson.parent, files)
    declare_path(course, lesson.parent.name)
    packages = sorted(set(_unlisted_packages(assets.modules, course)))
    notes = {
        "Put beside it:": list(files)[1:],
        "Not carried over:": assets.skipped,
        "Install these, and add them to the packages in course.toml:": packages,
    }
    return Imported(lesson, notes, has_cells=True)


def _read_notebook(notebook: Path) -> Any:
    reads: Any = nbformat.reads
    try:
        # nbformat's warnings, such as for cells without ids, do not matter here.
        with warnings.catch_warnings(action="ignore"):
            parsed = reads(decode_file(notebook.read_bytes()).text, 4, capture_validation_error={})
        declared = parsed.metadata.get("language_info", {}).get("name")
        language = declared or parsed.metadata.get("kernelspec", {}).get("language") or "python"
        if not all(
            isinstance(cell.source, str) and cell.cell_type in CELL_TYPES for cell in parsed.cells
        ):
            raise ValueError("a cell has no text, or has an unknown type")
    except OSError:
        raise
    except Exception as error:  # nbformat raises many kinds of exception for a damaged file.
        cause = str(error.__cause__ or error).split("\n")[0][:120] or "it is damaged"
        hint = "open it in Jupyter and save it again"
        raise ScaffoldError(f"{notebook} is not a readable notebook ({cause}); {hint}.") from None
    if "python" not in language.casefold():
        raise ScaffoldError(f"{notebook} is written in {language}, and lessons run only Python.")
    return parsed


def _convert_cell(cell: Any, assets: NotebookAssets) -> str:
    source = re.sub(r"\r\n?", "\n", cell.source)
    if not source.strip():
        return ""
    if cell.cell_type == "code":
        return convert_code(source, cell.get("outputs", ()), assets)
    if cell.cell_type == "markdown":
        return convert_prose(source, cell.get("attachments", {}), assets)
    assets.skip("a raw cell, which is shown as plain text")
    return "\n".join(fenced(source, "text"))


def _unlisted_packages(modules: set[str], course: Course) -> Iterator[str]:
    distributions = metadata.packages_distributions()
    for module in modules - sys.stdlib_module_names:
        names = [canonicalize_name(name) for name in distributions.get(module, [module])]
        if not set(names) & set(course.packages):
            yield names[0]

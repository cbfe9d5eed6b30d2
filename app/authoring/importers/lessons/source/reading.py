"""Reads a page of any format into blocks."""

import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.authoring.importers.lessons.model import (
    BadPage,
    Block,
    Notes,
    Options,
    SourcePage,
    SourcePlace,
)
from app.authoring.importers.lessons.source.blocks import split_blocks
from app.authoring.importers.lessons.source.comments import without_long_comments
from app.authoring.importers.lessons.source.contents import PAGE_SUFFIXES, Contents
from app.authoring.importers.lessons.source.hiding import (
    HIDING_ATTRIBUTE,
    STUB,
    removal_reason,
    tags_of,
    without_secrets,
)
from app.authoring.importers.lessons.source.settings import (
    flag,
    lookup,
    parse_options,
    parse_yaml,
    project_settings,
    read_text,
    text_of,
    with_knitr_defaults,
    with_settings,
)
from app.authoring.importers.recognition import notebook_format, read_notebook
from app.authoring.scaffolds import ScaffoldError
from app.course.folder import FRONT_MATTER
from app.course.notebooks.starter import QUESTION_TAG

MAX_CELLS = 2000
JUPYTEXT_MARKDOWN = re.compile(r"(?m)^(?:<!-- #region|```python .*\b(?:tags|active)=)")
MYST = re.compile(r"(?m)^ *(?:(?:```+|:::+)\{(?!python|r\b)[a-z][\w:-]+\}|\(\S+\)=$|\+\+\+ *\{)")
CELL_FENCE = re.compile(r"(?m)^ *(?:```|:::)[`:]* *\{(?:code-cell|python)\b")
KNITR_DEFAULTS = re.compile(r"opts_chunk\$set\(((?:[^()]|\([^()]*\))*+)\)")
HTML_ALERT = re.compile(
    r"""(?s)<div\s[^>]*\balert-(info|success|warning|danger)\b[^>]*>((?:(?!<div).)*?)</div>"""
)
ALERT_KINDS = {"info": "note", "success": "tip", "warning": "warning", "danger": "caution"}


def read_page(file: Path, contents: Contents) -> SourcePage:
    """Raises BadPage."""
    notes, suffix = Notes(contents.root), file.suffix.casefold()
    is_myst = any((contents.project / name).is_file() for name in ("_toc.yml", "myst.yml"))
    page = SourcePage(file, [], project_settings(contents.project, file), is_myst, False, notes)
    if suffix == ".rst":
        raise BadPage(f"{file} is reStructuredText; convert it to MyST first, with rst-to-myst")
    if suffix == ".ipynb" or suffix not in PAGE_SUFFIXES:
        try:
            return _from_notebook(page, read_notebook(file), None)
        except ScaffoldError as error:
            raise BadPage(str(error).removesuffix(".")) from None
    text = read_text(file)
    if suffix == ".py":
        return _from_notebook(page, _read_with_jupytext(text, file, "py"), text)
    front_matter, body = split_front_matter(text, file)
    paired_as = lookup(front_matter, "jupytext", "text_representation", "format_name")
    page = _with_front_matter(page, front_matter)
    is_paired = lookup(front_matter, "jupyter", "jupytext") or JUPYTEXT_MARKDOWN.search(text)
    if suffix == ".md" and is_paired:
        return _from_notebook(page, _read_with_jupytext(text, file, "md"), text)
    is_quarto = suffix in (".qmd", ".rmd")
    for options in KNITR_DEFAULTS.findall(body) if is_quarto else ():
        defaults = parse_options(" ".join(options.split()))
        page = replace(page, settings=with_knitr_defaults(page.settings, defaults))
    is_myst = not is_quarto and bool(is_myst or paired_as == "myst" or MYST.search(text))
    has_cells = is_quarto or lookup(front_matter, "kernelspec") or CELL_FENCE.search(text)
    blocks = markdown_blocks(body, SourcePlace(file), is_myst, notes)
    return replace(page, blocks=blocks, is_myst=is_myst, is_plain=not has_cells)


def split_front_matter(text: str, file: Path) -> tuple[Any, str]:
    """Returns the front matter, and the text with blank lines in its place."""
    found = FRONT_MATTER.match(text, len(text) - len(text.lstrip()))
    # A page may also start with a rule.
    if found is None or not re.match(r"(?:#.*\n)*[\w\"'-]+ *:", found[1]):
        return None, text
    settings = parse_yaml(found[1], file, text.count("\n", 0, found.start(1)) + 1)
    return settings, "\n" * text.count("\n", 0, found.end()) + text[found.end() :]


def markdown_blocks(text: str, place: SourcePlace, is_myst: bool, notes: Notes) -> list[Block]:
    """Returns the blocks of a file or a text cell, without those that are marked as removed."""
    blocks, is_removed = [], False
    text = without_long_comments(without_secrets(text, place, notes), place, is_myst, notes)
    for block in split_blocks(text, place, is_myst):
        if block.kind == "comment":
            notes.hide(block.place, 'a comment that starts with "%"')
        elif block.kind == "break":
            reason = removal_reason(_break_options(block.text))
            if is_removed := reason is not None:
                notes.hide(block.place, f"text with {reason}")
            blocks.append(Block("text", "", block.place))
        elif block.info.startswith("{code-cell}") or not is_removed:
            blocks.append(block)
            is_removed = False
    return blocks


def _break_options(text: str) -> Options:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = {"tags": text}
    return options if isinstance(options, dict) else parse_options(text)


def _with_front_matter(page: SourcePage, front_matter: Any) -> SourcePage:
    if flag(lookup(front_matter, "draft")) or flag(lookup(front_matter, "published")) is False:
        raise BadPage(f"{page.file} is marked as a draft; to import it, change its front matter")
    language = text_of(lookup(front_matter, "kernelspec", "language"))
    if language and "python" not in language.casefold():
        raise BadPage(f"{page.file} is written in {language[:40]}, and Etude runs only Python")
    return replace(page, settings=with_settings(page.settings, front_matter))


def _read_with_jupytext(text: str, file: Path, extension: str) -> Any:
    # Imported late, since it is slow to load.
    import jupytext

    try:
        with warnings.catch_warnings(action="ignore"):
            return jupytext.reads(text, fmt=extension)
    except Exception as error:  # jupytext raises many kinds of exception for a damaged file.
        cause = " ".join(str(error).split())[:200]
        raise BadPage(f"{file} cannot be read by jupytext: {cause}") from None


def _from_notebook(page: SourcePage, notebook: Any, text: str | None) -> SourcePage:
    """`text` is the file's content, if the notebook was read from a script or from Markdown."""
    file, cells = page.file, notebook.cells
    if len(cells) > MAX_CELLS:
        raise BadPage(f"{file} has over {MAX_CELLS:,} cells; split it")
    has_questions = any(QUESTION_TAG.match(x) for cell in cells for x in tags_of(cell.metadata))
    if has_questions or notebook_format(notebook):
        hint = "import its .ipynb file alone, or remove its questions and tests"
        raise BadPage(f"{file} is an assignment, so it may hold solutions; {hint}")
    page = replace(page, is_myst=page.is_myst or any(MYST.search(x.source) for x in cells))
    for cell, place in zip(cells, _places(cells, file, text), strict=True):
        if cell is cells[0] and cell.cell_type != "code":
            front_matter, cell.source = split_front_matter(cell.source, file)
            page = _with_front_matter(page, front_matter) if front_matter else page
        if cell.source.strip():
            page.blocks.extend([*_cell_blocks(cell, place, page), Block("text", "", place)])
    return page


def _places(cells: list[Any], file: Path, text: str | None) -> Iterator[SourcePlace]:
    """jupytext gives no line numbers, so in a text file each cell is found by its first line."""
    if text is None:
        yield from (SourcePlace(file, cell=number) for number in range(1, len(cells) + 1))
        return
    lines, start = [line.strip("# \t") for line in text.split("\n")], 0
    for cell in cells:
        first = cell.source.partition("\n")[0].strip("# \t")
        index = next((n for n in range(start, len(lines)) if lines[n] == first), None)
        yield SourcePlace(file, (start if index is None else index) + 1)
        start = start if index is None else index + cell.source.count("\n") + 1


def _cell_blocks(cell: Any, place: SourcePlace, page: SourcePage) -> list[Block]:
    notes, options = page.notes, dict(cell.metadata)
    reason = removal_reason(options)
    if cell.cell_type != "code" and tags_of(options) & {"remove-input", "removeinput"}:
        reason = 'the tag "remove-input"'
    if reason:
        effect = "; no cell can use what it defines" if cell.cell_type == "code" else ""
        notes.hide(place, f"a cell with {reason}{effect}")
        return []
    if cell.cell_type == "markdown":
        blocks = markdown_blocks(
            HTML_ALERT.sub(_as_callout, cell.source), place, page.is_myst, notes
        )
        if isinstance(attachments := cell.get("attachments"), dict):
            blocks = [replace(block, attachments=attachments) for block in blocks]
        if tags_of(options) & {"hide-cell", "hide-input"}:
            edges = (Block("div", "", place, f"{{dropdown-{x}}}") for x in ("start", "end"))
            return [next(edges), *blocks, next(edges)]
        return blocks
    source = without_secrets(cell.source, place, notes)
    if cell.cell_type == "raw":
        notes.skip(place, "a raw cell, which is shown as plain text")
        return [Block("fence", source.replace(STUB, ""), place, "text")]
    # The outputs of a solution or of a hidden test would give it away.
    outputs = cell.get("outputs") if source == cell.source else None
    outputs = outputs if isinstance(outputs, list) else []
    return [Block("cell", source, place, options=options, outputs=outputs)]


def _as_callout(found: re.Match[str]) -> str:
    """Rewrites the Bootstrap box that Jupyter's users write for a callout."""
    if re.search(HIDING_ATTRIBUTE, found[0].partition(">")[0] + ">"):
        return found[0]
    body = re.sub(r"(?m)^[ \t]+", "", found[2]) if "```" not in found[2] else found[2]
    return f"::: callout-{ALERT_KINDS[found[1]]}\n{body.strip()}\n:::\n"

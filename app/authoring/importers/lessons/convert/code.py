"""Converts code: a cell with its outputs, a `>>>` session, or a listing."""

import ast
import re
from dataclasses import replace
from itertools import pairwise
from textwrap import dedent

from app.authoring.importers.lessons.convert.inline import convert_inline, numbered_caption
from app.authoring.importers.lessons.convert.magics import without_magics
from app.authoring.importers.lessons.convert.markup import fence, folded, paragraphs
from app.authoring.importers.lessons.convert.needs import compile_error, missing_need, supply_needs
from app.authoring.importers.lessons.convert.outputs import convert_outputs
from app.authoring.importers.lessons.convert.page import Page
from app.authoring.importers.lessons.model import Block, Options, SourcePlace
from app.authoring.importers.lessons.source.hiding import (
    STUB,
    Visibility,
    removal_reason,
    tags_of,
    visibility,
)
from app.authoring.importers.lessons.source.settings import (
    lookup,
    parse_options,
    split_options,
    text_of,
)
from app.authoring.importers.notebook.attachments import WIDGETS
from app.course.markdown.parser import split_info
from app.course.sessions import is_session, split_session
from grader.notebook.plain_python import parse_cell
from grader.runtime.analysis.imports import imported_by

CELL_OPTION = r"(?:#|//|--|%%) ?\|"
LATE_OPTION = re.compile(rf"(?m)^[ \t]*{CELL_OPTION} ?((?:include|echo|output|tags) *:.*)")
"""An option that can hide a cell. It counts even below a magic or a comment."""
HIDDEN_LINE = re.compile(r"(?m)^.*# ?\| *hide_line *$")
SESSION_LANGUAGES = ("", "python", "pycon", "doctest", "python-repl")
USES_LAST_VALUE = re.compile(r"""(?<![\w'"])(?<!for )_(?![\w'"]| *[,=])""")
WIDGET_CALL = re.compile(r"\b(widgets\.|interact\()")
ANNOTATION = re.compile(r"(?m)(?<=# )<(\d+)>$")
"""Quarto's mark for a line that the list below the cell explains."""


def convert_cell(cell: Block, page: Page, language: str = "python") -> str:
    """`cell.place` is that of the code's first line."""
    written, source = split_options(cell.text, CELL_OPTION)
    written |= parse_options("\n".join(LATE_OPTION.findall(source)))
    options = {**page.source.settings["cells"], **cell.options, **written}
    options["tags"] = [*tags_of(cell.options), *tags_of(written)]
    if reason := removal_reason(options, source) or removal_reason(cell.options):
        page.notes.hide(cell.place, f"a cell with {reason}; no cell can use what it defines")
        return ""
    shown = visibility(options)
    if not shown.shows_stderr and any(map(_is_stderr, cell.outputs)):
        page.notes.hide(cell.place, "what a cell printed to stderr")
        cell = replace(cell, outputs=[x for x in cell.outputs if not _is_stderr(x)])
    if not shown.shows_code:
        page.notes.hide(cell.place, "a cell's code; only an output that was stored is shown")
        text, figures = convert_outputs(cell, page) if shown.shows_output else ("", [])
        images = "\n".join(f"![A figure]({name})" for name in figures)
        output = paragraphs(fence(text, "text") if text.strip() else "", images)
        return paragraphs(output, _caption(options, cell, page))
    source, count = HIDDEN_LINE.subn("", source)
    if count:
        page.notes.hide(cell.place, 'the lines of a cell that end in "#| hide_line"')
    source = ANNOTATION.sub(r"(\1)", re.sub(rf"(?<={re.escape(STUB)})\n+", "\n", source))
    if language != "python":
        page.notes.skip(cell.place, f"a cell in {language}, which is shown but does not run")
        code = fence(source.strip("\n"), language)
    else:
        place = cell.place.below(cell.text.count("\n") - source.count("\n"))
        code = _python_cell(replace(cell, text=source, place=place), shown, page)
    if code and shown.is_folded:
        code = folded(text_of(options.get("code-summary")) or "Show the code", code)
    return paragraphs(code, _caption(options, cell, page))


def _is_stderr(output: object) -> bool:
    return bool(lookup(output, "name") == "stderr")


def _python_cell(cell: Block, shown: Visibility, page: Page) -> str:
    if not shown.runs:
        return fence(cell.text.strip("\n"), "python static")
    if is_session(cell.text):
        return _session(cell.text, cell.place, page)
    # IPython ignores an indent that the whole cell shares.
    is_indented = cell.text.lstrip("\n")[:1].isspace()
    source = without_magics(dedent(cell.text) if is_indented else cell.text, cell.place, page)
    if source is None:
        return fence(cell.text, "text")
    if not (source := source.strip("\n")).strip():
        return ""
    if _uses_widgets(source):
        page.notes.skip(cell.place, "widgets; the cell is shown, but does not run; try slider()")
        return fence(source, "python static")
    text, figures = convert_outputs(cell, page) if shown.shows_output else ("", [])
    error = compile_error(source)
    if error and not isinstance(error, SyntaxError):
        page.notes.skip(
            cell.place, "code that Python cannot compile; it is shown, but does not run"
        )
        return fence(source, "python static")
    if isinstance(error, SyntaxError) and not shown.raises and type(error).__name__ not in text:
        page.notes.review(cell.place.below((error.lineno or 1) - 1), "this is not valid Python")
    info = "python" + " quiet" * (not shown.shows_output) + " raises" * shown.raises
    return paragraphs(
        fence(supply_needs(source, cell.place, page), info),
        fence(text, "output") if text.strip() else "",
        "\n".join(f'![A figure drawn by the cell above]({name} "output")' for name in figures),
    )


def _uses_widgets(source: str) -> bool:
    # Without its strings, which may be a file that the cell writes.
    code = re.sub(r'(?s)""".*?"""', "", source)
    return bool(WIDGETS.intersection(imported_by(source)) or WIDGET_CALL.search(code))


def _caption(options: Options, cell: Block, page: Page) -> str:
    label = text_of(options.get("label") or options.get("name"))
    caption = convert_inline(text_of(options.get("fig-cap") or options.get("tbl-cap")), cell, page)
    if kind := {"fig-": "Figure", "tbl-": "Table"}.get(label[:4]):
        return numbered_caption(kind, label, caption, page)
    if label:
        page.add_label(label)
    return caption


def convert_listing(block: Block, language: str, page: Page) -> str:
    """Converts code that its source only displays. In plain Markdown, Python runs if it can."""
    (language, rest), place = split_info(language), block.place.below(block.kind != "indented")
    may_run = page.source.is_plain and "static" not in rest
    options, _ = split_options(block.text, CELL_OPTION)
    options |= parse_options("\n".join(LATE_OPTION.findall(block.text)))
    if reason := removal_reason(options, block.text):
        page.notes.hide(block.place, f"code with {reason}")
        return ""
    if may_run and language in SESSION_LANGUAGES and is_session(block.text):
        return _session(block.text, place, page)
    if may_run and language == "python" and block.text.strip():
        # Such as a comment that introduces a session.
        code, prompt, session = block.text.partition("\n>>> ")
        return paragraphs(
            _example(dedent(code).strip("\n"), "", place, page) or fence(code, "python static"),
            _session(prompt + session, place.below(code.count("\n")), page) if prompt else "",
        )
    return fence(block.text, {"python": "python static", "output": "text"}.get(language, language))


def _session(text: str, place: SourcePlace, page: Page) -> str:
    """Returns a cell for each part of a session that can run, and a listing for the others."""
    lines, cells, pieces = dedent(text).split("\n"), split_session(text), []
    starts = [*(cell.start for cell in cells), len(lines)]
    for cell, (start, stop) in zip(cells, pairwise(starts), strict=True):
        source = _with_last_value(cell.source, page)
        converted = _example(source, cell.output, place.below(start), page)
        pieces.append(converted or fence("\n".join(lines[start:stop]), "pycon"))
    return paragraphs(*pieces) or fence(text, "pycon")


def _with_last_value(source: str, page: Page) -> str:
    """Defines `_` as the prompt would have, if working it out again can have no effect."""
    above = parse_cell(page.code[-1]) if page.code and USES_LAST_VALUE.search(source) else None
    if above is None or not above.body or not isinstance(last := above.body[-1], ast.Expr):
        return source
    if any(isinstance(node, ast.Call) for node in ast.walk(last)):
        return source
    return f"_ = {ast.get_source_segment(page.code[-1], last)}  # The last value shown.\n{source}"


def _example(source: str, output: str, place: SourcePlace, page: Page) -> str | None:
    """Returns a cell, or None if the code could only fail."""
    if reason := missing_need(source, place, page, allow_names="NameError" in output):
        page.notes.skip(place, f"code that is shown but does not run: {reason}")
        return None
    code = fence(supply_needs(source, place, page), "python")
    return paragraphs(code, fence(output, "output") if output else "")

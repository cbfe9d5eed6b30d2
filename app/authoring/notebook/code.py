"""A notebook's code cell and its outputs, with what only IPython understands taken out."""

import ast
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from app.authoring.notebook.attachments import EXTENSIONS, NotebookAssets
from app.authoring.outputs import fenced
from app.course.cells import QUOTED
from grader.runtime.analysis.imports import imported_by

TIMING = re.compile(r"(\s*)%time(?:it)?\s+(?:-\w\s*\d*\s+)*(\S.*)")
MAGIC = re.compile(r"(\s*)(?:[\w, ]+=\s*)?(?:[%!?].*|[\w.*]+\?\??\s*)")
PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun")
DISPLAY = re.compile(r"(?m)^from IPython(\.core)?\.display import display *$\n?")
WIDGETS = {"ipywidgets", "ipyleaflet", "bqplot"}
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
TIMES = re.compile(r"(?m)^(CPU times: |Wall time: |.* per loop \(mean ).*\n?")
# What Jupyter prints for a drawing call, and Etude does not.
DRAWING = re.compile(r"<Figure |Text\(|.*<(matplotlib\.|seaborn\.|Axes|BarContainer)", re.DOTALL)
DATA_FILE = re.compile(r"[^\s*]*\w\.(csv|tsv|json|txt|xlsx?|parquet|np[yz])")


def convert_code(source: str, outputs: Iterable[Mapping[str, Any]], luggage: NotebookAssets) -> str:
    if magic := re.match(r"\s*%%(\w+).*\n?", source):
        if magic[1] not in PYTHON_CELL_MAGICS:
            luggage.leave(f"the magic %%{magic[1]}; the cell is shown, but does not run")
            return "\n".join(fenced(source, "text"))
        luggage.leave(f"the magic %%{magic[1]}; the code below it is kept")
        source = source[magic.end() :]
    source = DISPLAY.sub("", _without_magics(source, luggage)).strip("\n")
    if not source.strip():
        return ""
    modules = imported_by(source)
    if WIDGETS.intersection(modules) or re.search(r"\b(widgets\.|interact\()", source):
        luggage.leave("widgets; the cell is shown, but does not run, and slider() may serve")
        return "\n".join(fenced(source, "python static"))
    for module in modules:
        luggage.note_import(module)
    for name in QUOTED.findall(source):
        if not luggage.take(name) and DATA_FILE.fullmatch(name):
            luggage.leave(f"the file {name}; if the cell reads it, put it beside the lesson")
    text, figures = _recorded(outputs, luggage)
    pieces = [
        fenced(source, "python"),
        fenced(text, "output") if text.strip() else [],
        [f'![A figure drawn by the cell above]({name} "output")' for name in figures],
    ]
    return "\n\n".join("\n".join(piece) for piece in pieces if piece)


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        return error
    return None


def _without_magics(source: str, luggage: NotebookAssets) -> str:
    """Only lines that Python rejects are touched, so a `%` in a string or a sum is safe."""
    lines = source.split("\n")
    while error := _syntax_error("\n".join(lines)):
        at = min(error.lineno or 1, len(lines)) - 1
        magic = MAGIC.fullmatch(lines[at])
        if magic is None:
            break
        luggage.leave(f"the magic {lines[at].strip()}")
        if timed := TIMING.fullmatch(lines[at]):
            lines[at] = timed[1] + timed[2]
        else:
            lines[at : at + 1] = [f"{magic[1]}pass"] if magic[1] else []
        lines = lines or [""]
    return "\n".join(lines)


def _recorded(
    outputs: Iterable[Mapping[str, Any]], luggage: NotebookAssets
) -> tuple[str, list[str]]:
    text, figures = "", []
    for output in outputs:
        data = output.get("data", {})
        pictures = (luggage.encoded_picture(x, data[x]) for x in EXTENSIONS if x in data)
        plain = data.get("text/plain", "")
        if output["output_type"] == "stream":
            text += TIMES.sub("", output["text"])
        elif output["output_type"] == "error":
            text = _on_a_new_line(text, f"{output['ename']}: {output['evalue']}")
        elif picture := next(filter(None, pictures), None):
            figures.append(picture)
        elif kinds := [x for x in data if _needs_jupyter(x, plain)]:
            luggage.leave(f"an output that only Jupyter can show ({kinds[0]})")
        elif plain and not DRAWING.match(plain):
            text = _on_a_new_line(text, plain)
    return COLOUR.sub("", text), figures


def _needs_jupyter(kind: str, plain: str) -> bool:
    interactive = re.search("widget|javascript|plotly|vega|bokeh", kind)
    return bool(interactive) or (kind != "text/plain" and plain.startswith("<IPython."))


def _on_a_new_line(text: str, more: str) -> str:
    return text + ("\n" if text and not text.endswith("\n") else "") + more + "\n"

"""Turns a Jupyter cell into plain Python, with the same line numbers."""

import ast
import re
import warnings

CELL_MAGIC = re.compile(r"\s*%%(\w+)")
PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun")
"""The cell magics whose body is Python."""
TIMING_MAGIC = re.compile(r"(\s*)%time(?:it)?\s+(?:-\w\s*\d*\s+)*(\S.*)")
MAGIC = re.compile(
    r"(\s*+)(?:(?:[\w, ]+=\s*)?(?:[%!?].*|[\w.*]+\?\??\s*)|(?:pip|conda) install .*|(?:cd|ls) \S.*)"
)
OTTER_LINE = re.compile(
    r"^(?:import otter|grader *= *otter\.Notebook\(.*\)"
    r"|(?:_ *= *)?grader\.(?:check|check_all|export|to_pdf|run_plugin|add_plugin_files)\(.*\));?"
    r" *(?:#.*)?$",
    re.MULTILINE,
)
DISPLAY_IMPORT = re.compile(r"(?m)^from IPython(\.core)?\.display import display *$\n?")
"""Cells have `display` as a built-in, and IPython is seldom installed."""
MAX_MAGICS = 50
"""Each costs a parse of the whole cell."""


def plain_python(source: str) -> str:
    """Comments out IPython's magics, shell commands and `display` import, and otter's calls.

    Only lines that Python rejects are taken for magics, so a `%` in a string is safe.
    """
    lines = DISPLAY_IMPORT.sub(r"# \g<0>", OTTER_LINE.sub(r"# \g<0>", source)).split("\n")
    if (magic := CELL_MAGIC.match(source)) and magic[1] not in PYTHON_CELL_MAGICS:
        return "\n".join(f"# {line}" for line in lines)
    for _ in range(MAX_MAGICS):
        if not any(map(MAGIC.fullmatch, lines)) or not (line := _rejected_line("\n".join(lines))):
            break
        if not _replace_magic(lines, min(line, len(lines)) - 1):
            break
    return "\n".join(lines)


def _replace_magic(lines: list[str], index: int) -> bool:
    """Replaces the magic that starts at a line. Returns False if there is none."""
    if timed := TIMING_MAGIC.fullmatch(lines[index]):
        lines[index] = timed[1] + timed[2]
    elif magic := MAGIC.fullmatch(lines[index]):
        # An indented magic may be the whole of a block.
        lines[index] = f"{magic[1]}pass  " * bool(magic[1]) + f"# {lines[index].strip()}"
        while lines[index].endswith("\\") and index + 1 < len(lines):
            index += 1
            lines[index] = f"# {lines[index]}"
    else:
        return False
    return True


def parse_cell(source: str) -> ast.Module | None:
    """Returns a cell's syntax tree, or None if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _rejected_line(source: str) -> int | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        return error.lineno or 1
    except (ValueError, RecursionError, MemoryError):
        pass  # Running the cell will report it.
    return None
